"""Turns a labelled line into the piece that the seq2seq should write for each letter."""

from functools import cache

from mecab_norm.respelling import DROP, LETTER, SAME, options

from .corpus import Row, preferred


def align(text: str, standard: str) -> dict[int, str] | None:
    """The pieces of the cheapest respelling, by each changed letter's offset. None if it is not a respelling."""
    matches = list(LETTER.finditer(text))
    allowed = options([match[0] for match in matches], "")

    @cache
    def cheapest(place: int, at: int) -> tuple[float, tuple[tuple[int, str], ...]] | None:
        while place < len(matches) and len(allowed[place]) == 1 and standard.startswith(matches[place][0], at):
            place, at = place + 1, at + len(matches[place][0])
        if place == len(matches):
            return (0, ()) if at == len(standard) else None
        best = None
        for piece, (written, _) in allowed[place].items():
            if standard.startswith(written, at) and (rest := cheapest(place + 1, at + len(written))):
                # Of equal ways, drop the later letters: the model then reads a run from its start.
                cost = 0 if piece == SAME else 1 - place / 1000 if piece == DROP else len(written[:2]) * 1.01
                if best is None or cost + rest[0] < best[0]:
                    best = cost + rest[0], ((matches[place].start(), piece),) * (piece != SAME) + rest[1]
        return best

    found = cheapest(0, 0)
    return dict(found[1]) if found else None


def align_row(row: Row) -> dict[int, str] | None:
    """As `align`, to the first accepted spelling of each edit that can be reached. Optional edits are left undone."""
    text = row["text"]
    if len(text) > 300:
        return None
    if (pieces := align(text, preferred(row))) is not None:
        return pieces
    reachable = []
    for edit in row["edits"]:
        if not edit.get("optional"):
            to = [to for to in edit["to"] if align(text, text[: edit["start"]] + to + text[edit["end"] :]) is not None]
            if not to:
                return None
            reachable.append(edit | {"to": to})
    return align(text, preferred({"text": text, "edits": reachable}))
