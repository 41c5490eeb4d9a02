"""The command line, read by optparse because it takes `-E ---` for a flag and its value, as mecab does."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from optparse import SUPPRESS_HELP, OptionParser

from ..edits import KINDS
from ..tagger import MOST_PATHS

STANDARD_STREAM = "-"
OWN_FORMATS = "text", "json", "diff"
_TYPES = {"INT": "int", "FLOAT": "float"}

# These go to MeCab, under their long names.
_DICTIONARY_FLAGS = (
    ("-d", "dicdir", "DIR", "tokenize with the dictionary in DIR (default: unidic-lite)"),
    ("-u", "userdic", "FILE", "add a user dictionary, whose words are never rewritten"),
    ("-r", "rcfile", "FILE", "read MeCab's settings from FILE"),
    ("-M", "max-grouping-size", "INT", "longest run that is grouped as an unknown word"),
    ("-x", "unk-feature", "STR", "features of unknown words"),
)
_FORMAT_FLAGS = (
    ("-F", "node-format", "STR", "format of a token; with UniDic, add -O ''"),
    ("-U", "unk-format", "STR", "format of an unknown word"),
    ("-B", "bos-format", "STR", "what opens each line's output"),
    ("-E", "eos-format", "STR", "what ends each line's output"),
    ("-S", "eon-format", "STR", "what follows the last of the -N analyses"),
)
_LATTICE_FLAGS = (
    ("-a", "all-morphs", None, "print every candidate token"),
    ("-m", "marginal", None, "compute marginal probabilities, for %pP"),
    ("-t", "theta", "FLOAT", "temperature of those probabilities"),
    ("-c", "cost-factor", "INT", "MeCab's cost factor"),
)
_REFUSED_FLAGS = (
    ("-p", "partial", None, "its constraints are on the text before it is normalized; pipe -Otext to mecab -p"),
    ("-P", "dump-config", None, "MeCab's library does not give out its settings; -D shows the dictionaries"),
    ("-l", "lattice-level", "INT", "MeCab deprecates it; use -N or -m"),
)


@dataclass
class Options:
    files: list[str]
    output: str
    format: str | None
    encoding: str
    errors: str
    keep: str | None
    rules: str | None
    kinds: list[str] | None
    stats: bool
    jobs: int
    nbest: int
    dictionary_info: bool
    dictionary_flags: dict[str, str]
    format_flags: dict[str, str]
    lattice_flags: dict[str, str | None]


def parse_options(argv: Sequence[str] | None) -> Options:
    parser = _parser()
    values, files = parser.parse_args(None if argv is None else list(argv))
    given = vars(values)
    if given.pop("version"):
        from importlib.metadata import version

        print(f"mecab-norm {version('mecab-norm')}")
        sys.exit()
    for short, name, _, reason in _REFUSED_FLAGS:
        if given.pop(name) is not None:
            parser.error(f"{short} is not supported: {reason}")
    del given["input_buffer_size"], given["allocate_sentence"]

    def flags(table: Sequence[tuple[str, str, str | None, str]]) -> dict:
        found = {name: given.pop(name) for _, name, _, _ in table}
        return {name: None if value is True else str(value) for name, value in found.items() if value is not None}

    kinds = given.pop("kinds")
    options = Options(
        files=files or [STANDARD_STREAM],
        kinds=None if kinds is None else kinds.replace(",", " ").split(),
        dictionary_flags=flags(_DICTIONARY_FLAGS),
        format_flags=flags(_FORMAT_FLAGS),
        lattice_flags=flags(_LATTICE_FLAGS),
        **given,
    )
    if problem := _problem(options):
        parser.error(problem)
    return options


def _problem(options: Options) -> str | None:
    if options.jobs < 1:
        return "-j must be at least 1"
    if not 1 <= options.nbest <= MOST_PATHS:
        return f"-N must be from 1 to {MOST_PATHS}"
    if options.format in OWN_FORMATS and (options.nbest > 1 or options.lattice_flags or options.format_flags):
        return f"-O{options.format} takes none of the flags for MeCab's output, such as -N, -F and -a"
    try:
        "".encode(options.encoding)
    except LookupError:
        return f"unknown --encoding {options.encoding!r}; the usual ones are utf-8, cp932, euc-jp and utf-16"
    return None


def _parser() -> OptionParser:
    parser = OptionParser(
        prog="mecab-norm",
        usage="%prog [options] [FILE...]",
        description="Rewrite noisy Japanese spelling to the standard one, then tokenize it as mecab does. "
        "Reads the FILEs, or standard input, a line at a time. Writes UTF-8.",
    )
    add = parser.add_option
    add("-v", "--version", action="store_true", help="show the version and exit")
    add(
        "-O",
        "--output-format-type",
        dest="format",
        metavar="TYPE",
        help="text (the normalized lines), json, diff (the changed lines), wakati, or another of MeCab's formats",
    )
    add("-o", "--output", metavar="FILE", default=STANDARD_STREAM, help="write to FILE")
    add("--encoding", metavar="NAME", default="utf-8", help="of the input: utf-8 (default), cp932, euc-jp, utf-16...")
    add(
        "--errors",
        choices=["strict", "replace"],
        default="strict",
        metavar="HOW",
        help="at bytes that do not decode: strict stops (default), replace puts U+FFFD",
    )
    add("-j", "--jobs", type="int", default=1, metavar="N", help="use N processes; the output stays in order")
    add("--stats", action="store_true", default=False, help="count the edits, on standard error")

    add = parser.add_option_group("What is rewritten").add_option
    add("--keep", metavar="FILE", help="words that are never rewritten, one a line")
    add("--rules", metavar="FILE", help="your own rewrites, one a line: spelling, tab, replacement")
    add("--kinds", metavar="KIND,...", help=f"make only these kinds of edit: {', '.join(KINDS)}")

    add = parser.add_option_group("As in mecab").add_option
    add("-N", "--nbest", type="int", default=1, metavar="INT", help="print the INT best analyses")
    for flag in *_DICTIONARY_FLAGS, *_FORMAT_FLAGS, *_LATTICE_FLAGS, *_REFUSED_FLAGS:
        short, name, metavar, text = flag
        text = SUPPRESS_HELP if flag in _REFUSED_FLAGS else text
        if metavar:
            add(short, f"--{name}", dest=name, type=_TYPES.get(metavar, "string"), metavar=metavar, help=text)
        else:
            add(short, f"--{name}", dest=name, action="store_true", help=text)
    add("-D", "--dictionary-info", action="store_true", default=False, help="describe the dictionaries and exit")
    add("-b", "--input-buffer-size", type="int", metavar="INT", help="ignored: a line may have any length")
    add("-C", "--allocate-sentence", action="store_true", help=SUPPRESS_HELP)
    return parser
