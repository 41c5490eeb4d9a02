"""What fugashi's users rely on, and the faults that they have reported."""

import copy
import multiprocessing
import os
import pickle
import shlex
import subprocess
import sys
import types
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fugashi
import pytest
import unidic_lite
from hypothesis import given
from hypothesis import strategies as st

import mecab_norm

FIELDS = "surface feature feature_raw length rlength posid char_type stat is_unk white_space pos".split()  # noqa: SIM905
CLEAN = ["麩菓子は、麩を主材料とした日本の菓子。", "  Ünknown\tworｄ と\n改行　と 3.14 ", '稲妻,雷"です', "", " "]
NOISY = ["博多最高で～す！", "ﾃﾞｰﾀがすげーーな", "映画に感重力した", "みーちゃんはかわいいいいねぇ"]
Features = namedtuple("Features", "a b c d e f g h i")


def fields(nodes, names=FIELDS):
    return [(str(node), *(getattr(node, name) for name in names)) for node in nodes]


@pytest.mark.parametrize("text", CLEAN)
def test_clean_text_is_what_fugashi_gives(tagger, plain, text):
    assert fields(tagger(text)) == fields(tagger.parseToNodeList(text)) == fields(plain(text))
    assert tagger.parse(text) == plain.parse(text)
    assert tagger.nbest(text, 3) == plain.nbest(text, 3)
    assert [fields(path) for path in tagger.nbestToNodeList(text, 3)] == [
        fields(p) for p in plain.nbestToNodeList(text, 3)
    ]


@given(st.text(st.sampled_from('あのはですカメラー日本語 \t,"a1。！') | st.characters(codec="utf-8", min_codepoint=1)))
def test_any_text_is_what_fugashi_gives_for_the_normalized_text(tagger, plain, text):
    tokens = tagger(text)
    assert fields(tokens) == fields(plain(tokens.text))
    assert tagger.parse(text) == plain.parse(tokens.text)


def test_public_names_are_there(tagger, plain):
    for name in "Tagger GenericTagger Node UnidicNode create_feature_wrapper make_tuple build_dictionary".split():  # noqa: SIM905
        assert callable(getattr(mecab_norm, name))
    for size in 17, 26, 29:
        assert getattr(mecab_norm, f"UnidicFeatures{size}")._fields == getattr(fugashi, f"UnidicFeatures{size}")._fields
    assert tagger.dictionary_info == plain.dictionary_info
    assert repr(tagger("猫")[0].feature) == repr(plain("猫")[0].feature)


def test_arguments_are_mecabs():
    assert mecab_norm.Tagger("-Owakati").parse("最高で～す") == "最高 です"


@pytest.mark.parametrize(
    "wrapper", [mecab_norm.make_tuple, Features, mecab_norm.create_feature_wrapper("Ipa", Features._fields)]
)
def test_ipadic(wrapper):
    ipadic = pytest.importorskip("ipadic")
    ours, theirs = (module.GenericTagger(ipadic.MECAB_ARGS, wrapper) for module in (mecab_norm, fugashi))
    ours = pickle.loads(pickle.dumps(ours))
    tokens = pickle.loads(pickle.dumps(ours("Xyzは最高で～す")))
    assert fields(tokens, FIELDS[:-1]) == fields(theirs("Xyzは最高です"), FIELDS[:-1])
    with pytest.raises(RuntimeError, match="GenericTagger"):
        mecab_norm.Tagger(ipadic.MECAB_ARGS)


def test_nodes_outlive_the_parse_and_cannot_change(tagger):
    kept = tagger("猫が 走る")
    before = fields(kept)
    tagger("まったく別の文を読む")
    assert fields(kept) == before
    with pytest.raises(AttributeError):
        kept[0].surface = "犬"


def test_changing_a_result_does_not_change_the_next(tagger):
    tagger("猫が走る").clear()
    assert len(tagger("猫が走る")) == 3


def test_results_pickle_and_copy(tagger):
    tokens = tagger("最高で～す Xyz")
    for again in pickle.loads(pickle.dumps(tokens)), copy.deepcopy(tokens):
        assert (again, again.spans, again.edits, again.text) == (tokens, tokens.spans, tokens.edits, tokens.text)
    assert pickle.loads(pickle.dumps(tokens[0].feature)).lemma == "最高"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_tagger_goes_to_workers_with_its_options(method):
    tagger = mecab_norm.Tagger(keep=["で～す"], rules={"おk": "了解"})
    lines = [*NOISY, "おk"]
    expected = [tagger(line) for line in lines]  # The models are now loaded, so a fork copies them.
    with multiprocessing.get_context(method).Pool(1) as pool:
        results = pool.map_async(tagger, lines).get(120)
    assert results == expected
    assert [results[0].text, results[-1].text] == ["博多最高で～す！", "了解"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
def test_a_forked_child_exits_normally():
    script = f"""import mecab_norm, os, sys
before = [*map(mecab_norm.normalize, {NOISY!r})]
if not os.fork():
    sys.exit(before != [*map(mecab_norm.normalize, {NOISY!r})])
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))"""
    subprocess.run([sys.executable, "-W", "ignore", "-c", script], check=True, timeout=120)


def test_one_tagger_serves_many_threads(tagger):
    lines = (CLEAN + NOISY) * 60
    expected = [(fields(tagger(line)), tagger.parse(line)) for line in lines]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda line: (fields(tagger(line)), tagger.parse(line)), lines)) == expected
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_many_taggers_hold_no_more_files():
    def open_files():
        return len(os.listdir("/proc/self/fd")) + len(os.listdir("/proc/self/task"))  # noqa: PTH208

    mecab_norm.Tagger()("ネ申すげーーーい")
    before = open_files()
    taggers = [mecab_norm.Tagger() for _ in range(200)]
    assert len({tagger("ネ申すげーーーい").text for tagger in taggers}) == 1
    assert open_files() <= before


def test_a_subclass_can_override_parse_to_node_list():
    class Nouns(mecab_norm.Tagger):
        def parseToNodeList(self, text):
            return [node for node in super().parseToNodeList(text) if node.feature.pos1 == "名詞"]

    assert [node.surface for node in Nouns()("ﾃﾞｰﾀを見る")] == ["データ"]


def test_a_word_in_the_user_dictionary_is_never_rewritten(user_dictionary):
    tagger = mecab_norm.Tagger(f"-u {shlex.quote(str(user_dictionary))}")
    for each in tagger, pickle.loads(pickle.dumps(tagger)):
        tokens = each("すげー本舗のらーめんは最高で～す")
        assert tokens.text == "すげー本舗のらーめんは最高です"  # らーめん costs too much to be on the best path.
        assert tokens[0].surface == "すげー本舗"
    assert tagger("すげー店").text == "すごい店"


def test_a_missing_dictionary_is_named_with_the_remedy(tmp_path):
    with pytest.raises(RuntimeError, match=r"(?s)no such place.*-d"):
        mecab_norm.Tagger(f"-d '{tmp_path}/no such place'")


def test_without_unidic_lite_the_error_says_what_to_install():
    script = "import sys; sys.modules['unidic_lite'] = None; import mecab_norm; mecab_norm.Tagger()"
    assert "pip install" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_unidic_without_its_download_is_passed_over(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "unidic", types.SimpleNamespace(DICDIR=str(tmp_path)))
    assert "unidic_lite" in mecab_norm.Tagger().dictionary_info[0]["filename"]


def test_cutlet(tagger):
    katsu = pytest.importorskip("cutlet").Cutlet()
    expected = katsu.romaji("この猫はすごいな")
    katsu.tagger = tagger
    assert katsu.romaji("この猫はすげーな") == expected


def test_transformers(monkeypatch):
    japanese = pytest.importorskip("transformers.models.bert_japanese.tokenization_bert_japanese")
    monkeypatch.setitem(sys.modules, "fugashi", mecab_norm)
    assert japanese.MecabTokenizer(mecab_dic="unidic_lite").tokenize("最高で～す") == ["最高", "です"]


def test_scikit_learn(tagger):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    vectorizer = text.CountVectorizer(analyzer=lambda line: [node.surface for node in tagger(line)])
    assert vectorizer.fit_transform(["すげー猫", "すごい猫"]).toarray().tolist() == [[1, 1], [1, 1]]


def test_a_dictionary_that_is_not_utf8_is_refused(tmp_path):
    for file in Path(unidic_lite.DICDIR).iterdir():
        (tmp_path / file.name).symlink_to(file)
    # The charset is a field of each dictionary's header, and the small unk.dic can stand in for sys.dic.
    unknown = (tmp_path / "unk.dic").read_bytes().replace(b"utf8\0\0", b"euc-jp", 1)
    for name, content in ("unk.dic", unknown), ("sys.dic", unknown[:8] + bytes(4) + unknown[12:]):
        (tmp_path / name).unlink()
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match="euc-jp; use a UTF-8 build"):
        mecab_norm.GenericTagger(f"-r {os.devnull} -d '{tmp_path}'")
