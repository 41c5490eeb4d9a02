"""Fine-tune the BERT that judges split characters."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from mecab_norm.edits import Edit
from mecab_norm.splits import find_candidates, grouped, source

from .corpus import WRITTEN, is_held_out, read_rows
from .fitting import Example, train
from .networks import IGNORED, Judge
from .split_noise import SplitNoise


def examples_of(text: str, edits: list[Edit]) -> Iterator[Example]:
    lengths = {edit.start: edit.end - edit.start for edit in edits}
    candidates = find_candidates(text)
    if not set(edits) <= set(candidates):
        return
    for group in grouped(text, candidates):
        places, (ids, hints) = source(text, group)
        labels = [IGNORED] * len(ids)
        for place, candidate in zip(places, group, strict=True):
            labels[place] = lengths.get(candidate.start, 0)
        yield ids, hints, labels


def examples(data: Path, rng: Random, _progress: Callable[[], float]) -> Iterator[Example]:
    written = [row for row in read_rows(WRITTEN / "written-splits.txt") if not is_held_out(row["text"])]
    for text, edits in SplitNoise(data, rng):
        yield from examples_of(text, edits)
        if rng.random() < 0.03:
            row = rng.choice(written)
            yield from examples_of(row["text"], [Edit(e["start"], e["end"], e["to"][0], "split") for e in row["edits"]])


if __name__ == "__main__":
    train(__doc__, Judge, examples, minutes=50)
