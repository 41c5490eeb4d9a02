"""Decides which of the seq2seq's proposals are safe. In doubt, the text stays."""

import re
from typing import NamedTuple

from . import models
from .edits import Edit
from .flagger import standard_dictionary
from .kana import MARKS, widen
from .lexicon import is_loanword, is_rare
from .mecab import bounds
from .nodes import Node
from .respeller import Proposal

# How sure the model must be that a change is needed, by kind. Tuned on the held-out training lines.
CONFIDENCE = {"width": 0.5, "script": 0.9, "fused": 0.8, "lookalike": 0.6, "small": 0.7, "lengthening": 0.6}
CERTAINTY = 0.3
_CONTEXT = 12
_KATAKANA_END, _KATAKANA_START = re.compile("[ァ-ヶー]*$"), re.compile("[ァ-ヶー]*")
_DRAWN_OUT = {"助動詞", "感動詞", "形容詞", "形状詞", "終助詞", "命令形"}
_PHRASE_END = re.compile(r"$|[！!？?。…♪wｗ笑\s]|って|です")
_HALF_WIDTH = re.compile("[ｦ-ｯｱ-ﾟ]")
_NUMBER_END = re.compile(r"\d[^\sぁ-ゖ、。！？]{,4}$")


class _Change(NamedTuple):
    left: str
    old: str
    new: str
    right: str

    def tokens(self, middle: str) -> list[tuple[Node, int, int]]:
        """The tokens that touch `middle` in this context, with offsets from its start."""
        nodes = standard_dictionary().nodes(self.left + middle + self.right)
        placed = (
            (node, start - len(self.left), end - len(self.left))
            for node, (start, end) in zip(nodes, bounds(nodes), strict=True)
        )
        return [(node, start, end) for node, start, end in placed if start < len(middle) and end > 0]


def approved(text: str, proposals: list[Proposal]) -> list[Edit]:
    found = []
    for edits, confidence, certainty in proposals:
        if confidence >= CONFIDENCE[edits[0].kind]:
            found += edits if certainty >= CERTAINTY and is_safe(text, edits) else _plainest(text, edits)
    return found


def _plainest(text: str, edits: list[Edit]) -> list[Edit]:
    """Where a change is needed but the proposed one is not safe, one that involves no choice of letters."""
    start, end = edits[0].start, edits[-1].end
    old = text[start:end]
    if re.fullmatch("[ｦ-ｯｱ-ﾝ][ｦ-ﾟ]*", old) and re.fullmatch("[ァ-ヶー]+", widen(old)):
        plain = [Edit(start, end, widen(old), "width")]
    elif not old.strip(MARKS + "っッ") and not text[end : end + 1].isalpha():
        plain = [Edit(start, end, "", "lengthening")]
    else:
        return []
    return plain if is_safe(text, plain) else []


def is_safe(text: str, edits: list[Edit]) -> bool:
    """Whether some adjoining edits leave whole words that mean what they meant."""
    start, end, kind = edits[0].start, edits[-1].end, edits[0].kind
    new = "".join(edit.replacement for edit in edits)
    change = _Change(models.before(text, start, _CONTEXT), text[start:end], new, models.after(text, end, _CONTEXT))
    if kind == "width":
        return _widens_a_whole_word(change)
    if not new:
        return not _deletes_meaning(change)
    if kind == "fused":
        return _restores_an_ending(change)
    if kind == "lengthening":
        return new.endswith("ー") or _ends_inside_a_word(change)
    return kind == "small" or _converts_a_whole_word(change)


def _widens_a_whole_word(change: _Change) -> bool:
    if _HALF_WIDTH.search(change.left[-1:] + change.right[:1]):
        return False
    if not re.search("[ぁ-ゖ]", change.new):
        return True
    mixed = re.search("[ァ-ヶ]", change.new) and not re.search("[ぁ-ゖァ-ヶ]", change.old)
    foreign = any(
        word.feature.goshu == "外" and len(word.surface) > 2 for word, _, _ in change.tokens(widen(change.old))
    )
    return not (
        mixed
        or foreign
        or any(is_rare(word) and word.feature.pos1 != "感動詞" for word, _, _ in change.tokens(change.new))
    )


def _deletes_meaning(change: _Change) -> bool:
    left, old, _, right = change
    if not old.strip(MARKS) and right[:1].isdigit() and _NUMBER_END.search(left):
        return True  # 9時～5時
    head, tail = _katakana_around(change)
    if (
        head.strip("ー")
        and tail
        and (
            is_loanword(head + old + tail) or (len(old) == 1 and len(head + tail) > 4 and not is_loanword(head + tail))
        )
    ):
        return True  # コーヒー has no mark to spare, and a long unknown word is a name.
    if head[-1:] not in ("", "ー") and not tail and old == "ー" and not _PHRASE_END.match(right):
        return True  # Many foreign names end in a mark.
    if not old.strip("―－") and left:
        last = [word.feature for word in standard_dictionary().nodes(left)[-1:]]
        return any(_DRAWN_OUT.isdisjoint((word.pos1, word.pos2, word.cForm)) for word in last)  # a dash
    if old.strip("あいうえおっー") or old[0] == "ー":
        return False
    # The vowels may be a word, or open the next one: これでええ, ところおおい.
    word, start, end = change.tokens(old)[-1]
    if old == "っ" and _is_an_exclamation(word):
        return True
    if (
        word.feature.pos1 not in ("形容詞", "名詞", "代名詞", "動詞", "副詞")
        or is_rare(word)
        or start < 0
        or end - start < 2
    ):
        return False
    return end > len(old) or (old in ("ええ", "いい") and left.endswith(("で", "て", "に")))


def _is_an_exclamation(word: Node) -> bool:
    return word.feature.pos1 == "感動詞" and word.surface.endswith("っ") and not is_rare(word)


def _ends_inside_a_word(change: _Change) -> bool:
    """Whether the last letter written belongs to a known word with the letter before it: そう, but not ステキい."""
    word, start, _ = change.tokens(change.new)[-1]
    return start < len(change.new) - 1 and not word.is_unk


def _restores_an_ending(change: _Change) -> bool:
    # Before ば, MeCab finds the verb form that is spelt as the imperative is.
    verb = change._replace(right="ば").tokens(change.old[0])[0][0]
    if verb.feature.pos1 == "動詞" and verb.feature.cForm == "仮定形-一般" and "一" <= verb.surface[0] <= "鿿":
        return False  # 死ねえ is not 死ない.
    if _is_an_exclamation(change.tokens(change.old)[0][0]):
        return False  # おおっ is not おおい.
    if not _ends_inside_a_word(change):
        return False
    *earlier, (ending, _, _) = change._replace(left=change.left[:-1]).tokens(change.left[-1:] + change.new)
    if ending.surface == "ない" and earlier:  # いいねえ is not いいない.
        previous = earlier[-1][0].feature
        return not (previous.pos1 in ("形容詞", "助動詞") and previous.cForm.startswith(("終止", "連体", "意志")))
    return True


def _converts_a_whole_word(change: _Change) -> bool:
    head, tail = _katakana_around(change)
    if change.old in tuple("-‐−─") and not tail and re.match("[^\\Wぁ-ゖ]", change.right):
        return False  # a hyphen
    half_converted = head.startswith("ー") and re.search("[ァ-ヶ]", change.new)
    if half_converted and any(is_rare(word) for word in standard_dictionary().nodes(change.left)[-2:]):
        return False  # にゅーゲーム
    if re.search("[ぁ-ゖ]", change.new) and is_loanword(head + change.old + tail) and "ー" in change.old[:-1]:
        return False  # ショート is not しょうと.
    unknown = (word.surface for word, _, _ in change.tokens(change.new) if word.is_unk)
    return is_loanword(head + change.new + tail) or all(is_loanword(word) or is_loanword(word[:-1]) for word in unknown)


def _katakana_around(change: _Change) -> tuple[str, str]:
    return _KATAKANA_END.search(change.left)[0], _KATAKANA_START.match(change.right)[0]  # type: ignore[index]
