"""The tokenizer, tries and CTranslate2 models in `data/`, each loaded on first use, once a process."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import marisa_trie

DATA = Path(__file__).parent / "data"
PAD, CLS, SEP = 0, 2, 3
WIDTH_STEP = 8
_SURROGATE = re.compile("[\ud800-\udfff]")


@cache
def trie(name: str) -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().frombytes((DATA / f"{name}.marisa").read_bytes())


@cache
def tokenizer() -> Any:
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_proto=(DATA / "characters.spm").read_bytes())


def encode(text: str) -> list[int]:
    """One id for each character. SentencePiece joins a run of unknown characters, so that is spread out again."""
    pieces = tokenizer().encode(_SURROGATE.sub("\ufffd", text), out_type=str)
    return [id_ for piece, id_ in zip(pieces, tokenizer().piece_to_id(pieces), strict=True) for _ in piece]


def frame(ids: list[int], hints: list[int]) -> tuple[list[int], list[int]]:
    """A model's two input rows, filled up to one of a few widths."""
    fill = -(len(ids) + 2) % WIDTH_STEP
    return [CLS, *ids, SEP] + [PAD] * fill, [0, *hints, 0] + [0] * fill
