"""Pseudo-noise for the judge: lines with split characters, and lines where a split form occurs by accident."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import fugashi

from mecab_norm.edits import Edit
from mecab_norm.kana import HIRAGANA, KATAKANA
from mecab_norm.splits import find_candidates

from .build_dicts import split_forms
from .corpus import CHAT, DICTS, EDITED, OTHER, corpus_lines, read_tsv
from .noise import words_of
from .word_noise import TO_SMALL, narrow

Labelled = tuple[str, list[Edit]]
_POPULAR = {"死": ["タヒ"] * 5 + ["ﾀﾋ", "ﾀﾋ", "夕ヒ"], "神": ["ネ申"] * 4 + ["ﾈ申"], "終": ["糸冬"]}


class Splitter:
    """Writes characters in parts."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.listed: defaultdict[str, list[str]] = defaultdict(list)
        self.every: defaultdict[str, list[str]] = defaultdict(list)
        for form, joined, _ in read_tsv(DICTS / "splits.tsv"):
            self.listed[joined].append(form)
        for form, joined in split_forms().items():
            self.every[joined].append(form)
        self.kanji = {joined for joined in self.every if joined not in HIRAGANA + KATAKANA}

    def split(self, line: str, places: list[int], forms: dict[str, list[str]] | None = None) -> Labelled:
        text, edits, at = "", [], 0
        for place in places:
            usual = self.rng.random() < 0.8 and self.listed[line[place]]
            form = self.rng.choice(forms[line[place]] if forms else usual or self.every[line[place]])
            text += line[at:place] + form
            edits.append(Edit(len(text) - len(form), len(text), line[place], "split"))
            at = place + 1
        return text + line[at:], edits

    def split_kanji(self, line: str, share: float) -> Labelled:
        """With a share of 1, this is the protocol of Takagi and Yamamura."""
        return self.split(line, [at for at, c in enumerate(line) if c in self.kanji and self.rng.random() < share])

    def split_one(self, line: str) -> Labelled:
        kana_too = self.rng.random() < 0.12
        places = [at for at, c in enumerate(line) if c in (self.every if kana_too else self.kanji)]
        return self.split(line, self.rng.sample(places, min(1, len(places))))

    def gyaru(self, line: str) -> Labelled:
        share, small = self.rng.uniform(0.3, 1), self.rng.choice([0, 0.3, 0.8])
        line = "".join(c.translate(TO_SMALL) if self.rng.random() < small else c for c in line)
        return self.split(line, [at for at, c in enumerate(line) if c in self.every and self.rng.random() < share])


class SplitNoise(Splitter):
    """An endless mix of true and innocent split forms, in formal text and in chat."""

    def __init__(self, data: Path, rng: random.Random) -> None:
        super().__init__(rng)
        # Forum posts hold a few real split characters, which must not pass for innocent ones.
        self.chat = [line for line in corpus_lines(data, CHAT) if not re.search("[タﾀ][ヒﾋ]|[ネﾈ]申|糸冬", line)]
        self.formal = corpus_lines(data, EDITED + OTHER) + 4 * corpus_lines(data, ("wikinews", "ud_gsd_train"))
        everything = self.chat + self.formal + corpus_lines(data, ("aozora_ccby",))
        self.innocent: defaultdict[str, list[str]] = defaultdict(list)
        for line in dict.fromkeys(everything):
            for start, end, *_ in find_candidates(line):
                self.innocent[line[start:end]].append(line)
        self.popular = {
            joined: [line for line in everything if joined in line and len(line) < 40] for joined in _POPULAR
        }
        self.ending: defaultdict[str, list[str]] = defaultdict(list)
        self.starting: defaultdict[str, list[str]] = defaultdict(list)
        self._index_nouns(rng.sample(everything, min(len(everything), 250_000)))

    def _index_nouns(self, lines: list[str]) -> None:
        """Text that ends with a noun, by its last character, and text that starts with one, by its first."""
        tagger, seen = fugashi.Tagger(), defaultdict[str, int](int)
        for line in lines:
            at = 0
            for node in tagger(line):
                word = node.surface
                at += len(node.white_space) + len(word)
                if len(word) > 1 and seen[word] < 12 and node.feature_raw.startswith("名詞"):
                    seen[word] += 1
                    self.ending[word[-1]].append(line[:at][-25:])
                    self.starting[word[0]].append(line[at - len(word) :][:25])

    def as_a_word(self, form: str) -> str:
        """A chat line with a form such as 重力 in the place of a noun, often without its particle."""
        while not (nouns := list(re.finditer("[一-鿿ァ-ヶー]{2,}([はがを])", line := self.rng.choice(self.chat)))):
            pass
        noun = self.rng.choice(nouns)
        return self.rng.choice([line[: noun.start()], ""]) + form + self.rng.choice([noun[1], ""]) + line[noun.end() :]

    def __iter__(self) -> Iterator[Labelled]:
        rng = self.rng
        forms = list(self.innocent)
        form_odds = [min(len(self.innocent[form]), 3000) ** 0.6 for form in forms]
        joints = [form for form in split_forms() if len(form) == 2 and self.ending[form[0]] and self.starting[form[1]]]
        joint_odds = [(len(self.ending[form[0]]) * len(self.starting[form[1]])) ** 0.4 for form in joints]
        words = [
            form
            for form in forms
            if len(form) == 2 and form.isalpha() and len(self.innocent[form]) > 2 and not re.search("[ぁ-ゖ]", form)
        ]
        word_odds = [len(self.innocent[form]) ** 0.5 * (1 + 4 * (len(words_of(form)) == 1)) for form in words]
        while True:
            innocent = [rng.choice(self.innocent[form]) for form in rng.choices(forms, form_odds, k=320)]
            joined = [
                rng.choice(self.ending[form[0]]) + rng.choice(self.starting[form[1]])
                for form in rng.choices(joints, joint_odds, k=130)
            ]
            popular = [(c, rng.choice(self.popular[c])) for c in rng.choices(list(_POPULAR), (3, 2, 1), k=25)]
            lines: list[Labelled] = [(line, []) for line in innocent[:200] + joined[:110]]
            lines += [(self.as_a_word(form), []) for form in rng.choices(words, word_odds, k=60)]
            lines += [(narrow(rng.choice(self.chat)), []) for _ in range(300)]
            lines += [(narrow(line), []) for line in innocent[200:210]]
            lines += [self.split_one(line) for line in innocent[210:235] + rng.choices(self.chat, k=130)]
            lines += [self.split_one(line) for line in rng.choices(self.formal, k=20)]
            lines += [self.split_kanji(line, 1) for line in innocent[235:] + joined[110:]]
            lines += [self.split_kanji(line, 1) for line in rng.choices(self.formal, k=170)]
            lines += [self.split_kanji(line, rng.random()) for line in rng.choices(self.chat, k=50)]
            lines += [self.gyaru(line) for line in rng.choices(self.chat, k=35)]
            lines += [self.split(line, [line.index(c)], _POPULAR) for c, line in popular]
            rng.shuffle(lines)
            yield from lines
