"""Which dictionary the flags name, and what it says about itself."""

import os
import re
import shlex
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..tagger import GenericTagger, Tagger, default_dictionary_args
from .options import Options

_HEADER = struct.Struct("=6I")


def open_tagger(options: Options) -> GenericTagger:
    words: dict[str, Any] = {"keep": options.keep, "rules": options.rules, "kinds": options.kinds}
    if not options.dictionary_flags:
        return Tagger(**words)  # This one tokenizes and looks for noise in the same pass.
    try:
        return GenericTagger(dictionary_args(options), **words)
    except RuntimeError as error:
        # fugashi wraps MeCab's one line in a page of advice.
        if reason := re.search(r"^arguments: .*\n(?:.*?\.(?:cpp|h)\(\d+\) \[.*?\] )*(.*)", str(error), re.MULTILINE):
            raise RuntimeError(f"cannot load the dictionary: {reason[1].strip()}") from None
        raise


def dictionary_args(options: Options) -> str:
    flags = options.dictionary_flags
    names_one = "dicdir" in flags or "dicdir" in _read_rc(flags.get("rcfile", os.devnull))
    # MeCab insists on an rc file, and a dictionary need not come with one.
    base = as_args({"rcfile": os.devnull}) if names_one else default_dictionary_args()
    return f"{base} {as_args(flags)}"


def as_args(flags: Mapping[str, str | None]) -> str:
    return shlex.join(f"--{name}" if value is None else f"--{name}={value}" for name, value in flags.items())


def read_settings(options: Options, tagger: GenericTagger) -> dict[str, str]:
    """The dictionary's dicrc, overridden by the rc file."""
    dicrc = Path(tagger.dictionary_info[0]["filename"]).with_name("dicrc")
    return _read_rc(dicrc) | _read_rc(options.dictionary_flags.get("rcfile", os.devnull))


def _read_rc(path: str | Path) -> dict[str, str]:
    rows = re.findall(r"^([^;#\n].*?)[ \t]*=[ \t]*(.*)", Path(path).read_text("utf-8", "replace"), re.MULTILINE)
    return dict(reversed(rows))  # MeCab keeps the first value of a name.


def describe(dictionaries: list[dict[str, Any]]) -> str:
    """What `mecab -D` prints."""
    text = ""
    for info in dictionaries:
        with Path(info["filename"]).open("rb") as file:
            _, version, kind, size, left, right = _HEADER.unpack(file.read(_HEADER.size))
        text += (
            f"filename:\t{info['filename']}\nversion:\t{version}\ncharset:\t{info['charset']}\ntype:\t{kind}\n"
            f"size:\t{size}\nleft size:\t{left}\nright size:\t{right}\n\n"
        )
    return text
