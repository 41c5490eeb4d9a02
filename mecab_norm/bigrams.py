"""A character bigram model: a second opinion on split characters, which remembers more words than BERT."""

import math
from itertools import pairwise

from . import models

EDGE = "¶"  # stands for the start or the end of a line
TOTAL = "total"


def printable(character: str) -> str:
    return character if character.isprintable() else "\ufffd"


def followers_key(character: str) -> str:
    """The key for the number of different characters that follow one. Other keys count themselves."""
    return f"{character}··"


def log_odds(before: str, form: str, joined: str, after: str) -> float:
    """How much likelier the joined character is than its parts, between two characters."""
    left, right = printable(before or EDGE), printable(after or EDGE)
    return _log_likelihood(left + joined + right) - _log_likelihood(left + form + right)


def _log_likelihood(text: str) -> float:
    total = 0.0
    for first, second in pairwise(text):  # Witten-Bell smoothing
        weight, alone = _count(followers_key(first)) + 1, (_count(second) + 0.5) / _count(TOTAL)
        total += math.log((_count(first + second) + weight * alone) / (_count(first) + weight))
    return total


def _count(key: str) -> int:
    found = models.trie("bigrams").get(key)
    return int(found[0]) if found else 0
