"""The user's `keep` words and `rules`, given as Python values or as files."""

import codecs
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

Keep = Iterable[str] | str | os.PathLike[str]
Rules = Mapping[str, str] | str | os.PathLike[str]


def read_keep(keep: Keep | None) -> list[str]:
    rows = _rows(keep) if isinstance(keep, str | os.PathLike) else (("keep", [word]) for word in keep or ())
    words = []
    for place, cells in rows:
        if any(cells[1:]):
            raise ValueError(f"{place}: expected one word, found a tab")
        words.append(_checked(place, cells[0]))
    return words


def read_rules(rules: Rules | None) -> dict[str, str]:
    rows = (
        _rows(rules)
        if isinstance(rules, str | os.PathLike)
        else (("rules", [*row]) for row in dict(rules or {}).items())
    )
    found: dict[str, str] = {}
    for place, cells in rows:
        if len(cells) < 2 or any(cells[2:]):
            raise ValueError(f"{place}: expected a spelling, one tab and its replacement")
        written, standard = _checked(place, cells[0]), _checked(place, cells[1]) if cells[1] != "" else ""
        if found.setdefault(written, standard) != standard:
            raise ValueError(f"{place}: {written!r} already has the replacement {found[written]!r}")
    return found


def _checked(place: str, word: object) -> str:
    if not isinstance(word, str):
        raise TypeError(f"{place}: expected a str, not {type(word).__name__}")
    if not word.strip() or any(c in "\0\n\r" or "\ud800" <= c <= "\udfff" for c in word):
        raise ValueError(f"{place}: {word!r} is blank, or holds a line break, a NUL or a surrogate")
    return word


def _rows(path: str | os.PathLike[str]) -> Iterator[tuple[str, list[str]]]:
    # bytes.splitlines, unlike str's, does not take U+2028 or a form feed for a line end.
    for number, raw in enumerate(Path(path).read_bytes().removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        place = f"{os.fspath(path)}:{number}"
        try:
            line = raw.decode()
        except UnicodeDecodeError:
            raise ValueError(f"{place}: not UTF-8; save the file as UTF-8") from None
        if line.strip() and not line.startswith("# "):
            yield place, [cell.strip() for cell in line.split("\t")]
