"""Train the seq2seq on pseudo-noise and real labelled lines together."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from mecab_norm import table
from mecab_norm.respelling import END, PIECES, SAME
from mecab_norm.spans import source

from .cases import changes_of, flags_of, pieces_of, stretches
from .corpus import Row, training_rows
from .fitting import Example, train
from .labels import settle_optional
from .networks import Respeller
from .noise import Noise

_MASK = 4
_SURE_SKIPPED = 0.7  # What the table already answers has little left to teach.
_WRITTEN_WEIGHT = 0.25  # Written lines hold rare noise far more often than real ones do.
_OTHER_DASH = str.maketrans("～〜", "〜～")
_IDS = {piece: id_ for id_, piece in enumerate(PIECES)}


def examples_of(row: Row, skips_sure: bool = False) -> Iterator[Example]:
    text = row["text"]
    spans = [
        span
        for flags, some in stretches(text)
        if not skips_sure or any(table.look_up("sure_spellings", text, *flag) is None for flag in flags)
        for span in some
    ]
    if not spans or (changes := changes_of(row)) is None:
        return
    for span in spans:
        pieces = [_IDS[piece] for piece in pieces_of(span, changes)]
        ids, hints, *readings = source(text, span)
        letters = iter(pieces)
        tags = [next(letters) if hint else 0 for hint in hints]
        while pieces and pieces[-1] == _IDS[SAME]:
            pieces.pop()
        yield ids, hints, *readings, tags, [*pieces, _IDS[END]]


def real_examples(data: Path, rng: Random) -> Iterator[Example]:
    """The labelled lines without end, a rare context more often, and varied so as not to be learnt by heart."""
    rows = [(row, next(examples_of(row), None)) for row in settle_optional(training_rows(data))]
    contexts = [(row, _context(row["text"])) for row, example in rows if example]
    counts = Counter(context for _, found in contexts for context in found)
    odds = [
        min(counts[context] for context in found) ** -0.35 * (_WRITTEN_WEIGHT if "written" in row["set"] else 1)
        for row, found in contexts
    ]
    while True:
        for row, _ in rng.choices(contexts, odds, k=10_000):
            text = row["text"].translate(_OTHER_DASH) if rng.random() < 0.4 else row["text"]
            if text.endswith(("。", "！")) and rng.random() < 0.4:
                text = text[:-1] + rng.choice(["", "。", "！", "w", "♪", "！！", "笑"])
            for ids, hints, *labels in examples_of(row | {"text": text}, rng.random() < _SURE_SKIPPED):
                hidden = [
                    not hint and id_ > _MASK and rng.random() < 0.08 for id_, hint in zip(ids, hints, strict=True)
                ]
                yield [_MASK if hide else id_ for id_, hide in zip(ids, hidden, strict=True)], hints, *labels


def _context(text: str) -> list[str]:
    return [text[max(start - 2, 0) : end] for start, end in flags_of(text)]


def examples(data: Path, rng: Random, progress: Callable[[], float]) -> Iterator[Example]:
    real = real_examples(data, rng)
    for row in Noise(data, rng):
        for example in examples_of(row, rng.random() < _SURE_SKIPPED):
            yield example
            # Pseudo-noise brings breadth; the real lines, on which training ends, bring the right priors.
            if rng.random() < (0.35 if progress() < 0.7 else 0.7):
                yield next(real)


if __name__ == "__main__":
    train(__doc__, Respeller, examples, minutes=360)
