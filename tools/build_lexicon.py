"""Derive the flagger's two word lists in dicts/ from the corpus."""

import argparse
import re
from collections import Counter
from pathlib import Path

import fugashi

from .corpus import CHAT, DICTS, EDITED, OTHER, corpus_lines, write_tsv

_LOANWORD = re.compile("[ァ-ヴ][ァ-ヴー]{2,15}")
_DRAWN_OUT = re.compile(r"(.)\1\1|ーー|ッ$|^[ァィゥェォッャュョン]|[^フヴツクグウテデスズトドシジチイ][ァィゥェォ]")
_HIRAGANA = re.compile("[ぁ-ゖ]+")


def _common_from(surface: str, pos: str) -> int:
    """Short nouns and affixes are what MeCab cuts an unknown word into, so they need to be far more frequent."""
    return 1000 if len(surface) == 1 else 250 if len(surface) == 2 and pos in ("名詞", "接尾辞", "記号") else 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tagger = fugashi.Tagger()
    katakana: Counter[str] = Counter()
    hiragana: Counter[str] = Counter()
    native = set()
    for line in corpus_lines(data, CHAT + EDITED + OTHER):
        words = set(re.findall("[ァ-ヴー]+", line))
        for node in tagger(line):
            if _HIRAGANA.fullmatch(node.surface):
                hiragana[f"{node.surface},{node.feature_raw.partition(',')[0]}"] += 1
            elif _LOANWORD.fullmatch(node.surface):
                (native if node.feature.goshu in ("和", "漢") else words).add(node.surface)
        katakana.update(word for word in words if _LOANWORD.fullmatch(word) and not _DRAWN_OUT.search(word))
    loanwords = [
        word for word, count in katakana.items() if count >= (6 if len(word) == 3 else 3) and word not in native
    ]
    common = [word for word, count in hiragana.items() if count >= _common_from(*word.split(","))]
    write_tsv(
        DICTS / "loanwords.tsv", "katakana words seen in the corpus (tools.build_lexicon)", [[w] for w in loanwords]
    )
    write_tsv(DICTS / "common_kana.tsv", "everyday hiragana tokens (tools.build_lexicon)", [[word] for word in common])


if __name__ == "__main__":
    main()
