"""Flags with the edits at each: what the screener learns from, and what the table of spellings is mined from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from mecab_norm import guard, respeller
from mecab_norm.edits import Edit
from mecab_norm.flagger import Flag, find_flags, standard_dictionary
from mecab_norm.kana import MARKS
from mecab_norm.normalizer import batched
from mecab_norm.respelling import SAME
from mecab_norm.screener import KEEP, OTHER, Answer
from mecab_norm.spans import Span, find_spans

from .alignment import align_row
from .corpus import Row

Case = tuple[str, Flag, list[Edit] | None]  # A text, a flag in it, and the edits there; None if they are in doubt.
_DRAWN_OUT = f"[{MARKS}ぁぃぅぇぉァィゥェォっッ]+"


def flags_of(text: str) -> list[Flag]:
    return find_flags(text, standard_dictionary().nodes(text))


def stretches(text: str) -> Iterator[tuple[list[Flag], list[Span]]]:
    return find_spans(text, flags_of(text))


def changes_of(row: Row) -> dict[int, str] | None:
    """As `align_row`, but a line without edits is usable however long it is."""
    return align_row(row) if row["edits"] else {}


def pieces_of(span: Span, changes: dict[int, str]) -> list[str]:
    """The piece for each letter of a span, given those of the changed letters by offset."""
    pieces, at = [], span.start
    for letter in span.letters:
        pieces.append(changes.get(at, SAME))
        at += len(letter)
    return pieces


def labelled_cases(rows: Iterable[Row]) -> Iterator[Case]:
    for row in rows:
        text = row["text"]
        if (found := list(stretches(text))) and (changes := changes_of(row)) is not None:
            for flags, spans in found:
                steps = ([respeller.Step(piece, 1, 1) for piece in pieces_of(span, changes)] for span in spans)
                proposed = (respeller.proposals(text, *each) for each in zip(spans, steps, strict=True))
                yield from _by_flag(text, flags, [edit for some in proposed for one in some for edit in one.edits])


def seq2seq_cases(lines: Iterable[str]) -> Iterator[Case]:
    for batch in batched(lines, 4096):
        found = [(text, flags, spans[0]) for text in batch for flags, spans in stretches(text) if len(spans) == 1]
        proposals = respeller.propose([(text, span) for text, _, span in found])
        for (text, flags, _), proposed in zip(found, proposals, strict=True):
            yield from _by_flag(text, flags, guard.approved(text, proposed))


def _by_flag(text: str, flags: list[Flag], edits: list[Edit]) -> Iterator[Case]:
    answers: dict[Flag, list[Edit] | None] = {flag: [] for flag in flags}
    for edit in edits:
        touched = [flag for flag in flags if flag[0] <= edit.end and edit.start <= flag[1]]
        if len(touched) == 1 and (so_far := answers[touched[0]]) is not None:
            so_far.append(edit)
        else:
            answers |= dict.fromkeys(touched or flags)
    return ((text, flag, found) for flag, found in answers.items())


def without_stock_phrases(cases: Iterable[Case], behind: int = 5, most: int = 3) -> Iterator[Case]:
    """At most so many cases of one phrase, which would otherwise outvote everything else in its context."""
    seen: Counter[tuple[str, int]] = Counter()
    for case in cases:
        text, (start, end), _ = case
        seen[phrase := (text[max(start - behind, 0) : end + 3], end - start)] += 1
        if seen[phrase] <= most:
            yield case


def answer_to(case: Case) -> Answer | int:
    """What the screener should say."""
    text, flag, edits = case
    if edits is None or len(edits) != 1:
        return KEEP if edits == [] else OTHER
    start, end, replacement, kind = edits[0]
    old = text[start:end]
    # An answer is the same however far a word is drawn out.
    if not replacement and re.fullmatch(_DRAWN_OUT, old):
        pattern = _DRAWN_OUT
    else:
        pattern = re.sub(r"(.)\1+", r"\1\1+", re.sub(f"[{MARKS}]+", "ー", old)).replace("ー", f"[{MARKS}]+")
    return Answer(start - flag[0], end - flag[1], pattern, replacement, kind)
