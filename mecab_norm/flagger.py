"""Finds the places that the dictionary has no standard word for. Nothing else is ever rewritten."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import compress, count
from operator import attrgetter
from typing import Any

from .kana import MARKS, ROWS, STAND_INS, TO_HIRAGANA, VOWEL, is_kanji
from .lexicon import common_kana, is_loanword, is_native, is_rare, loanword_end, opens_a_native_phrase
from .mecab import bounds
from .nodes import Node
from .unidic_lite import UnidicLite

Flag = tuple[int, int]

# A token's verdict. All but the first are flags only if the text around the token agrees.
_NOISY, _ECHO, _RARE, _WA, _NATIVE = 1, 2, 4, 8, 16
_SIGN = attrgetter("_sign")

_H, _K, _KANJI = "ぁ-ゖ", "ァ-ヶ", "一-鿿々"
_SMALL = "ぁぃぅぇぉゎゕゖァィゥェォヮ"
_TAIL = f"[{MARKS}{_SMALL}]*"
_WORD_END = f"(?![{_H}{_K}{_KANJI}ー])"
_STAND_INS = re.escape("".join(STAND_INS)) + "へべぺり"
# One character class leads, so that the search skips other characters at once. Each branch then looks back at it.
_CHARACTER_SIGN = re.compile(
    rf"""[{MARKS}{_SMALL}ヵゃゅょャュョっッｦ-ﾝ゛ﾞあいうえおんアイウエオンぢゆヲ{_STAND_INS}]
    (?<![^い]い) (?<![^ん]ん) (?<![^ン]ン) (?<!っ(?=[たてと])(?<!んっ)) (?:
        (?<=[あいうえおんアイウエオン]) (?:
            (?<=(.)) (?<=\1\1) \1+                                   # かわいいい
          | (?<=[けげせぜてでへべめれ]え) | (?<=[^\s。！？]ねえ)     # すげえ
          | (?<=[かただやわら]あ|[こごぞどもよろ]お|[すぞる]う) {_WORD_END}
          | (?<=[{_KANJI}しきりちにみ]いい|[くすつぬむるぐぶ]うう) {_WORD_END}
          | (?<=[{_K}](?:アア|イイ|ウウ|エエ|オオ)) {_WORD_END}
          | (?<=[かさただなやわ]あ) あ+ | (?<=[こごそぞどよろ]お) [おう]+
          | (?<=[{_KANJI}ン]んん|[{_KANJI}]ンン) [んン]*             # 伏線んん
          | (?<=まあ) (?=す) | (?<=[でま]すう) (?![ちまれらどんさ]) | (?<=ちょお) )
      | (?<=[{MARKS}]) (?:
            (?<=[{_H}{_KANJI}].) {_TAIL}                            # で～す
          | (?<=[{_K}ー][^ー]) {_TAIL}                              # ラ～メン
          | (?<=[{_K}].) [{MARKS}{_SMALL}]+ )                       # ボケーー
      | (?<=っ) (?:
            [っッ]+ | (?![かきくけこさしすせそたちつてとぱぴぷぺぽ])  # 行くぞっ！
          | (?<=んっ) | (?<=[まで]っ) (?=す) | (?<=きっ) (?=しょ)
          | (?=[かきくけこさしすせそつ]) (?P<unless_inside_a_word>) )  # うっそ, but not しっかり
      | (?<=ッ) (?: [っッ]+ | (?![カ-ドハ-ポ]) | (?<![{_K}ー].) | (?<=クッ) (?=ソ) )
      | (?<=[ゃゅょャュョ]) (?<![きしちにひみりぎじぢびぴ][ゃゅょ]|[キシチニヒミリギジヂビピテデフヴ][ャュョ])
      | (?<=[{_SMALL}ヵ]) (?<!ヵ(?=[月所国年条]))                    # まぁ, but not ファ
        (?<![フヴツクグウ][ァィェォ]|[テデスズ]ィ|[トド]ゥ|[シジチイ]ェ) {_TAIL}
      | (?<=[ｦ-ﾝ]) (?<!ｰ) [ｦ-ﾟ\-]*                                  # ﾃﾞｰﾀ
      | (?<=[゛ﾞぢゆヲ]) (?:
            (?<=[{_H}{_K}][゛ﾞ]) | (?<=ぢ) (?<!ちぢ) | (?<=[^{_K}]ヲ) (?![{_K}])
          | (?<=[うおてとあそこどで]ゆ) (?=[うっわー]) )             # そうゆう
      | (?<=[{_STAND_INS}]) (?: (?<=[{_K}].) | (?=[{_K}ー]) ) (?P<if_in_a_loanword>)  # 力メラ
    )""",
    re.VERBOSE,
)
# MeCab takes these endings of native words for nouns and names.
_ENDINGS = set(re.findall(r"\w+", "テ ヘ ベ ペ リ カナ カモ カイ カシラ デス スカ マス ヨネ ダネ ダヨ ナイ サイ シテ"))
_NATIVE_END = re.compile(
    r"(?:[シケメゲイレエッ]テ|[シッレイ]タ|ナイ|タイ|マス|デス|マセン|ダサイ|ネガイ|コト|ドコ)[ヨネカノ]?ー*$"
)
_KANA = re.compile(f"[{_H}{_K}]")
_HIRAGANA_WORD = re.compile(f"[{_H}ー]+")
_VOWELS = re.compile(r"([あいうえおアイウエオ])\1*|おう")
_KATAKANA_PART = re.compile(f"[{_K}]")
_KATAKANA_WORD = re.compile(f"[{_K}ー]+")
_KATAKANA_RUN = re.compile(f"(?<![{_K}ー])[{_K}ー]+")


@cache
def standard_dictionary() -> UnidicLite:
    """Flags come from unidic-lite whatever dictionary tokenizes the result, so every dictionary gets the same text."""
    return UnidicLite(_token_sign)


def _token_sign(surface: str, feature: Any) -> int:
    if not _KANA.search(surface):
        return _RARE | _ECHO if surface[0] in MARKS else 0
    if surface in _ENDINGS:
        return _NOISY
    if feature.lemma is None and _KATAKANA_WORD.fullmatch(surface):
        return _NOISY if _hides_a_word(surface) else 0
    sign = _WA if surface == "わ" else 0
    if _KATAKANA_WORD.fullmatch(surface) and not is_loanword(surface) and opens_a_native_phrase(surface):
        sign = _NATIVE
    if _HIRAGANA_WORD.fullmatch(surface) and f"{surface},{feature.pos1}" not in common_kana():
        sign = _RARE
    if _VOWELS.fullmatch(surface) and feature.pos1 not in (
        "動詞",
        "形容詞",
        "接頭辞",
        "副詞",
    ):
        sign |= _ECHO
    return _NOISY if feature.lemma is not None and _is_variant(surface, feature) else sign


def _is_variant(surface: str, feature: Any) -> bool:
    """Whether a dictionary word is one of UniDic's entries for a spelling that is not standard."""
    pos, last, reading, standard = feature.pos1, surface[-1], feature.kanaBase, feature.lForm
    if feature.goshu in ("外", "固"):
        return feature.goshu == "外" and bool(_HIRAGANA_WORD.fullmatch(surface))  # てれび
    if "ッ" in reading[1:] and reading.replace("ッ", "") == standard:  # すっごい, but not めっちゃ
        return not surface.startswith(("めっちゃ", "ばっか", "やっぱ", "とっても"))
    if _KATAKANA_PART.search(surface):
        return _is_uncustomary(surface, feature)
    if pos == "形容詞" or feature.cType in ("助動詞-ナイ", "助動詞-タイ"):
        fused = last in ROWS["え"] and not feature.cForm.startswith(("仮定", "已然", "命令"))  # やべ
        return fused or (surface[-2:-1] in ROWS["い"] and VOWEL.get(standard[-2:-1]) == "う" and last == "い")  # さみい
    if last == "っ":
        return pos in ("感動詞", "補助記号", "記号")
    if pos == "助詞" and last in "あいうえお" and VOWEL.get(surface[-2:-1]) in (last, "お"):  # よお
        return feature.pos2 == "終助詞" or reading[:-1] == standard
    return (last == "わ" and standard.endswith("ハ")) or (surface[0] == "ゆ" and standard == "イウ")  # こんにちわ


def _is_uncustomary(surface: str, feature: Any) -> bool:
    """For a native word with katakana in it: デス and シアワセ, but not ネコ, ググる or ペコペコ."""
    pos = feature.pos1
    if pos in ("動詞", "形容詞"):
        return "ァ" <= surface[-1] <= "ー"
    if pos not in ("名詞", "副詞", "形状詞", "接頭辞", "接尾辞"):
        return True
    if "ー" in surface:
        return pos != "副詞"
    if f"{surface},{pos}" in common_kana() or not _KATAKANA_WORD.fullmatch(surface) or feature.goshu == "混":
        return False
    if pos == "名詞":
        return feature.pos3 == "形状詞可能" or f"{surface.translate(TO_HIRAGANA)},名詞" in common_kana()
    return not _HIRAGANA_WORD.fullmatch(feature.lemma) or len(surface) < 3 or pos == "接尾辞"


def _is_a_phrase(katakana: str) -> bool:
    """Whether the word, in hiragana, reads as a few everyday words that end as a sentence does."""
    nodes = standard_dictionary().nodes(katakana.translate(TO_HIRAGANA))
    last = nodes[-1].feature
    ends = last.pos1 in ("助動詞", "形容詞", "感動詞") or last.pos2 in ("終助詞", "接続助詞") or last.cForm == "命令形"
    is_short = len(nodes) <= (len(katakana) + 1) * 0.55 and not any(node.is_unk for node in nodes)
    return (
        is_short and (ends or len(nodes) == 1 or len(katakana) > 6) and sum(map(is_rare, nodes)) <= len(katakana) // 6
    )


def _hides_a_word(katakana: str) -> bool:
    """An unknown katakana word is most often a name. It is flagged only if a standard word shows through."""
    if is_loanword(katakana) and not katakana.endswith("ー"):
        return False
    if is_native(katakana) or _NATIVE_END.search(katakana) or _is_a_phrase(katakana):
        return True
    shorter = {katakana[:at] + katakana[at + 1 :] for at, letter in enumerate(katakana) if letter in "ーッ"}
    shorter = (shorter | {katakana.rstrip("ーアイウエオ"), katakana.replace("ー", "")}) - {"", katakana}
    return any(is_loanword(word) or is_native(word) or _is_a_phrase(word) for word in shorter)


def find_flags(text: str, nodes: list[Node]) -> list[Flag]:
    """The signs of noise in a text and in its nodes from the standard dictionary, in order and not overlapping."""
    if not any(map(_SIGN, nodes)) and not _CHARACTER_SIGN.search(text):
        return []
    spans = bounds(nodes)
    flags = []
    for match in _CHARACTER_SIGN.finditer(text):
        if match.lastgroup == "if_in_a_loanword":
            flags += _loanwords_over(text, range(max(match.start() - 8, 0), match.end()), match.end())
            continue
        if match.lastgroup == "unless_inside_a_word":
            place = bisect_right(spans, (match.start(), len(text))) - 1
            if spans[place][0] <= match.start() < spans[place][1] - 1 and not nodes[place].is_unk:
                continue
        flags.append(match.span())
    for place in compress(count(), map(_SIGN, nodes)):
        sign, (start, end) = nodes[place]._sign, spans[place]
        misspells_wa = sign & _WA and place > 0 and nodes[place - 1].feature.pos1 in ("名詞", "代名詞", "接尾辞")
        if sign & _NOISY or misspells_wa or (sign & _ECHO and _echoes(text, start)):
            flags.append((start, end))
        if sign & _NATIVE and (run := _KATAKANA_RUN.match(text, start)) and is_native(run[0]):
            flags.append(run.span())
        if sign & _RARE:
            flags += _loanwords_over(text, [opening for opening, _ in spans[max(place - 3, 0) : place + 1]], end)
    return merged(flags) if len(flags) > 1 else flags


def _loanwords_over(text: str, starts: Iterable[int], reaching: int) -> list[Flag]:
    return [(start, end) for start in starts if (end := loanword_end(text, start)) >= reaching]


def _echoes(text: str, start: int) -> bool:
    """Whether the vowel or mark at `start` may only draw out the letter before it."""
    before = text[start - 1 : start]
    if text[start] in MARKS:
        return _KANA.match(before) is not None
    return VOWEL.get(before) == VOWEL[text[start]] or before == "ん" or is_kanji(before)


def merged(ranges: list[Flag]) -> list[Flag]:
    joined: list[Flag] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
