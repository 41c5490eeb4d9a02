"""What a Doc remembers of its original text, and the `._` attributes that read it."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from .edits import Edit, Normalized, apply

_FORMAT = 1
# spaCy keys a Span's attribute as ("._.", name, start, end), and moves those offsets when it cuts or joins Docs.
# Under such a key, the record follows its text through `Span.as_doc` and `Doc.from_docs`.
_KEY = ("._.", "mecab_norm")

_NO_RECORD = (
    "this Doc has no record of its original text: mecab_norm did not run on it, or its user_data was dropped "
    "(use DocBin(store_user_data=True) and Span.as_doc(copy_user_data=True))"
)
_WRONG_RECORD = (
    "this Doc's text no longer fits its record of the original: its characters were changed, "
    "or it was joined from cut Docs or from Docs that mecab_norm did not run on"
)

# Reading a record takes time in the Doc's length, too much to spend for each token. The Doc holds plain data only.
_already_read: WeakKeyDictionary[Doc, Normalized] = WeakKeyDictionary()


def register_extensions() -> None:
    """Add `._.original`, `._.original_span` and `._.edits`. Needed only to read stored Docs without the component."""
    getters: dict[str, Callable[[Any], object]] = {
        "original": _original,
        "original_span": _original_span,
        "edits": _edits,
    }
    for name, getter in getters.items():
        for kind in (Doc,) if name == "edits" else (Doc, Span, Token):
            if not kind.has_extension(name):
                kind.set_extension(name, getter=getter)
            elif getattr(kind.get_extension(name)[2], "__module__", None) != __name__:
                raise ValueError(
                    f"mecab_norm needs {kind.__name__}._.{name}, which other code has defined; rename that"
                )


def remember(doc: Doc, normalized: Normalized) -> None:
    edits = [list(edit) for edit in normalized.edits]
    key: Any = (*_KEY, 0, len(normalized.text))
    doc.user_data[key] = [_FORMAT, normalized.original, edits]


def has_record(doc: Doc) -> bool:
    return any(map(_is_record, doc.user_data))


def _is_record(key: object) -> bool:
    return isinstance(key, tuple) and key[:2] == _KEY


def _edits(doc: Doc) -> tuple[Edit, ...]:
    return _locate(doc)[0].edits


def _original(part: Doc | Span | Token) -> str:
    normalized, start, end = _locate(part)
    return normalized.original[start:end]


def _original_span(part: Doc | Span | Token) -> tuple[int, int]:
    return _locate(part)[1:]


def _locate(part: Doc | Span | Token) -> tuple[Normalized, int, int]:
    """The record of the part's Doc, and the part's offsets in the original."""
    if isinstance(part, Doc):
        normalized = _read(part)
        return normalized, 0, len(normalized.original)
    start, text = part.idx if isinstance(part, Token) else part.start_char, part.text
    known = _already_read.get(part.doc)
    if known is None or not known.text.startswith(text, start):
        known = _already_read[part.doc] = _read(part.doc)
    return known, known.to_original(start), known.to_original(start + len(text))


def _read(doc: Doc) -> Normalized:
    """The Doc's records as one: a joined Doc has several, and that of a cut Doc reaches past its ends."""
    records: dict[Any, Any] = {key[2:]: record for key, record in doc.user_data.items() if _is_record(key)}
    if not records:
        raise ValueError(_NO_RECORD)
    pieces: list[Normalized] = []
    text, at = doc.text, 0
    for (start, end), record in sorted(records.items()):
        if start > len(text) or end < 0:
            continue
        first, last = max(start, 0), min(end, len(text))
        if first < at:
            raise ValueError(_WRONG_RECORD)
        pieces += _joint(text[at:first]), _cut(_decode(record), first - start, last - start)
        at = last
    normalized = _join([*pieces, _joint(text[at:])])
    if normalized.text != text:
        raise ValueError(_WRONG_RECORD)
    return normalized


def _decode(record: Any) -> Normalized:
    if record[0] != _FORMAT:
        raise ValueError(f"this Doc is in format {record[0]}, and this mecab-norm reads {_FORMAT}; upgrade mecab-norm")
    original, edits = record[1], tuple(Edit(*edit) for edit in record[2])
    return Normalized(original, apply(original, edits), edits)


def _joint(text: str) -> Normalized:
    """What lies between records can only be the space that `Doc.from_docs` adds."""
    if text not in ("", " "):
        raise ValueError(_WRONG_RECORD)
    return Normalized(text, text, ())


def _cut(whole: Normalized, start: int, end: int) -> Normalized:
    """The part that gave `whole.text[start:end]`. An edit that reaches past either end is cut as well."""
    if (start, end) == (0, len(whole.text)):
        return whole
    first, last = whole.to_original(start), whole.to_original(end)
    edits = []
    for edit in whole.edits:
        at = whole.to_normalized(edit.start)
        replacement = edit.replacement[max(start - at, 0) : max(end - at, 0)]
        left, right = max(edit.start, first), min(edit.end, last)
        if left < right or replacement:
            edits.append(Edit(left - first, right - first, replacement, edit.kind))
    return Normalized(whole.original[first:last], whole.text[start:end], tuple(edits))


def _join(pieces: list[Normalized]) -> Normalized:
    edits: list[Edit] = []
    at = 0
    for piece in pieces:
        edits += (edit._replace(start=edit.start + at, end=edit.end + at) for edit in piece.edits)
        at += len(piece.original)
    return Normalized("".join(p.original for p in pieces), "".join(p.text for p in pieces), tuple(edits))
