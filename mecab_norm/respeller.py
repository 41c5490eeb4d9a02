"""Runs the seq2seq on spans, and turns the pieces that it writes into proposed edits."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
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


class Step(NamedTuple):
    piece: str
    changes: float
    certainty: float


class _Letter(NamedTuple):
    letter: str
    step: Step
    written: str | None  # None if the letter does not allow the piece
    kind: str


def propose(spans: Sequence[tuple[str, Span]]) -> list[list[Proposal]]:
    """For each text and span in it, what the model would change. What is not a respelling is left out."""
    written = models.in_batches([source(text, span) for text, span in spans], _translate)
    return [list(proposals(text, span, steps)) for (text, span), steps in zip(spans, written, strict=True)]


def _translate(batch: list[models.Source]) -> list[list[Step]]:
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
                steps.append(Step(piece, going_on * (1 - end - same), best / max(1 - end - same, best)))
                going_on = going_on * (1 - end) if piece == SAME else 1.0
        written.append(steps)
    return written


def proposals(text: str, span: Span, steps: list[Step]) -> Iterator[Proposal]:
    """The changes that some pieces make to a span."""
    if not steps:
        return
    allowed = options(span.letters[: len(steps)], models.before(text, span.start, 8))
    # The model may write past the span's end; zip ignores that.
    rows = [
        _Letter(letter, step, *spelling.get(step.piece, (None, "")))
        for letter, spelling, step in zip(span.letters, allowed, steps, strict=False)
    ]
    at = span.start
    for run in _runs(rows):
        start, at = at, at + sum(len(row.letter) for row in run)
        kinds = [row.kind for row in run if row.kind]
        if not kinds or any(row.written is None for row in run):
            continue
        kind = min(kinds, key=KINDS.index)
        edits: list[Edit] = []
        dropped = True
        for letter, step, written, _ in run:
            # An edit ends after a deletion, so that offsets inside it map letter by letter.
            if not edits or (dropped and step.piece != DROP):
                edits.append(Edit(start, start, "", kind))
            start, dropped = start + len(letter), step.piece == DROP
            edits[-1] = Edit(edits[-1].start, start, f"{edits[-1].replacement}{written}", kind)
        yield Proposal(edits, run[0].step.changes, min(row.step.certainty for row in run))


def _runs(rows: list[_Letter]) -> list[list[_Letter]]:
    """Consecutive letters that stay, or that change as one."""
    runs: list[list[_Letter]] = []
    changing = converting = False
    for row, following in zip_longest(rows, rows[1:]):
        # The ー of らーめん does not part the word into two changes.
        links = changing and row.letter == "ー" and following is not None and " in " in following.step.piece
        changes = row.step.piece != SAME or links
        # In さぁﾗｽﾄ, a word in another script is a change of its own.
        converts = row.kind in ("width", "script")
        if not runs or changes != changing or (converts and not converting):
            runs.append([])
        runs[-1].append(row)
        changing, converting = changes, changes and (converts or converting)
    return runs
