"""Finds the words of a marisa trie in a text, without a Python step for each character."""

import re
from collections.abc import Iterable

import marisa_trie


class Finder:
    def __init__(self, trie: marisa_trie.Trie) -> None:
        words = trie.keys()
        self._prefixes = trie.prefixes
        first, second, later = (
            any_of(word[part] for word in words) for part in (slice(1), slice(1, 2), slice(2, None))
        )
        rest = f"{second}{later}{{,{max(2, *map(len, words)) - 2}}}"
        self._opening = re.compile(f"{first}(?=({rest}{'|' * any(len(word) == 1 for word in words)}))")

    def __call__(self, text: str) -> list[tuple[int, str]]:
        """Each word found and its start, overlapping ones too, by start and then by length."""
        return [(at.start(), word) for at in self._opening.finditer(text) for word in self._prefixes(at[0] + at[1])]


def any_of(parts: Iterable[str]) -> str:
    """A pattern for any one character of the parts."""
    characters = "".join(sorted(set("".join(parts))))
    return f"[{re.escape(characters)}]" if characters else "(?:(?!))"
