"""Split characters (ネ申 for 神): a trie finds the candidates, and BERT judges them in context."""

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from . import bigrams, models, table
from .edits import Edit, without_overlaps
from .finder import Finder, any_of
from .kana import VOICING
from .unidic_lite import path_cost

LONGEST_FORM = 5
_CONTEXT, _WIDEST_GROUP = 14, 66
# Scores are log odds. One candidate in a group has to be sure; for the others, the likelier reading is enough.
# Real posts seldom split just one character unless it is a popular one, so any other has to be surer still.
_SURE, _SURE_ALONE, _POPULAR = 3.0, 4.0, "死神終"
# These and the thresholds are tuned on tools/data/splits-tuning.txt and on held-out corpus lines.
_BIGRAM_WEIGHT, _BIGRAM_HANDICAP = 0.25, 5.0
_COST_WEIGHT, _COST_HANDICAP, _COST_CONTEXT = 0.001, 4000, 8
_FEW = 3
_EVERYDAY = "しま", "しよ"  # One chat line in twenty has these. They are split characters only beside others.
_WORD_HANDICAP = 25.0
_SLANG_VERB = re.compile("[タﾀ][ヒﾋ][るっれりら]")
_VOICING = tuple(VOICING)


@cache
def finder() -> Finder:
    return Finder(models.words("splits"))


@cache
def first_look() -> Callable[[str], bool]:
    """A quick test that is false for most texts without a doubtful group."""
    pairs = {form[-2:] for form in models.words("splits").iterkeys() if form not in _EVERYDAY}
    first, second = map(any_of, zip(*pairs, strict=True))
    find_pairs = re.compile(f"{first}(?={second})(?<=(?=(..)).)").findall
    return lambda text: not pairs.isdisjoint(find_pairs(text))


def doubtful_groups(text: str) -> Iterator[list[Edit]]:
    """The groups of candidates that the judge has to be asked about."""
    for group in grouped(text, find_candidates(text)):
        unusual = ((start, end) for start, end, _, _ in group if text[start:end] not in _EVERYDAY)
        if any(table.look_up("sure_splits", text, *place) is None for place in unusual):
            yield group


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


def judge(groups: Sequence[tuple[str, list[Edit]]]) -> list[list[Edit]]:
    """For each text and group of candidates in it, those that are split characters."""
    # Most lone candidates would be refused even if BERT were certain, and then it need not be asked.
    asked = [n for n, (text, group) in enumerate(groups) if len(group) > 1 or _verdict(text, {group[0]: _logit(1)})]
    inputs = [source(*groups[n]) for n in asked]
    lengths = models.in_batches([rows for _, rows in inputs], _predict_lengths)
    verdicts: list[list[Edit]] = [[] for _ in groups]
    for n, (places, _), predicted in zip(asked, inputs, lengths, strict=True):
        text, group = groups[n]
        chances = (float(predicted[place, edit.end - edit.start]) for place, edit in zip(places, group, strict=True))
        verdicts[n] = _verdict(text, dict(zip(group, map(_logit, chances), strict=True)))
    return verdicts


def _logit(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def _verdict(text: str, scores: dict[Edit, float]) -> list[Edit]:
    """The split characters among a group's candidates, given BERT's score for each."""
    if len(scores) <= _FEW:  # Among many candidates, MeCab can read the text neither way.
        _consult_dictionary(text, scores)
    _consult_bigrams(text, scores)
    for edit in scores:
        scores[edit] -= _WORD_HANDICAP * _is_inside_a_word(text, edit, scores)
    likely = _likely(scores)
    needed = _SURE_ALONE if len(likely) == 1 and likely[0].replacement not in _POPULAR else _SURE
    return likely if max(scores.values()) > needed else []


def _is_inside_a_word(text: str, edit: Edit, group: Iterable[Edit]) -> bool:
    """Words that the corpus has too few of: those in half-width (ﾀﾋﾁ), and the verb タヒる."""
    if _SLANG_VERB.match(text, edit.start):
        return True
    edges = (edit.start - 1, edit.start), (edit.end, edit.end - 1)
    return any(
        all("ｦ" <= text[at : at + 1] <= "ﾟ" for at in edge) and not any(e.start <= edge[0] < e.end for e in group)
        for edge in edges
    )


def _likely(scores: dict[Edit, float]) -> list[Edit]:
    return without_overlaps(sorted((edit for edit in scores if scores[edit] > 0), key=scores.__getitem__, reverse=True))


def _consult_dictionary(text: str, scores: dict[Edit, float]) -> None:
    for edit in scores:
        left, right = models.before(text, edit.start, _COST_CONTEXT), models.after(text, edit.end, _COST_CONTEXT)
        saving = path_cost(left + text[edit.start : edit.end] + right) - path_cost(left + edit.replacement + right)
        scores[edit] += _COST_WEIGHT * (saving - _COST_HANDICAP)


def _consult_bigrams(text: str, scores: dict[Edit, float]) -> None:
    """Each candidate is read between its neighbours as BERT has joined them."""
    joined = _likely(scores)
    ending = {edit.end: edit.replacement for edit in joined}
    starting = {edit.start: edit.replacement for edit in joined}
    for edit in scores:
        before = ending.get(edit.start) or models.before(text, edit.start, 1)
        after = starting.get(edit.end) or models.after(text, edit.end, 1)
        odds = bigrams.log_odds(before, text[edit.start : edit.end], edit.replacement, after)
        scores[edit] += _BIGRAM_WEIGHT * (odds - _BIGRAM_HANDICAP)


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
