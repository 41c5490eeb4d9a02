"""The systems that mecab-norm is compared with. `tools.compare` trains and runs them."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from ..corpus import Row
from ..scoring import score

System = Callable[[list[str]], list[str]]  # From lines to their normalized lines.
_Setting = TypeVar("_Setting")


def by_line(normalize: Callable[[str], str]) -> System:
    return lambda texts: list(map(normalize, texts))


def best_setting(systems: Mapping[_Setting, System], rows: list[Row]) -> _Setting:
    """The setting that gets the most lines wholly right. The lines must not be those of a dev set."""
    texts = [row["text"] for row in rows]
    return max(systems, key=lambda setting: score(rows, systems[setting](texts)).right_rate)
