"""Split characters (ネ申 for 神): a trie finds the candidates, and BERT judges them in context."""

import io
from collections.abc import Sequence
from functools import cache
from typing import Any

from . import models
from .edits import Edit, without_overlaps
from .finder import Finder
from .kana import VOICING

LONGEST_FORM = 5
_CONTEXT, _WIDEST_GROUP = 14, 66
# Nearly every lone candidate is innocent. Beside a sure one, the likelier reading is enough.
SURE, LIKELY = 0.95, 0.5
_VOICING = tuple(VOICING)


@cache
def finder() -> Finder:
    return Finder(models.trie("splits"))


def find_candidates(text: str) -> list[Edit]:
    """Every split form in the text, overlapping ones too."""
    joined = models.trie("splits")
    return [
        Edit(start, end, joined[form][0].decode(), "split")
        for start, form in finder()(text)
        if not text.startswith(_VOICING, end := start + len(form))
    ]


def grouped(text: str, candidates: list[Edit]) -> list[list[Edit]]:
    """Neighbouring candidates on a line are judged in one pass."""
    groups: list[list[Edit]] = []
    for candidate in candidates:
        reach = candidate.start - groups[-1][0].start if groups else _WIDEST_GROUP + 1
        if reach > len(models.before(text, candidate.start, _WIDEST_GROUP)):
            groups.append([])
        groups[-1].append(candidate)
    return groups


def source(text: str, group: list[Edit]) -> tuple[list[int], models.Source]:
    """Where each candidate starts in the judge's input, and that input."""
    start, end = group[0].start, max(candidate.end for candidate in group)
    left = models.before(text, start, _CONTEXT)
    ids = models.encode(left + text[start:end] + models.after(text, end, _CONTEXT))
    places = [len(left) + candidate.start - start for candidate in group]
    # The judge is shown, under the first part, the character that the parts would make.
    hints = [0] * len(ids)
    for place, id_ in zip(places, models.encode("".join(edit.replacement for edit in group)), strict=True):
        hints[place] = id_
    return [1 + place for place in places], models.frame(ids, hints)


def probabilities(groups: Sequence[tuple[str, list[Edit]]]) -> list[list[float]]:
    """For each text and group of candidates in it, how likely each is to be a split character."""
    inputs = [source(text, group) for text, group in groups]
    lengths = models.in_batches([rows for _, rows in inputs], _predict_lengths)
    return [
        [float(predicted[place, edit.end - edit.start]) for place, edit in zip(places, group, strict=True)]
        for (_, group), (places, _), predicted in zip(groups, inputs, lengths, strict=True)
    ]


def accepted(group: list[Edit], likelihoods: list[float]) -> list[Edit]:
    if max(likelihoods) < SURE:
        return []
    ranked = sorted(zip(likelihoods, group, strict=True), reverse=True)
    return without_overlaps(edit for likelihood, edit in ranked if likelihood >= LIKELY)


def _predict_lengths(batch: list[models.Source]) -> Any:
    import numpy

    ids, hints = map(list, zip(*batch, strict=True))
    hidden = numpy.asarray(
        models.network("judge", "Encoder").forward_batch(ids, token_type_ids=hints).last_hidden_state
    )
    # einsum rounds a row the same way in any batch, and starts no BLAS threads.
    logits = numpy.einsum("bpw,lw->bpl", hidden, _head()[:, :-1]) + _head()[:, -1]
    odds = numpy.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


@cache
def _head() -> Any:
    import numpy

    return numpy.load(io.BytesIO(models.read("judge/head.npy")))
