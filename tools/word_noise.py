"""The ways in which people misspell one word. Each takes a word and gives a noisy form, or None if it does not apply.

The five rules of Ikeda et al. (2016) are `mark_long_vowel` (1), `fuse` and `cut` (2), `draw_out_end` (3 and 4),
`draw_out_inside` (3 and 4) and `shrink` (5).
"""

import re
import unicodedata
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from mecab_norm.kana import HALF_WIDTH, ROWS, STAND_INS, TO_HIRAGANA, TO_KATAKANA, VOWEL, widen
from mecab_norm.lexicon import is_loanword

NARROW = {widen(letter): letter for letter in HALF_WIDTH}
TO_SMALL = str.maketrans("あいうえおつやゆよわアイウエオ", "ぁぃぅぇぉっゃゅょゎァィゥェォ")
_TO_HALF_WIDTH = str.maketrans(NARROW | {"\u3099": "ﾞ", "\u309a": "ﾟ"})
_KATAKANA = re.compile("[ァ-ヴー]+")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_FUSED = {
    **dict(zip(ROWS["あ"][1:14], ROWS["え"][1:14], strict=True)),
    **dict(zip(ROWS["お"][1:14], ROWS["え"][1:14], strict=True)),
    **dict(zip(ROWS["う"][1:14], ROWS["い"][1:14], strict=True)),
    "や": "え",
    "わ": "え",
    "よ": "え",
    "ゆ": "い",
    "お": "え",
    "を": "え",
}


class Word(NamedTuple):
    text: str
    reading: str  # in hiragana
    pos: str  # such as 助詞-終助詞
    inflection: str  # such as 助動詞-ナイ,終止形-一般
    origin: str  # UniDic's goshu
    ends_phrase: bool


Kind = Callable[[Word, Random], str | None]


def narrow(text: str) -> str:
    """データ → ﾃﾞｰﾀ"""
    return _KATAKANA.sub(lambda word: unicodedata.normalize("NFD", word[0]).translate(_TO_HALF_WIDTH), text)


def lengthening(vowel: str, rng: Random, katakana: bool = False) -> str:
    """A drawn-out vowel, of any length and script."""
    vowel = vowel.translate(TO_KATAKANA) if rng.random() < (0.85 if katakana else 0.06) else vowel
    units = ["ー", "～", "〜", "~", "ｰ", "―", "－", vowel, vowel.translate(TO_SMALL)]
    odds = [26, 13, 11, 2, 1, 2, 2, 22 * bool(vowel), 21 * bool(vowel)]
    parts = rng.choices(units, odds, k=rng.choices([1, 2, 3], [80, 17, 3])[0])
    if parts[-1] == vowel and len(parts) > 1 and rng.random() < 0.5:
        parts.reverse()
    return "".join(
        part * rng.choices([1, 2, 3, 4, 9], [35 if part == vowel else 110, 16, 14, 12, 8])[0] for part in parts
    )


def _is_adjective(word: Word) -> bool:
    inflects = word.pos.startswith(("形容詞", "接尾辞-形容詞")) or word.inflection.startswith(
        ("助動詞-ナイ", "助動詞-タイ")
    )
    return inflects and word.text.endswith("い") and len(word.text) > 1


def draw_out_end(word: Word, rng: Random) -> str | None:
    """ですよ → ですよぉ～"""
    is_particle = word.pos.startswith(("助詞", "助動詞"))
    if not (word.ends_phrase or (is_particle and rng.random() < 0.06)) or not re.search(
        "[ぁ-ゖァ-ヶ一-鿿]$", word.text
    ):
        return None
    # These have an ordinary form with a mark (えー), or a second right answer (だろー, すごー).
    short_cry = word.pos.startswith(("感動詞", "記号")) and len(word.text) < 4
    if short_cry or word.text[-1] in "っッ" or "語幹" in word.inflection or re.search("意志推量形", word.inflection):
        return None
    katakana = bool(_KATAKANA.fullmatch(word.text[-1]))
    tail = lengthening(VOWEL.get(word.reading[-1:], ""), rng, katakana)
    if word.reading.endswith("ん") and word.ends_phrase and rng.random() < 0.3:
        tail = ("ン" if katakana or rng.random() < 0.25 else "ん") * rng.choice([2, 3, 3, 4, 6])
    if word.ends_phrase and rng.random() < 0.14:
        tail = rng.choice([tail, "", ""]) + rng.choice(["っ", "っ", "っ", "ッ", "っっ", "ッッッ"])
    if word.text[-1] + tail in ("なあ", "ねえ", "さあ", "まあ", "ゃあ", "でええ", "てええ") or (
        katakana and is_loanword(word.text + "ー")
    ):
        return None
    return None if katakana and word.pos.startswith("副詞") else word.text + tail


def draw_out_inside(word: Word, rng: Random) -> str | None:
    """です → で～す"""
    text = word.text
    places = [at for at in range(1, len(text)) if text[at - 1] in VOWEL and text[at] not in "ゃゅょャュョァィェォー"]
    usual = word.pos.startswith(("形容詞", "副詞", "感動詞")) or text in (
        "です",
        "ます",
        "ません",
        "ください",
        "さん",
        "ちゃん",
    )
    if not places or not (usual or rng.random() < 0.06) or (word.pos.startswith("感動詞") and len(text) < 4):
        return None
    at = places[-1] if rng.random() < 0.65 else rng.choice(places)
    katakana = bool(_KATAKANA.fullmatch(text))
    mark = lengthening(VOWEL[text[at - 1]], rng, katakana)
    if word.pos.startswith("副詞") and (katakana or text.endswith(("っと", "り", "ん"))) and text not in _PLAIN_ADVERBS:
        return None  # ぼーっと and ドーン are ordinary sound words.
    return None if katakana and len(mark) == 1 else text[:at] + mark + text[at:]


_PLAIN_ADVERBS = {
    "ずっと",
    "もっと",
    "ちょっと",
    "やっと",
    "きっと",
    "やっぱり",
    "ゆっくり",
    "たくさん",
    "たぶん",
    "もちろん",
}


def double_consonant(word: Word, rng: Random) -> str | None:
    """すごい → すっごい, めっちゃ → めっっちゃ"""
    text = word.text
    if re.search("[っッ].", text) and not word.pos.startswith(("動詞", "名詞")):
        return re.sub("[っッ]", lambda stop: stop[0] * rng.choice([2, 3, 4, 7]), text, count=1)
    if (
        len(text) > 2
        and word.pos.startswith("形容詞")
        and re.match("[ぁ-ん][か-ぢつ-どば-ぽまむ]", text)
        and text[0] != "で"
    ):
        return text[0] + "っ" * rng.choice([1, 1, 1, 2, 3]) + text[1:]
    if text in ("ほんと", "ほんとう", "ぜんぜん", "くそ", "クソ", "いちばん", "とても", "ばか"):
        at = 2 if text[1] == "ん" else 1
        return text[:at] + ("ッ" if text == "クソ" else "っ") * rng.choice([1, 1, 2, 4]) + text[at:]
    return "まっす" if text == "ます" and word.ends_phrase and rng.random() < 0.3 else None


def mark_long_vowel(word: Word, rng: Random) -> str | None:
    """どうする → どーする"""
    text = word.text
    long = ("おう", "おお", "えい", "いい", "うう", "ああ")
    places = [at for at in range(1, len(text)) if VOWEL.get(text[at - 1], "") + text[at] in long]
    if not places or word.origin == "固" or (word.pos.startswith("感動詞") and len(text) < 4):
        return None
    at = rng.choice(places)
    mark = rng.choice("ーーーー～〜") if rng.random() < 0.75 else lengthening(VOWEL[text[at - 1]], rng)
    return text[:at] + mark + text[at + 1 :]


def fuse(word: Word, rng: Random) -> str | None:
    """すごい → すげー, 知らない → 知らねぇ, 高い → 高ぇ"""
    if not _is_adjective(word) or word.text == "よい" or (fused := _FUSED.get(word.reading[-2:-1])) is None:
        return None
    vowel = VOWEL[fused]
    tail = rng.choice(["ー", vowel, vowel.translate(TO_SMALL), lengthening(vowel, rng)])
    if not _HIRAGANA.fullmatch(word.text[-2]):
        if _KATAKANA.fullmatch(word.text[-2]):
            return (
                word.text[:-2] + fused.translate(TO_KATAKANA) + rng.choice(["ー", "ェ", "エ", "ぇ"]) * (vowel == "え")
                or None
            )
        return word.text[:-1] + rng.choice("えぇぇ") + rng.choice(["", "", tail]) if vowel == "え" else None
    if len(word.text) > 2 and word.ends_phrase and vowel == "え" and rng.random() < 0.15:
        tail = rng.choice(["", "っ"])
    stem = word.text[:-2]
    if len(stem) == 1 and fused in "げけせぜてべちじ" and _HIRAGANA.fullmatch(stem) and rng.random() < 0.12:
        stem += "っ"
    return stem + fused + tail


def cut(word: Word, rng: Random) -> str | None:
    """おいしい → おいしっ, すごい → すっご"""
    if not (_is_adjective(word) and word.ends_phrase and word.pos.startswith("形容詞-一般")):
        return None
    stem = word.text[:-1]
    if len(stem) == 2 and _HIRAGANA.fullmatch(stem) and stem[1] not in "いお" and rng.random() < 0.45:
        return stem[0] + "っ" * rng.choice([1, 1, 1, 3]) + stem[1] + rng.choice(["", "", "", "ー"])
    return stem + rng.choice(
        ["っ", "っ", "っ", "っ", "ッ", "っっ", "ーっ", lengthening(VOWEL.get(word.reading[-2], ""), rng)]
    )


def shrink(word: Word, rng: Random) -> str | None:
    """ない → なぃ, わたしは → わたしゎ"""
    if word.text == "は" and word.pos.startswith("助詞"):
        return "ゎ" if rng.random() < 0.5 else None
    small = re.sub(
        "[あいうえおやゆよわ]", lambda c: c[0].translate(TO_SMALL) if rng.random() < 0.75 else c[0], word.text
    )
    return (
        None
        if re.search("[きしちにひみりぎじび][ゃゅょ]", small) and small.count("ょ") != word.text.count("ょ")
        else small
    )


def half_width(word: Word, rng: Random) -> str | None:
    """データ → ﾃﾞｰﾀ, ありがとう → ｱﾘｶﾞﾄｳ"""
    if _KATAKANA.search(word.text):
        return narrow(word.text).replace("ｰ", rng.choices("ｰー-～", [80, 7, 10, 3])[0])
    katakana = to_katakana(word, rng)
    return narrow(katakana) if katakana and len(katakana) > 1 else None


def to_hiragana(word: Word, rng: Random) -> str | None:
    """ラーメン → らーめん"""
    if word.origin not in ("外", "") or not _KATAKANA.fullmatch(word.text) or not is_loanword(word.text):
        return None
    return word.text.translate(TO_HIRAGANA).replace("ー", rng.choices("ー～〜", [90, 5, 5])[0])


def to_katakana(word: Word, rng: Random) -> str | None:
    """ですね → デスネ"""
    ending = word.pos.startswith(("助詞-終助詞", "助動詞")) and (word.ends_phrase or word.text in ("です", "ます"))
    content = word.pos.startswith(("形容詞", "感動詞-一般")) and len(word.text) > 3
    if word.text == "っす":
        return rng.choice(["っス", "ッス"])
    if re.fullmatch("[ァ-ヶ]+っ", word.text) and word.pos.startswith("動詞"):
        return word.text[:-1] + "ッ"
    if _HIRAGANA.fullmatch(word.text) and (ending or content or word.text in _KATAKANA_FOR_EFFECT):
        return None if word.text == "ぞ" else word.text.translate(TO_KATAKANA)
    return None


_KATAKANA_FOR_EFFECT = re.findall(
    r"\w+",
    "わたし わたくし あなた おまえ いい ちょっと とても やっぱり こちら どうぞ ください けど かも いっぱい さすが",
)


def as_it_sounds(word: Word, rng: Random) -> str | None:
    """ふつう → フツー"""
    fits = word.origin == "漢" and len(word.text) > 2 and (word.pos.startswith("形状詞") or rng.random() < 0.2)
    marked = fits and _HIRAGANA.fullmatch(word.text) and mark_long_vowel(word, rng)
    return marked.translate(TO_KATAKANA) if marked and marked.count("ー") == 1 else None


def look_alike(word: Word, rng: Random) -> str | None:
    """カメラ → 力メラ, ラーメン → ラ－メン, いう → ゆう"""
    text = word.text
    if word.pos.startswith("動詞") and text in ("いう", "いっ", "いわ") and "ワア行" in word.inflection:
        return rng.choice(["ゆう", "ゆー"]) if text == "いう" else None
    if text.endswith("いう") or text in ("こんにちは", "こんばんは"):
        return text.replace("いう", rng.choice(["ゆう", "ゆー", "ゅぅ"])).replace("は", rng.choice("わわゎ"))
    if text == "は" and word.pos.startswith("助詞"):
        return "わ" if rng.random() < 0.15 else None
    if re.search("[へべぺり]", text) and word.origin == "和" and rng.random() < 0.15:
        return re.sub("[へべぺり]", lambda letter: letter[0].translate(TO_KATAKANA), text, count=1)
    if text in ("じゃ", "じゃん", "まじ", "じゃあ"):
        return text.replace("じ", "ぢ")
    if not _KATAKANA.fullmatch(text) or not is_loanword(text):
        return None
    alike = [(letter, other) for other, letter in STAND_INS.items()] + [("ー", mark) for mark in "～〜－―一" * 2]
    alike += [(letter.translate(TO_KATAKANA), letter) for letter in "へべぺり"]
    present = [(letter, other) for letter, other in alike if letter in text]
    return text.replace(*rng.choice(present)) if present else None


# How many of a hundred noisy words are of each kind.
KINDS: dict[Kind, int] = {
    draw_out_end: 27,
    draw_out_inside: 11,
    double_consonant: 4,
    mark_long_vowel: 10,
    fuse: 13,
    cut: 7,
    shrink: 5,
    half_width: 6,
    to_hiragana: 8,
    to_katakana: 5,
    as_it_sounds: 1,
    look_alike: 5,
}
