"""The command, run in this process: formats, input files and refusals."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
import unidic_lite

from mecab_norm import build_dictionary, models
from mecab_norm.cli import files, main, mecab_formats, stats

NOISY, CLEAN = "最高で～す\n\n今日は晴れ\n", "最高です\n\n今日は晴れ\n"
PLAIN = '今日は晴れ。\n\n \n 猫 と  犬\n空 \n海\u3000\nxyzzy, "1,000"円\t*😀\n山\x0c川\u2028谷\n%m \\n\n'


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def run(flags="", text=NOISY):
        Path("in.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        capfdbinary.readouterr()
        try:
            status = main([*shlex.split(flags), "in.txt"])
        except SystemExit as stop:
            status = stop.code or 0
        return Run(status, *(stream.decode() for stream in capfdbinary.readouterr()))

    return run


def dictionary_folder(name):
    return pytest.importorskip(name).DICDIR


def test_default_format_is_the_dictionarys(run):
    rows = run(text="最高で～す\n").out.splitlines()
    assert [row.split("\t")[0] for row in rows] == ["最高", "です", "EOS"]
    assert rows[1] == "です\tデス\tデス\tです\t助動詞\t助動詞-デス\t終止形-一般\t"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-Otext", CLEAN),
        ("-Owakati", "最高 です \n\n今日 は 晴れ \n"),
        ("-Odiff", "1\t最高で[-～-]す\tlengthening\n"),
        ("-Odiff in.txt", "in.txt:1\t最高で[-～-]す\tlengthening\n" * 2),
        ("-Otext --kinds split,width", NOISY),
        (r"-O '' -F %m/ -E '- \n\n'", "最高/です/- \n\n- \n\n今日/は/晴れ/- \n\n"),
        (r"-O '' -F '%m%ps%f[0] ' -E '\n'", "最高0名詞 です6助動詞 \n\n今日0名詞 は6助詞 晴れ9名詞 \n"),
    ],
)
def test_formats(run, flags, expected):
    assert run(flags) == (0, expected, "")


@pytest.mark.skipif(not shutil.which("mecab"), reason="needs the mecab command")
@pytest.mark.parametrize("dictionary", ["unidic_lite", "ipadic"])
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-Owakati",
        "-Onone",
        "-Odump",
        "-O ''",
        "-N3",
        "-N2 -Owakati",
        "-D",
        "-M2 -x unknown -O '' -b 99999",
        r"-F '%m\n'",
        r"-r rc -Omine",
        r"-O '' -F '%M|%pS|%s|%%|%F\t[0,2,1,3]|%f[0,1]\s' -B '%S %L\n' -E '--- \n\n'",
        r"-O '' -F '%m %c %pC %ps %h %F-[0,1]\n' -U '?%m\n' -B '%H\n' -E '%f[0] %pc '",
        r"-O '' -F '%m ' -N2 -S 'end\n'",
        r"-O '' -F '%m %pP\n' -m -t 0.01",
    ],
)
def test_equals_mecab(run, dictionary, flags):
    folder = dictionary_folder(dictionary)
    Path("rc").write_text("; mine\nnode-format-mine = %m/%f[0] \nunk-format-mine=%m? \neos-format-mine = \\n\n")
    ours = run(flags if dictionary == "unidic_lite" else f"-d {shlex.quote(folder)} {flags}", PLAIN)
    theirs = subprocess.run(["mecab", "-r", os.devnull, "-d", folder, *shlex.split(flags), "in.txt"], stdout=-1)
    assert ours[:2] == (0, theirs.stdout.decode())


def test_all_morphs_of_a_line_that_ends_in_a_space(run):
    out = run("-a", "今日 \n").out
    assert out == run("-a", "今日\n").out
    assert out.count("\n") > 3


def test_an_overridden_format_is_pointed_out(run):
    assert "-O ''" in run("-F %m").err


@pytest.mark.parametrize("flags", [r"-O '' -F %m -B '<' -E '>\n'", r"-O '' -F %m -B '<' -E '>\n' -m"])
@pytest.mark.parametrize("line", ["今日は晴れ。" * 4000, "前\0後"], ids=["long", "nul"])
def test_a_line_that_mecab_cannot_take_comes_back_whole(run, flags, line):
    assert run(flags, f"{line}\n") == (0, f"<{line}>\n", "")


def test_a_full_row_cache_changes_nothing(run, monkeypatch):
    expected = run(text=PLAIN * 2)
    monkeypatch.setattr(mecab_formats, "CACHED_ROWS", 2)
    assert run(text=PLAIN * 2) == expected


def test_json(run):
    lines = ["最高で～す", "", '"\\\0\x1b\x85\u2028\u202e\r山']
    records = [json.loads(row) for row in run("-Ojson", "\n".join(lines)).out.splitlines()]
    assert [record["original"] for record in records] == lines
    assert records[0]["text"] == "最高です"
    assert records[0]["edits"] == [{"start": 3, "end": 4, "replacement": "", "kind": "lengthening"}]
    tokens = [(token["surface"], token["start"], token["end"], token["features"][0]) for token in records[0]["tokens"]]
    assert tokens == [("最高", 0, 2, "名詞"), ("です", 2, 5, "助動詞")]


def test_diff_and_stats_spell_out_control_characters(run):
    Path("rules").write_bytes("甲\x1b\t乙\u202e\n".encode())
    _, out, err = run("-Odiff --stats --rules rules", "山\n\x9b甲\x1b\x07\n")
    assert out == "2\t\\u009b[-甲\\u001b-]{+乙\\u202e+}\\u0007\trule\n"
    assert "1  甲\\u001b → 乙\\u202e" in err


def test_stats_add_up_over_blocks_and_forget_the_rarest(run, monkeypatch):
    monkeypatch.setattr(files, "_READ_SIZE", 4)
    monkeypatch.setattr(stats, "_REMEMBERED_REWRITES", 1)
    Path("rules").write_bytes("甲\t山\n乙\t川\n丙\t谷\n".encode())
    assert run("-Onone --stats --rules rules", "甲\n甲\n乙\n丙\n海\n甲\n").err.splitlines() == [
        "lines: 6, changed: 5, edits: 5",
        "edits by kind:",
        "        5  rule",
        "commonest rewrites:",
        "        3  甲 → 山",
    ]


@pytest.mark.parametrize("read_size", [1, 7, 1000])
@pytest.mark.parametrize(
    ("encoding", "content"),
    [
        ("utf-8", f"\ufeff{NOISY}".encode()),
        ("utf-8", NOISY.replace("\n", "\r\n").encode()),
        ("utf-8", NOISY.rstrip().encode()),
        ("cp932", NOISY.encode("cp932")),
        ("EUC-JP", NOISY.replace("～", "〜").encode("euc-jp")),
        ("utf-16", NOISY.replace("\n", "\r\n").encode("utf-16")),
        ("utf-16-be", f"\ufeff{NOISY}".encode("utf-16-be")),
    ],
    ids=["bom", "crlf", "no-final-newline", "cp932", "euc-jp", "utf-16", "utf-16-be"],
)
def test_files_as_people_save_them(run, monkeypatch, read_size, encoding, content):
    monkeypatch.setattr(files, "_READ_SIZE", read_size)
    assert run(f"-Otext --encoding {encoding}", content) == (0, CLEAN, "")


@pytest.mark.parametrize("text", ["", "\n\n", "山\u2028川\x0c谷\x85海\r空\n"])
def test_only_a_line_feed_ends_a_line(run, text):
    assert run("-Otext", text) == (0, text, "")


@pytest.mark.parametrize("read_size", [1, 1000])
@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8", b"a\xff\nb\n"), ("utf-8", b"a\xe3\x81"), ("utf-16", b"a\0\0\xd8\n\0")]
)
def test_undecodable_bytes(run, monkeypatch, read_size, encoding, bad):
    monkeypatch.setattr(files, "_READ_SIZE", read_size)
    content = NOISY.encode(encoding) + bad
    status, out, err = run(f"-Otext --encoding {encoding}", content)
    assert (status, out) == (1, CLEAN)
    assert err.startswith("mecab-norm: in.txt:4: ")
    assert "--encoding" in err
    status, out, _ = run(f"-Otext --encoding {encoding} --errors replace", content)
    assert status == 0
    assert out.startswith(f"{CLEAN}a\ufffd\n")


def test_awkward_paths(run):
    folder = Path("辞書 の" if os.name == "nt" else "辞書 'の' \\new")
    folder.mkdir()
    for name in "sys.dic", "unk.dic", "char.bin", "matrix.bin", "dicrc":
        (folder / name).symlink_to(Path(unidic_lite.DICDIR, name))
    (folder / "入力").write_bytes(NOISY.encode())
    flags = ["-Otext", "-d", folder, "-o", folder / "出力", folder / "入力"]
    assert run(shlex.join(map(str, flags))) == (0, "", "")
    assert (folder / "出力").read_text("utf-8") == CLEAN * 2


def test_user_dictionary_words_are_kept(run):
    Path("words.csv").write_text("最高で～す,1,1,-5000,名詞,固有名詞" + ",*" * 24 + "\n", "utf-8")
    build_dictionary(f"index -f utf8 -t utf8 -d {shlex.quote(unidic_lite.DICDIR)} -u user.dic words.csv")
    assert run("-Owakati -u user.dic", "最高で～す\n") == (0, "最高で～す \n", "")
    assert "also read" in run("-u user.dic -o user.dic").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-o in.txt", "in.txt is also read"),
        ("-o link", "link is also read, as in.txt"),
        ("--keep precious", "precious is also read"),
        ("--rules precious", "precious is also read"),
        ("-r precious", "precious is also read"),
        ("missing.txt", "missing.txt: No such file"),
        (".", ".: "),
        ("--keep missing.txt", "missing.txt: No such file"),
        ("--rules in.txt", "in.txt:1: expected a spelling"),
        ("--kinds spilt", "unknown kind 'spilt'"),
        ("-o nowhere/out", "nowhere/out: No such file"),
        ("-d 'no such'", "no such/dicrc"),
        ("-u missing.dic", "missing.dic"),
        ("-Onope", "unknown format -Onope"),
        ("-O '' -F %z", "unsupported macro"),
        ("-O '' -F '%f[1'", "unsupported macro"),
        ("-O '' -B %pC", "%pC has no value"),
        ("-N2 -Odump", "-N cannot be used"),
    ],
)
def test_refusals_leave_the_output_file_alone(run, flags, message):
    Path("precious").write_text("# mine\n")
    Path("link").symlink_to("in.txt")
    status, out, err = run(f"-o precious {flags}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert Path("precious").read_text() == "# mine\n"
    assert Path("in.txt").read_text("utf-8") == NOISY


@pytest.mark.parametrize("flags", ["-p", "-P", "-l1", "-N0", "-N513", "-j0", "-Ojson -N2", "--encoding hex", "--what"])
def test_flags_that_cannot_work(run, flags):
    status, out, err = run(flags)
    assert (status, out) == (2, "")
    assert "mecab-norm: error: " in err


@pytest.mark.parametrize(
    ("flags", "line", "message"),
    [
        ("-O '' -F %f[7]", "xyzzy", "%f[7] is out of range"),
        ("-O '' -F %f[7] -N2", "xyzzy", "%f[7] is out of range"),
        ("-N2", "山。" * 5001, "at most 10,000 characters"),
    ],
    ids=["feature", "nbest-feature", "nbest-length"],
)
def test_a_line_that_cannot_be_printed_is_named(run, flags, line, message):
    status, out, err = run(flags, f"今日\n{line}\n")
    assert status == 1
    assert "今日" in out
    assert err.startswith("mecab-norm: in.txt:2: ")
    assert message in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_full_disk(run):
    assert run("-o /dev/full") == (1, "", "mecab-norm: /dev/full: No space left on device\n")


def test_damaged_model(run, monkeypatch):
    shutil.copytree(models.DATA, "data")
    for model in Path("data").glob("*/model.bin"):
        model.write_bytes(b"damaged")
    monkeypatch.setattr(models, "DATA", Path("data"))
    monkeypatch.setattr(models, "_loaded", {})
    status, out, err = run("-Otext", "ぬっぺふほふで～～～すぅぅ、感重力ぉぉ\n")
    assert (status, out) == (1, "")
    assert "model.bin is damaged" in err


def test_help_and_version(run):
    assert "--encoding" in run("--help").out
    assert run("--version").out.startswith("mecab-norm ")
