"""A drop-in for fugashi that reads noisy Japanese spelling, with offsets into the original."""

from fugashi import build_dictionary

from .edits import KINDS, Edit, Normalized
from .nodes import (
    Node,
    UnidicFeatures17,
    UnidicFeatures26,
    UnidicFeatures29,
    UnidicNode,
    create_feature_wrapper,
    make_tuple,
)
from .normalizer import Normalizer, normalize
from .tagger import GenericTagger, Tagger
from .tokens import Tokens

__all__ = [
    "KINDS",
    "Edit",
    "GenericTagger",
    "Node",
    "Normalized",
    "Normalizer",
    "Tagger",
    "Tokens",
    "UnidicFeatures17",
    "UnidicFeatures26",
    "UnidicFeatures29",
    "UnidicNode",
    "build_dictionary",
    "create_feature_wrapper",
    "make_tuple",
    "normalize",
]
