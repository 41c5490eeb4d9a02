"""Looks words up in a compiled MeCab dictionary, which MeCab itself has no call for."""

import mmap
import struct
from collections.abc import Iterator
from math import inf

_HEADER = struct.Struct("=24xII40x")  # the sizes of the double array and of the entries
_ENTRY = struct.Struct("=H2xHhI4x")  # left context id, part-of-speech id, cost, where the features are


class DictionaryFile:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:  # noqa: PTH123
            self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        array_size, entries_size = _HEADER.unpack_from(self._file)
        self._entries_at = _HEADER.size + array_size
        self._features_at = self._entries_at + entries_size
        units = memoryview(self._file)[_HEADER.size : self._entries_at].cast("i")
        self._bases, self._owners = units[::2], units[1::2]

    def word_lengths(self, text: str) -> Iterator[int]:
        """The length of each word that the text starts with."""
        bases, owners = self._bases, self._owners
        state = bases[0]
        for length, character in enumerate(text, 1):
            for byte in character.encode(errors="replace"):
                if owners[state + byte + 1] != state:
                    return
                state = bases[state + byte + 1]
            if owners[state] == state and bases[state] < 0:
                yield length

    def cheapest_entry(self, word: bytes, context_id: int) -> tuple[int, str]:
        """The part-of-speech id and the features that MeCab takes for a word which it found with this left context."""
        bases, file = self._bases, self._file
        state = bases[0]
        for byte in word:
            state = bases[state + byte + 1]
        first, count = divmod(~bases[state], 256)
        at, lowest = self._entries_at + first * _ENTRY.size, inf
        for left, entry_posid, cost, offset in _ENTRY.iter_unpack(file[at : at + count * _ENTRY.size]):
            if left == context_id and cost < lowest:
                lowest, posid, start = cost, entry_posid, self._features_at + offset
        return posid, file[start : file.find(b"\0", start)].decode()
