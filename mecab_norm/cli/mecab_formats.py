"""What mecab prints for a line, byte for byte. fugashi's `parse` will not do: it strips the end of the output."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from ..edits import Normalized
from ..mecab import LONGEST_PIECE, MeCab, cut
from ..nodes import Node, make_tuple
from ..tokens import Tokens
from .dictionary import as_args, dictionary_args
from .files import encode
from .options import Options
from .template import Template

CACHED_ROWS = 50_000
LATTICE_FORMATS = "dump", "em"  # MeCab has these built in, with no format strings behind them.

_PLAIN = {"node": r"%m\t%H\n", "unk": r"%m\t%H\n", "bos": "", "eos": r"EOS\n", "eon": ""}
_BUILT_IN = {"wakati": {"node": "%m ", "unk": "%m ", "eos": r"\n"}, "none": {}}
_TOKEN_MACROS, _LINE_MACROS = {"%m", "%M", "%H", "%pS", "%s"}, {"%S", "%L"}


class Layout(NamedTuple):
    node: Template
    unk: Template
    bos: Template
    eos: Template
    eon: Template

    def needs_only_tokens(self) -> bool:
        return self.node.macros | self.unk.macros <= _TOKEN_MACROS and self.bos.macros | self.eos.macros <= _LINE_MACROS


def choose_layout(name: str, flags: dict[str, str], settings: dict[str, str]) -> Layout:
    """MeCab's rules: a named format comes whole from the settings, and only the nameless one from the flags."""
    if name in _BUILT_IN:
        sources = dict.fromkeys(_PLAIN, "") | _BUILT_IN[name]
    elif name:
        sources = {part: settings.get(f"{part}-format-{name}", "") for part in _PLAIN}
        if not sources["node"]:
            defined = [key.removeprefix("node-format-") for key in settings if key.startswith("node-format-")]
            names = ", ".join(["text", "json", "diff", *_BUILT_IN, *LATTICE_FORMATS, *sorted(defined)])
            raise ValueError(f"unknown format -O{name}; with this dictionary the formats are {names}")
    else:
        sources = {part: flags.get(f"{part}-format", plain) for part, plain in _PLAIN.items()}
    if sources | {"eon": ""} == _PLAIN:
        sources = _PLAIN
    elif sources["unk"] == _PLAIN["unk"]:
        sources["unk"] = sources["node"]
    layout = Layout(**{part: Template(source) for part, source in sources.items()})
    # MeCab would follow a null pointer for these.
    if impossible := (layout.bos.macros & {"%pC", "%pn"}) | (layout.eon.macros - _LINE_MACROS):
        raise ValueError(f"{min(impossible)} has no value before or after the tokens")
    return layout


def from_tokens(layout: Layout) -> Callable[[Tokens], bytes]:
    """The usual formats, written from the tokens at hand, which saves a second parse. Each row is encoded once."""
    # The tagger gives equal tokens as one object, and an id is the quickest key. Holding a node keeps its id its own.
    rows: dict[int, bytes] = {}
    held: list[Node] = []

    def token_rows(tokens: Tokens) -> bytes:
        try:
            return b"".join(map(rows.__getitem__, map(id, tokens)))
        except KeyError:
            if len(held) > CACHED_ROWS:
                rows.clear()
                held.clear()
            for node in tokens:
                if id(node) not in rows:
                    held.append(node)
                    rows[id(node)] = encode(_for_token(layout.unk if node.is_unk else layout.node, node))
            return token_rows(tokens)

    def ends(text: str) -> tuple[bytes, bytes]:
        return encode(_for_line(layout.bos, text)), encode(_for_line(layout.eos, text))

    if layout.bos.macros or layout.eos.macros:
        return lambda line: token_rows(line).join(ends(line.text))
    fixed = ends("")
    return lambda line: token_rows(line).join(fixed)


def from_mecab(layout: Layout, options: Options) -> Callable[[Normalized], str]:
    """Formats that need what only MeCab knows: costs, probabilities, other candidates."""
    # No input holds these marks. One fences off the line's opening and end, the other a row to pick features from.
    fence, quote = os.urandom(8).hex(), os.urandom(8).hex()
    pickers: list[Template] = []

    def stand_in(macro: str) -> str:
        pickers.append(Template(macro))
        return f"{quote}{len(pickers) - 1} %H{quote}"

    node, unk, bos, eos, _ = (template.without_features(stand_in) for template in layout)
    formats = {"node-format": node, "unk-format": unk, "bos-format": bos + fence, "eos-format": fence + eos + fence}
    mecab = _open_mecab(options, {"output-format-type": "", **formats})
    quoted_row = re.compile(f"{quote}([0-9]+) (.*?){quote}")
    # With -a, MeCab makes a token of the NUL after a last space, and its output ends there.
    last_spaces = " \t\v" if "all-morphs" in options.lattice_flags else ""

    def render(line: Normalized) -> str:
        if options.nbest > 1:
            output = mecab.nbest(_whole(line.text), options.nbest).replace(fence, "")
            after = _for_line(layout.eon, line.text)
        else:
            pieces = (mecab.parse(piece.rstrip(last_spaces)).split(fence) for piece in cut(line.text))
            openings, rows, ends, _ = zip(*pieces, strict=True)
            output, after = "".join([openings[0], *rows, ends[-1]]), ""
        return quoted_row.sub(lambda row: pickers[int(row[1])].fill({"%H": row[2]}), output) + after

    return render


def from_lattice(name: str, options: Options) -> Callable[[Normalized], str]:
    if options.nbest > 1:  # MeCab would print from memory that it has not set, and may crash.
        raise ValueError(f"-N cannot be used with -O{name}")
    mecab = _open_mecab(options, {"output-format-type": name})
    return lambda line: mecab.parse(_whole(line.text)) + "\n"


def _open_mecab(options: Options, formats: dict[str, str]) -> MeCab:
    return MeCab(f"{dictionary_args(options)} {as_args({**options.lattice_flags, **formats})}", make_tuple, Node)


def _whole(text: str) -> str:
    """The text, for an analysis that cannot be put together from those of its pieces."""
    if len(text) > LONGEST_PIECE:
        raise ValueError(f"-N, -Odump and -Oem take lines of at most {LONGEST_PIECE:,} characters, not {len(text):,}")
    return text


def _for_token(template: Template, node: Node) -> str:
    surface, space = node.surface, node.white_space
    values = {"%m": surface, "%M": space + surface, "%H": node.feature_raw, "%pS": space, "%s": str(node.stat)}
    return template.fill(values)


def _for_line(template: Template, text: str) -> str:
    return template.fill({"%S": text, "%L": str(len(text.encode()))})
