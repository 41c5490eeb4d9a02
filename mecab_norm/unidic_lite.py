"""The dictionary that reads every text. Its layout is known, which allows a faster way to its nodes."""

import re
import shlex
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import fugashi

from .dictionary_file import DictionaryFile
from .mecab import LONGEST_PIECE, MeCab, lock
from .nodes import Node, UnidicFeatures26, UnidicNode, make_tuple

# A short key for each token is cheaper than its features, which only a new token needs. Of the words with one surface
# and one context id (here the left and the right are equal), the cheapest always wins, so a key names one word.
# A word's key is its text, its context id or, if it is unknown, its features, and its character type.
_KEY_END = "\x1f"  # This counts as white space, so fugashi strips the last one.
_KEY_FORMAT = f"-O '' -F '%M %phl %t{_KEY_END}' -U '%M %h,%H %t{_KEY_END}' -E ''"
_NOT_IN_KEYS = re.compile(f"[{_KEY_END}\0\ud800-\udfff]")
_SPACES = " \t\n\v"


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
        self._file = DictionaryFile(self.native.dictionary_info[0]["filename"])

    def nodes(self, text: str) -> list[Node]:
        return self.nodes_of_each([text])[0]

    def nodes_of_each(self, texts: Sequence[str]) -> list[list[Node]]:
        """MeCab and Python push each other out of the processor's caches, so all the parsing comes first."""
        found: list[Any] = []
        with lock:
            for text in texts:
                if not isinstance(text, str):
                    raise TypeError(f"expected a str, not {type(text).__name__}")
                found.append(len(text) <= LONGEST_PIECE and not _NOT_IN_KEYS.search(text) and self._keyed.parse(text))
            cached, look_up = self._cache.get, self._look_up
            for place, listed in enumerate(found):
                if listed:
                    found[place] = [cached(key) or look_up(key) for key in listed.split(_KEY_END)]
                else:
                    found[place] = super().nodes(texts[place])
        return found

    def _look_up(self, key: str) -> Node:
        """A new token's node. Reading the dictionary costs far less than a second parse for the features."""
        spaced, entry, char_type = key.rsplit(" ", 2)
        surface = spaced.lstrip(_SPACES)
        encoded = surface.encode()
        number, _, unknown = entry.partition(",")
        posid, raw = (int(number), unknown) if unknown else self._file.cheapest_entry(encoded, int(number))
        space, length, stat = spaced[: -len(surface)], len(encoded), 1 if unknown else 0
        node = self._node(surface, raw, space, length, length + len(space), posid, int(char_type), stat)
        return self._remember(key, node)
