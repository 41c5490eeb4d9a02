"""What holds for every string. Set EXAMPLES=20000 for a long, unseeded run."""

import gc
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mecab_norm
from mecab_norm import mecab
from mecab_norm.flagger import standard_dictionary

FRAGMENTS = """
    すげー で～す らーめん ﾃﾞｰﾀ ｱﾘｶﾞﾄｳ タヒぬ ネ申 糸冬了 感重力 しま 知らねぇ うおおおお かわいいいい ぉはょぅ
    レよ ナニ゛ ﾚﾆ L丶 ネＬ 高っ 力メラ ラ一メン デスネ そうゆう 猫 ３ 10 abc ｗ 。 ！ 、 ー ～ ｰ っ ッ ぁ ﾞ ゛
    \u3099 \ufe0f \u200d \u202e 👨‍👩‍👧 𠮷 ▁ ￨ [CLS] [SEP] </s> <unk>
    https://a.jp/ @ # ` \0 \ud800 \udfff \U00100000
""".split()  # noqa: SIM905
pieces = st.sampled_from([*FRAGMENTS, *" \t\n\r\v\f\u2028　"]) | st.characters(
    min_codepoint=0x3041, max_codepoint=0x30FF
)
texts = st.lists(pieces | pieces | st.text(st.characters(), max_size=3), max_size=25).map("".join)
SPACES = " \t\n\v"


def check(tokens, original):
    assert tokens.original == original
    rebuilt, at = [], 0
    for start, end, replacement, _ in tokens.edits:
        assert at <= start < end <= len(original)
        rebuilt += original[at:start], replacement
        at = end
    assert "".join(rebuilt) + original[at:] == tokens.text
    assert "".join(node.white_space + node.surface for node in tokens) == tokens.text.rstrip(SPACES)
    at = 0
    for node, (start, end) in zip(tokens, tokens.spans, strict=True):
        assert node.surface
        assert at <= start <= end <= len(original)
        assert not original[at:start].strip(SPACES)
        assert tokens.edits or original[start:end] == node.surface
        at = end
    assert not original[at:].strip(SPACES)


@given(texts)
def test_edits_and_spans_account_for_the_whole_text(tagger, text):
    check(tagger(text), text)


@given(texts)
def test_the_models_write_only_kana_and_touch_only_kana(text):
    for start, end, replacement, kind in mecab_norm.Normalizer()(text).edits:
        assert text[start:end] != replacement
        if kind == "split":
            assert len(replacement) == 1
            assert not re.search(r"\s|\d", text[start:end])
        else:
            assert re.fullmatch("[ぁ-ゖァ-ヶー]*", replacement)
            assert re.fullmatch("[ぁ-ゖァ-ヶｦ-ﾟー～〜~―－〰\u3099-\u309c一力口卜二工夕八千‐−─-]+", text[start:end])


@given(texts)
def test_offsets_map_both_ways(text):
    result = mecab_norm.Normalizer()(text)
    back = [result.to_original(at) for at in range(len(result.text) + 1)]
    forth = [result.to_normalized(at) for at in range(len(text) + 1)]
    assert back == sorted(back) and forth == sorted(forth)
    assert (back[0], back[-1], forth[0], forth[-1]) == (0, len(text), 0, len(result.text))
    for at, character in enumerate(text):
        if not any(edit.start <= at < edit.end for edit in result.edits):
            assert result.text[forth[at]] == character
            assert back[forth[at]] == at


@given(st.lists(texts, max_size=12), st.integers(1, 12))
def test_batch_order_thread_and_cache_do_not_matter(tagger, lines, batch_size):
    alone = [(tokens, tokens.edits) for tokens in map(tagger, lines)]
    standard_dictionary()._cache.clear()

    assert [(tokens, tokens.edits) for tokens in tagger.pipe(lines[::-1], batch_size)] == alone[::-1]
    with ThreadPoolExecutor(2) as pool:
        assert [(tokens, tokens.edits) for tokens in pool.map(tagger, lines)] == alone


@given(texts)
def test_rules_and_kept_words_leave_offsets_whole(text):
    tokens = mecab_norm.Tagger(keep=["らーめん"], rules={"ｗ": "（笑い）", "abc": "x", "猫。": "犬"})(text)
    check(tokens, text)
    assert tokens.text.count("らーめん") >= text.count("らーめん")


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("今日は晴れで～す。" * 5_000, id="sentences"),
        pytest.param("a " * 200_000, id="words"),
        pytest.param("a" * 300_000, id="one class"),
        pytest.param("あ" + " " * 70_000 + "い", id="spaces"),
        pytest.param("ぎゃ" + "ー" * 100_000, id="scream"),
        pytest.param("タヒ" * 6000, id="split patterns"),
        pytest.param("前\0後\ud83d末", id="NUL and surrogate"),
        pytest.param("か\u3099っこうへいく\u200f葛\U000e0100", id="decomposed"),
    ],
)
def test_hard_input_comes_back_whole(tagger, text):
    tokens = tagger(text)
    check(tokens, text)
    assert "".join(mecab_norm.Tagger("-Owakati").parse(text).split()) == "".join(tokens.text.split())


def test_long_text_is_cut_at_sentence_ends(tagger):
    text = "猫が走る。" * 5000
    assert all(piece.endswith("。") for piece in mecab.cut(text))
    assert Counter(node.surface for node in tagger(text)) == dict.fromkeys(["猫", "が", "走る", "。"], 5000)


def test_long_text_gives_one_eos(tagger):
    assert tagger.parse("猫が走る。" * 5000).count("EOS") == 1


def test_the_node_cache_is_bounded(tagger, monkeypatch):
    monkeypatch.setattr(mecab, "CACHED_NODES", 50)
    for number in range(300):
        assert [node.surface for node in tagger(f"第{number}回")] == ["第", str(number), "回"]
        assert [node.surface for node in tagger(f"第{number}回\x1f")] == ["第", str(number), "回", "\x1f"]
    assert len(standard_dictionary()._cache) <= 50
    remembered = [held for held in gc.get_referents(standard_dictionary().native) if isinstance(held, dict)]
    assert len(remembered) == 1
    assert sum(map(len, remembered)) < 100
