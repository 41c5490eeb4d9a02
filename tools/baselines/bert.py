"""Takagi and Yamamura's BERT, which tells whether a whole sentence is free of split characters, and their BERT+DA.

The encoder is a small character BERT, not Tohoku University's BERT-base, and it trains for minutes at a higher rate.
The classifier reads the maximum over all positions, not [CLS], which learns to spot one wrong place far sooner. Of the
combinations of joins, only the unchanged sentence and the 31 with the most joins are tried. The paper takes the first
that the classifier accepts, in an order that it leaves open; both orders are settings here, and so is taking the
likeliest. BERT+DA learns from wrong joins too.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, combinations, islice
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from mecab_norm import models
from mecab_norm.edits import apply, without_overlaps
from mecab_norm.splits import find_candidates

from ..fitting import Example
from ..networks import load_encoder
from ..split_noise import Labelled
from . import System
from .joining import every_join
from .neural import epochs, fit_counting, predict

_MOST_COMBINATIONS, _LONGEST_PIECE = 32, 126


class _Network(nn.Module):
    def __init__(self, encoder: Path) -> None:
        super().__init__()
        self.bert = load_encoder(encoder)
        width = self.bert.config.hidden_size
        self.head = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def logits(self, ids: Tensor) -> Tensor:
        """Above zero for a sentence that is wrong."""
        return self.head(self.bert(ids).last_hidden_state)[..., 0].float().amax(1)

    def forward(self, ids: Tensor, is_wrong: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(self.logits(ids), is_wrong[:, 0].float())


def _ids(text: str) -> list[int]:
    return models.frame(models.encode(text), [])[0]


def _examples(sentences: list[Labelled], augmented: bool) -> Iterator[Example]:
    rng = Random(0)
    for text, edits in epochs(sentences):
        original, wrong = apply(text, edits), text
        if augmented and (innocent := find_candidates(original)) and rng.random() < 0.5:
            wrong = apply(original, [rng.choice(innocent)])
        elif augmented and edits:
            # Sentences with one split character left are the hard ones.
            left = rng.choice([1, 1, rng.randint(1, len(edits))])
            wrong = apply(text, sorted(rng.sample(edits, len(edits) - left)))
        if wrong != original and len(wrong) <= _LONGEST_PIECE >= len(original):
            yield from ((_ids(original), [0]), (_ids(wrong), [1]))


def train(sentences: list[Labelled], encoder: Path, model: Path, minutes: float, augmented: bool) -> int:
    return fit_counting(_Network(encoder), _examples(sentences, augmented), model, minutes, rate=7e-4, characters=1536)


def _readings(text: str) -> list[str]:
    """The combinations to try, the longest first, and so those with the fewest joins."""
    joins = every_join(text)
    fewer = (list(some) for count in reversed(range(len(joins))) for some in combinations(joins, count))
    # Where patterns overlap, the one that lost its place gets a turn too.
    others = (sorted(without_overlaps([edit, *joins])) for edit in find_candidates(text) if edit not in joins)
    readings = [apply(text, edits) for edits in islice(chain([[], joins], others, fewer), _MOST_COMBINATIONS)]
    return sorted(dict.fromkeys(readings), key=len, reverse=True)


def settings(encoder: Path, model: Path) -> dict[str, System]:
    network = _Network(encoder).eval()
    network.load_state_dict(torch.load(model, map_location="cpu"))
    logits: dict[str, float] = {}

    def pieces(reading: str) -> list[str]:
        return [reading[at : at + _LONGEST_PIECE] for at in range(0, len(reading) or 1, _LONGEST_PIECE)]

    def wrongness(reading: str) -> float:
        return max(logits[piece] for piece in pieces(reading))

    def first_accepted(text: str, readings: list[str]) -> str:
        return next((reading for reading in readings if wrongness(reading) < 0), apply(text, every_join(text)))

    def normalize(choose: Callable[[str, list[str]], str], texts: list[str]) -> list[str]:
        readings = list(map(_readings, texts))
        new = sorted({piece for each in readings for reading in each for piece in pieces(reading)} - logits.keys())
        logits.update(zip(new, predict(lambda ids: network.logits(ids).tolist(), list(map(_ids, new))), strict=True))
        return list(map(choose, texts, readings))

    return {
        "the first accepted, from the fewest joins up": partial(normalize, first_accepted),
        "the first accepted, from the most joins down": partial(
            normalize, lambda text, readings: first_accepted(text, readings[::-1])
        ),
        "the likeliest combination": partial(normalize, lambda _, readings: min(readings, key=wrongness)),
    }
