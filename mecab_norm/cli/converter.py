"""From a block of lines to its output. Each process has one `Converter`."""

import gc
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ..tagger import GenericTagger
from . import mecab_formats, own_formats
from .dictionary import read_settings
from .files import Block, encode
from .options import Options
from .stats import Stats
from .terminal import output_is_terminal, visible

_OBJECTS_BETWEEN_COLLECTIONS = 20_000

# Tokens cost a second parse of a changed line, so a format that needs none gets only the normalized text.
_Analyze = Callable[[list[str]], Iterator[Any]]
_Render = Callable[[Any], bytes]


class Result(NamedTuple):
    output: bytes
    stats: Stats
    size: int  # of the input
    failure: str | None  # Why the output stops short of the block's end.


class Converter:
    def __init__(self, options: Options, tagger: GenericTagger) -> None:
        self._options, self._tagger = options, tagger
        self.warnings: list[str] = []
        self._analyze, self._render = self._choose_format()
        # By default a block's own lists set off collections, which free nothing and take 7% of the time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def convert(self, block: Block) -> Result:
        options = self._options
        rows, stats, failure = [], Stats(), None
        for line in self._analyze(block.text.split("\n")[:-1]):
            try:
                rows.append(self._render(line))
            except ValueError as error:
                failure = f"{block.file}:{block.first_line + len(rows)}: {error}"
                break
            if options.stats:
                stats.add(line.original, line.edits)
        if options.format == "diff":
            file = f"{visible(block.file)}:" if len(options.files) > 1 else ""
            rows = [encode(f"{file}{number}\t") + row for number, row in enumerate(rows, block.first_line) if row]
        return Result(b"".join(rows), stats, block.size, failure)

    def _choose_format(self) -> tuple[_Analyze, _Render]:
        options, tokenize, normalize = self._options, self._tagger.pipe, self._tagger.normalizer.pipe
        if options.format == "text":
            return normalize, _encoded(own_formats.as_text)
        if options.format == "json":
            return tokenize, _encoded(own_formats.as_json)
        if options.format == "diff":
            coloured = output_is_terminal(options) and not os.environ.get("NO_COLOR")
            return normalize, _encoded(partial(own_formats.as_diff, coloured=coloured))

        settings = read_settings(options, self._tagger)
        name = settings.get("output-format-type", "") if options.format is None else options.format
        if name and options.format_flags:
            self.warnings.append(
                f"the format {name} overrides -F, -U, -B, -E and -S, as in mecab; add -O '' to use them"
            )
        if name in mecab_formats.LATTICE_FORMATS:
            return normalize, _encoded(mecab_formats.from_lattice(name, options))
        layout = mecab_formats.choose_layout(name, options.format_flags, settings)
        if layout.needs_only_tokens() and options.nbest == 1 and not options.lattice_flags:
            return tokenize, mecab_formats.from_tokens(layout)
        return normalize, _encoded(mecab_formats.from_mecab(layout, options))


def _encoded(render: Callable[[Any], str]) -> _Render:
    return lambda line: encode(render(line))
