"""Input files as blocks of whole lines, and the output file."""

import codecs
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import NamedTuple

from .options import STANDARD_STREAM, Options

STDIN, STDOUT = 0, 1
_READ_SIZE = 1 << 19

# A strict decoder would lose the good lines that come before a bad byte, so the place is marked instead.
_UNDECODABLE, _MARK = "\udfff", "mecab-norm.mark"
codecs.register_error(_MARK, lambda error: (_UNDECODABLE, error.end))  # type: ignore[attr-defined]


class Block(NamedTuple):
    file: str
    first_line: int
    text: str  # Whole lines, each ended by a line feed.
    size: int  # The bytes read since the block before.


def input_size(paths: list[str]) -> int | None:
    """The bytes to be read, unless some come from a stream. Raises for an input that cannot be read."""
    sizes = []
    for path in paths:
        with _named(_input_name(path)):
            status = _status(path, STDIN)
            if not stat.S_ISFIFO(status.st_mode):  # Closing a named pipe would cut its writer off.
                _open_input(path).close()
        sizes.append(status.st_size if stat.S_ISREG(status.st_mode) else -1)
    return None if -1 in sizes else sum(sizes)


def read_blocks(paths: list[str], encoding: str, errors: str) -> Iterator[Block]:
    """As many lines at a time as have arrived, so that a file is batched and a typed line is answered at once."""
    for path in paths:
        name = _input_name(path)
        with _named(name), _open_input(path) as file:
            yield from _blocks(file, name, encoding, errors)


def _blocks(file: FileIO, name: str, encoding: str, errors: str) -> Iterator[Block]:
    decoder = codecs.getincrementaldecoder(encoding)(_MARK if errors == "strict" else errors)
    line, size, ended = 1, 0, False
    unfinished = [""]
    while not ended:
        data = os.read(file.fileno(), _READ_SIZE)
        size, ended = size + len(data), not data
        try:
            decoded, undecodable, _ = decoder.decode(data, ended).partition(_UNDECODABLE)
        except UnicodeError as error:  # UTF-16 without its BOM
            raise ValueError(f"{name}:{line}: {error}; name the file's encoding with --encoding") from None
        finished, line_feed, rest = decoded.rpartition("\n")
        text = ""
        if line_feed or (ended and not undecodable):
            text, unfinished = "".join([*unfinished, finished, line_feed, rest if ended else ""]), []
        unfinished.append(rest)
        if text := text.removeprefix("\ufeff") if line == 1 else text:
            text = (text if text.endswith("\n") else f"{text}\n").replace("\r\n", "\n")
            yield Block(name, line, text, size)
            line, size = line + text.count("\n"), 0
        if undecodable:
            raise ValueError(
                f"{name}:{line}: not valid {encoding}; name the file's encoding with --encoding "
                "(utf-8, cp932, euc-jp, utf-16...), or carry on with --errors replace"
            )


def encode(output: str) -> bytes:
    """A file's name or a format string may hold bytes that are not UTF-8."""
    return output.encode(errors="surrogateescape")


@contextmanager
def open_output(options: Options, dictionaries: list[str]) -> Iterator[Callable[[bytes], None]]:
    """A function that writes bytes out at once."""
    to_stdout = options.output == STANDARD_STREAM
    name = "standard output" if to_stdout else options.output
    settings = [options.keep, options.rules, options.dictionary_flags.get("rcfile"), *dictionaries]
    with suppress(FileNotFoundError):
        target = _status(options.output, STDOUT)
        for path in *options.files, *filter(None, settings):
            if stat.S_ISREG(target.st_mode) and os.path.samestat(target, _status(path, STDIN)):
                raise ValueError(f"{name} is also read, as {_input_name(path)}; write to another file")

    def write(data: bytes) -> None:
        left = memoryview(data)
        with _named(name):
            while left:
                left = left[os.write(file.fileno(), left) :]

    with FileIO(STDOUT if to_stdout else options.output, "w", closefd=not to_stdout) as file:
        yield write


def _open_input(path: str) -> FileIO:
    # Unbuffered: Python aborts at exit if another thread is waiting inside a buffered read.
    return FileIO(STDIN, closefd=False) if path == STANDARD_STREAM else FileIO(path)


def _input_name(path: str) -> str:
    return "(standard input)" if path == STANDARD_STREAM else path


def _status(path: str, standard: int) -> os.stat_result:
    return os.stat(standard if path == STANDARD_STREAM else path)  # noqa: PTH116


@contextmanager
def _named(name: str) -> Iterator[None]:
    """The error of a read or a write does not say which file it was."""
    try:
        yield
    except OSError as error:
        error.filename = name
        raise
