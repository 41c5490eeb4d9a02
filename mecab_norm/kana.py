"""Facts about kana: scripts, sizes, widths and vowels."""

import unicodedata

HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1)))
KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ヶ") + 1)))
HALF_WIDTH = "".join(map(chr, range(ord("ｦ"), ord("ﾝ") + 1)))
MARKS = "ー～〜~ｰ―－〰"  # What people type to lengthen a vowel.
VOICING = "ﾞﾟ゛゜\u3099\u309a"  # These belong to the letter before them.
STAND_INS = dict(zip("一力口卜二工夕八千-‐−─", "ーカロトニエタハチーーーー", strict=True))

TO_KATAKANA = str.maketrans(HIRAGANA, KATAKANA)
TO_HIRAGANA = str.maketrans(KATAKANA, HIRAGANA)
TO_LARGE = str.maketrans(
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ", "あいうえおつやゆよわかけアイウエオツヤユヨワカケ"
)

ROWS = {
    "あ": "あかさたなはまやらわがざだばぱぁゃゎ",
    "い": "いきしちにひみゐりゐぎじぢびぴぃ",
    "う": "うくすつぬふむゆるゔぐずづぶぷぅゅ",
    "え": "えけせてねへめゑれゑげぜでべぺぇ",
    "お": "おこそとのほもよろをごぞどぼぽぉょ",
}
VOWEL = {letter: vowel for vowel, row in ROWS.items() for letter in row + row.translate(TO_KATAKANA)}


def is_kanji(character: str) -> bool:
    return "一" <= character <= "鿿"


def widen(letters: str) -> str:
    """ﾃﾞｰﾀ → データ. For kana only: NFKC would change Latin letters and symbols too."""
    return unicodedata.normalize("NFKC", letters.replace("゛", "ﾞ").replace("゜", "ﾟ"))
