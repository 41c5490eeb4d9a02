"""A tiny network that answers the easy flags that the table lacks, far faster than the seq2seq.

It reads the characters and tokens round a flag, and picks from a list of stock answers.
"""

import io
import json
import re
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from . import guard, models
from .edits import Edit
from .flagger import Flag
from .kana import HALF_WIDTH, HIRAGANA, KATAKANA, MARKS, VOWEL, is_kanji
from .mecab import bounds
from .nodes import Node

SURE_TO_KEEP, SURE_TO_EDIT = 0.85, 0.95
KEEP, OTHER = 0, 1  # These come before the stock answers.
_CONTEXT = 10
_RUN = re.compile(r"(.)\1\1+")
_SHAPES = MARKS, "ぁぃぅぇぉ", "ァィゥェォ", *"っッ", "あいうえお", "アイウエオ", HIRAGANA, KATAKANA, HALF_WIDTH


class Answer(NamedTuple):
    """An edit that fits many flags."""

    start: int  # from the flag's start
    end: int  # from the flag's end
    old: str  # a pattern for what it may replace
    replacement: str
    kind: str


def answers(text: str, nodes: list[Node], flags: list[Flag]) -> dict[Flag, list[Edit] | None]:
    """The edits at each flag, which may be none, or None if the seq2seq has to be asked."""
    places = bounds(nodes)
    return {flag: _edits(text, flag, _predict(features(text, nodes, places, flag))) for flag in flags}


def _predict(found: list[str]) -> list[float]:
    """The chance of each answer."""
    import numpy

    ids, _, weights = _network()
    hidden = numpy.add.reduce(weights["features"].take(list(map(ids.get, found, repeat(0))), 0), dtype=numpy.float32)
    logits = weights["output"].dot(numpy.maximum(hidden, 0)) + weights["bias"]
    return numpy.exp(logits - numpy.logaddexp.reduce(logits)).tolist()


def _edits(text: str, flag: Flag, chances: list[float]) -> list[Edit] | None:
    if chances[KEEP] >= SURE_TO_KEEP:
        return []
    answer = chances.index(best := max(chances))
    if answer <= OTHER or best < SURE_TO_EDIT:
        return None
    start, end, old, replacement, kind = _network()[1][answer - OTHER - 1]
    edit = Edit(flag[0] + start, flag[1] + end, replacement, kind)
    fits = 0 <= edit.start < edit.end <= len(text) and re.fullmatch(old, text[edit.start : edit.end])
    return [edit] if fits and guard.is_safe(text, [edit]) else None


def features(text: str, nodes: list[Node], places: list[tuple[int, int]], flag: Flag) -> list[str]:
    """Always as many. The first character of each says what it is."""
    start, end = flag
    behind, ahead = models.before(text, start, _CONTEXT), models.after(text, end, _CONTEXT)
    left, word, right = behind[-5:].rjust(5, "^"), _RUN.sub(r"\1\1", text[start:end])[:12], ahead[:3].ljust(3, "$")
    shape = "".join(map(_shape, left + word + right))
    first, last = (max(bisect_right(places, (at, len(text))) - 1, 0) for at in (start, end - 1))
    found = [
        *(f"a{word}", f"b{word[0]}", f"c{word[-1]}", f"d{shape[5:-3][:6]}"),
        *(f"e{left[4]}", f"f{left[3]}", f"g{left[3:]}", f"h{left[2:]}", f"i{left[1:]}"),
        *(f"j{right[0]}", f"k{right[1]}", f"l{right[:2]}"),
        *(f"m{shape[3:5]}", f"n{shape[:3]}", f"o{shape[-3:-1]}", f"p{shape[-3:]}"),
        *(f"q{left[4]}{word}", f"r{word}{right[0]}", f"s{left[3:]}{shape[5:-3]}", f"t{VOWEL.get(left[4])}{word[0]}"),
        f"u{min(start - places[first][0], 3)}{min(places[last][1] - end, 3)}{min(last - first, 3)}",
    ]
    for tag, place in zip("ABCDE", (first - 2, first - 1, first, last, last + 1), strict=True):
        if 0 <= place < len(nodes) and start - len(behind) < places[place][1] and places[place][0] < end + len(ahead):
            node = nodes[place]
            surface, feature = node.surface, node.feature
            found += (
                f"{tag}={surface}",
                f"{tag}:{feature.pos1}{feature.pos2}{feature.cForm}",
                f"{tag};{feature.goshu}{node._sign}{min(len(surface), 5)}",
            )
        else:
            found += f"{tag}=", f"{tag}:", f"{tag};"
    return found


@lru_cache(maxsize=8192)
def _shape(character: str) -> str:
    """One character that stands for this one's class."""
    others = "漢" if is_kanji(character) else "0" if character.isdigit() else "a" if character.isalpha() else character
    return next((members[-1] for members in _SHAPES if character in members), others)


@cache
def _network() -> tuple[dict[str, int], list[Answer], dict[str, Any]]:
    import numpy

    names = json.loads(models.read("screener/names.json"))
    ids = {feature: id_ for id_, feature in enumerate(names["features"], 1)}
    weights = dict(numpy.load(io.BytesIO(models.read("screener/weights.npz"))))
    return ids, [Answer(*answer) for answer in names["answers"]], weights
