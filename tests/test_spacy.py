"""The spaCy component, mostly on spacy.blank("ja")."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mecab_norm import Edit, Normalizer

spacy = pytest.importorskip("spacy")
pytest.importorskip("sudachipy")

from spacy.tokens import Doc, DocBin, Span, Token  # noqa: E402

FIXTURES = Path(__file__).parent / "spacy_format_1"
NOISY, STANDARD = "映画に感重力した。元気で～す", "映画に感動した。元気です"
CLEAN = "今日は晴れです。"
TEXTS = [NOISY, CLEAN, "", "すげー", "明日も 元気で～す"]
# Rules alone make edits of every shape, whatever the models' weights.
RULES_ONLY = {"rules": {"乙": "お疲れ様 でした", "♪": "", "あざーす": "どうも"}, "kinds": []}


@spacy.Language.component("test_language_label", assigns=["doc.cats"])
def label_language(doc):
    doc.cats["ja"] = 1.0
    return doc


@spacy.Language.component("test_undeclared")
def undeclared(doc):
    return doc


def pipeline(*earlier, **config):
    nlp = spacy.blank("ja")
    for name in earlier:
        nlp.add_pipe(name)
    nlp.add_pipe("mecab_norm", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def ruled():
    return pipeline(**RULES_ONLY)


def summary(doc):
    return doc.text, doc._.original, doc._.edits, [(token.text, token._.original_span) for token in doc]


def assert_consistent(doc):
    original, at = doc._.original, 0
    assert doc._.original_span == (0, len(original))
    for token in doc:
        start, end = token._.original_span
        assert at <= start <= end <= len(original)
        assert token._.original == original[start:end]
        at = end
    for start, end, replacement, _ in reversed(doc._.edits):
        original = original[:start] + replacement + original[end:]
    assert original == doc.text


def test_original_text_and_offsets(nlp):
    doc = nlp(NOISY)
    assert (doc.text, doc._.original, doc._.edits) == (STANDARD, NOISY, Normalizer()(NOISY).edits)
    assert [token._.original for token in doc] == ["映画", "に", "感重力", "し", "た", "。", "元気", "で～す"]
    assert (doc[2:5]._.original, doc[2:5]._.original_span) == ("感重力した", (3, 8))
    assert doc[3:3]._.original == ""


def test_clean_doc_passes_through(nlp):
    doc = nlp.make_doc(CLEAN)
    assert nlp(doc) is doc
    assert (doc._.original, doc._.edits, doc[1]._.original, doc[1:3]._.original_span) == (CLEAN, (), "は", (2, 5))


def test_characters_deleted_after_a_space_go_with_the_next_token(ruled):
    assert [token._.original for token in ruled("♪猫♪ ♪犬")] == ["♪猫♪", "♪犬"]
    assert [token._.original for token in ruled("♪ 犬")] == ["♪ ", "犬"]


def test_doc_data_is_carried_over(nlp):
    Token.set_extension("test_mark", default=False, force=True)
    doc = nlp.make_doc(NOISY)
    doc.cats["review"], doc.user_data["id"], doc._context = 1.0, 7, "context"
    next(token for token in doc if token.text == "元気")._.test_mark = True
    doc = nlp(doc)
    assert (doc.cats, doc.user_data["id"], doc._context) == ({"review": 1.0}, 7, "context")
    assert [token.text for token in doc if token._.test_mark] == ["元気"]


def test_second_run_keeps_the_first_original(nlp):
    doc = nlp(NOISY)
    assert nlp(doc) is doc
    assert next(nlp.pipe([doc])) is doc
    assert doc._.original == NOISY


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_equals_single_calls(nlp, n_process):
    expected = [(summary(nlp(text)), number) for number, text in enumerate(TEXTS)]  # Loads the models before the fork.
    tuples = [(text, number) for number, text in enumerate(TEXTS)]
    results = nlp.pipe(tuples, as_tuples=True, batch_size=2, n_process=n_process)
    assert [(summary(doc), number) for doc, number in results] == expected


def test_pipeline_pickles(ruled):
    assert summary(pickle.loads(pickle.dumps(ruled))("あざーす")) == summary(ruled("あざーす"))


def test_options_as_values():
    assert pipeline(keep=["すげー"], rules={"あざす": "どうも"})("あざす、すげーで～す").text == "どうも、すげーです"
    assert (
        pipeline(rules=[["あざす", "どうも"]], kinds=["split"])("あざす、感重力したで～す").text
        == "どうも、感動したで～す"
    )


def test_bad_options_are_refused_when_added(tmp_path):
    (tmp_path / "rules.tsv").write_text("あざす\tどうも\nタブなし\n", "utf-8")
    with pytest.raises(ValueError, match=r"rules\.tsv:2"):
        pipeline(rules=str(tmp_path / "rules.tsv"))
    with pytest.raises(FileNotFoundError):
        pipeline(keep=str(tmp_path / "missing.txt"))
    with pytest.raises(ValueError, match="unknown kind"):
        pipeline(kinds=["loud"])


def test_saved_pipeline_opens_without_its_files(tmp_path):
    keep, rules = tmp_path / "keep.txt", tmp_path / "rules.tsv"
    keep.write_text("すげー\n", "utf-8")
    rules.write_text("あざす\tどうも\n($_$)\tお金\n${a}\t変数\n[=:]\t記号\n", "utf-8")
    nlp = pipeline(keep=str(keep), rules=str(rules))
    keep.unlink()
    rules.unlink()
    nlp.to_disk(tmp_path / "saved")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved again")
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for opened in spacy.load(tmp_path / "saved again"), from_bytes:
        assert opened("あざす、($_$)、${a}、[=:]、すげーで～す").text == "どうも、お金、変数、記号、すげーです"


def test_stored_docs(nlp):
    docs = list(nlp.pipe(TEXTS))
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    assert [summary(doc) for doc in stored.get_docs(nlp.vocab)] == [summary(doc) for doc in docs]
    assert summary(Doc(nlp.vocab).from_bytes(docs[0].to_bytes())) == summary(docs[0].copy()) == summary(docs[0])


def test_fresh_process(tmp_path):
    """The entry point does nothing until it is used, stored Docs need no pipeline, and workers may be spawned."""
    script = """
import multiprocessing, sys
import spacy
from spacy.tokens import Doc, DocBin, Span, Token

nlp = spacy.blank("ja")
assert nlp.has_factory("mecab_norm")
assert not any(kind.has_extension("original") for kind in (Doc, Span, Token))
assert not {"ctranslate2", "sentencepiece"} & set(sys.modules)

from mecab_norm.spacy_component import register_extensions

register_extensions()
stored = next(DocBin().from_disk(sys.argv[1]).get_docs(nlp.vocab))
assert stored[2]._.original_span == (3, 6)

multiprocessing.set_start_method("spawn")
nlp.add_pipe("mecab_norm", first=True)
assert [doc.text for doc in nlp.pipe([stored._.original], n_process=2)] == [stored.text]
"""
    subprocess.run([sys.executable, "-c", script, FIXTURES / "docs.spacy"], cwd=tmp_path, check=True)


def test_format_1_opens():
    nlp = spacy.load(FIXTURES / "pipeline")
    assert nlp("あざす、($_$)、すげーで～す").text == "どうも、お金、すげーです"
    noisy, clean = DocBin().from_disk(FIXTURES / "docs.spacy").get_docs(nlp.vocab)
    assert (noisy.text, noisy._.original) == (STANDARD, NOISY)
    assert noisy._.edits == (Edit(4, 6, "動", "split"), Edit(12, 13, "", "lengthening"))
    assert (clean._.original, clean._.edits) == (CLEAN, ())


def test_unknown_formats_are_refused(nlp, tmp_path):
    shutil.copytree(FIXTURES / "pipeline", tmp_path / "pipeline")
    (tmp_path / "pipeline/mecab_norm/options.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="format 2"):
        spacy.load(tmp_path / "pipeline")
    doc = nlp(CLEAN)
    doc.user_data = {key: [2] for key in doc.user_data}
    with pytest.raises(ValueError, match="format 2"):
        _ = doc._.original


def test_cut_doc_has_its_own_part_of_the_original(nlp):
    doc = nlp(NOISY)[6:].as_doc(copy_user_data=True)
    assert (doc._.original, doc[1]._.original_span) == ("元気で～す", (2, 5))
    assert_consistent(doc)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("joint", [" ", ""])
def test_joined_doc_has_the_joined_originals(nlp, joint):
    doc = Doc.from_docs(list(nlp.pipe([NOISY, CLEAN, NOISY])), ensure_whitespace=bool(joint))
    assert (doc._.original, doc[-1]._.original) == (joint.join([NOISY, CLEAN, NOISY]), "で～す")
    assert_consistent(doc)


def test_retokenizing(nlp):
    doc = nlp(NOISY)
    assert doc[2]._.original == "感重力"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:5])
        retokenizer.split(doc[6], ["元", "気"], heads=[(doc[6], 1), doc[7]])
    assert [token._.original for token in doc] == ["映画", "に", "感重力した", "。", "元", "気", "で～す"]


def test_lost_record_is_an_error(nlp):
    doc = nlp(NOISY)
    for lost in doc[2:].as_doc(), next(DocBin(docs=[doc]).get_docs(nlp.vocab)), nlp.make_doc(NOISY):
        with pytest.raises(ValueError, match="no record"):
            _ = lost[0]._.original_span


def test_record_that_does_not_fit_is_an_error(nlp):
    doc = nlp(NOISY)
    halves = [half.as_doc(copy_user_data=True) for half in (doc[:6], doc[6:])]
    other_text = nlp.make_doc("あ" * len(STANDARD))
    other_text.user_data = doc.user_data
    for wrong in Doc.from_docs(halves), Doc.from_docs([doc, nlp.make_doc(CLEAN)]), other_text:
        with pytest.raises(ValueError, match="no longer fits"):
            _ = wrong[0]._.original_span


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(pieces=st.lists(st.sampled_from([*RULES_ONLY["rules"], *"猫がa… 　\n\0😀"]), max_size=8), data=st.data())
def test_any_cut_or_join_stays_consistent(ruled, pieces, data):
    doc = ruled("".join(pieces))
    assert doc._.original == "".join(pieces)
    assert_consistent(doc)
    if len(doc):
        assert_consistent(Doc.from_docs([doc, doc]))
        start = data.draw(st.integers(0, len(doc) - 1))
        span = doc[start : data.draw(st.integers(start + 1, len(doc)))]
        cut = span.as_doc(copy_user_data=True)
        assert_consistent(cut)
        assert cut._.original.startswith(span._.original)


@pytest.mark.parametrize("text", [CLEAN, NOISY])
def test_after_a_component_whose_work_it_would_discard(text):
    nlp = pipeline("sentencizer")
    with pytest.raises(ValueError, match=r"work of sentencizer.*first=True"):
        nlp(text)
    with pytest.raises(ValueError, match="work of sentencizer"):
        list(nlp.pipe([text]))
    with nlp.select_pipes(disable="sentencizer"):
        assert nlp(text)._.original == text


def test_after_a_component_that_declares_nothing():
    with pytest.warns(UserWarning, match="test_undeclared"):
        pipeline("test_undeclared")(CLEAN)


@pytest.mark.filterwarnings("error")
def test_after_a_component_whose_work_it_keeps():
    assert pipeline("test_language_label")(NOISY).cats == {"ja": 1.0}


def test_annotated_doc_is_refused(nlp):
    doc = nlp.make_doc(NOISY)
    doc.ents = [Span(doc, 0, 1, "TOPIC")]
    with pytest.raises(ValueError, match="discard"):
        nlp(doc)


def test_shared_with_another_pipeline(nlp):
    other = spacy.blank("ja")
    other.add_pipe("mecab_norm", source=nlp)
    with pytest.warns(UserWarning, match="source="):
        other(NOISY)


def test_another_extension_of_the_same_name_is_left_alone(nlp):
    getter = Token.remove_extension("original")[2]
    Token.set_extension("original", default="theirs")
    try:
        with pytest.raises(ValueError, match=r"Token\._\.original"):
            pipeline()
        assert nlp(CLEAN)[0]._.original == "theirs"
    finally:
        Token.set_extension("original", getter=getter, force=True)


@pytest.mark.parametrize(
    "odd", ["", " ", "   ", " \u3000\t", "\r\n \n", "\0", "👨‍👩‍👧", "\u202e", "か\u3099", "𠮷\ufe00", "…"]
)
def test_odd_characters_come_back_whole(nlp, odd):
    for text in odd, f"{odd}{NOISY}。{odd}{NOISY}。{odd}":
        doc = nlp(text)
        assert (doc._.original, doc.text) == (text, Normalizer()(text).text)
        assert_consistent(doc)


def test_limits_of_the_tokenizer(ruled):
    longest = "あざーす。" * 3276 + "猫猫猫"
    assert len(longest.encode()) == 49_149
    doc = ruled(longest)
    assert "".join(token._.original for token in doc) == longest
    with pytest.raises(Exception, match="49149 bytes"):
        ruled(longest + "a")
    with pytest.raises(ValueError, match=r"refuses it normalized.*49149 bytes"):
        ruled("乙。" * 3000)
    with pytest.raises(UnicodeEncodeError):
        ruled("猫\ud800")


def test_error_handler_can_skip_a_doc():
    nlp = pipeline(**RULES_ONLY)
    nlp.set_error_handler(spacy.util.ignore_error)
    assert [doc.text for doc in nlp.pipe(["乙。" * 3000, "あざーす"])] == ["どうも"]


def test_tokenizer_that_changes_whitespace_is_refused():
    nlp = pipeline(**RULES_ONLY)
    nlp.tokenizer = lambda text: Doc(nlp.vocab, words=text.split())
    with pytest.raises(ValueError, match="keeps every character"):
        nlp("猫 ♪ 犬")
