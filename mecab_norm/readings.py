"""Hints for the seq2seq from the dictionary: how MeCab reads a span as written, and with its noise undone two ways."""

from .flagger import standard_dictionary
from .kana import MARKS, TO_HIRAGANA, TO_LARGE, VOWEL
from .lexicon import is_rare
from .nodes import Node

_LONG = {"あ": "あ", "い": "い", "う": "う", "え": "い", "お": "う"}
_CLASSES = {
    name: number
    for number, name in enumerate(
        (
            *(
                "other",
                "unknown",
                "終助詞",
                "助詞",
                "助動詞-ナイ",
                "助動詞-タイ",
                "助動詞",
                "未然形-一般",
                "命令形",
                "動詞",
            ),
            *("語幹-一般", "形容詞", "固有名詞", "外", "名詞", "フィラー", "感動詞", "副詞", "記号", "補助記号"),
        )
    )
}
_DROPPED_INSIDE, _DROPPED_BETWEEN, _FIRST_CLASS = 1, 2, 3
READINGS, READING_HINTS = 3, _FIRST_CLASS + 4 * len(_CLASSES)


def readings(left: str, word: str, right: str) -> list[list[int]]:
    """Three rows, with a hint for each character of the span and its context."""
    shortened, spelt_out, vowel = [], [], VOWEL.get(left[-1:], "")
    for place, letter in enumerate(word):
        large = letter.translate(TO_HIRAGANA).translate(TO_LARGE)
        is_stop = letter in "っッ" and (word + right)[place + 1 : place + 2] not in tuple("たてとタテト")
        is_drawn_out = letter in MARKS or letter in "ぁぃぅぇぉ" or large == vowel
        shortened.append("" if is_drawn_out or is_stop else letter)
        in_full = large if large in "あいうえおわ" else letter.translate(TO_HIRAGANA)
        spelt_out.append(_LONG.get(vowel, "") if letter in MARKS else in_full)
        vowel = vowel if letter in MARKS else VOWEL.get(letter, "")
    return [_hints([*left, *letters, *right]) for letters in (list(word), shortened, spelt_out)]


def _hints(letters: list[str]) -> list[int]:
    """For each letter, the class of its token, whether that is rare, and whether the letter opens it."""
    hints = []
    for node in standard_dictionary().nodes("".join(letters)):
        opening = _FIRST_CLASS + 4 * _class(node) + 2 * is_rare(node)
        hints += [0] * len(node.white_space) + [opening] + [opening + 1] * (len(node.surface) - 1)
    hints += [0] * len(letters)
    found, at = [], 0
    for letter in letters:
        inside = hints[at] >= _FIRST_CLASS and (hints[at] - _FIRST_CLASS) % 2
        found.append(hints[at] if letter else _DROPPED_INSIDE if inside else _DROPPED_BETWEEN)
        at += len(letter)
    return found


def _class(node: Node) -> int:
    feature = node.feature
    names = "unknown" * node.is_unk, feature.cType, feature.cForm, feature.pos2, feature.goshu, feature.pos1, "other"
    return next(_CLASSES[name] for name in names if name in _CLASSES)
