"""The dictionary that reads every text. Its layout is known, which allows a faster way to its nodes."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fugashi

from .mecab import LONGEST_PIECE, MeCab, lock
from .nodes import Node, UnidicFeatures26, UnidicNode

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


class UnidicLite(MeCab):
    """`sign` gives the flagger's verdict on a surface and its features, which each node then carries."""

    def __init__(self, sign: Callable[[str, Any], int]) -> None:
        super().__init__(unidic_lite_args(), UnidicFeatures26, UnidicNode, sign)

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._keyed = fugashi.GenericTagger(f"{self._args} {_KEY_FORMAT}")

    def nodes(self, text: str) -> list[Node]:
        if len(text) > LONGEST_PIECE or _NOT_IN_KEYS.search(text):
            return super().nodes(text)
        with lock:
            if not (listed := self._keyed.parse(text)):
                return []
            keys = listed.split("\n")
            nodes: list[Any] = list(map(self._cache.get, keys))
            return nodes if all(nodes) else self._fill(nodes, keys, self._keyed.parseToNodeList(text))
