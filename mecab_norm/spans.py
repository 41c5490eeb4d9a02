"""From flags to spans: the stretch of kana that the seq2seq may rewrite, and what it is shown."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from . import models
from .flagger import Flag, merged
from .kana import MARKS, VOICING
from .lexicon import loanword_end
from .readings import readings
from .respelling import LETTER, is_odd, shown

LONGEST_SPAN = 24  # letters
_REACH, _LEFT_CONTEXT, _RIGHT_CONTEXT = 5, 7, 5
_KANA = f"[ぁ-ゖァ-ヶｦ-ﾝ{MARKS}{VOICING}]"
# A katakana word is taken whole. Hiragana may run on for a clause, so only so much of it is taken.
_REST_OF_WORD = re.compile(f"(?:[ァ-ヶー]{{{_REACH},16}}|{_KANA}{{,{_REACH}}})(?:(?<=(.))\\1*)?[{VOICING}]?")
_PLAIN, _ODD, _OPENS_LOANWORD, _IN_LOANWORD = range(4)
HINTS = 4


class Span(NamedTuple):
    start: int
    end: int
    letters: list[str]


def find_spans(text: str, flags: list[Flag]) -> Iterator[tuple[list[Flag], list[Span]]]:
    """The flags of each stretch, with its spans: one, unless the stretch is too long."""
    reaches = [
        (start - _reach(text[max(start - 20, 0) : start][::-1]), end + _reach(text[end : end + 20]))
        for start, end in flags
    ]
    for start, end in merged(reaches):
        inside = flags[bisect_left(flags, (start, 0)) : bisect_left(flags, (end, 0))]
        start += text[start] in VOICING and start < inside[0][0]  # That one belongs to the letter before.
        letters = [match[0] for match in LETTER.finditer(text[start:end])]
        spans = []
        for first in range(0, len(letters), LONGEST_SPAN):
            spans.append(Span(start, start + sum(map(len, some := letters[first : first + LONGEST_SPAN])), some))
            start = spans[-1].end
        yield inside, spans


def _reach(text: str) -> int:
    return _REST_OF_WORD.match(text).end()  # type: ignore[union-attr]


def source(text: str, span: Span) -> models.Source:
    """The span in its context. Under each of its letters is a hint: its place, and what the lexicon knows of it."""
    word = "".join(map(shown, span.letters))
    marks = [_PLAIN] * len(word)
    covered = 0
    for place in range(len(word)):
        if (end := loanword_end(word, place)) > covered:
            marks[place:end] = [_OPENS_LOANWORD] + [_IN_LOANWORD] * (end - place - 1)
            covered = end
    # A half-width letter is shown in full width, so this hint is the only sign of it.
    marks = [_ODD if is_odd(letter) else mark for letter, mark in zip(span.letters, marks, strict=True)]
    # Rows have a few fixed widths, and more context is a better filling than padding.
    left, right = models.before(text, span.start, _LEFT_CONTEXT), models.after(text, span.end, _RIGHT_CONTEXT)
    right = models.after(text, span.end, _RIGHT_CONTEXT + _room(left + word + right) // 2)
    left = models.before(text, span.start, _LEFT_CONTEXT + _room(left + word + right))
    hints = [1 + place * HINTS + mark for place, mark in enumerate(marks)]
    hints = [0] * len(left) + hints + [0] * len(right)
    return models.frame(models.encode(left + word + right), hints, *readings(left, word, right))


def _room(row: str) -> int:
    return -(len(row) + 2) % models.WIDTH_STEP
