"""Decides which of the seq2seq's proposals are safe. In doubt, the text stays."""

import re

from . import models
from .edits import Edit
from .flagger import standard_dictionary
from .kana import MARKS
from .lexicon import is_loanword
from .mecab import bounds
from .nodes import Node
from .respeller import Proposal

# How sure the model must be that a change is needed, by kind. Tuned on the held-out training lines.
CONFIDENCE = {"width": 0.5, "script": 0.7, "fused": 0.6, "lookalike": 0.7, "small": 0.5, "lengthening": 0.6}
CERTAINTY = 0.3
_CONTEXT = 12
_KATAKANA_END, _KATAKANA_START = re.compile("[ァ-ヶー]*$"), re.compile("[ァ-ヶー]*")
_HALF_WIDTH = re.compile("[ｦ-ｯｱ-ﾟ]")
_NUMBER_END = re.compile(r"\d[^\sぁ-ゖ、。！？]{,4}$")


def approved(text: str, proposals: list[Proposal]) -> list[Edit]:
    return [
        edit
        for edits, confidence, certainty in proposals
        if confidence >= CONFIDENCE[edits[0].kind] and certainty >= CERTAINTY and is_safe(text, edits)
        for edit in edits
    ]


def is_safe(text: str, edits: list[Edit]) -> bool:
    """Whether some adjoining edits leave whole words that mean what they meant."""
    start, end, kind = edits[0].start, edits[-1].end, edits[0].kind
    left, right = models.before(text, start, _CONTEXT), models.after(text, end, _CONTEXT)
    old, new = text[start:end], "".join(edit.replacement for edit in edits)
    if kind == "width":
        return not _HALF_WIDTH.search(left[-1:] + right[:1])
    if kind == "fused":
        return _restores_an_ending(left, old, new, right)
    if not old.strip(MARKS) and right[:1].isdigit() and _NUMBER_END.search(left):
        return False  # 9時～5時
    head, tail = _KATAKANA_END.search(left)[0], _KATAKANA_START.match(right)[0]  # type: ignore[index]
    if head and tail and is_loanword(head + old + tail):
        return False  # コーヒー has no mark to spare.
    if kind == "script" or (kind == "lookalike" and (head or tail)):
        half_converted = (
            re.search("[ァ-ヶ]", new)
            and head.startswith("ー")
            and re.search("[ぁ-ゖ]ー+$", left.removesuffix(head) + "ー")
        )
        word = head + new + tail
        return not half_converted and (is_loanword(word) or all(map(_is_word, _tokens_over(left, new, right))))
    return True


def _tokens_over(left: str, middle: str, right: str) -> list[Node]:
    nodes = standard_dictionary().nodes(left + middle + right)
    return [
        n
        for n, (start, end) in zip(nodes, bounds(nodes), strict=True)
        if start < len(left + middle) and end > len(left)
    ]


def _is_word(node: Node) -> bool:
    return not node.is_unk or is_loanword(node.surface) or is_loanword(node.surface.rstrip("ー"))


def _restores_an_ending(left: str, old: str, new: str, right: str) -> bool:
    if (before := _tokens_over(left, old[0], "！")) and _is_an_order(before[0]):
        return False  # 死ねえ is not 死ない.
    tokens = _tokens_over(left[:-1], left[-1:] + new, right)
    if not tokens or tokens[-1].is_unk or (len(tokens[-1].surface) < 2 and new.endswith("い")):
        return False
    if tokens[-1].surface == "ない" and len(tokens) > 1:  # いいねえ is not いいない.
        previous = tokens[-2].feature
        return not (previous.pos1 in ("形容詞", "助動詞") and previous.cForm.startswith(("終止", "連体", "意志")))
    return True


def _is_an_order(node: Node) -> bool:
    return (
        node.feature.pos1 == "動詞"
        and node.feature.cForm == "命令形"
        and "一" <= node.surface[0] <= "鿿"
        and len(node.surface) > 1
    )
