"""The dictionary that reads every text. Its layout is known, which allows a faster way to its nodes."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import mecab
from .mecab import LONGEST_PIECE, MeCab, lock
from .nodes import Node, UnidicFeatures26, UnidicNode, read_features

# MeCab's plain output is cheaper than fugashi's nodes, but does not show white space.
_NOT_IN_ROWS = re.compile("[ \t\n\v\0\ud800-\udfff]")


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
        self._plain = MeCab(f"{unidic_lite_args()} -O ''", UnidicFeatures26, Node)
        self._rows = self._plain.native.parse
        self._nodes_by_row = _Cache(self._read)
        self._first_characters = _Cache(lambda character: self._plain.nodes(character)[0])
        self._verdict = sign

    def nodes(self, text: str) -> list[Node]:
        if len(text) > LONGEST_PIECE or _NOT_IN_ROWS.search(text):
            return super().nodes(text)
        with lock:
            rows = self._rows(text).split("\n")
        rows.pop()  # EOS
        return list(map(self._nodes_by_row.__getitem__, rows))

    def _read(self, row: str) -> Node:
        surface, raw = row.split("\t")
        feature, size = read_features(raw, UnidicFeatures26), len(surface.encode())
        # All its words have one posid, and a word has the char_type of its first character.
        alike = self._first_characters[surface[0]]
        is_unk = int(feature.lemma is None)
        return UnidicNode(
            surface, raw, "", feature, size, size, alike.posid, alike.char_type, is_unk, self._verdict(surface, feature)
        )


class _Cache(dict[str, Node]):
    """Bounded, and without a Python call on a hit."""

    def __init__(self, make: Callable[[str], Node]) -> None:
        self._make = make

    def __missing__(self, key: str) -> Node:
        if len(self) >= mecab.CACHED_NODES:
            self.clear()
        node = self[key] = self._make(key)
        return node
