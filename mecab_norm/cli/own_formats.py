"""The formats that mecab does not have."""

import json
from functools import lru_cache

from ..edits import Normalized
from ..nodes import make_tuple, read_features
from ..tokens import Tokens
from .mecab_formats import CACHED_ROWS
from .terminal import visible

_PLAIN_MARKS = "[-{}-]", "{{+{}+}}"
_COLOURED_MARKS = f"\x1b[31m{_PLAIN_MARKS[0]}\x1b[0m", f"\x1b[32m{_PLAIN_MARKS[1]}\x1b[0m"
_encode = json.JSONEncoder(ensure_ascii=False).encode


def as_text(line: Normalized) -> str:
    return f"{line.text}\n"


def as_json(tokens: Tokens) -> str:
    record = {
        "original": tokens.original,
        "text": tokens.text,
        "edits": [edit._asdict() for edit in tokens.edits],
        "tokens": [
            {"surface": node.surface, "start": start, "end": end, "features": _features(node.feature_raw)}
            for node, (start, end) in zip(tokens, tokens.spans, strict=True)
        ],
    }
    # JSON allows U+2028 and U+0085 as they are, but some readers end a line there. These escapes are JSON's too.
    return f"{visible(_encode(record))}\n"


@lru_cache(CACHED_ROWS)
def _features(raw: str) -> tuple[str, ...]:
    return read_features(raw, make_tuple)


def as_diff(line: Normalized, coloured: bool) -> str:
    """The edits in place, marked as `git diff --word-diff` does, then their kinds. Nothing for an unchanged line."""
    if not line.edits:
        return ""
    removed, added = _COLOURED_MARKS if coloured else _PLAIN_MARKS
    pieces: list[str] = []
    at = 0
    for start, end, replacement, _ in line.edits:
        pieces += visible(line.original[at:start]), removed.format(visible(line.original[start:end]))
        pieces.append(replacement and added.format(visible(replacement)))
        at = end
    return f"{''.join(pieces)}{visible(line.original[at:])}\t{','.join(edit.kind for edit in line.edits)}\n"
