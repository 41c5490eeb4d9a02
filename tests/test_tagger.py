"""What the tagger adds to fugashi: offsets, edits, batches and clear refusals."""

import shutil
import subprocess
import sys

import pytest

import mecab_norm
from mecab_norm import Edit, models


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("最高で～す！", ["最高", "で～す", "！"]),
        (" 猫  ですねー\tネ申", ["猫", "です", "ねー", "ネ申"]),
        ("ﾃﾞｰﾀﾍﾞｰｽｻｰﾊﾞｰを見る", ["ﾃﾞｰﾀﾍﾞｰｽ", "ｻｰﾊﾞｰ", "を", "見る"]),
    ],
)
def test_spans_point_into_the_original(tagger, text, sources):
    assert [text[start:end] for start, end in tagger(text).spans] == sources


def test_a_result_carries_its_edits(tagger):
    tokens = tagger("人気すげーな")
    assert (tokens.original, tokens.text) == ("人気すげーな", "人気すごいな")
    assert tokens.edits == (Edit(3, 5, "ごい", "fused"),)


def test_nbest_is_of_the_normalized_text(tagger):
    assert tagger.nbest("最高で～す", 2) == tagger.nbest("最高です", 2)
    assert tagger.nbestToNodeList("最高 で～す\0", 2)[0].spans == [(0, 2), (3, 6), (6, 7)]


@pytest.mark.parametrize(("text", "num"), [("猫", 0), ("猫", 513), ("猫" * 10_001, 2)])
def test_nbest_refuses_what_mecab_would_die_of(tagger, text, num):
    for method in tagger.nbest, tagger.nbestToNodeList:
        with pytest.raises(ValueError, match=r"512|10,000"):
            method(text, num)


def test_empty_text_has_no_tokens(tagger):
    assert tagger("") == tagger("").spans == []


@pytest.mark.parametrize("value", [None, b"abc", 3, ["猫"]])
def test_only_str_is_taken(tagger, value):
    for call in tagger, tagger.parse, tagger.nbest, mecab_norm.normalize, lambda text: list(tagger.pipe([text])):
        with pytest.raises(TypeError, match="expected a str"):
            call(value)


def test_pipe_refuses_one_string(tagger):
    with pytest.raises(TypeError, match="not one str"):
        list(tagger.pipe("猫が走る"))


def test_pipe_is_lazy(tagger):
    lines = iter(["で～す"] * 10)
    assert next(tagger.pipe(lines, batch_size=3)).text == "です"
    assert len(list(lines)) == 7


def test_offsets_out_of_range_are_refused():
    result = mecab_norm.Normalizer()("で～す")
    with pytest.raises(IndexError):
        result.to_original(3)
    with pytest.raises(IndexError):
        result.to_normalized(-1)


def test_notebook_html_is_escaped(tagger):
    text = "<script>で～す&</script>"
    for result in tagger(text), tagger.normalizer(text):
        assert "<script>" not in result._repr_html_()
        assert "&lt;script&gt;で<del>～</del><ins></ins>す&amp;" in result._repr_html_()


def test_clean_text_loads_no_model_and_noise_needs_no_torch():
    script = """import sys, mecab_norm
sys.modules["torch"] = sys.modules["transformers"] = None
mecab_norm.Tagger()("今日は本を読みました。")
assert not {"ctranslate2", "sentencepiece", "numpy"} & set(sys.modules)
assert mecab_norm.normalize("感重力ですぅぅ～～～") == "感動です" """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("damage", ["flip", "truncate", "remove"])
@pytest.mark.parametrize(("name", "text"), [("judge", "感重力した"), ("respeller", "ﾃﾞｰﾀｾﾝﾀｰ")])
def test_a_damaged_model_is_an_error(tmp_path, monkeypatch, damage, name, text):
    weights = shutil.copytree(models.DATA, tmp_path / "data") / name / "model.bin"
    content = weights.read_bytes()
    weights.write_bytes(content[:1000] if damage == "truncate" else content[:-9999] + bytes(9) + content[-9990:])
    if damage == "remove":
        weights.unlink()
    monkeypatch.setattr(models, "DATA", tmp_path / "data")
    monkeypatch.setattr(models, "_loaded", {})
    with pytest.raises(RuntimeError, match=r"model\.bin.*reinstall"):
        mecab_norm.normalize(text)
