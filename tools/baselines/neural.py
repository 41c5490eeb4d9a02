"""What the neural baselines share: the product's training loop, and batched inference."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn

from ..fitting import Example, fit

_Item = TypeVar("_Item")
_BATCH_CHARACTERS = 2048


def epochs(items: Sequence[_Item]) -> Iterator[_Item]:
    rng = Random(0)
    while True:
        yield from rng.sample(items, len(items))


def fit_counting(
    network: nn.Module, examples: Iterator[Example], model: Path, minutes: float, rate: float, characters: int
) -> int:
    """As `fit`, telling how many examples the time was enough for."""
    seen = 0

    def counted(_progress: Callable[[], float]) -> Iterator[Example]:
        nonlocal seen
        for example in examples:
            seen += 1
            yield example

    fit(network, counted, model, minutes, rate, characters)
    return seen


def predict(run: Callable[[Tensor], Sequence[_Item]], rows: Sequence[list[int]]) -> list[_Item]:
    """The answer for each row of ids. Rows of one width share a batch, so that nothing needs masking."""
    by_width = defaultdict(list)
    for place, row in enumerate(rows):
        by_width[len(row)].append(place)
    answers: dict[int, _Item] = {}
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
        for width, places in by_width.items():
            size = _BATCH_CHARACTERS // width + 1
            for first in range(0, len(places), size):
                batch = places[first : first + size]
                answers.update(zip(batch, run(torch.tensor([rows[place] for place in batch])), strict=True))
    return [answers[place] for place in range(len(rows))]
