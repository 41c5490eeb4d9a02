"""The command as a process: pipes, signals, terminals, workers, and the manual's examples."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE

import pytest

pty = pytest.importorskip("pty")

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "mecab_norm"]
PATIENCE = 120  # seconds, against a hang
JOBS = pytest.mark.parametrize("jobs", ["-j1", "-j2"])


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("NO_COLOR", raising=False)


def run(*flags, command=COMMAND, **streams):
    return subprocess.run([*command, *flags], timeout=PATIENCE, **{"stdout": PIPE, "stderr": PIPE} | streams)


@contextmanager
def running(*flags):
    """The command, once it has answered. Its workers hold its stderr, so the end of that shows that all are gone."""
    with subprocess.Popen(
        [*COMMAND, "-Otext", *flags], stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0, start_new_session=True
    ) as process:
        hung = threading.Event()

        def stop():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, lambda: (hung.set(), stop()))
        watchdog.start()
        try:
            for line in "山", "川":
                assert ask(process, line) == line
            yield process
        finally:
            watchdog.cancel()
            stop()
        assert not hung.is_set()


def ask(process, line):
    process.stdin.write(f"{line}\n".encode())
    return process.stdout.readline().decode().removesuffix("\n")


def on_a_terminal(stream, *flags, **options):
    screen, terminal = pty.openpty()
    pytest.importorskip("fcntl").ioctl(terminal, pytest.importorskip("termios").TIOCSWINSZ, bytes([24, 0, 80, 0] * 2))
    try:
        assert run(*flags, **{stream: terminal}, **options).returncode == 0
        os.write(terminal, b"\n")  # so that there is something to read
        return os.read(screen, 4096).decode()
    finally:
        os.close(screen)
        os.close(terminal)


@JOBS
def test_each_line_is_answered_at_once(jobs):
    with running(jobs) as process:
        assert ask(process, "最高で～す") == "最高です"
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@JOBS
def test_ctrl_c_is_quiet(jobs):
    with running(jobs) as process:
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@JOBS
def test_a_closed_pipe_is_quiet(jobs):
    with running(jobs) as process:
        process.stdout.close()
        process.stdin.write(b"more\n")
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path(f"/proc/self/task/{os.getpid()}/children").exists(), reason="needs Linux's /proc")
def test_a_killed_worker_is_reported():
    with running("-j2") as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        workers = [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        os.kill(int(workers[1]), signal.SIGKILL)
        assert ask(process, "海") == "海"
        assert (
            process.stderr.read()
            == b"mecab-norm: a worker process was killed by signal 9, so the output is incomplete\n"
        )
        assert process.wait() == 1


def test_workers_end_with_a_killed_parent():
    with running("-j2") as process:
        process.kill()
        assert process.stderr.read() == b""


def test_workers_keep_the_order_up_to_a_bad_line():
    good = "".join(f"{number} {'x' * 20}{' ' * 500}\n" for number in range(2000)).encode()
    Path("in.txt").write_bytes(good + b"\xff\n")
    done = run("-j3", "-Otext", "in.txt")
    assert (done.returncode, done.stdout) == (1, good)
    assert done.stderr.startswith(b"mecab-norm: in.txt:2001: ")


def test_workers_get_rules_that_can_be_read_only_once():
    Path("in.txt").write_text("甲\n", "utf-8")
    done = run("-j2", "-Otext", "--rules", "/dev/stdin", "in.txt", input="甲\t乙\n".encode())
    assert done.stdout.decode() == "乙\n"


def test_output_may_not_be_the_input_by_redirection():
    file = Path("in.txt")
    file.write_text("one\n")
    with file.open() as source, file.open("a") as appended:
        for done in run("-o", "in.txt", stdin=source), run("in.txt", stdout=appended):
            assert done.returncode == 1
            assert b"is also read" in done.stderr
    assert file.read_text() == "one\n"


def test_c_locale():
    Path("投稿.txt").write_text("今日は晴れ\n", "utf-8")
    done = run("-Owakati", "投稿.txt", env=os.environ | {"LANG": "C", "LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert done.stdout.decode() == "今日 は 晴れ \n"


def test_diff_is_coloured_on_a_terminal():
    Path("rules").write_text("甲\t乙\n", "utf-8")
    shown = on_a_terminal("stdout", "-Odiff", "--rules", "rules", input="甲\x1b[2J\n".encode())
    assert "\x1b[31m[-甲-]\x1b[0m\x1b[32m{+乙+}\x1b[0m\\u001b[2J" in shown


def test_progress_bar_on_a_terminal():
    Path("in.txt").write_text("one\n")
    at_once = "from mecab_norm import cli; cli.terminal._SECONDS_BEFORE_BAR = 0; cli.main()"
    assert "%|" in on_a_terminal("stderr", "in.txt", command=[sys.executable, "-c", at_once])


def test_manual(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    page = (ROOT / "docs/command.md").read_text("utf-8")
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert examples
    for command, expected in examples:
        shown = run(command, command=["sh", "-c"], stderr=subprocess.STDOUT).stdout.decode()
        assert shown.replace(" \n", "\n") == expected, command
