"""Takagi and Yamamura's training sentences, and their two systems that need no network.

The patterns are the product's 1,449 with their variants, not the paper's 204. The sentences are open text, a fifth of
it chat, not newspapers. The paper does not describe its bigram model: this one is interpolated with unigrams, and has a
bonus for each join, which is chosen on training lines.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

from mecab_norm.edits import Edit, apply, without_overlaps
from mecab_norm.splits import find_candidates

from ..corpus import CHAT, EDITED, OTHER, corpus_lines
from ..split_noise import Labelled, Splitter
from . import System, by_line

_MOST_OF_ONE_PATTERN = 100


def protocol_sentences(data: Path, count: int, held_out: bool = False) -> list[Labelled]:
    """Sentences with every splittable kanji split. As in the paper, innocent patterns are sought, and evened out."""
    rng = Random(0)
    formal, chat = (corpus_lines(data, sources, held_out) for sources in (EDITED + OTHER, CHAT))
    innocent, met = [], Counter[str]()
    for line in rng.sample(formal + chat, len(formal + chat)):
        forms = [line[start:end] for start, end, *_ in find_candidates(line)]
        if any(met[form] < _MOST_OF_ONE_PATTERN for form in forms):
            innocent.append(line)
            met.update(forms)
    lines = innocent[: count * 2 // 5] + rng.choices(chat, k=count // 5)
    lines += rng.choices(formal, k=count - len(lines))
    splitter = Splitter(rng)
    return [splitter.split_kanji(line, 1) for line in lines]


def every_join(text: str) -> list[Edit]:
    """From left to right, the longest pattern at each place."""
    return without_overlaps(sorted(find_candidates(text), key=lambda edit: (edit.start, -edit.end)))


def replace_all(texts: list[str]) -> list[str]:
    return [apply(text, every_join(text)) for text in texts]


def best_reading(text: str, gain: Callable[[str, Edit], float]) -> str:
    """Viterbi search. `gain` rates a step, which joins a pattern or copies a character, after the last one written."""
    steps = [Edit(at, at + 1, character, "") for at, character in enumerate(text)] + find_candidates(text)
    best: list[dict[str, tuple[float, str]]] = [{"\n": (0.0, "")}, *({} for _ in text)]
    for step in sorted(steps):
        total, written = max((total + gain(last, step), written) for last, (total, written) in best[step.start].items())
        reached = total, written + step.replacement
        best[step.end][step.replacement] = max(reached, best[step.end].get(step.replacement, reached))
    return max(best[-1].values())[1]


def bigram_settings(lines: list[str]) -> dict[str, System]:
    corpus = "\n".join(["", *lines, ""])
    unigrams, bigrams = Counter(corpus), Counter(pairwise(corpus))
    followers = Counter(first for first, _ in bigrams)

    def gain(bonus: float, last: str, step: Edit) -> float:
        # Witten-Bell smoothing
        alone, weight = (unigrams[step.replacement] + 0.5) / len(corpus), followers[last] + 1
        likelihood = (bigrams[last, step.replacement] + weight * alone) / (unigrams[last] + weight)
        return math.log(likelihood) + bonus * (step.kind == "split")

    def normalize(bonus: float, text: str) -> str:
        return best_reading(text + "\n", partial(gain, bonus))[:-1]

    return {f"{bonus=}": by_line(partial(normalize, bonus)) for bonus in range(-6, 2)}
