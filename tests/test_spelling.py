"""The shipped models and tables against the spelling policy, one kind of noise or of fault at a time."""

import pytest

from mecab_norm import Edit, Normalizer, guard, normalize, screener, splits, table
from mecab_norm.flagger import find_flags, standard_dictionary
from mecab_norm.respeller import Proposal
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
    ("今日クッソ眠い", "今日クソ眠い"),
    ("そこで大逆転んんん", "そこで大逆転"),
    ("屋根が崩れるううｗ", "屋根が崩れるｗ"),
    ("水曜～金曜は休みです～", "水曜～金曜は休みです"),
    ("おはよう～今日は晴れた～", "おはよう今日は晴れた"),
    # small kana
    ("まぁ何とかなる", "まあ何とかなる"),
    ("時間がなぃ", "時間がない"),
    # fused and cut endings
    ("そんな話は知らねえよ", "そんな話は知らないよ"),
    ("寿司食いてぇ", "寿司食いたい"),
    ("この店高っ", "この店高い"),
    ("それはやべえな", "それはやばいな"),
    ("この荷物重っ誰か手伝って", "この荷物重い誰か手伝って"),
    ("この羊羹あっま", "この羊羹あまい"),
    # width and script
    ("ﾃﾞｰﾀ", "データ"),
    ("ﾊﾟｿｺﾝを買った", "パソコンを買った"),
    ("ｱﾘｶﾞﾄｳ", "ありがとう"),
    ("新しいげーむを買った", "新しいゲームを買った"),
    ("そうデスネ", "そうですね"),
    ("返事が遅くてスミマセン", "返事が遅くてすみません"),
    ("今日は休みっスよ", "今日は休みっすよ"),
    ("新品のｽﾋﾟ-ｶ-です", "新品のスピーカーです"),
    ("まぁﾃｽﾄだし", "まあテストだし"),
    ("宿題が終わらないﾀｽｹﾃ", "宿題が終わらないたすけて"),
    # look-alikes
    ("こんにちわ、皆さん", "こんにちは、皆さん"),
    ("新しい力メラです", "新しいカメラです"),
    ("味噌ラ－メン", "味噌ラーメン"),
    ("そうゆう話", "そういう話"),
    ("ス－パ－マ－ケット", "スーパーマーケット"),
    # split characters, alone and with other noise
    ("暑くてタヒぬ", "暑くて死ぬ"),
    ("暑くてﾀﾋぬ", "暑くて死ぬ"),
    ("ﾃﾞｰﾀﾋﾝﾄを見る", "データヒントを見る"),
    ("ﾅﾆﾜの商人", "ナニワの商人"),
    ("今期は糸冬了で～す", "今期は終了です"),
    ("この絵師はネ申だ", "この絵師は神だ"),
    ("明日は学木交が休みだ", "明日は学校が休みだ"),
    # an order or a particle is no fused ない or たい
    ("早く行けー", "早く行け"),
    ("ちょっと待ってー", "ちょっと待って"),
    ("また遊びに来てねー！", "また遊びに来てね！"),
]
KEPT = [
    "えー、うーん、ぼーっとしてた",
    "わかんないけど、めっちゃいいっす",
    "それでええやん",
    "広くてええ部屋やな",
    "マジでダメなオススメ",
    "兄はああでもないと首をひねった",
    "隣は優しいいい人だった",
    "みーちゃんとぐでたまを見た",
    "10～20人、月曜〜金曜、9時～5時",
    "物語～序章～",
    "北の旅日記～流氷を見にいく～",
    "〜畑からはじめる暮らし方を考えてみた〜",
    "「星めぐり〜夜空を見あげよう〜」開催",
    "やった(*´ω｀*)ﾉｼ",
    "お つ か れ",
    "コーヒーとコンピューター",
    "リトライ可能な省エネ申請は祝日月曜まで",
    "女子のカロリーとタイムを測ってしまった",
    "タヒチに行きたい",
    "荷物をお預かりします",
    "設定は~/.config/appにある",
    "哲学者のパルメニデスとジャン・ボダン",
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
def test_the_seq2seq_does_it_without_the_tables_and_the_screener(monkeypatch, noisy, standard):
    monkeypatch.setattr(table, "look_up", lambda *_: None)
    monkeypatch.setattr(screener, "answers", lambda _text, _nodes, flags: dict.fromkeys(flags))
    assert normalize(noisy) == standard


def test_the_screener_answers_easy_flags_and_passes_on_the_rest():
    def answers(text):
        nodes = standard_dictionary().nodes(text)
        return list(screener.answers(text, nodes, find_flags(text, nodes)).values())

    assert answers("楽しみですねー！") == [[Edit(6, 7, "", "lengthening")]]
    assert answers("東京～大阪間を走る") == [[]]
    assert answers("新しいﾊﾟｿｺﾝ") == [None]


def test_a_stock_answer_is_given_only_where_it_fits(monkeypatch):
    stock = screener._network()[1]
    fused = next(place for place, answer in enumerate(stock) if answer.replacement == "ない" and answer.start == -1)
    monkeypatch.setattr(screener, "_predict", lambda _: [0.0] * (screener.OTHER + 1 + fused) + [1.0])
    for text, expected in ("知らねー", [Edit(2, 4, "ない", "fused")]), ("知らぬー", None):
        assert screener.answers(text, standard_dictionary().nodes(text), [(3, 4)]) == {(3, 4): expected}


def test_a_doubtful_fused_ending_loses_only_its_mark():
    unsure = Proposal([Edit(4, 6, "ない", "fused")], confidence=0.55, certainty=1.0)
    assert guard.approved("その話はねー", [unsure]) == [Edit(5, 6, "", "lengthening")]


@pytest.mark.parametrize("text", KEPT)
def test_good_text_stays(text):
    assert normalize(text) == text


def test_a_rule_may_change_the_dashes_of_a_subtitle():
    assert Normalizer(rules={"～": "〜"})("北の旅日記～流氷を見にいく～").text == "北の旅日記〜流氷を見にいく〜"


def test_an_everyday_split_form_counts_only_beside_others():
    assert list(splits.doubtful_groups("失礼しますしよう")) == []
    assert [len(group) for group in splits.doubtful_groups("しまんとレニ")] == [2]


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
        pytest.param("ヘラクレイ", "デス", "です", "が来た", "script", id="the end of a name"),
        pytest.param("ハイデル", "ベ", "べ", "ルクの城", "script", id="a letter inside a name"),
        pytest.param("画家の", "ジャン", "じゃん", "・ルノー", "script", id="the start of a name"),
        pytest.param("あの店は味が", "ねえ", "ない", "。", "fused", id="the particle after a particle"),
        pytest.param("明日で", "ええ", "", "やろ", "lengthening", id="dialect ええ"),
        pytest.param("ズバルミナ", "ア", "", "の町", "lengthening", id="a name's last vowel"),
        pytest.param("机の上の", "ナニカ", "なにか", "が動いた", "script", id="half customary"),
        pytest.param("枯れて死", "ん", "", "だ", "lengthening", id="a verb's own ん"),
        pytest.param("なんか", "ごめんなさい", "ゴメンナサイ", "系", "script", id="a native phrase"),
        pytest.param("父は", "ああ", "", "でもない", "lengthening", id="the word ああ"),
        pytest.param("楽しい", "いい", "", "子だ", "lengthening", id="the word いい"),
        pytest.param("がんばろ", "っ", "い", "！", "fused", id="no adjective"),
    ],
)
def test_the_guard_refuses(left, old, new, right, kind):
    assert not guard.is_safe(left + old + right, [Edit(len(left), len(left + old), new, kind)])


@pytest.mark.parametrize(
    ("left", "old", "new", "right", "kind"),
    [
        pytest.param("あの馬は足は", "えー", "やい", "", "fused", id="an adjective that MeCab cuts"),
        pytest.param("カステラ", "ー", "", "届いた", "lengthening", id="a mark after a known loanword"),
    ],
)
def test_the_guard_allows(left, old, new, right, kind):
    assert guard.is_safe(left + old + right, [Edit(len(left), len(left + old), new, kind)])


@pytest.mark.parametrize("word", ["マチガエタ", "カエリタイ", "クヤシイ"])
def test_a_native_phrase_in_katakana_is_flagged_whole(word):
    text = f"本当に{word}。"
    assert find_flags(text, standard_dictionary().nodes(text)) == [(3, 3 + len(word))]


def test_a_letter_can_only_be_respelt():
    kanji, consonant, mark = options(["捗", "り", "ー"], "")
    assert list(kanji.values()) == [("捗", "")]
    assert DROP not in consonant
    assert {text for text, _ in mark.values()} == {"ー", "", "い", "イ", "っ", "ッ"}
