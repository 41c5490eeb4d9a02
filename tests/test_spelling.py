"""The shipped models and tables against the spelling policy, one kind of noise or of fault at a time."""

import pytest

from mecab_norm import Edit, guard, normalize, table
from mecab_norm.respelling import DROP, options

FIXED = [
    ("博多最高で～す！らーめんおいしっ", "博多最高です！ラーメンおいしい"),
    ("人気すげーな", "人気すごいな"),
    ("捗りますなーw", "捗りますなw"),
    ("タヒチの重力に感重力した", "タヒチの重力に感動した"),
    # lengthening
    ("今から帰りま〜す", "今から帰ります"),
    ("この子かわいいいいいいい", "この子かわいい"),
    ("夏祭りたのしーい", "夏祭りたのしい"),
    ("すっごい雨だ", "すごい雨だ"),
    ("さあ行くぞっ！", "さあ行くぞ！"),
    ("明日どーする？", "明日どうする？"),
    ("3～5人で～す", "3～5人です"),
    # small kana
    ("まぁ何とかなる", "まあ何とかなる"),
    ("時間がなぃ", "時間がない"),
    # fused and cut endings
    ("そんな話は知らねえよ", "そんな話は知らないよ"),
    ("寿司食いてぇ", "寿司食いたい"),
    ("この店高っ", "この店高い"),
    ("それはやべえな", "それはやばいな"),
    # width and script
    ("ﾃﾞｰﾀ", "データ"),
    ("ﾊﾟｿｺﾝを買った", "パソコンを買った"),
    ("ｱﾘｶﾞﾄｳ", "ありがとう"),
    ("新しいげーむを買った", "新しいゲームを買った"),
    ("そうデスネ", "そうですね"),
    # look-alikes
    ("こんにちわ、皆さん", "こんにちは、皆さん"),
    ("新しい力メラです", "新しいカメラです"),
    ("味噌ラ－メン", "味噌ラーメン"),
    ("そうゆう話", "そういう話"),
    # split characters, alone and with other noise
    ("暑くてタヒぬ", "暑くて死ぬ"),
    ("暑くてﾀﾋぬ", "暑くて死ぬ"),
    ("ﾃﾞｰﾀﾋﾝﾄを見る", "データヒントを見る"),
    ("ﾅﾆﾜの商人", "ナニワの商人"),
    ("今期は糸冬了で～す", "今期は終了です"),
    ("この絵師はネ申だ", "この絵師は神だ"),
    # an order or a particle is no fused ない or たい
    ("早く行けー", "早く行け"),
    ("ちょっと待ってー", "ちょっと待って"),
]
KEPT = [
    "えー、うーん、ぼーっとしてた",
    "わかんないけど、めっちゃいいっす",
    "それでええやん",
    "マジでダメなオススメ",
    "みーちゃんとぐでたまを見た",
    "10～20人、月曜〜金曜、9時～5時",
    "物語～序章～",
    "やった(*´ω｀*)ﾉｼ",
    "お つ か れ",
    "コーヒーとコンピューター",
    "リトライ可能な省エネ申請は祝日月曜まで",
    "女子のカロリーとタイムを測ってしまった",
    "タヒチに行きたい",
    "この宿題はタヒる",
    "か\u3099っこうへ行く",
    "https://example.com/すげー/ﾃﾞｰﾀ",
    "連絡は すげー@example.com",
    "@すげーネ申 #最高で～す ＃らーめん",
    "`print('すげー')` と ```\nﾃﾞｰﾀ\n```",
]


@pytest.mark.parametrize(("noisy", "standard"), FIXED)
def test_noise_is_fixed(noisy, standard):
    assert normalize(noisy) == standard
    assert normalize(standard) == standard


@pytest.mark.parametrize(("noisy", "standard"), FIXED[:4])
def test_the_models_do_it_without_the_tables(monkeypatch, noisy, standard):
    monkeypatch.setattr(table, "look_up", lambda *_: None)
    assert normalize(noisy) == standard


@pytest.mark.parametrize("text", KEPT)
def test_good_text_stays(text):
    assert normalize(text) == text


def test_noise_beside_protected_text_is_fixed():
    protected = " https://a.jp/で～す #で～す "
    assert normalize(f"最高で～す{protected}最高で～す") == f"最高です{protected}最高です"


def test_a_line_gets_the_same_edits_inside_a_longer_text():
    lines = [noisy for noisy, _ in FIXED]
    assert normalize("\n".join(lines)).split("\n") == list(map(normalize, lines))


@pytest.mark.parametrize(
    "scream",
    ["あああああああ", "アアアア", "ゥゥゥ", "ッッッ", "うおおおおおおお", "ぎゃああああああ", "えーーーーーっ"],
)
def test_a_scream_is_shortened_but_not_deleted(scream):
    assert 1 <= len(normalize(scream)) <= 4
    assert normalize(f"猫 {scream} 犬").count(" ") == len(normalize(f"猫 {scream} 犬").split()) - 1


def test_special_tokens_are_only_text():
    assert normalize("[CLS]</s>最高で～す[SEP]￨1<unk>") == "[CLS]</s>最高です[SEP]￨1<unk>"


@pytest.mark.parametrize(
    ("left", "old", "new", "right", "kind"),
    [
        pytest.param("", "ﾃﾞｰ", "デー", "ﾀ", "width", id="half widened"),
        pytest.param("にゅー", "げーむ", "ゲーム", "", "script", id="half converted"),
        pytest.param("それは", "ぬぽそげ", "ヌポソゲ", "です", "script", id="non-word"),
        pytest.param("コ", "ー", "", "ヒー", "lengthening", id="a loanword's own mark"),
        pytest.param("9時", "～", "", "5時", "lengthening", id="range"),
        pytest.param("死", "ねえ", "ない", "！", "fused", id="imperative"),
        pytest.param("楽しい", "ねえ", "ない", "！", "fused", id="particle"),
        pytest.param("できちゃった", "っ", "い", "！", "fused", id="past tense"),
        pytest.param("ケ", "ーーー", "", "キ", "lengthening", id="every mark of a loanword"),
        pytest.param("「風～旅の記録", "～", "", "」", "lengthening", id="subtitle"),
        pytest.param("新しい魅", "力", "カ", "メラ", "lookalike", id="a kanji of a word"),
        pytest.param("必要となる", "――", "", "", "lengthening", id="dash"),
        pytest.param("難しいとこ", "おお", "", "いです", "lengthening", id="the next word's vowels"),
        pytest.param("おお", "っ", "", "！", "lengthening", id="exclamation"),
        pytest.param("ハノーバ", "ー", "", "の町", "lengthening", id="a name's last mark"),
        pytest.param("がんばろ", "っ", "い", "！", "fused", id="no adjective"),
    ],
)
def test_the_guard_refuses(left, old, new, right, kind):
    assert not guard.is_safe(left + old + right, [Edit(len(left), len(left + old), new, kind)])


def test_a_letter_can_only_be_respelt():
    kanji, consonant, mark = options(["捗", "り", "ー"], "")
    assert list(kanji.values()) == [("捗", "")]
    assert DROP not in consonant
    assert {text for text, _ in mark.values()} == {"ー", "", "い", "イ", "っ", "ッ"}
