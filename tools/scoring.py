"""Fixed and harmed: how a normalizer's outputs are judged against labelled lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mecab_norm.edits import KINDS
from mecab_norm.respelling import LETTER, options

from .alignment import align_row
from .corpus import WRITTEN, Row, read_rows


def dev_sets(data: Path) -> dict[str, list[Row]]:
    paths = [*sorted((data / "labelled").glob("*-dev.*")), WRITTEN / "styles-dev.txt"]
    return {path.name.partition(".")[0]: read_rows(path) for path in paths}


def is_right(row: Row, output: str) -> bool:
    """Whether the output is one of the line's accepted spellings."""
    labellings = row["edits"], *row.get("other_edits", ())
    return any(
        re.fullmatch("".join(_accepted(row["text"], edits)), output) if edits else output == row["text"]
        for edits in labellings
    )


def _accepted(text: str, edits: list[Row]) -> Iterator[str]:
    at = 0
    for edit in edits:
        spellings = edit["to"] + [text[edit["start"] : edit["end"]]] * edit.get("optional", False)
        yield f"{re.escape(text[at : edit['start']])}(?:{'|'.join(map(re.escape, spellings))})"
        at = edit["end"]
    yield re.escape(text[at:])


def is_noisy(row: Row) -> bool:
    return not is_right(row, row["text"])


def kinds_of(row: Row) -> set[str]:
    """The kinds of the edits that a line needs. "other" is a change that the seq2seq is not allowed to make."""
    pieces = align_row(row)
    if pieces is None:
        return {"other"}
    letters = list(LETTER.finditer(row["text"]))
    allowed = options([letter[0] for letter in letters], "")
    kinds = {
        at: each[pieces[at]][1]
        for letter, each in zip(letters, allowed, strict=True)
        if (at := letter.start()) in pieces
    }
    by_edit = ([kind for at, kind in kinds.items() if edit["start"] <= at < edit["end"]] for edit in row["edits"])
    return {min(found, key=KINDS.index) for found in by_edit if found}


@dataclass
class Score:
    noisy: int = 0  # lines that need a change
    fixed: int = 0  # of those, the ones that came out wholly right
    clean: int = 0  # lines that need none
    harmed: int = 0  # of those, the ones that came out wrong

    @property
    def fixed_rate(self) -> float:
        return self.fixed / max(self.noisy, 1)

    @property
    def harm_rate(self) -> float:
        return self.harmed / max(self.clean, 1)

    @property
    def right_rate(self) -> float:
        return (self.fixed + self.clean - self.harmed) / max(self.noisy + self.clean, 1)

    def __str__(self) -> str:
        return (
            f"fixed {self.fixed}/{self.noisy} = {self.fixed_rate:.1%}, "
            f"harmed {self.harmed}/{self.clean} = {self.harm_rate:.2%}, wholly right {self.right_rate:.2%}"
        )


def score(rows: Iterable[Row], outputs: Iterable[str]) -> Score:
    total = Score()
    for row, output in zip(rows, outputs, strict=True):
        if is_noisy(row):
            total.noisy += 1
            total.fixed += is_right(row, output)
        else:
            total.clean += 1
            total.harmed += not is_right(row, output)
    return total
