"""What a person sees: messages, the progress bar, and text that cannot take over the terminal."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .files import STDIN, STDOUT
from .options import STANDARD_STREAM, Options

_SECONDS_BEFORE_BAR = 2
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """The text with control characters, line separators and direction marks spelled out."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def report(message: str) -> None:
    print(f"mecab-norm: {visible(message)}", file=sys.stderr)


def output_is_terminal(options: Options) -> bool:
    return options.output == STANDARD_STREAM and os.isatty(STDOUT)


@contextmanager
def progress_bar(options: Options, size: int | None) -> Iterator[Callable[[int], object]]:
    """A function that counts bytes as done. No bar is drawn across the output, or across what is being typed."""
    is_typed = STANDARD_STREAM in options.files and os.isatty(STDIN)
    if is_typed or output_is_terminal(options) or not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=size, unit="B", unit_scale=True, delay=_SECONDS_BEFORE_BAR, leave=False) as bar:
        yield bar.update
