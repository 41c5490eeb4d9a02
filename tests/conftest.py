import os
from pathlib import Path

import fugashi
import pytest
import unidic_lite
from hypothesis import HealthCheck, settings

import mecab_norm

quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=150, **quiet)
settings.register_profile("long", max_examples=int(os.environ.get("EXAMPLES", "20000")), **quiet)
settings.load_profile("long" if "EXAMPLES" in os.environ else "quick")


@pytest.fixture(scope="session")
def tagger():
    return mecab_norm.Tagger()


@pytest.fixture(scope="session")
def plain():
    return fugashi.Tagger()


@pytest.fixture(scope="session")
def user_dictionary(tmp_path_factory):
    """A compiled dictionary of two names, at a path with a space and a backslash."""
    folder = tmp_path_factory.mktemp("user") / "my \\words"
    folder.mkdir(parents=True)
    rows = (
        f"{word},4786,4786,{cost},名詞,固有名詞,一般,*,*,*{',*' * 20}\n"
        for word, cost in [("すげー本舗", 100), ("らーめん", 30000)]
    )
    (folder / "words.csv").write_text("".join(rows), "utf-8")
    mecab_norm.build_dictionary(
        f"index -f utf8 -t utf8 -d '{Path(unidic_lite.DICDIR)}' -u '{folder / 'words.dic'}' '{folder / 'words.csv'}'"
    )
    return folder / "words.dic"
