"""Train the seq2seq on pseudo-noise and real labelled lines together."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from mecab_norm.flagger import find_flags, standard_dictionary
from mecab_norm.respelling import END, PIECES, SAME
from mecab_norm.spans import find_spans, source

from .alignment import align_row
from .corpus import Row, training_rows
from .fitting import Example, train
from .networks import Respeller
from .noise import Noise

_IDS = {piece: id_ for id_, piece in enumerate(PIECES)}


def examples_of(row: Row) -> Iterator[Example]:
    text = row["text"]
    flags = find_flags(text, standard_dictionary().nodes(text))
    if not flags or (changes := align_row(row) if row["edits"] else {}) is None:
        return
    for span in (span for _, spans in find_spans(text, flags) for span in spans):
        pieces, at = [], span.start
        for letter in span.letters:
            pieces.append(_IDS[changes.get(at, SAME)])
            at += len(letter)
        ids, hints = source(text, span)
        letters = iter(pieces)
        tags = [next(letters) if hint else 0 for hint in hints]
        while pieces and pieces[-1] == _IDS[SAME]:
            pieces.pop()
        yield ids, hints, tags, [*pieces, _IDS[END]]


def vary(row: Row, rng: Random) -> Row:
    """A real line with other wave dashes or another ending, so that it is not learnt by heart."""
    text = row["text"].translate({ord("～"): "〜", ord("〜"): "～"}) if rng.random() < 0.4 else row["text"]
    if text.endswith(("。", "！")) and rng.random() < 0.4:
        text = text[:-1] + rng.choice(["", "。", "！", "w", "♪", "！！", "笑"])
    return row | {"text": text}


def examples(data: Path, rng: Random, progress: Callable[[], float]) -> Iterator[Example]:
    real = training_rows(data)
    for row in Noise(data, rng):
        yield from examples_of(row)
        # Pseudo-noise brings breadth; the real lines, on which training ends, bring the right priors.
        if rng.random() < (0.07 if progress() < 0.75 else 0.3):
            yield from examples_of(vary(rng.choice(real), rng))


if __name__ == "__main__":
    train(__doc__, Respeller, examples, minutes=60)
