"""Word lists derived from the training corpus: loanwords, everyday kana tokens, and native phrases in katakana."""

import re
from functools import cache

from . import models
from .kana import MARKS, STAND_INS, TO_KATAKANA
from .nodes import Node

_LONGEST_LOANWORD = 16
_AS_KATAKANA = TO_KATAKANA | dict.fromkeys(map(ord, MARKS), ord("ー")) | str.maketrans(STAND_INS)
_KANA_WORD = re.compile(f"[ぁ-ゖァ-ヶ{re.escape(MARKS + ''.join(STAND_INS))}]{{3,{_LONGEST_LOANWORD}}}")


@cache
def common_kana() -> frozenset[str]:
    """The everyday tokens in hiragana, and native ones in katakana, each as `surface,part of speech`."""
    return frozenset(models.words("common_kana").keys())


def is_rare(node: Node) -> bool:
    """Whether a token starts in hiragana and is not an everyday one."""
    return "ぁ" <= node.surface[0] <= "ゖ" and f"{node.surface},{node.feature.pos1}" not in common_kana()


def is_loanword(katakana: str) -> bool:
    return katakana in models.words("loanwords")


def is_native(katakana: str) -> bool:
    """Whether this is an everyday native phrase, for which katakana is not customary."""
    return katakana in models.words("native_words")


def opens_a_native_phrase(katakana: str) -> bool:
    return next(models.words("native_words").iterkeys(katakana), None) is not None


def loanword_end(text: str, start: int) -> int:
    """The end of the longest loanword at `start` that is not written as it should be (らーめん, 力メラ), or 0."""
    match = _KANA_WORD.match(text, start)
    words = match and models.words("loanwords").prefixes(match[0].translate(_AS_KATAKANA))
    return start + len(words[-1]) if words and not text.startswith(words[-1], start) else 0
