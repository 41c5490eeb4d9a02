"""MeCab's format strings, such as `%m\\t%f[7]\\n`.

fugashi crashes on a format that MeCab cannot fill in, so each is checked here, and features are always picked here.
"""

import re
from collections.abc import Callable, Mapping

from ..nodes import make_tuple, read_features

_ESCAPES = {f"\\{name}": value for name, value in zip("abtnvfrs\\", "\a\b\t\n\v\f\r \\", strict=True)}
_LITERALS = _ESCAPES | {"%%": "%"}
_ESCAPE = r"\\[abtnvfrs\\]"
_PART = re.compile(
    rf"""[^%\\]+ | {_ESCAPE} | %[%SLmMhcHtsP] | %p[iSseCwcnbPABlL] | %ph[lr]
      | %(?:f | F(?P<separator>{_ESCAPE}|[^\\])) \[(?P<indices>[0-9]+(?:,[0-9]+)*)\]""",
    re.VERBOSE,
)


class Template:
    def __init__(self, source: str) -> None:
        self._parts: list[str] = []
        self._features: dict[str, tuple[str, list[int]]] = {}
        at = 0
        while at < len(source):
            if not (part := _PART.match(source, at)):
                raise ValueError(f"the format '{source}' has an unsupported macro or escape at '{source[at:]}'")
            if part["indices"]:
                separator = _ESCAPES.get(part["separator"], part["separator"] or "\t")
                self._features[part[0]] = separator, list(map(int, part["indices"].split(",")))
            self._parts.append(part[0])
            at = part.end()
        # Picking features needs only the feature row.
        self.macros = {"%H" if part in self._features else part for part in self._parts if part[0] == "%"} - {"%%"}

    def fill(self, values: Mapping[str, str]) -> str:
        """The output, given the value of each of `macros`."""
        features = read_features(values["%H"], make_tuple) if self._features else ()
        return "".join(
            _pick(part, features, *self._features[part])
            if part in self._features
            else values.get(part, _LITERALS.get(part, part))
            for part in self._parts
        )

    def without_features(self, stand_in: Callable[[str], str]) -> str:
        """The format string, with a stand-in for each macro that picks features."""
        return "".join(stand_in(part) if part in self._features else part for part in self._parts)


def _pick(macro: str, features: tuple[str, ...], separator: str, indices: list[int]) -> str:
    if max(indices) >= len(features):
        raise ValueError(
            f"{macro} is out of range for a word with {len(features)} features; -U sets the format of unknown words"
        )
    text, lead = "", ""
    for index in indices:
        value = features[index].lstrip(" \t")
        # MeCab leaves out a starred field, and the separator after it as well.
        text, lead = (text, "") if value.startswith("*") else (text + lead + value, separator)
    return text
