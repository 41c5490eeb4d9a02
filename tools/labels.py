"""What the labelled lines say when they are taken together."""

from collections import Counter
from collections.abc import Iterator

from .alignment import align_row
from .cases import flags_of
from .corpus import Row


def _flags(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Each flag's place, its text, and its text between its two neighbours."""
    for start, end in flags_of(text):
        yield start, end, text[start:end], text[max(start - 1, 0) : end + 1]


class RealNoise:
    """Tells whether a line holds what is labelled as noise elsewhere. Such a line must not be taught as clean."""

    def __init__(self, rows: list[Row]) -> None:
        votes: Counter[str] = Counter()
        for row in rows:
            for start, end, word, context in _flags(row["text"]):
                is_edited = any(edit["start"] < end and start < edit["end"] for edit in row["edits"])
                for key in {context, word} if len(word) > 1 else {context}:
                    votes[key] += 2 if is_edited else -1
        self._noisy = +votes

    def __call__(self, text: str) -> bool:
        return any(word in self._noisy or context in self._noisy for _, _, word, context in _flags(text))


def settle_optional(rows: list[Row]) -> list[Row]:
    """An edit that is optional in some lines and required in others is made required in all.

    Otherwise one spelling would be taught both ways, and making the edit is right in either line.
    """
    votes: Counter[str] = Counter()
    for row in rows:
        for edit in row["edits"]:
            votes[_changed(row["text"], edit)] += -1 if edit.get("optional") else 3

    del votes[""]

    def settled(text: str, edit: Row) -> Row:
        return edit | {"optional": False} if edit.get("optional") and votes[_changed(text, edit)] > 1 else edit

    return [row | {"edits": [settled(row["text"], edit) for edit in row["edits"]]} for row in rows]


def _changed(text: str, edit: Row) -> str:
    """The letters that an edit changes and the two before them, however wide a span was labelled."""
    places = align_row({"text": text, "edits": [edit | {"optional": False}]})
    return text[max(min(places) - 2, 0) : max(places) + 1] if places else ""
