"""The edit, which every stage produces, and the normalized text that follows from a list of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Edit(NamedTuple):
    """`original[start:end]`, never empty, becomes `replacement`."""

    start: int
    end: int
    replacement: str
    kind: str


def apply(original: str, edits: Iterable[Edit]) -> str:
    pieces, at = [], 0
    for start, end, replacement, _ in edits:
        pieces += original[at:start], replacement
        at = end
    return "".join(pieces) + original[at:]


@dataclass(frozen=True)
class Normalized:
    """A text, its standard spelling, and the ordered edits between them. Offsets count code points."""

    original: str
    text: str
    edits: tuple[Edit, ...]

    def to_original(self, offset: int) -> int:
        """The place in `original` of a place in `text`. Deleted characters go with what precedes them."""
        if not 0 <= offset <= len(self.text):
            raise IndexError(f"offset {offset} is outside the normalized text")
        before, after = self._anchors
        return _carry(offset, after, before, bisect_right(after, offset) - 1) if offset else 0

    def to_normalized(self, offset: int) -> int:
        """The place in `text` of a place in `original`."""
        if not 0 <= offset <= len(self.original):
            raise IndexError(f"offset {offset} is outside the original text")
        before, after = self._anchors
        return _carry(offset, before, after, bisect_left(before, offset + 1) - 1)

    @cached_property
    def _anchors(self) -> tuple[list[int], list[int]]:
        """The places that correspond exactly, in the original and in the text: both ends of each edit."""
        before, after = [0], [0]
        for start, end, replacement, _ in self.edits:
            at = after[-1] + start - before[-1]
            before += start, end
            after += at, at + len(replacement)
        return [*before, len(self.original)], [*after, len(self.text)]


def _carry(offset: int, source: list[int], target: list[int], anchor: int) -> int:
    if anchor + 1 == len(source):
        return target[anchor]
    return min(target[anchor] + offset - source[anchor], target[anchor + 1])
