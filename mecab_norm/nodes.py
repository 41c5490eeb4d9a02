"""fugashi's nodes and feature tuples, as immutable values that outlive the parse and pickle."""

import copyreg
import csv
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

import fugashi

Wrapper = Callable[..., Any]


def make_tuple(*features: str) -> tuple[str, ...]:
    return features


def create_feature_wrapper(name: str, fields: Any, default: None = None) -> Any:
    """A named tuple for a dictionary's features. Fields that a word lacks are None."""
    return _feature_type(name, namedtuple(name, fields)._fields)  # type: ignore[attr-defined]


@cache
def _feature_type(name: str, names: tuple[str, ...]) -> Any:
    features: Any = namedtuple(name, names, defaults=(None,) * len(names))  # type: ignore[misc]
    copyreg.pickle(features, lambda values: (_rebuild_features, (name, names, tuple(values))))
    return features


def _rebuild_features(name: str, names: tuple[str, ...], values: tuple[str, ...]) -> Any:
    return _feature_type(name, names)(*values)


class Portable:
    """Pickles as the wrapper that it holds, even a named tuple that cannot be imported by its name."""

    def __init__(self, wrapper: Wrapper) -> None:
        self.wrapper = wrapper

    def __reduce__(self) -> tuple[Any, ...]:
        if hasattr(self.wrapper, "_fields") and self.wrapper.__bases__ == (tuple,):  # type: ignore[attr-defined]
            return _feature_type, (self.wrapper.__name__, self.wrapper._fields)
        return _itself, (self.wrapper,)


def _itself(wrapper: Wrapper) -> Wrapper:
    return wrapper


UnidicFeatures17 = _feature_type("UnidicFeatures17", fugashi.UnidicFeatures17._fields)
UnidicFeatures26 = _feature_type("UnidicFeatures26", fugashi.UnidicFeatures26._fields)
UnidicFeatures29 = _feature_type("UnidicFeatures29", fugashi.UnidicFeatures29._fields)


def read_features(raw: str, wrapper: Wrapper) -> Any:
    values: list[Any] = next(csv.reader([raw])) if '"' in raw else raw.split(",")
    if wrapper is UnidicFeatures26 and len(values) == 26:
        return tuple.__new__(wrapper, values)  # The usual case, without a call of 26 arguments.
    return wrapper(*values, *[None] * (len(getattr(wrapper, "_fields", ())) - len(values)))


@dataclass(frozen=True, slots=True, repr=False)
class Node:
    """A token. Equal tokens may be one object, so a token's offsets are in the list that holds it."""

    surface: str
    feature_raw: str
    white_space: str
    feature: Any = field(hash=False)
    length: int
    rlength: int
    posid: int
    char_type: int
    stat: int
    _sign: int = field(default=0, compare=False)  # The flagger's verdict on this token.

    @property
    def is_unk(self) -> bool:
        return self.stat == 1

    def __repr__(self) -> str:
        return self.surface

    def __reduce__(self) -> tuple[Any, ...]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        if hasattr(self.feature, "_fields"):
            return _rebuild_node, (type(self), values | {"feature": None}, Portable(type(self.feature)))
        return type(self), tuple(values.values())


class Unfrozen:
    """A node until its class is set. Filling this takes a third of the time of a frozen class's `__init__`."""

    __slots__ = Node.__slots__


def _rebuild_node(node_type: type[Node], values: dict[str, Any], wrapper: Wrapper) -> Node:
    return node_type(**values | {"feature": read_features(values["feature_raw"], wrapper)})


class UnidicNode(Node):
    __slots__ = ()

    @property
    def pos(self) -> str:
        return "{},{},{},{}".format(*self.feature[:4])
