"""Pseudo-noise: labelled lines made from clean ones. Run it to print some as JSON lines."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from mecab_norm.flagger import standard_dictionary
from mecab_norm.kana import MARKS, TO_HIRAGANA, TO_KATAKANA, VOWEL

from . import word_noise
from .corpus import CHAT, DICTS, EDITED, OTHER, Row, corpus_lines, preferred, read_lines, read_tsv, training_rows
from .keepers import Keepers, Pair
from .labels import RealNoise
from .word_noise import KINDS, Word, draw_out_end, lengthening

# A line with one of these may hold real noise, which would pass for standard spelling.
_SUSPECT = re.compile(
    f"[ぁ-ゖ一-鿿][{MARKS}]|[ぁぃぅぇぉゎｦ-ﾟ]|[っッ](?!\\w)|[げけせてべめれらはゃ]ね?え|([あ-お])\\1\\1|ーー|ゆう|ちわ"
)
_ENDINGS = [
    "",
    "",
    "",
    "！",
    "！",
    "！！",
    "。",
    "w",
    "www",
    "ｗｗｗ",
    "笑",
    "♪",
    "…",
    "？",
    "☆",
    "草",
    " ",
    "😊",
    "、",
]
_CRIES = [
    "うお",
    "うわ",
    "ぎゃ",
    "きゃ",
    "え",
    "お",
    "あ",
    "へ",
    "わ",
    "ひ",
    "ひえ",
    "ほ",
    "いや",
    "ぐわ",
    "ふお",
    "ぬお",
    "うぎゃ",
    "ひゃ",
]
_NE = Word("ね", "ね", "助詞-終助詞", "", "和", True)


def words_of(line: str) -> list[Word]:
    nodes = standard_dictionary().nodes(line)
    words = []
    for node, following in zip(nodes, [*nodes[1:], None], strict=True):
        if node.white_space:
            words.append(Word(node.white_space, "", "空白", "", "", False))
        feature = node.feature
        ends = (
            following is None
            or following.white_space
            or not re.match("[ぁ-ゖァ-ヶー一-鿿々0-9０-９]", following.surface)
        )
        reading = (feature.kana or node.surface).translate(TO_HIRAGANA)
        pos, inflection = f"{feature.pos1}-{feature.pos2}", f"{feature.cType},{feature.cForm}"
        words.append(Word(node.surface, reading, pos, inflection, feature.goshu or "", bool(ends)))
    return words


def _row(pairs: list[Pair]) -> Row:
    text, edits = "", []
    for written, standard in pairs:
        if written != standard:
            edits.append({"start": len(text), "end": len(text) + len(written), "to": [standard]})
        text += written
    return {"text": text, "edits": edits}


class Noise:
    """An endless mix of noisy lines, and of lines that only look noisy."""

    def __init__(self, data: Path, rng: Random) -> None:
        self.rng = rng
        forum = corpus_lines(data, ("open2ch_noisy", "multiparty_chat"))
        self.casual = [line for line in corpus_lines(data, CHAT) + 2 * forum if not _SUSPECT.search(line)]
        self.other = [line for line in corpus_lines(data, OTHER) if not _SUSPECT.search(line)]
        self.edited = corpus_lines(data, EDITED)
        self.edited_suspects = [line for line in self.edited if _SUSPECT.search(line)]
        # A short katakana name, put in hiragana, is no longer plainly a misspelling.
        self.loanwords = [
            word for (word,) in read_tsv(DICTS / "loanwords.tsv") if len(word) > 4 or words_of(word)[0].origin == "外"
        ]
        self.keepers = Keepers(rng, self.loanwords)
        self.adjectives = self._adjectives(data)
        rows = training_rows(data)
        self.shows_real_noise = RealNoise(rows)
        # The corpus lacks the words and turns of phrase of the written lines.
        written = (preferred(row) for row in rows if row["set"].startswith("written"))
        self.written = [line for line in written if not _SUSPECT.search(line)]

    def _adjectives(self, data: Path) -> list[Word]:
        """Adjectives from the corpus, evened out, and the rarer ones of NEologd that UniDic knows."""
        lines = self.rng.choices(self.casual + self.other, k=60_000)
        counts = Counter(word._replace(ends_phrase=False) for line in lines for word in words_of(line))
        rare = {row.split("\t")[1] for row in read_lines(data / "variants" / "ill-formed-words.tsv.xz")}
        counts.update(words[0] for base in sorted(rare) if len(words := words_of(base)) == 1)
        return [
            word
            for word, count in counts.items()
            if word.pos == "形容詞-一般" and word.text.endswith("い") and word.reading[-2:-1] not in "きちにひみりぎび"
            for _ in range(round(count**0.6))
        ]

    def __iter__(self) -> Iterator[Row]:
        makers = {
            self.noisy_line: 62,
            self.scream: 3,
            self.drawn_out_phrases: 6,
            self.whole_line_style: 6,
            self.line_with_keeper: 15,
            self.line_with_dash: 4,
            self.spaced_line: 1,
            self.edited_line: 16,
            self.clean_line: 35,
            self.kana_line: 35,
        }
        while True:
            for maker in self.rng.choices(list(makers), list(makers.values()), k=1000):
                yield _row(maker())

    def base(self) -> list[Word]:
        """A clean line. In posts, one phrase often runs on into the next without punctuation."""
        words = self.sentence()
        if self.rng.random() < 0.3:
            words = [word for word in words[-8:] + self.sentence()[:4] if not word.pos.startswith("補助記号")] or words
        return words

    def sentence(self) -> list[Word]:
        """A clean line, often cut down to a short comment, with some words swapped for rarer ones."""
        rng = self.rng
        sources = self.casual, self.written, self.other
        while self.shows_real_noise(line := rng.choice(rng.choices(sources, [65, 23, 12])[0])):
            pass
        if rng.random() < 0.5:
            line = rng.choice(re.findall("[^。！？、]+[。！？、]*", line) or [line])
        words = words_of(line[:80])
        in_kana = rng.choice([0, 0, 0, 0, 0, 0.6])
        for place, word in enumerate(words):
            ends_here = 0.0
            if word.pos == "形容詞-一般" and word.text.endswith("い"):
                ends_here = 0.25
                if rng.random() < 0.6:
                    word = rng.choice(self.adjectives)._replace(ends_phrase=word.ends_phrase)
            elif re.match("五段.*,仮定形-一般", word.inflection):  # spelt as the imperative is
                ends_here = 0.5
            elif word.text == "て" and word.pos == "助詞-接続助詞":  # a request
                ends_here = 0.1
            elif word.origin == "外" and rng.random() < 0.3:
                word = word._replace(text=(text := rng.choice(self.loanwords)), reading=text.translate(TO_HIRAGANA))
            words[place] = word = self.in_kana(word, in_kana)
            if rng.random() < ends_here:
                last = [word, _NE] if word.text == "て" and rng.random() < 0.4 else [word._replace(ends_phrase=True)]
                return [*words[rng.randint(0, place) : place], *last, self.ending()]
        joints = [
            place + 1 for place, word in enumerate(words) if word.text in ("は", "が", "に", "て", "も", "から", "けど")
        ]
        if joints and rng.random() < 0.08:
            words.insert(rng.choice(joints), _NE)
        if len(words) > 1 and words[-1].text in "。！" and rng.random() < 0.6:
            words[-1] = self.ending()
        return words

    def ending(self) -> Word:
        text = self.rng.choice(self.keepers.listed["kaomoji"] if self.rng.random() < 0.12 else _ENDINGS)
        return Word(text, "", "補助記号", "", "", False)

    def spoil(self, words: list[Word], pairs: list[Pair], kind: word_noise.Kind) -> bool:
        """Misspell one of the words that are still clean."""
        rng = self.rng
        if kind is word_noise.fuse and any(word.text in ("です", "ます") for word in words) and rng.random() < 0.85:
            return False  # In a polite line, ねー is the particle.
        for place in rng.sample(range(len(words)), len(words)):
            word = words[place]
            if pairs[place][0] != pairs[place][1] or not word.reading or word.pos.startswith("補助記号"):
                continue
            in_kana = 0.6 if word.pos.startswith("形容詞") else 0.1 if kind is word_noise.mark_long_vowel else 0
            word = self.in_kana(word, 1 if kind is word_noise.as_it_sounds else in_kana)
            noisy = kind(word, rng)
            if noisy and noisy != word.text:
                pairs[place] = self.stack(word, noisy, kind), word.text
                return True
        return False

    def stack(self, word: Word, noisy: str, kind: word_noise.Kind) -> str:
        """Sometimes a second kind on top of the first: ｽｹﾞｰ, らーめんっ."""
        rng = self.rng
        if kind in (word_noise.to_hiragana, word_noise.to_katakana, word_noise.half_width, word_noise.shrink):
            tail = word.ends_phrase and rng.random() < 0.15 and not noisy.endswith(("ー", "ｰ"))
            return (
                noisy + rng.choice(["ー", "～", "〜〜", "ーー", "ｯ" if kind is word_noise.half_width else "っ"]) * tail
            )
        if re.fullmatch("[ぁ-ゖ]{3,}", word.text) and word.pos.startswith(("形容詞", "感動詞")) and rng.random() < 0.09:
            return self.in_katakana(noisy)
        return noisy

    def in_katakana(self, text: str) -> str:
        katakana = text.translate(TO_KATAKANA)
        return word_noise.narrow(katakana) if self.rng.random() < 0.5 else katakana

    def noisy_line(self) -> list[Pair]:
        kind = self.rng.choices(list(KINDS), list(KINDS.values()))[0]
        while True:
            words = self.base()
            pairs = [(word.text, word.text) for word in words]
            if self.spoil(words, pairs, kind):
                break
        while self.rng.random() < 0.35:
            self.spoil(words, pairs, self.rng.choices(list(KINDS), list(KINDS.values()))[0])
        return pairs

    def clean_line(self) -> list[Pair]:
        return [(word.text, word.text) for word in self.base()]

    def kana_line(self) -> list[Pair]:
        """Words spelt out in kana meet in ways that look like noise: ところおおい, ありあす."""
        texts = (
            self.in_kana(word, 0.8).text
            for word in self.base()
            if word.text not in ("が", "を", "は") or self.rng.random() < 0.6
        )
        return [(text, text) for text in texts]

    def in_kana(self, word: Word, chance: float) -> Word:
        is_native = word.origin in ("和", "漢") and re.search("[一-鿿]", word.text)
        return word._replace(text=word.reading) if is_native and self.rng.random() < chance else word

    def edited_line(self) -> list[Pair]:
        line = self.rng.choice(self.edited_suspects if self.rng.random() < 0.2 else self.edited)
        return [(line, line)]

    def scream(self) -> list[Pair]:
        rng, cry = self.rng, self.rng.choice(_CRIES)
        vowel = VOWEL[cry[-1]]
        tail = lengthening(vowel, rng) + lengthening(vowel, rng) * rng.choice([1, 1, 3])
        standard = cry + ("ー" if tail[0] in MARKS else vowel)
        ending = self.ending().text
        return [(cry + tail, standard), (ending, ending), *self.clean_line()[: rng.choice([0, 0, 6])]]

    def drawn_out_phrases(self) -> list[Pair]:
        """Two phrases that end in one mark, which a subtitle resembles: ただいま～お腹すいた～"""
        mark = self.rng.choice("～～〜〜ー")
        pairs: list[Pair] = []
        while len(pairs) < 2:
            words = [word for word in self.sentence() if word.reading and not word.pos.startswith("補助記号")]
            if not words or not words[-1].ends_phrase or not "ぁ" <= words[-1].text[-1] <= "ん":
                continue
            is_polite = any(word.text in ("です", "ます", "まし", "でし") for word in words)
            if len(words) < 6 and draw_out_end(words[-1], self.rng) and (not is_polite or self.rng.random() < 0.2):
                phrase = "".join(word.text for word in words)
                pairs.append((phrase + mark, phrase))
        return pairs

    def whole_line_style(self) -> list[Pair]:
        """A short line that is sung, in ギャル文字, or all in katakana."""
        rng, words = self.rng, self.base()[-8:]
        style = rng.choices(["sung", "small", "katakana"], [3, 2, 5])[0]
        pairs = [(word.text, word.text) for word in words]
        if style == "katakana":
            return self.katakana_phrase(words) or pairs
        if style == "small":
            for _ in range(6):
                self.spoil(words, pairs, word_noise.shrink)
            return pairs
        mark = rng.choice("ーー～〜")
        in_kana = [word.reading if word.origin == "和" and rng.random() < 0.4 else word.text for word in words]
        sing = re.compile("[あ-ぢつ-ろわを](?![ぁぃぅぇぉゃゅょっあいうえお])")
        return [(sing.sub(lambda letter: letter[0] + mark * (rng.random() < 0.4), text), text) for text in in_kana]

    def katakana_phrase(self, words: list[Word]) -> list[Pair] | None:
        """The last few words of a phrase in katakana: もうタスケテ"""
        ends = [place + 1 for place, word in enumerate(words) if word.ends_phrase and word.origin == "和"]
        starts = [place for place, word in enumerate(words) if not word.pos.startswith(("助", "接尾辞"))]
        fits = [(start, end) for end in ends for start in starts if 0 < end - start < 7]
        for start, end in self.rng.sample(fits, len(fits)):
            plain = "".join(word.reading for word in words[start:end])
            is_native = all(word.origin in ("和", "漢") for word in words[start:end])
            if is_native and len(plain) > 3 and not words[end - 1].pos.startswith(("名詞", "接尾辞", "副詞", "形状詞")):
                pairs = [(word.text, word.text) for word in words]
                return [*pairs[:start], (self.in_katakana(plain), plain), *pairs[end:]]
        return None

    def line_with_keeper(self) -> list[Pair]:
        return self.keepers.plant(self.noisy_line() if self.rng.random() < 0.3 else self.clean_line())

    def line_with_dash(self) -> list[Pair]:
        return self.keepers.dash(self.base(), self.base())

    def spaced_line(self) -> list[Pair]:
        text = self.rng.choice(" 　").join("".join(standard for _, standard in self.clean_line())[-8:])
        return [(text, text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lines", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for row in islice(Noise(options.data, Random(options.seed)), options.lines):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
