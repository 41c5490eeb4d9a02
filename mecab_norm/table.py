"""Tables of sure cases: contexts in which a model always gave one answer, so that it need not be asked."""

import json
import re
from collections.abc import Iterator
from functools import cache

from . import models
from .edits import Edit

LEFT = 5
_WORD = "ぁ-ゖァ-ヶー一-鿿々"
_LEFT = re.compile(f"[{_WORD}]{{,{LEFT}}}")
_RIGHT = re.compile(f"[{_WORD}]{{,2}}")
_CLASS = re.compile(
    r"(?P<v>[あいうえお])|(?P<h>[ぁ-ゖ])|(?P<k>[ァ-ヶー])|(?P<c>[一-鿿々])|(?P<d>\d)|(?P<e>[。！!、，．.…wｗ♪\r\n]|\Z)|(?P<q>[？?])|(?P<s>\s)"
    r"|(?P<b>[」』）)])|(?P<o>.)",
    re.DOTALL,
)
_LONGEST_FLAG = 16


def contexts(text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    """Heads, each a flag and ever more of what follows it, with the tail: what precedes it, nearest first.

    A key is a head and the start of its tail.
    """
    behind = text[max(start - LEFT, 0) : start][::-1]
    tail = _LEFT.match(behind)[0]  # type: ignore[index]
    if len(tail) < LEFT:
        tail += "0" if behind[len(tail) : len(tail) + 1].isdigit() else "^"
    flagged = text[start:end]
    yield f"{flagged}|{_CLASS.match(text, end).lastgroup}|", tail  # type: ignore[union-attr]
    ahead = _RIGHT.match(text, end)[0]  # type: ignore[index]
    for length in range(1, len(ahead) + 1):
        yield f"{flagged}|{ahead[:length]}|", tail


def look_up(table: str, text: str, start: int, end: int) -> list[Edit] | None:
    """The edits at a flag, which may be none, or None if a model has to be asked."""
    if end - start > _LONGEST_FLAG:
        return None
    prefixes = models.words(table).prefixes
    for head, tail in contexts(text, start, end):
        if keys := prefixes(head + tail):
            return [Edit(start + a, start + b, to, kind) for a, b, to, kind in _answer(table, keys[0])]
    return None


@cache
def _answer(table: str, key: str) -> list[tuple[int, int, str, str]]:
    return json.loads(models.trie(table)[key][0] or "[]")
