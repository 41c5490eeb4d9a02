"""The tokenizer, tries and CTranslate2 models in `data/`, each loaded on first use, once a process."""

import ctypes
import os
import re
import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import marisa_trie

DATA = Path(__file__).parent / "data"
WIDTH_STEP = 8
_PAD, _CLS, _SEP = 0, 2, 3
_BATCH = 32
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_BREAK = re.compile("[\n\r]")

Source = tuple[list[int], ...]  # A model's input rows: the characters, then hints.
_Answer = TypeVar("_Answer")


def read(name: str) -> bytes:
    """A file's bytes, checked: damaged weights would otherwise load, and give wrong edits."""
    try:
        content = (DATA / name).read_bytes()
        if f"{zlib.crc32(content):08x}  {name}\n" in (DATA / "checksums.txt").read_text("utf-8", "replace"):
            return content
        problem = "is damaged"
    except OSError as error:
        problem = f"cannot be read ({error})"
    raise RuntimeError(f"the model file {DATA / name} {problem}; reinstall mecab-norm")


@cache
def trie(name: str) -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().frombytes(read(f"{name}.marisa"))


@cache
def words(name: str) -> marisa_trie.Trie:
    """A trie's keys alone, in which a prefix search is several times faster."""
    return marisa_trie.Trie().frombytes(read(f"{name}.keys.marisa"))


@cache
def tokenizer() -> Any:
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_proto=read("characters.spm"))


def encode(text: str) -> list[int]:
    """One id for each character. SentencePiece's own `encode` would join a run of unknown ones."""
    return list(map(_character_id, text))


@lru_cache(maxsize=8192)
def _character_id(character: str) -> int:
    return tokenizer().piece_to_id(_SURROGATE.sub("\ufffd", character))


def before(text: str, at: int, most: int) -> str:
    """Context stops at a line break, so that a line gets the same edits alone as in a longer text."""
    return _LINE_BREAK.split(text[max(at - most, 0) : at])[-1]


def after(text: str, at: int, most: int) -> str:
    return _LINE_BREAK.split(text[at : at + most])[0]


def frame(ids: list[int], *hints: list[int]) -> Source:
    """The input rows, filled up to one of a few widths."""
    fill = -(len(ids) + 2) % WIDTH_STEP
    return [_CLS, *ids, _SEP] + [_PAD] * fill, *([0, *row, 0] + [0] * fill for row in hints)


def in_batches(sources: Sequence[Source], run: Callable[[list[Source]], Sequence[_Answer]]) -> list[_Answer]:
    """Only rows of one width share a batch. Masking would change the rounding, and so a result, with the batch."""
    keys = [tuple(chain(*rows)) for rows in sources]
    by_width: defaultdict[int, dict[tuple[int, ...], Source]] = defaultdict(dict)
    for key, source in zip(keys, sources, strict=True):
        by_width[len(key)][key] = source
    answers: dict[tuple[int, ...], _Answer] = {}
    for distinct in by_width.values():
        waiting = iter(distinct)
        while batch := list(islice(waiting, _BATCH)):
            answers.update(zip(batch, run([distinct[key] for key in batch]), strict=True))
    return [answers[key] for key in keys]


_loaded: dict[str, Any] = {}
_loading = threading.Lock()


def network(name: str, kind: str) -> Any:
    """A `ctranslate2.Encoder` or `Translator`. One thread each: more cores are put to work by more processes."""
    with _loading:
        if name not in _loaded:
            import ctranslate2

            files = {path.name: read(f"{name}/{path.name}") for path in (DATA / name).glob("*.json")}
            files["model.bin"] = read(f"{name}/model.bin")
            _loaded[name] = getattr(ctranslate2, kind)(name, files=files, compute_type="int8", intra_threads=1)
        return _loaded[name]


def _forget_networks() -> None:
    """A fork copies a network but not its worker thread. Calling the copy would hang, and so would freeing it."""
    global _loading
    for orphan in _loaded.values():
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(orphan))
    _loaded.clear()
    _loading = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_networks)
