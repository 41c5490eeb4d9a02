"""Split characters (ネ申 for 神): a trie finds the candidates, and BERT judges them in context."""

import re
from collections.abc import Iterator
from functools import cache

from . import models
from .edits import Edit
from .kana import VOICING

LONGEST_FORM = 5
_CONTEXT, _WIDEST_GROUP = 14, 66


@cache
def _forms() -> tuple[re.Pattern[str], dict[str, str]]:
    forms = {form: joined.decode() for form, joined in models.trie("splits").items()}
    firsts, seconds, later = (
        re.escape("".join(sorted({part for form in forms for part in form[places]})))
        for places in (slice(1), slice(1, 2), slice(2, None))
    )
    return re.compile(f"[{firsts}](?=([{seconds}][{later}]{{,{LONGEST_FORM - 2}}}))"), forms


def find_candidates(text: str) -> list[Edit]:
    """Every split form in the text, overlapping ones too, by start and then by length."""
    opening, joined = _forms()
    prefixes = models.trie("splits").prefixes
    return [
        Edit(match.start(), end, joined[form], "split")
        for match in opening.finditer(text)
        for form in prefixes(match[0] + match[1])
        if not text.startswith(tuple(VOICING), end := match.start() + len(form))
    ]


def windows(text: str, candidates: list[Edit]) -> Iterator[tuple[int, list[Edit], tuple[list[int], list[int]]]]:
    """Neighbouring candidates share a pass. Yields where the pass starts, its candidates and the judge's input."""
    groups: list[list[Edit]] = []
    for candidate in candidates:
        if not groups or candidate.start - groups[-1][0].start > _WIDEST_GROUP:
            groups.append([])
        groups[-1].append(candidate)
    for group in groups:
        start = max(group[0].start - _CONTEXT, 0)
        ids = models.encode(text[start : group[-1].end + _CONTEXT])
        # The judge is shown, under the first part, the character that the parts would make.
        hints = [0] * len(ids)
        for candidate, id_ in zip(group, models.encode("".join(edit.replacement for edit in group)), strict=True):
            hints[candidate.start - start] = id_
        yield start, group, models.frame(ids, hints)
