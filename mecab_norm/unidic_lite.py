"""The dictionary that reads every text. Its layout is known, which allows a faster way to its nodes."""

import re
import shlex
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import fugashi

from .mecab import LONGEST_PIECE, MeCab, lock
from .nodes import Node, UnidicFeatures26, UnidicNode, make_tuple

# A short key for each token is cheaper than its features, which only a new token needs. Of the words with one surface
# and one context id (here the left and the right are equal), the cheapest always wins, so a key names one word.
_KEY_FORMAT = r"-O '' -F '%M %phl%s\n' -E ''"
_NOT_IN_KEYS = re.compile("[\n\0\ud800-\udfff]")


def dictionary_args(folder: str) -> str:
    return shlex.join(["-r", str(Path(folder, "mecabrc")), "-d", folder])


def unidic_lite_args() -> str:
    try:
        from unidic_lite import DICDIR
    except ImportError:
        DICDIR = ""
    if not DICDIR or not Path(DICDIR, "sys.dic").is_file():
        raise RuntimeError(
            "mecab-norm needs the unidic-lite dictionary. Run: pip install --force-reinstall unidic-lite"
        )
    return dictionary_args(DICDIR)


def path_cost(text: str) -> int:
    """The cost of MeCab's best analysis: the lower, the more the text reads as Japanese."""
    return int(_cost_printer().parse(text))


@cache
def _cost_printer() -> MeCab:
    return MeCab(f"{unidic_lite_args()} -O '' -F '' -E %pc", make_tuple, Node)


class UnidicLite(MeCab):
    """`sign` gives the flagger's verdict on a surface and its features, which each node then carries."""

    def __init__(self, sign: Callable[[str, Any], int]) -> None:
        super().__init__(unidic_lite_args(), UnidicFeatures26, UnidicNode, sign)
        self._keyed = fugashi.GenericTagger(f"{unidic_lite_args()} {_KEY_FORMAT}")
        self._parsers.append(self._keyed)

    def nodes(self, text: str) -> list[Node]:
        if len(text) > LONGEST_PIECE or _NOT_IN_KEYS.search(text):
            return super().nodes(text)
        with lock:
            if not (listed := self._keyed.parse(text)):
                return []
            keys = listed.split("\n")
            nodes: list[Any] = list(map(self._cache.get, keys))
            return nodes if all(nodes) else self._fill(nodes, keys, self._keyed.parseToNodeList(text))
