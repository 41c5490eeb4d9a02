"""MeCab, made safe for any string and any thread, with its nodes cached."""

import gc
import os
import re
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import Any

import fugashi

from .nodes import Node, Unfrozen, Wrapper, read_features

LONGEST_PIECE = 10_000  # Beyond this MeCab slows down on runs, then drops spaces, then dies.
CACHED_NODES = 60_000
_IDENTITY = attrgetter("surface", "feature_raw", "white_space")
# MeCab stops at NUL and cannot be given a surrogate.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_CUTS = re.compile(r"(?s).*[。！？!?\n][」』）)]*"), re.compile(r"(?s).*[^\s、，,](?:[、，,]|(?=\s))")

# A parse overwrites what fugashi's earlier nodes point to. MeCab holds the GIL, so one lock costs no parallelism.
lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock._at_fork_reinit)  # type: ignore[attr-defined]


def cut(text: str) -> Iterator[str]:
    """Pieces of at most `LONGEST_PIECE` characters, ending at a sentence end where there is one."""
    at = 0
    while len(text) - at > LONGEST_PIECE:
        limit = at + LONGEST_PIECE
        match = _CUTS[0].match(text, at, limit) or _CUTS[1].match(text, at, limit)
        # What has no break at all may be one run, which takes MeCab quadratic time.
        end = match.end() if match else at + LONGEST_PIECE // 20
        yield text[at:end]
        at = end
    yield text[at:]


def _disguise(text: str) -> tuple[str, dict[int, str]]:
    """The text with private-use characters for those that MeCab cannot read, and the way back."""
    if not (unreadable := _UNREADABLE.findall(text)):
        return text, {}
    present = set(text)
    free = (code for code in count(0x100000) if chr(code) not in present)
    back = dict(zip(free, dict.fromkeys(unreadable), strict=False))
    return text.translate({ord(hidden): code for code, hidden in back.items()}), back


class MeCab:
    def __init__(
        self, args: str, wrapper: Wrapper, node_type: type[Node], sign: Callable[[str, Any], int] | None = None
    ) -> None:
        self.wrapper, self._node_type, self._sign = wrapper, node_type, sign
        self.native = fugashi.GenericTagger(args)
        for info in self.native.dictionary_info:
            if info["charset"].lower() not in ("utf8", "utf-8", "utf_8"):
                raise ValueError(f"{info['filename']} is in {info['charset']}; use a UTF-8 build of this dictionary")
        self._cache: dict[Hashable, Node] = {}

    def nodes(self, text: str) -> list[Node]:
        if len(text) <= LONGEST_PIECE and not _UNREADABLE.search(text):
            with lock:
                return self._keep(text)
        nodes: list[Node] = []
        gap = ""  # White space may go on over a cut.
        for piece in cut(text):
            readable, back = _disguise(piece)
            with lock:
                found = _restore(self._keep(readable), back)
            tail = piece[sum(len(node.white_space) + len(node.surface) for node in found) :]
            if found and gap:
                found[0] = replace(
                    found[0], white_space=gap + found[0].white_space, rlength=len(gap) + found[0].rlength
                )
            gap = tail if found else gap + tail
            nodes += found
        return nodes

    def parse(self, text: str) -> str:
        """MeCab's own output, as one sentence even if the text has to be cut."""
        blocks = []
        for piece in cut(text):
            readable, back = _disguise(piece)
            with lock:
                block = self.native.parse(readable)
            blocks.append(block.translate(back) if back else block)
        if len(blocks) == 1:
            return blocks[0]
        # What an empty text gives is the format's EOS. Without one, a space or a line break parts the tokens.
        eos = self.parse("")
        joint = "" if eos else "\n" if "\n" in self.parse("a b") else " "
        return joint.join(filter(None, [*(block.removesuffix(eos) for block in blocks), eos]))

    def nbest(self, text: str, num: int) -> str:
        readable, back = _disguise(text)
        with lock:
            return self.native.nbest(readable, num).translate(back)

    def nbest_nodes(self, text: str, num: int) -> list[list[Node]]:
        readable, back = _disguise(text)
        with lock:
            return [_restore(list(map(self._copy, path)), back) for path in self.native.nbestToNodeList(readable, num)]

    def _keep(self, text: str) -> list[Node]:
        fleeting = self.native.parseToNodeList(text)
        keyed = zip(map(_IDENTITY, fleeting), fleeting, strict=True)
        return [self._cache.get(key) or self._remember(key, self._copy(node)) for key, node in keyed]

    def _remember(self, key: Hashable, node: Node) -> Node:
        if len(self._cache) >= CACHED_NODES:
            # The words that came first are the commonest, so the later half goes.
            while len(self._cache) > CACHED_NODES // 2:
                self._cache.popitem()
            _forget_surfaces(self.native)
        self._cache[key] = node
        return node

    def _copy(self, node: Any) -> Node:
        return self._node(*_IDENTITY(node), node.length, node.rlength, node.posid, node.char_type, node.stat)

    def _node(
        self, surface: str, raw: str, space: str, length: int, rlength: int, posid: int, char_type: int, stat: int
    ) -> Node:
        node: Any = Unfrozen()
        node.surface, node.feature_raw, node.white_space = surface, raw, space
        node.length, node.rlength, node.posid, node.char_type, node.stat = length, rlength, posid, char_type, stat
        node.feature = read_features(raw, self.wrapper)
        node._sign = self._sign(surface, node.feature) if self._sign else 0
        node.__class__ = self._node_type
        return node


def _forget_surfaces(parser: Any) -> None:
    """fugashi keeps every surface in a hidden dict. A new tagger is no way out, as the old one is never freed."""
    for held in gc.get_referents(parser):
        if type(held) is dict:
            held.clear()


def _restore(nodes: list[Node], back: dict[int, str]) -> list[Node]:
    return [replace(node, surface=node.surface.translate(back)) for node in nodes] if back else nodes


def bounds(nodes: list[Node]) -> list[tuple[int, int]]:
    """Each node's start and end in the text that was parsed."""
    spans, end = [], 0
    for node in nodes:
        start = end + node.rlength - node.length  # MeCab's spaces are one byte each.
        end = start + len(node.surface)
        spans.append((start, end))
    return spans
