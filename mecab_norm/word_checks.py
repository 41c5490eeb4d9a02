"""The guard's questions to the dictionary: does a change leave whole words that mean what they meant?"""

import re
from typing import NamedTuple

from .flagger import standard_dictionary
from .kana import MARKS, STAND_INS, TO_KATAKANA, is_kanji, widen
from .lexicon import is_loanword, is_native, is_rare, loanword_end
from .mecab import bounds
from .nodes import Node

_KATAKANA = re.compile("[ァ-ヶー]*")
_LONG_HIRAGANA_WORD = re.compile("[ぁ-ゖ]{3,}")
_HALF_WIDTH = re.compile("[ｦ-ｯｱ-ﾟ]")
_NUMBER_END = re.compile(r"\d[^\sぁ-ゖ、。！？]{,4}$")
_PHRASE_END = re.compile(r"$|[！!？?。…♪wｗ笑\s]|って|です")
LAST_I = re.compile(r"い(?!\w)")
# MeCab misreads these: the ああ of 彼はああでもない, and the いい of 優しいいい人.
_WORD_OF_VOWELS = re.compile("(?:(?<=は)|(?<=[かな]ら))ああ(?=[い-ゖ一-鿿])|いい(?=[人子奴]|やつ|感じ)")
_OFTEN_DRAWN_OUT = {"助動詞", "感動詞", "形容詞", "形状詞", "終助詞", "命令形"}
_CONTENT_WORDS = {"形容詞", "名詞", "代名詞", "動詞", "副詞"}


class Change(NamedTuple):
    left: str
    old: str
    new: str
    right: str

    def tokens(self, middle: str) -> list[tuple[Node, int, int]]:
        """The tokens that touch `middle` in this context, with offsets from its start."""
        nodes, origin = standard_dictionary().nodes(self.left + middle + self.right), len(self.left)
        placed = ((node, start - origin, end - origin) for node, (start, end) in zip(nodes, bounds(nodes), strict=True))
        return [(node, start, end) for node, start, end in placed if start < len(middle) and end > 0]

    def words(self, middle: str) -> list[Node]:
        return [node for node, _, _ in self.tokens(middle)]

    def katakana_around(self) -> tuple[str, str]:
        return _KATAKANA.match(self.left[::-1])[0][::-1], _KATAKANA.match(self.right)[0]  # type: ignore[index]


def keeps_words(change: Change, kind: str) -> bool:
    if kind == "width":
        return _widens_a_whole_word(change)
    if not change.new:
        return not (_is_punctuation(change) or _belongs_to_a_katakana_word(change) or _is_a_word(change))
    if kind == "fused":
        return _restores_an_ending(change)
    if kind == "lengthening":
        return change.new.endswith("ー") or _ends_inside_a_word(change)
    return kind == "small" or _converts_a_whole_word(change)


def _widens_a_whole_word(change: Change) -> bool:
    if _HALF_WIDTH.search(change.left[-1:] + change.right[:1]):
        return False
    if not re.search("[ぁ-ゖ]", change.new) or is_native(change.new.translate(TO_KATAKANA)):
        return True
    # Hiragana is right for ｱﾘｶﾞﾄｳ, but not for part of a word, a loanword or a name.
    mixed = re.search("[ァ-ヶ]", change.new) and not re.search("[ぁ-ゖァ-ヶ]", change.old)
    foreign = any(word.feature.goshu == "外" and len(word.surface) > 2 for word in change.words(widen(change.old)))
    return not (mixed or foreign or any(map(_is_a_fragment, change.words(change.new))))


def _is_a_fragment(word: Node) -> bool:
    """A short, rare noun or the like, which MeCab finds by chance in any kana."""
    is_uninflected = word.feature.pos1 in ("名詞", "記号", "感動詞")
    return word.is_unk or (is_uninflected and len(word.surface) < 4 and is_rare(word))


def _is_punctuation(change: Change) -> bool:
    left, old, _, right = change
    if not old.strip(MARKS) and right[:1].isdigit() and _NUMBER_END.search(left):
        return True  # 9時～5時
    if old in "～〜~" and is_kanji(left[-1:]) and right.startswith(("」", "』")):
        return True  # the end of a subtitle
    if old.strip("―－") or (len(old) == 1 and right.startswith(("！", "!"))):
        return False
    last = [word.feature for word in standard_dictionary().nodes(left)[-1:]]
    return any(_OFTEN_DRAWN_OUT.isdisjoint((word.pos1, word.pos2, word.cForm)) for word in last)  # a dash


def _belongs_to_a_katakana_word(change: Change) -> bool:
    head, tail = change.katakana_around()
    if not tail and head and change.old in tuple("アイウエオ"):
        return any(word.is_unk for word in change.words(change.old))  # A name may end so.
    if not tail:  # Many foreign names end in a mark.
        is_known = is_loanword(head) and not is_loanword(head + "ー")
        return head[-1:] not in ("", "ー") and change.old == "ー" and not (is_known or _PHRASE_END.match(change.right))
    if is_loanword(head + "ー" + tail) and not is_loanword(head + tail):
        return True  # セーーーフ keeps one mark.
    is_a_name = len(change.old) == 1 and len(head + tail) > 4 and not is_loanword(head + tail)
    return bool(head.strip("ー")) and (is_a_name or is_loanword(head + change.old + tail))


def _is_a_word(change: Change) -> bool:
    """Vowels that seem drawn out may be a word, or open the next one: これでええ, ところおおい."""
    left, old, _, right = change
    if old in ("ん", "ン"):
        return not left.endswith(("ん", "ン"))  # 死んだ
    if old.strip("あいうえおっー") or old[0] == "ー":
        return False
    if (word_of_vowels := _WORD_OF_VOWELS.match(left + old + right, len(left))) and word_of_vowels[0] == old:
        return True
    word, start, end = change.tokens(old)[-1]
    if old == "っ" and _is_an_exclamation(word):  # あっそう, but not あっやしい
        joined = Change(left[:-1], "", "", right[1:]).words(left[-1:] + right[:1])
        return [word.feature.pos1 for word in joined] != ["形容詞"] and not re.match("う[そわ]", left[-1:] + right[:1])
    if word.feature.pos1 not in _CONTENT_WORDS or is_rare(word) or start < 0 or end - start < 2:
        return False
    return end > len(old) or (old in ("ええ", "いい") and left.endswith(("で", "て", "に")))


def _is_an_exclamation(word: Node) -> bool:
    return word.feature.pos1 == "感動詞" and word.surface.endswith("っ") and not is_rare(word)


def _ends_inside_a_word(change: Change) -> bool:
    """Whether the last letter written belongs to a known word with the letter before it: そう, but not ステキい."""
    if change.new.endswith("い") and LAST_I.match(change.right):
        return False  # たのしーい has its ending already.
    word, start, _ = change.tokens(change.new)[-1]
    return start < len(change.new) - 1 and not word.is_unk


def _restores_an_ending(change: Change) -> bool:
    if change.old == "ねえ" and change.left.endswith(tuple("はがもやで")) and not change.right[:1].isalpha():
        return False  # Here it is nearly always the particle: 値段がねえ.
    # Before ば, MeCab finds the verb form that is spelt as the imperative is.
    verb = change._replace(right="ば").words(change.old[0])[0]
    if verb.feature.pos1 == "動詞" and verb.feature.cForm == "仮定形-一般" and is_kanji(verb.surface[0]):
        return False  # 死ねえ is not 死ない.
    if _is_an_exclamation(change.words(change.old)[-1]):
        return False  # おおっ is not おおい.
    if _completes_an_adjective(change):
        return True
    if not _ends_inside_a_word(change):
        return False
    *earlier, ending = change._replace(left=change.left[:-1]).words(change.left[-1:] + change.new)
    if ending.surface in ("ない", "たい") and earlier:
        previous = earlier[-1]
        inflected = previous.feature.pos1 in ("動詞", "形容詞", "助動詞") and not previous.surface.endswith("ん")
        if inflected and previous.feature.cForm.startswith(("終止", "連体", "意志", "連用形-促音便")):
            return False  # いいねえ is not いいない.
    return not _is_a_fragment(ending)


def _completes_an_adjective(change: Change) -> bool:
    """In a sentence MeCab may cut an adjective in kana (足は|やい), which it knows when that stands alone."""
    words = (change.left[-length:] + change.new for length in (1, 2, 3))
    parses = (standard_dictionary().nodes(word) for word in words if len(word) > 2)
    return change.new.endswith("い") and any([node.feature.pos1 for node in nodes] == ["形容詞"] for nodes in parses)


def _converts_a_whole_word(change: Change) -> bool:
    left, old, new, right = change
    head, tail = change.katakana_around()
    if old in tuple("-‐−─") and not tail and re.match("[^\\Wぁ-ゖ]", right):
        return False  # a hyphen
    if old in STAND_INS and any(start < 0 and not word.is_unk for word, start, _ in change.tokens(old)):
        return False  # The 力 of 魅力 is a kanji.
    half_converted = head.startswith("ー") and re.search("[ァ-ヶ]", new)
    if half_converted and any(map(is_rare, standard_dictionary().nodes(left)[-2:])):
        return False  # にゅーゲーム
    to_hiragana = re.search("[ぁ-ゖ]", new)
    if to_hiragana and is_loanword(head + old + tail) and "ー" in old[:-1]:
        return False  # ショート is not しょうと.
    if to_hiragana and _is_part_of_a_name(change):
        return False
    if not to_hiragana and _is_everyday_hiragana(old):
        return False  # The corpus has ゴメンナサイ too, but ごめんなさい is no misspelling of it.
    if old.startswith("ナニ"):
        return False  # The labelled lines count this word as half customary.
    if loanword_end(head + old + right, 0) >= len(head + old) and old in (*STAND_INS, *MARKS):
        return True  # キ－ボ－ド, whose other marks are yet to change
    unknown = (word.surface for word in change.words(new) if word.is_unk)
    return is_loanword(head + new + tail) or all(is_loanword(word) or is_loanword(word[:-1]) for word in unknown)


def _is_everyday_hiragana(text: str) -> bool:
    """Short words do not count, since MeCab cuts any loanword in hiragana into those."""
    return all(
        _LONG_HIRAGANA_WORD.fullmatch(word.surface) and word.feature.goshu != "外" and not is_rare(word)
        for word in standard_dictionary().nodes(text)
    )


def _is_part_of_a_name(change: Change) -> bool:
    """The デス of ウクラティデス and the ジャン of ジャン・ポール, but not the デス of ラーメンデス."""
    if not re.match("[ァ-ヶ]", change.old):
        return False
    if "・" in (change.left[-1:], change.right[:1]) and not change.right.startswith("・・"):
        return True
    if len(change.old) == 1 and all(change.katakana_around()):
        return True
    rests = (standard_dictionary().nodes(rest) for rest in change.katakana_around() if not is_loanword(rest))
    return any(len(words) > 1 or any(word.is_unk and word.surface != "ー" for word in words) for words in rests)
