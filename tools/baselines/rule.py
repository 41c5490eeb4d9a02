"""Ikeda et al.'s rule-based system: long marks and small kana are replaced or removed where that yields a word.

The paper takes these rules from Sasano et al., who add the rewritten words to the analyzer's lattice at a cost. Here
each rewrite is analyzed in turn, from left to right, with UniDic; it is taken if it lowers the cost of the line's best
path by more than a penalty. UniDic lists many noisy forms itself, so the best penalty may be negative.
"""

import re
from functools import cache, partial

import fugashi

from mecab_norm.flagger import standard_dictionary
from mecab_norm.kana import MARKS, TO_LARGE, VOWEL
from mecab_norm.mecab import bounds
from mecab_norm.unidic_lite import unidic_lite_args

from . import System, by_line

_SITE = re.compile(f"(?<=[ぁ-ゖ一-鿿])[{MARKS}ぁぃぅぇぉ]+|[ぁぃぅぇぉゎゕ]")
_LONG_VOWELS = {"あ": "あ", "い": "い", "う": "う", "え": "いえ", "お": "うお"}


def rule_settings() -> dict[str, System]:
    return {f"{penalty=}": by_line(partial(_normalize, penalty)) for penalty in range(-8000, 2001, 1000)}


def _normalize(penalty: int, text: str) -> str:
    done, at = "", 0
    for site in _SITE.finditer(text):
        done, at = done + text[at : site.start()], site.end()
        first = site[0][0]
        vowels = _LONG_VOWELS.get(VOWEL.get(done[-1:], ""), "") if first in MARKS else first.translate(TO_LARGE)
        costs = {site[0]: _cost(done + site[0] + text[at:])}
        for rewrite in "", *vowels:
            if _is_in_a_word(line := done + rewrite + text[at:], len(done + rewrite) - 1):
                costs[rewrite] = _cost(line) + penalty
        done += min(costs, key=costs.__getitem__)
    return done + text[at:]


def _is_in_a_word(text: str, place: int) -> bool:
    nodes = standard_dictionary().nodes(text)
    return any(
        start <= place < end and not node.is_unk for node, (start, end) in zip(nodes, bounds(nodes), strict=True)
    )


def _cost(text: str) -> int:
    return int(_cost_printer().parse(text))


@cache
def _cost_printer() -> fugashi.GenericTagger:
    return fugashi.GenericTagger(f"{unidic_lite_args()} -O '' -F ' ' -U ' ' -E %pc")
