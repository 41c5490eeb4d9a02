"""Each baseline runs on a few lines. The neural ones train for a moment, too short to be held to their answers."""

from importlib import import_module

import pytest

from mecab_norm import Edit
from tools.baselines import best_setting, existing, joining, rule
from tools.corpus import preferred
from tools.scoring import Score

ROWS = [
    {"text": "そうで～す", "edits": [{"start": 3, "end": 4, "to": [""]}]},
    {"text": "どーしよう", "edits": [{"start": 1, "end": 2, "to": ["う"]}]},
    {"text": "ﾃﾞｰﾀを見る", "edits": [{"start": 0, "end": 4, "to": ["データ"]}]},
    {"text": "コーヒーを飲んだ！", "edits": []},
]
NOISY, STANDARD = [row["text"] for row in ROWS], [preferred(row) for row in ROWS]
SPLIT = [("ネ申が来た", [Edit(0, 2, "神", "split")]), ("タヒチに来た", [])]
SPLIT_TEXTS = [text for text, _ in SPLIT]
MOMENT = 0.002  # minutes


def needing(module, *libraries):
    for library in libraries:
        pytest.importorskip(library)
    return import_module(f"tools.{module}")


def neural(module):
    return needing(module, "torch", "transformers")


@pytest.mark.parametrize(
    ("settings", "library", "fixed"),
    [
        (rule.rule_settings, "fugashi", [0, 1]),
        (existing.regex_settings, "re", [0, 2]),
        (existing.neologdn_settings, "neologdn", [0, 2]),
        (existing.sudachi_settings, "sudachidict_core", [1, 2]),
        (existing.lemma_settings, "fugashi", []),
    ],
)
def test_the_best_setting_fixes_some_lines_and_keeps_the_clean_one(settings, library, fixed):
    pytest.importorskip(library)
    systems = settings()
    outputs = systems[best_setting(systems, ROWS)](NOISY)
    assert [outputs[place] for place in (*fixed, -1)] == [STANDARD[place] for place in (*fixed, -1)]


def test_crf_learns_its_lines(tmp_path):
    crf = needing("baselines.crf", "pycrfsuite")
    crf.train(ROWS * 5, tmp_path / "model", passes=5)
    assert crf.load(tmp_path / "model")([*NOISY, ""]) == [*STANDARD, ""]


def test_gru_squeezes_runs_and_rewrites_nothing_else(tmp_path):
    gru = neural("baselines.gru")
    assert list(gru.run_pairs([("はーーーい、ああああ", "はい、ああ")])) == [("はーい", "はい"), ("あああ", "ああ")]
    assert gru.train(list(gru.run_pairs(zip(NOISY, STANDARD, strict=True))), tmp_path / "model", MOMENT) > 0
    framed, unseen, empty = gru.load(tmp_path / "model")(["(そうで～す)", "捗 www", ""])
    assert (framed[0], framed[-1], unseen, empty) == ("(", ")", "捗 www", "")


def test_replacing_all_harms_what_the_bigram_keeps():
    assert joining.replace_all(SPLIT_TEXTS) == ["神が来た", "死チに来た"]
    bigram = joining.bigram_settings(["神が来た", "タヒチに来た"] * 20)["bonus=0"]
    assert bigram([*SPLIT_TEXTS, ""]) == ["神が来た", "タヒチに来た", ""]


@pytest.mark.parametrize("bidirectional", [False, True])
def test_lstm_only_joins_patterns(tmp_path, bidirectional):
    lstm = neural("baselines.lstm")
    lstm.train(SPLIT, tmp_path / "model", MOMENT, bidirectional)
    joined, empty = lstm.load(tmp_path / "model", bidirectional)(["ネ申が来た", ""])
    assert joined in ("ネ申が来た", "神が来た")
    assert empty == ""


@pytest.mark.parametrize("augmented", [False, True])
def test_bert_copes_with_more_combinations_than_it_can_try(tmp_path, augmented):
    bert, transformers = neural("baselines.bert"), import_module("transformers")
    config = transformers.BertConfig(vocab_size=5120, hidden_size=8, num_hidden_layers=1, num_attention_heads=1)
    config.intermediate_size, config.max_position_embeddings = 8, 128
    transformers.BertModel(config).save_pretrained(tmp_path / "encoder")
    bert.train(SPLIT, tmp_path / "encoder", tmp_path / "model", MOMENT, augmented)
    for system in bert.settings(tmp_path / "encoder", tmp_path / "model").values():
        outputs = system(["ネ申が来た。" * 40, ""])
        assert [output.replace("ネ申", "神") for output in outputs] == ["神が来た。" * 40, ""]


def test_error_rate_is_against_the_nearest_accepted_spelling():
    distance = needing("compare.distance", "rapidfuzz")
    edits = [{"start": 0, "end": 2, "to": ["やば"], "optional": True}, {"start": 4, "end": 5, "to": ["", "あ"]}]
    row = {"text": "ヤバいなぁ", "edits": edits}
    assert distance.nearest_spelling(row, "ヤバいなぁ") == "ヤバいな"
    assert distance.nearest_spelling(row, "やばいなあ") == "やばいなあ"
    assert distance.character_error_rate([row, row], ["ヤバいなぁ", "やばいなあ"]) == (1 / 4 + 0) / 2


def test_a_baseline_is_trained_once_and_asked_once_for_each_line(tmp_path, monkeypatch):
    runs = needing("compare.runs", "torch", "transformers", "pycrfsuite")
    monkeypatch.setattr(runs, "RUNS", tmp_path)
    calls = []

    def noting(call, answer):
        calls.append(call)
        return answer

    for texts in ["a"], ["a", "b"], ["b"]:
        baseline = runs.Baseline(
            "echo", lambda _: noting("train", "a moment"), settings=lambda _: {"": lambda new: noting(new, new)}
        )
        assert baseline(texts) == texts
    assert list(filter(None, calls)) == ["train", ["a"], ["b"]]
    assert baseline.record("training") == "a moment"


def test_ablations_take_effect_and_are_undone():
    ablations = needing("compare.ablations", "torch", "transformers", "pycrfsuite", "google.protobuf")
    with ablations.unknown_words_only():
        assert ablations.normalize(["そうで～す"]) == ["そうで～す"]
    with ablations.no_guard(), ablations.no_table():
        assert ablations.normalize(["そうで～す"]) == ["そうです"]
    assert ablations.normalize(["そうで～す"]) == ["そうです"]


def test_downstream_effect(tmp_path, monkeypatch):
    downstream = needing("compare.downstream", "torch", "transformers", "pycrfsuite", "rapidfuzz", "ja_ginza")
    monkeypatch.setattr(downstream, "RUNS", tmp_path)
    plain, _ = downstream.effects(ROWS[:1], list, downstream.unidic)
    assert 0 == plain.same_parse < plain.token_f1 <= plain.lemma_f1 < 1
    fixed, _ = downstream.effects(ROWS[:1], lambda _: STANDARD[:1], downstream.sudachi)
    assert fixed == (1, 1, 1)


def test_plot(tmp_path):
    plot = needing("compare.plot", "matplotlib")
    plot.draw({"no change": Score(2, 0, 2, 0), "ours": Score(2, 2, 2, 1)}, "ours", tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
