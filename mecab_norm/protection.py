"""What no edit may touch: addresses, tags and code, and the user's own words."""

import mmap
import re
import struct
from collections.abc import Iterable, Iterator

_TAG = r"[^\s#＃@＠、。，,！!？?()（）「」『』【】\[\]<>]+"
_VERBATIM = re.compile(
    rf"""(?<![a-z])(?:[a-z]{{2,10}}://|ttps?://|www\.|mailto:)[^\s「」『』<>"]+
      | (?<![\w.+\-～〜~])[\w.+\-～〜~]+@[\w\-]+\.[\w.\-～〜~]+
      | (?<![a-z0-9.\-])(?:[a-z0-9\-]{{1,63}}\.){{1,6}}[a-z]{{2,10}}/[^\s「」『』<>"]+
      | ~/[!-~]*
      | [@＠]{_TAG} | (?<![a-z])[\#＃]{_TAG}
      | ```(?s:.*?)``` | ``.+?`` | `[^`\n]+`""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_VERBATIM = re.compile("[/@＠#＃`.:]")
_LONGEST_USER_WORD = 64


def verbatim(text: str) -> list[tuple[int, int]]:
    """URLs, mail addresses, @mentions, #hashtags, code spans and paths from ~."""
    return [match.span() for match in _VERBATIM.finditer(text)] if _MAY_BE_VERBATIM.search(text) else []


class UserDictionary:
    """The words of a compiled MeCab dictionary, read from its double array.

    A parse would show only the words on the best path, and MeCab has no call to look a word up.
    """

    _HEADER, _UNIT = 72, struct.Struct("=iI")

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:  # noqa: PTH123
            self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def words_near(self, text: str, places: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        starts = {at for start, end in places for at in range(max(start - _LONGEST_USER_WORD, 0), end)}
        return ((start, end) for start in starts for end in self._ends(text, start))

    def _ends(self, text: str, start: int) -> Iterator[int]:
        state = self._unit(0)[0]
        for end, character in enumerate(text[start : start + _LONGEST_USER_WORD], start + 1):
            for byte in character.encode(errors="replace"):
                following, owner = self._unit(state + byte + 1)
                if owner != state:
                    return
                state = following
            value, owner = self._unit(state)
            if owner == state and value < 0:
                yield end

    def _unit(self, index: int) -> tuple[int, int]:
        return self._UNIT.unpack_from(self._file, self._HEADER + index * self._UNIT.size)
