"""The parts of training that need no torch and no corpus."""

from random import Random

import pytest

from mecab_norm import Edit, models
from mecab_norm.respelling import DROP
from mecab_norm.screener import KEEP
from tools import word_noise
from tools.alignment import align, align_row
from tools.build_dicts import SEARCHED, WITH_VALUES, entries, split_forms
from tools.cases import answer_to, labelled_cases
from tools.corpus import WRITTEN, preferred, read_rows
from tools.labels import RealNoise, settle_optional
from tools.mine_tables import mine
from tools.noise import words_of
from tools.scoring import score
from tools.split_noise import Splitter

SENTENCES = [
    "すごく楽しいです",
    "どうしてもカメラのデータが見たい",
    "ありがとう、すごい",
    "そういう話は知らないよ",
    "そうとう へいきな味っす",
]


def marked_up(tmp_path, *lines):
    (tmp_path / "set.txt").write_text("".join(line + "\n" for line in lines), "utf-8")
    return read_rows(tmp_path / "set.txt")


@pytest.mark.parametrize("kind", word_noise.KINDS, ids=lambda kind: kind.__name__)
def test_every_kind_of_noise_can_be_undone_by_the_seq2seq(kind):
    rng = Random(0)
    pairs = {(kind(word, rng), word.text) for line in SENTENCES * 30 for word in words_of(line)}
    noisy = [(written, standard) for written, standard in pairs if written not in (None, standard)]
    assert noisy
    assert [pair for pair in noisy if align(*pair) is None] == []


def test_alignment_is_the_smallest_respelling():
    assert align("すげーーな", "すごいな") == {1: "ご", 2: "い", 3: DROP}
    assert align("すごーい", "すごい") == {2: DROP}
    assert align("捗る", "暇る") is None


def test_alignment_takes_the_first_spelling_that_it_can_reach():
    assert align_row({"text": "さいこー", "edits": [{"start": 0, "end": 4, "to": ["最高", "さいこう"]}]}) == {3: "う"}


def test_split_noise_is_labelled():
    text, edits = Splitter(Random(0)).split_kanji("神の終わり", 1)
    assert [edit.replacement for edit in edits] == ["神", "終"]
    assert [split_forms()[text[edit.start : edit.end]] for edit in edits] == ["神", "終"]


def test_markup_and_scoring(tmp_path):
    rows = marked_up(tmp_path, "{だなー|だな|だなあ}、{?ヤバい|やばい}", "猫", "犬")
    assert preferred(rows[0]) == "だな、ヤバい"
    result = score(rows, ["だなあ、やばい", "猫", "狗"])
    assert (result.fixed, result.noisy, result.harmed, result.clean) == (1, 1, 1, 2)


def test_mining_keeps_only_contexts_that_agree():
    def cases(word, replacement):
        edits = [Edit(4, 5, replacement, "lengthening")]
        return [(f"{chr(0x4E00 + number)}の{word}ー。", (4, 5), edits) for number in range(70)]

    table = mine(cases("です", "") + cases("らす", "う"))
    assert table["ー|e|すで"] == '[[0,1,"","lengthening"]]'
    assert "ー|e|す" not in table
    assert "ー|e|すでの" not in table


def test_an_edit_that_is_required_elsewhere_is_not_optional(tmp_path):
    rows = marked_up(tmp_path, "{ああー|ああ}そう", "ああ{?ー|}なるほど", "{?おおー|おお}すごい")
    assert list(map(preferred, settle_optional(rows))) == ["ああそう", "ああなるほど", "おおーすごい"]


def test_a_line_with_labelled_noise_is_not_taken_for_clean(tmp_path):
    shows_real_noise = RealNoise(marked_up(tmp_path, "猫{カワイイ|かわいい}", "ワイの番"))
    assert shows_real_noise("この犬カワイイ")
    assert not shows_real_noise("ワイの犬")


def test_the_screener_learns_one_answer_for_any_length(tmp_path):
    rows = marked_up(tmp_path, "{行くよー|行くよ}", "{行くよぉ～～|行くよ}", "5時～6時", "{ﾃﾞｰﾀ|データ}")
    short, long, kept, wide = map(answer_to, labelled_cases(rows))
    assert short == long and short.replacement == ""
    assert kept == KEEP
    assert wide.replacement == "データ"


def test_the_tries_are_built_from_their_sources():
    for name in WITH_VALUES:
        assert {key: value.decode() for key, value in models.trie(name).items()} == entries(name)
    for name in SEARCHED:
        assert set(models.words(name)) == set(entries(name))


def test_no_evaluation_line_is_a_training_line():
    training = {row["text"] for path in WRITTEN.glob("written-*.txt") for row in read_rows(path)}
    for name in "styles-dev.txt", "splits-tuning.txt":
        assert training.isdisjoint(row["text"] for row in read_rows(WRITTEN / name))
