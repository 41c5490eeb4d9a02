"""What the seq2seq may write. It writes one piece for each letter, and each letter allows only a few pieces."""

import re
from functools import lru_cache

from .kana import (
    HIRAGANA,
    KATAKANA,
    MARKS,
    ROWS,
    STAND_INS,
    TO_HIRAGANA,
    TO_KATAKANA,
    TO_LARGE,
    VOICING,
    VOWEL,
    is_kanji,
    widen,
)

START, END, SAME, DROP = "<s>", "</s>", "same", "drop"  # END leaves the rest of the span as it is.
# A letter is a character with its voicing mark. From its fourth character on, a run counts as one letter.
LETTER = re.compile(rf"(?s)(.)(?:[{VOICING}]|(?<=\1\1\1\1)\1*)?")
_SOUND_ALIKE = {"ゆ": "い", "わ": "は", "ゎ": "は", "ぢ": "じ", "づ": "ず", "ぉ": "を"}
_UNFUSED = {
    **{e: [a, o] for e, a, o in zip(ROWS["え"], ROWS["あ"], ROWS["お"], strict=False) if e not in "ゑぇ"},
    **{i: [u] for i, u in zip(ROWS["い"], ROWS["う"], strict=False) if i not in "ゐぃ"},
    "え": ["や", "わ", "よ", "お"],
    "い": ["ゆ"],
    "け": ["か", "こ", "こい"],
}
PIECES = (
    *("<unk>", START, END, SAME, DROP, "itself and い"),
    *(f"{letter} in {script}" for letter in ("itself", "large") for script in ("hiragana", "katakana")),
    *HIRAGANA,
    *KATAKANA,
    "ー",
    *sorted({f"{stem}い" for stems in _UNFUSED.values() for stem in stems}),
)


def shown(letter: str) -> str:
    """The one character that a model sees for a letter."""
    return letter[0] if letter[0] in MARKS and letter[0] != "ｰ" else widen(letter[:2])[0]


def is_odd(letter: str) -> bool:
    """Whether the letter is in half-width, or has a voicing mark typed on its own (か゛)."""
    return "ｦ" <= letter[0] <= "ﾝ" or letter[-1] in "ﾞﾟ゛゜"


def sound_after(sound: str, letter: str) -> str:
    """What a following mark would lengthen: a vowel, "?" if that is not known, or "" if there is no word."""
    if letter[0] in MARKS or letter[0] in "っッｯ":
        return sound
    character = shown(letter)
    return VOWEL.get(character) or ("?" if is_kanji(character) or character in "々んン" else "")


def spellings(letter: str, sound: str, repeated: bool) -> dict[str, tuple[str, str]]:
    """Each piece allowed for a letter, with the text that it writes and the kind of that change."""
    run = len(letter) > 1 and letter[1] == letter[0]
    allowed = _spellings(letter[0] if run else letter, sound, repeated)
    return {piece: (text * len(letter), kind) for piece, (text, kind) in allowed.items()} if run else allowed


@lru_cache(maxsize=8192)
def _spellings(letter: str, sound: str, repeated: bool) -> dict[str, tuple[str, str]]:
    allowed = {SAME: (letter, "")}
    half_width = "ｦ" <= letter[0] <= "ﾝ"

    def allow(piece: str, text: str, kind: str) -> None:
        if all(text != written for written, _ in allowed.values()):
            allowed[piece] = text, "width" if is_odd(letter) else kind

    def allow_kana(texts: list[str], kind: str) -> None:
        for text in texts:
            allow(text, text, kind)
            if len(text) == 1:
                allow(text.translate(TO_KATAKANA), text.translate(TO_KATAKANA), kind)

    if letter in STAND_INS:
        allow(STAND_INS[letter], STAND_INS[letter], "lookalike")
    if letter in MARKS:
        allow("ー", "ー", "lookalike" if letter in "―－" else "lengthening")
        if sound:
            allow(DROP, "", "lengthening")
            allow_kana([*_long_vowels(sound), "っ"], "lengthening")
    if letter[0] in MARKS or not (half_width or letter[0] in HIRAGANA + KATAKANA):
        return allowed

    wide = shown(letter)
    odd = is_odd(letter)
    kana = wide.translate(TO_HIRAGANA)
    large = kana.translate(TO_LARGE)
    for piece, text, kind in ("itself", kana, "script"), ("large", large, "small"):
        if text.translate(TO_KATAKANA) != wide or (odd and wide != kana):
            allow(f"{piece} in katakana", text.translate(TO_KATAKANA), "script" if wide == kana else kind)
        if text != wide or odd:
            allow(f"{piece} in hiragana", text, kind if wide == kana else "script")
    is_vowel = large in "あいうえお"
    echoes = is_vowel and (sound in (large, "?") or sound + large in ("おう", "えい"))
    if repeated or (sound and (echoes or kana in "ぁぃぅぇぉっ")) or sound + kana == "?ん":
        allow(DROP, "", "lengthening")
    if sound and (echoes or kana in "ぁぃぅぇぉっ"):
        for text in "ー" + _long_vowels(sound):
            allow_kana([text], "fused" if kana in "っえぇ" and text == "い" else "lengthening")
    if kana in _SOUND_ALIKE:
        allow_kana([_SOUND_ALIKE[kana]], "lookalike")
    for stem in _UNFUSED.get(kana, []):
        allow(f"{stem}い", f"{stem}い", "fused")
        allow_kana([stem], "fused")
    if VOWEL.get(kana, "え") != "え":
        allow("itself and い", f"{kana}い", "fused")
    return allowed


def _long_vowels(sound: str) -> str:
    # い follows any vowel, as the ending of an adjective.
    return {"あ": "あい", "い": "い", "う": "うい", "え": "えい", "お": "おうい", "?": "あいうえお"}[sound]


def options(letters: list[str], before: str) -> list[dict[str, tuple[str, str]]]:
    """The spellings of each of some consecutive letters, given the few characters before them."""
    sound, last, found = "", "", []
    for match in LETTER.finditer(before):
        sound, last = sound_after(sound, match[0]), match[0]
    for letter in letters:
        found.append(spellings(letter, sound, letter[0] == last[:1] and letter[-1] == last[-1:]))
        sound, last = sound_after(sound, letter), letter
    return found
