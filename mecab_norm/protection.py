"""What no edit may touch: addresses, tags and code, and the user's own words."""

import re
from collections.abc import Iterable, Iterator

from .dictionary_file import DictionaryFile
from .edits import Edit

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


def dictionary_words(dictionary: DictionaryFile, text: str, edits: Iterable[Edit]) -> Iterator[tuple[int, int]]:
    """The dictionary's words near some edits. A parse would show only those on the best path."""
    for start in {at for edit in edits for at in range(max(edit.start - _LONGEST_USER_WORD, 0), edit.end)}:
        for length in dictionary.word_lengths(text[start : start + _LONGEST_USER_WORD]):
            yield start, start + length
