"""Runs the seq2seq on spans, and turns the pieces that it writes into proposed edits."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from . import models
from .edits import KINDS, Edit
from .respelling import DROP, END, PIECES, SAME, options
from .spans import LONGEST_SPAN, Span, source

_END, _SAME = PIECES.index(END), PIECES.index(SAME)


class Proposal(NamedTuple):
    """The change to some consecutive letters, which stands or falls as one."""

    edits: list[Edit]
    confidence: float  # that these letters need a change
    certainty: float  # that, if so, this is the change


class _Step(NamedTuple):
    piece: str
    changes: float
    certainty: float


def propose(spans: Sequence[tuple[str, Span]]) -> list[list[Proposal]]:
    """For each text and span in it, what the model would change. What is not a respelling is left out."""
    written = models.in_batches([source(text, span) for text, span in spans], _translate)
    return [list(_proposals(text, span, steps)) for (text, span), steps in zip(spans, written, strict=True)]


def _translate(batch: list[models.Source]) -> list[list[_Step]]:
    import numpy

    # CTranslate2 reads the tokens of further embeddings from after this separator.
    tokens = [["￨".join(map(str, column)) for column in zip(*rows, strict=True)] for rows in batch]
    results = models.network("respeller", "Translator").translate_batch(
        tokens, beam_size=1, min_decoding_length=0, max_decoding_length=LONGEST_SPAN, return_logits_vocab=True
    )
    written = []
    for result in results:
        steps = []
        if pieces := result.hypotheses[0]:
            logits = numpy.array([numpy.asarray(step).ravel() for step in result.logits[0][: len(pieces)]], float)
            odds = numpy.exp(logits - logits.max(1, keepdims=True))
            odds /= odds.sum(1, keepdims=True)
            going_on = 1.0
            for piece, end, same, best in zip(
                pieces, *odds[:, [_END, _SAME]].T.tolist(), odds.max(1).tolist(), strict=True
            ):
                steps.append(_Step(piece, going_on * (1 - end - same), best / max(1 - end - same, best)))
                going_on = going_on * (1 - end) if piece == SAME else 1.0
        written.append(steps)
    return written


def _proposals(text: str, span: Span, steps: list[_Step]) -> Iterator[Proposal]:
    if not steps:
        return
    allowed = options(span.letters[: len(steps)], models.before(text, span.start, 8))
    at = span.start
    # The model may write past the span's end; zip ignores that.
    rows = list(zip(span.letters, allowed, steps, strict=False))
    same = [step.piece == SAME for _, _, step in rows]
    for place in range(1, len(rows) - 1):  # The ー of らーめん does not part the word into two changes.
        same[place] &= rows[place][0] != "ー" or same[place - 1] or " in " not in rows[place + 1][2].piece
    stays = iter(same)
    for unchanged, run in groupby(rows, lambda _: next(stays)):
        letters, spellings, chosen = zip(*run, strict=True)
        start, at = at, at + sum(map(len, letters))
        if unchanged or any(step.piece not in spelling for step, spelling in zip(chosen, spellings, strict=True)):
            continue
        changes = [spelling[step.piece] for step, spelling in zip(chosen, spellings, strict=True)]
        kind = min((kind for _, kind in changes if kind), key=KINDS.index)
        edits: list[Edit] = []
        dropped = True
        for letter, (written, _), step in zip(letters, changes, chosen, strict=True):
            # An edit ends after a deletion, so that offsets inside it map letter by letter.
            if not edits or (dropped and step.piece != DROP):
                edits.append(Edit(start, start, "", kind))
            start, dropped = start + len(letter), step.piece == DROP
            edits[-1] = Edit(edits[-1].start, start, edits[-1].replacement + written, kind)
        yield Proposal(edits, chosen[0].changes, min(step.certainty for step in chosen))
