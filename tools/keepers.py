"""Pseudo-negatives: names, sound words, kaomoji and dashes that look like noise, and must stay."""

from collections import defaultdict
from random import Random

from mecab_norm.kana import TO_HIRAGANA

from .corpus import WRITTEN, read_tsv
from .word_noise import Word

Pair = tuple[str, str]  # as written, and standard
_KINDS = {"name": 30, "title": 8, "kaomoji": 16, "interjection": 12, "sound": 18, "slang": 10, "made up": 12}
_SOFT_LETTERS = "あかきこさしたちなのはひまみもやゆよりるれけとぽぴ"
_MORAE = [*_SOFT_LETTERS, *"くすせそつてにぬねふへほむめらろがぎぐござずぜぞだどばびぶべぼぱぷぺん"]
_MORAE += "ちゅ", "ぴょ", "にゃ"
_NOTES = [*"たてでらるれぱぴぽだばずど", "ちゃ", "じゃ", "とぅ", "どぅ", "てぃ"]
_AFTER_A_NAME = "", "は", "が", "の", "と", "も", "って", "、", "です", "好き", "かわいい", "とか", "を", "で"
_UNITS = "時", "月", "日", "円", "歳", "年", "時半", "人", "キロ", "つ", "万円", "年代"


class Keepers:
    def __init__(self, rng: Random, loanwords: list[str]) -> None:
        self.rng, self.loanwords = rng, loanwords
        self.listed: defaultdict[str, list[str]] = defaultdict(list)
        for kind, text in read_tsv(WRITTEN / "keepers.tsv"):
            self.listed[kind].append(text)

    def plant(self, pairs: list[Pair]) -> list[Pair]:
        """The line with one keeper set into it."""
        rng = self.rng
        kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
        text = self.name() if kind == "name" else self.made_up() if kind == "made up" else rng.choice(self.listed[kind])
        if kind in ("title", "made up") and rng.random() < 0.3:
            text = f"「{text}」"
        if kind == "interjection":
            text += rng.choice(["", "、", "！", " ", "。"])
        elif kind not in ("kaomoji", "sound"):
            text += rng.choice(_AFTER_A_NAME)
        joints = [place + 1 for place, (written, _) in enumerate(pairs) if written in tuple("はがの、。と！")]
        place = len(pairs) if kind == "kaomoji" else rng.choice([0, *joints])
        return [*pairs[:place], (text, text), *pairs[place:]]

    def name(self) -> str:
        rng = self.rng
        stem = "".join(rng.choices(_SOFT_LETTERS, k=rng.choice([1, 2, 2])))
        names = {
            rng.choice(self.listed["name"]) + rng.choice(["", "", "", "", "さん"]): 65,
            stem + "ー" + rng.choice(["ちゃん", "くん", "りん", "たん", "さん"]): 12,
            stem + rng.choice(["っちー", "っきー", "ぴー", "みー"]): 12,
            rng.choice(self.loanwords)[:6].translate(TO_HIRAGANA) + rng.choice(["さん", "ちゃん", "くん", "先生"]): 11,
        }
        return rng.choices(list(names), list(names.values()))[0]

    def made_up(self) -> str:
        """Where no known word shows through a mark, the mark belongs to a name or a sound."""
        rng = self.rng
        if rng.random() < 0.3:  # a hummed tune
            notes = rng.sample(_NOTES, 2)
            return (
                "".join(rng.choice(notes) + rng.choice(["", "", "ー", "ー", "っ", "ん"]) for _ in range(4))
                + notes[0]
                + "ー"
            )
        morae = rng.choices(_MORAE, k=rng.randint(3, 4))
        morae.insert(rng.randint(1, len(morae)), "ー")
        return "".join(morae)

    def dash(self, words: list[Word], others: list[Word]) -> list[Pair]:
        """The words with a dash that lengthens nothing: 月曜〜金曜, 物語～序章～, いわゆる～系."""
        rng, dash = self.rng, self.rng.choice("～〜～〜~")
        texts = [word.text for word in words]
        if (nouns := _nouns(words)) and (other_nouns := _nouns(others)):
            place, last = rng.choice(nouns), rng.choice(other_nouns)
            noun, other, unit = texts[place], others[last].text, f"{rng.randint(1, 30)}{rng.choice(_UNITS)}"
            choices = [noun + dash + other] * 3 + [unit + dash, unit + dash + other, f"「{dash}」"]
            choices.append(noun + rng.choice(["――", "――", "―", "－"]) + rng.choice(["", other]))
            if texts[place + 1 : place + 2] in (["を"], ["が"], ["の"], ["に"], ["は"], ["と"]):
                choices += dash, dash + rng.choice(["系", "的", "さん", "人", "年", "語"])
            texts[place] = rng.choice(choices)
            if rng.random() < 0.2:
                subtitle = "".join(word.text for word in others[max(last - rng.choice([0, 2, 4]), 0) : last + 1])
                texts[place:] = noun, dash, subtitle, rng.choice(["編", "", "", "の巻", "の章"]), dash
        return [(text, text) for text in texts]


def _nouns(words: list[Word]) -> list[int]:
    return [place for place, word in enumerate(words) if word.pos.startswith("名詞") and len(word.text) > 1]
