"""The edit, which every stage produces, and the normalized text that follows from a list of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import NamedTuple

from .kana import VOICING

# The kinds of edit that the models make. An edit that does several things has the first that applies.
KINDS = ("split", "width", "script", "fused", "lookalike", "small", "lengthening")


class Edit(NamedTuple):
    """`original[start:end]`, never empty, becomes `replacement`."""

    start: int
    end: int
    replacement: str
    kind: str


def apply(original: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end, replacement, _ in edits:
        pieces += original[at:start], replacement
        at = end
    return "".join(pieces) + original[at:]


def without_overlaps(edits: Iterable[Edit], taken: Iterable[tuple[int, int]] = ()) -> list[Edit]:
    """The edits that touch no place that is taken. Of two that overlap, the first wins."""
    used = {at for start, end in taken for at in range(start, end)}
    kept = []
    for edit in edits:
        if used.isdisjoint(places := range(edit.start, edit.end)):
            used.update(places)
            kept.append(edit)
    return kept


def as_html(original: str, edits: Iterable[Edit]) -> str:
    """The text with its edits struck out and inserted, for notebooks."""
    pieces, at = [], 0
    for start, end, replacement, _ in edits:
        pieces.append(
            f"{escape(original[at:start])}<del>{escape(original[start:end])}</del><ins>{escape(replacement)}</ins>"
        )
        at = end
    return f'<p style="white-space: pre-wrap">{"".join(pieces)}{escape(original[at:])}</p>'


@dataclass(frozen=True)
class Normalized:
    """A text, its standard spelling, and the ordered edits between them. Offsets count code points."""

    original: str
    text: str
    edits: tuple[Edit, ...]

    def to_original(self, offset: int) -> int:
        """The place in `original` of a place in `text`.

        Deleted characters go with what precedes them or, after white space, with what follows.
        """
        if not 0 <= offset <= len(self.text):
            raise IndexError(f"offset {offset} is outside the normalized text")
        before, after = self._anchors
        anchor = bisect_left(after, offset)
        if after[anchor] == offset and (offset == 0 or (offset < len(self.text) and self.text[offset - 1].isspace())):
            return before[anchor]
        return _carry(offset, after, before, bisect_right(after, offset) - 1)

    def to_normalized(self, offset: int) -> int:
        """The place in `text` of a place in `original`."""
        if not 0 <= offset <= len(self.original):
            raise IndexError(f"offset {offset} is outside the original text")
        before, after = self._anchors
        return _carry(offset, before, after, bisect_right(before, offset) - 1)

    def on_original(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Further edits, made on `text`, moved to `original`. Those inside a replacement are left out."""
        for edit in edits:
            start, end = self.to_original(edit.start), self.to_original(edit.end)
            if self.original[start:end] == self.text[edit.start : edit.end]:
                yield edit._replace(start=start, end=end)

    def _repr_html_(self) -> str:
        return as_html(self.original, self.edits)

    @cached_property
    def _anchors(self) -> tuple[list[int], list[int]]:
        """The places that correspond exactly, in the original and in the text: both ends of each edit."""
        before, after = [0], [0]
        for start, end, replacement, _ in self.edits:
            at = after[-1] + start - before[-1]
            # ﾃﾞ is two characters for one letter, so the letters after it need places of their own.
            letters = [place for place in range(start + 1, end) if self.original[place] not in VOICING]
            inside = letters[: max(len(replacement) - 1, 0)] if len(letters) < end - start - 1 else []
            before += start, *inside, end
            after += *range(at, at + len(inside) + 1), at + len(replacement)
        return [*before, len(self.original)], [*after, len(self.text)]


def _carry(offset: int, source: list[int], target: list[int], anchor: int) -> int:
    if anchor + 1 == len(source):
        return target[anchor]
    return min(target[anchor] + offset - source[anchor], target[anchor + 1])
