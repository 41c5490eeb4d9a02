"""Derive the word lists and the bigram counts in dicts/ from the corpus."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from operator import add
from pathlib import Path

import fugashi

from mecab_norm.bigrams import EDGE, TOTAL, followers_key, printable
from mecab_norm.flagger import standard_dictionary

from .build_dicts import split_forms
from .corpus import CHAT, DICTS, EDITED, OTHER, corpus_lines, write_tsv

_LOANWORD = re.compile("[ァ-ヴ][ァ-ヴー]{2,15}")
_DRAWN_OUT = re.compile(
    r"(.)\1\1|ーー|ッ$|^クッソ|^[ァィゥェォッャュョン]|[^フヴツクグウテデスズトドシジチイ][ァィゥェォ]"
)
_HIRAGANA, _KATAKANA = re.compile("[ぁ-ゖ]+"), re.compile("[ァ-ヶ]")
_LONGEST_PHRASE, _NAME_LIKE = 4, ("名詞", "接尾辞", "接頭辞", "記号")


def _common_from(surface: str, pos: str) -> int:
    """Short nouns and affixes are what MeCab cuts an unknown word into, so they need to be far more frequent."""
    if not _HIRAGANA.fullmatch(surface):
        return 8 if len(surface) > 1 else 200
    return 1000 if len(surface) == 1 else 250 if len(surface) == 2 and pos in ("名詞", "接尾辞", "記号") else 25


def count_bigrams(lines: list[str]) -> None:
    """Only pairs that can begin, end or lie inside a split form or its character are kept."""
    text = "".join(map(printable, EDGE.join(["", *lines, ""])))
    pairs = Counter(map(add, text, text[1:]))
    counts = Counter(text) + Counter(followers_key(pair[0]) for pair in pairs) + Counter({TOTAL: len(text)})
    words = [word for entry in split_forms().items() for word in entry]
    firsts, lasts = {word[0] for word in words}, {word[-1] for word in words}
    inner = {word[at : at + 2] for word in words for at in range(len(word))}
    counts.update(
        {pair: n for pair, n in pairs.items() if n > 1 and (pair[1] in firsts or pair[0] in lasts or pair in inner)}
    )
    rows = [[key, str(count)] for key, count in counts.items()]
    write_tsv(DICTS / "bigrams.tsv", "characters and pairs\tcount in the corpus (tools.build_lexicon)", rows)


def _native_phrases(line: str) -> Iterator[str]:
    """Each native word but a noun, with the endings after it, in katakana: as it is spelt and as it sounds."""
    words = [node.feature for node in standard_dictionary().nodes(line)]
    for place, first in enumerate(words):
        spelt = sounded = ""
        for word in words[place : place + _LONGEST_PHRASE] if first.pos1 not in _NAME_LIKE else ():
            if word.goshu not in ("和", "漢") or not word.kana or (spelt and not word.pos1.startswith("助")):
                break
            spelt, sounded = spelt + word.kana, sounded + word.pron
            if word.cForm.startswith(("*", "終止", "連体", "命令", "意志")) and word.pos2 != "格助詞":
                yield from {spelt, sounded}


def list_native_words(chat: list[str], katakana: Counter[str]) -> set[str]:
    """Katakana in which an everyday native phrase is far likelier than a loanword or a name: スミマセン, カエリタイ."""
    phrases = Counter(phrase for line in chat for phrase in _native_phrases(line))
    native = set()
    for phrase, count in phrases.items():
        if count >= max(4, 10 * katakana[phrase]) and _LOANWORD.fullmatch(phrase) and not _DRAWN_OUT.search(phrase):
            origins = [node.feature.goshu for node in standard_dictionary().nodes(phrase)]
            if katakana[phrase] < 2 or origins not in (["外"], ["固"]):
                native.add(phrase)
    write_tsv(DICTS / "native_words.tsv", "native phrases in katakana (tools.build_lexicon)", [[w] for w in native])
    return native


def list_words(lines: list[str], chat: list[str]) -> None:
    tagger = fugashi.Tagger()
    katakana: Counter[str] = Counter()
    kana: Counter[str] = Counter()
    lemmas: Counter[str] = Counter()
    native: dict[str, str] = {}  # the lemma of each native word in katakana
    for line in lines:
        words = set(re.findall("[ァ-ヴー]+", line))
        for node in tagger(line):
            pos, *features = node.feature_raw.split(",", 8)
            lemmas[features[6] if len(features) > 6 else "*"] += 1
            if _HIRAGANA.fullmatch(node.surface):
                kana[f"{node.surface},{pos}"] += 1
            elif _KATAKANA.search(node.surface) and node.feature.goshu in ("和", "漢"):
                kana[f"{node.surface},{pos}"] += 1
                native[node.surface] = node.feature.lemma
            elif _LOANWORD.fullmatch(node.surface):
                words.add(node.surface)
        katakana.update(word for word in words if _LOANWORD.fullmatch(word) and not _DRAWN_OUT.search(word))
    loanwords = {word for word, count in katakana.items() if count >= (6 if len(word) == 3 else 3)}
    loanwords -= {*native, *list_native_words(chat, katakana)}
    common = [word for word, count in kana.items() if count >= _common_from(*word.split(","))]
    # Katakana is customary for ネコ, but not for スキ, however often that is seen.
    common = [word for word in common if kana[word] * 30 >= lemmas[native.get(word.split(",")[0], "")]]
    write_tsv(
        DICTS / "loanwords.tsv", "katakana words seen in the corpus (tools.build_lexicon)", [[w] for w in loanwords]
    )
    write_tsv(DICTS / "common_kana.tsv", "everyday kana tokens (tools.build_lexicon)", [[word] for word in common])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    lines = corpus_lines(data, CHAT + EDITED + OTHER)
    list_words(lines, corpus_lines(data, CHAT))
    count_bigrams(lines)


if __name__ == "__main__":
    main()
