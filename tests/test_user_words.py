import pytest

from mecab_norm import Normalizer


def test_kept_words_are_never_rewritten():
    assert Normalizer(keep=["らーめん", "ネ申"])("ネ申のらーめんで～す").text == "ネ申のらーめんです"


def test_rules_win_over_the_models_and_their_output_stays():
    result = Normalizer(rules={"すげー": "すっごーい", "ネ申": "ゴッド"})("すげーネ申で～す")
    assert result.text == "すっごーいゴッドです"
    assert [edit.kind for edit in result.edits] == ["rule", "rule", "lengthening"]


def test_the_leftmost_then_the_longest_rule_wins():
    assert (
        Normalizer(rules={"あけ": "1", "あけおめ": "2", "おめこと": "3", "w": ""})("あけおめことよろww").text
        == "2ことよろ"
    )


def test_rules_leave_kept_words_and_addresses():
    normalizer = Normalizer(keep=["おkマーク"], rules={"おk": "了解"})
    assert normalizer("おk おkマーク https://a.jp/おk").text == "了解 おkマーク https://a.jp/おk"


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [(["split"], "神のﾃﾞｰﾀで～す"), (["width", "lengthening"], "ネ申のデータです"), ([], "ネ申のﾃﾞｰﾀで～す")],
)
def test_kinds(kinds, expected):
    assert Normalizer(kinds=kinds)("ネ申のﾃﾞｰﾀで～す").text == expected


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match=r"'spilt'.*split"):
        Normalizer(kinds=["spilt"])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\t\n\n \n"),
        lambda text: text.rstrip("\n"),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    keep, rules = tmp_path / "残す.txt", tmp_path / "規則.tsv"
    keep.write_bytes(save("らーめん\n# a comment\n#タグ\nあ\u2028い\fう\n").encode())
    rules.write_bytes(save("おk\t了解\nwww\t\nりょ\t了解\n").encode())
    normalizer = Normalizer(keep=keep, rules=str(rules))
    assert normalizer.keep == ["らーめん", "#タグ", "あ\u2028い\fう"]
    assert normalizer.rules == {"おk": "了解", "www": "", "りょ": "了解"}


@pytest.mark.parametrize(
    ("option", "row"),
    [
        ("rules", "おk 了解".encode()),
        ("rules", b"a\tb\tc"),
        ("rules", b"\tb"),
        ("rules", b"x\tz"),
        ("rules", "おk\t了解".encode("cp932")),
        ("keep", b"a\tb"),
    ],
)
def test_a_malformed_row_is_refused_by_file_and_line(tmp_path, option, row):
    path = tmp_path / "words.tsv"
    path.write_bytes((b"x\ty" if option == "rules" else b"x") + b"\n\n" + row + b"\n")
    with pytest.raises(ValueError, match=r"words\.tsv:3: "):
        Normalizer(**{option: path})
