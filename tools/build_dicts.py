"""Compile the sources in dicts/ into the package's marisa tries."""

import zlib
from itertools import product

import marisa_trie

from mecab_norm.kana import HALF_WIDTH, VOICING, widen
from mecab_norm.models import DATA
from mecab_norm.splits import LONGEST_FORM

from .corpus import DICTS, read_tsv
from .word_noise import NARROW

WITH_VALUES = "splits", "sure_spellings", "sure_splits", "bigrams"
SEARCHED = "splits", "sure_spellings", "sure_splits", "loanwords", "native_words", "common_kana"
_VOICING_SIGNS = {"\u3099": '゛ﾞ″”"〃', "\u309a": "゜ﾟ°"}


def split_forms() -> dict[str, str]:
    """The listed forms, then each with look-alike or half-width parts, then each kana with a voicing sign."""
    listed = {form: joined for form, joined, _ in read_tsv(DICTS / "splits.tsv")}
    alike = {part: others for part, others in read_tsv(DICTS / "split_parts.tsv")}  # noqa: C416
    forms = dict(listed)
    for form, joined in listed.items():
        wide = [widen(part) if part in HALF_WIDTH else part for part in form]
        for parts in product(*(part + alike.get(part, "") + NARROW.get(part, "") for part in wide)):
            forms.setdefault("".join(parts), joined)
    for form, joined in list(forms.items()):
        for mark, signs in _VOICING_SIGNS.items():
            if len(voiced := widen(joined + mark)) == 1 and form[-1] not in VOICING:
                for sign in signs:
                    forms.setdefault(form + sign, voiced)
    assert max(map(len, forms)) <= LONGEST_FORM
    return forms


def entries(name: str) -> dict[str, str]:
    if name == "splits":
        return split_forms()
    return {key: "".join(value) for key, *value in read_tsv(DICTS / f"{name}.tsv")}


def write_checksums() -> None:
    files = sorted(path for path in DATA.rglob("*.*") if path.suffix not in (".txt", ".md"))
    lines = (f"{zlib.crc32(path.read_bytes()):08x}  {path.relative_to(DATA).as_posix()}\n" for path in files)
    (DATA / "checksums.txt").write_text("".join(lines), "utf-8")


def main() -> None:
    for name in WITH_VALUES:
        pairs = ((key, value.encode()) for key, value in entries(name).items())
        marisa_trie.BytesTrie(pairs).save(str(DATA / f"{name}.marisa"))
    for name in SEARCHED:
        marisa_trie.Trie(entries(name)).save(str(DATA / f"{name}.keys.marisa"))
    write_checksums()


if __name__ == "__main__":
    main()
