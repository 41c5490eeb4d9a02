"""Decides which of the seq2seq's proposals are safe. In doubt, the text stays."""

import re
from collections.abc import Iterator, Sequence

from . import models
from .edits import Edit, apply, without_overlaps
from .kana import MARKS, VOICING, widen
from .respeller import Proposal
from .word_checks import LAST_I, Change, keeps_words

# How sure the model must be that a change is needed, by kind. Tuned on the held-out training lines.
CONFIDENCE = {"width": 0.5, "script": 0.99, "fused": 0.9, "lookalike": 0.8, "small": 0.85, "lengthening": 0.8}
CERTAINTY = 0.3
_CONTEXT = 12
_DRAWN_OUT_ENDING = re.compile(f"[ねて]([{MARKS}ぇ]+)")
# Wave dashes round a phrase, unless the first marks a range of numbers or the second follows a chatty ending.
_FRAME = re.compile(
    r"([～〜~])(?<![\d～〜~].)[^\W\d][^～〜~。！？\r\n]{1,40}(?<![ねよなわ])(?<![でま]す)\1(?![^\s「」『』（）()【】])"
)


def approved(text: str, proposals: list[Proposal]) -> list[Edit]:
    found: list[Edit] = []
    for edits, confidence, certainty in proposals:
        start, end, kind = edits[0].start, edits[-1].end, edits[0].kind
        choices = []
        if confidence >= CONFIDENCE[kind]:
            choices = [edits] * (certainty >= CERTAINTY) + _plainer(text, start, end)
        # Whether ねー is ない or the particle, its mark only draws it out.
        if kind == "fused" and (mark := _DRAWN_OUT_ENDING.fullmatch(text, start, end)):
            choices.append([Edit(*mark.span(1), "", "lengthening")])
        found += next((choice for choice in choices if is_safe(text, choice, found)), [])
    return found


def standing(text: str, edits: list[Edit]) -> list[Edit]:
    """The last checks, on all of a text's edits. The table's answers go through them too."""
    edits = [edit for edit in edits if _leaves_a_word(text, edit)]
    frames = [(frame.start(), frame.end() - 1) for frame in _FRAME.finditer(text)]
    return without_overlaps(edits, _subtitle_dashes(text, frames, edits)) if frames else edits


def _subtitle_dashes(text: str, frames: list[tuple[int, int]], edits: list[Edit]) -> Iterator[tuple[int, int]]:
    """The models see too little of 旅の記録～海を見にいく～ to tell that its dashes are a pair."""
    edited = {at for edit in edits for at in range(edit.start, edit.end)}
    for first, last in frames:
        are_drawn_out = "ぁ" <= text[first - 1 : first] <= "ゖ" and first in edited and last in edited
        if not are_drawn_out:
            yield from ((first, first + 1), (last, last + 1))


def _leaves_a_word(text: str, edit: Edit) -> bool:
    """What is deleted draws out a letter before it, so no scream is deleted whole."""
    before = text[edit.start - 1 : edit.start]
    return bool(edit.replacement or before.isalpha() or (before and before in MARKS + VOICING))


def _plainer(text: str, start: int, end: int) -> list[list[Edit]]:
    """What to try where a change is needed but the proposed one is not safe. These involve no choice of letters."""
    old = text[start:end]
    if re.fullmatch("[ｦ-ｯｱ-ﾝ][ｦ-ﾟ]*", old) and re.fullmatch("[ァ-ヶー]+", widen(old)):
        return [[Edit(start, end, widen(old), "width")]]
    if old.strip(MARKS + "っッ"):
        return []
    if re.match("[ァ-ヶー]", text[end : end + 1]) and old != "ー" and old[0] in MARKS:
        return [[Edit(start, end, "ー", "lookalike")]]
    ends_a_word = not text[end : end + 1].isalpha() or LAST_I.match(text, end)
    return [[Edit(start, end, "", "lengthening")]] if ends_a_word else []


def is_safe(text: str, edits: list[Edit], earlier: Sequence[Edit] = ()) -> bool:
    """Whether some adjoining edits leave whole words, once the earlier edits are made."""
    start, end, kind = edits[0].start, edits[-1].end, edits[0].kind
    left = models.before(text, start, _CONTEXT)
    origin = start - len(left)
    left = apply(left, (e._replace(start=e.start - origin, end=e.end - origin) for e in earlier if e.start >= origin))
    new = "".join(edit.replacement for edit in edits)
    return keeps_words(Change(left, text[start:end], new, models.after(text, end, _CONTEXT)), kind)
