"""Finds the words of a marisa trie in a text, without a Python step for each character."""

import re
from collections.abc import Iterable

import marisa_trie


class Finder:
    def __init__(self, trie: marisa_trie.Trie) -> None:
        words = trie.keys()
        self._prefixes = trie.prefixes
        first, second, later = (
            _any_of(word[part] for word in words) for part in (slice(1), slice(1, 2), slice(2, None))
        )
        rest = f"{second}{later}{{,{max(2, *map(len, words)) - 2}}}"
        self._opening = re.compile(f"{first}(?=({rest}{'|' * any(len(word) == 1 for word in words)}))")
        self._pairs, self._known_pairs = re.compile(f"{first}(?={second})(?<=(?=(..)).)"), {word[:2] for word in words}

    def may_match(self, text: str) -> bool:
        """A quick first look, for a trie whose words all have two characters or more."""
        return not self._known_pairs.isdisjoint(self._pairs.findall(text))

    def __call__(self, text: str) -> list[tuple[int, str]]:
        """Each word found and its start, overlapping ones too, by start and then by length."""
        return [(at.start(), word) for at in self._opening.finditer(text) for word in self._prefixes(at[0] + at[1])]


def _any_of(parts: Iterable[str]) -> str:
    characters = "".join(sorted(set("".join(parts))))
    return f"[{re.escape(characters)}]" if characters else "(?:(?!))"
