"""Ikeda et al.'s CRF, which labels each character keep, delete or replace from three characters on each side.

Departures, all in its favour: it learns from every labelled training line, not from 400; it sees the window's bigrams
and trigrams too; and its labels are the product's pieces, so one label covers a change of script for any letter, and a
replacement that is no respelling is ignored. It is trained passive-aggressively, not by likelihood.
"""

from collections import Counter
from pathlib import Path

import pycrfsuite

from mecab_norm.kana import TO_HIRAGANA, TO_LARGE
from mecab_norm.respelling import LETTER, SAME, options

from ..alignment import align_row
from ..corpus import Row
from . import System, by_line

_WINDOW = 3


def _features(letters: list[str]) -> list[list[str]]:
    padded = "\n" * _WINDOW + "".join(letter[0] for letter in letters) + "\n" * _WINDOW
    width = 2 * _WINDOW + 1
    grams = [(start, start + length) for length in (1, 2, 3) for start in range(width - length + 1)]
    windows = (padded[place : place + width] for place in range(len(letters)))
    return [
        [
            f"vowel={window[_WINDOW].translate(TO_HIRAGANA).translate(TO_LARGE) in 'あいうえお'}",
            *(f"{start}={window[start:end]}" for start, end in grams),
        ]
        for window in windows
    ]


def train(rows: list[Row], model: Path, passes: int, rarest_label: int = 4) -> None:
    aligned = [(row["text"], pieces) for row in rows if (pieces := align_row(row)) is not None]
    counts = Counter(piece for _, pieces in aligned for piece in pieces.values())
    # Of CRFsuite's trainers, this one comes closest to its best in a few passes.
    trainer = pycrfsuite.Trainer("pa", {"max_iterations": passes}, verbose=False)
    for text, pieces in aligned:
        # Training time grows with the square of the number of labels.
        if all(counts[piece] >= rarest_label for piece in pieces.values()):
            letters = list(LETTER.finditer(text))
            labels = [pieces.get(letter.start(), SAME) for letter in letters]
            trainer.append(_features([letter[0] for letter in letters]), labels)
    trainer.train(str(model))


def load(model: Path) -> System:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))

    def normalize(text: str) -> str:
        letters = [letter[0] for letter in LETTER.finditer(text)]
        labelled = zip(options(letters, ""), tagger.tag(_features(letters)), strict=True)
        return "".join(allowed.get(label, allowed[SAME])[0] for allowed, label in labelled)

    return by_line(normalize)
