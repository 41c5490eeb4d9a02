"""What normalizing does for tokenizing and parsing.

Each system is held against its own analysis of the standard spelling, so that no dictionary's way of cutting words is
favoured. Tokens match by surface, and lemmas by the dictionary form, within a line. Sudachi's lemma is its normalized
form. Two GiNZA parses match if their tokens have the same parts of speech, heads and relations, however spelt.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from mecab_norm.flagger import standard_dictionary

from ..baselines import System
from ..corpus import Row, preferred
from .distance import nearest_spelling
from .runs import RUNS, cached

_Analysis = list[tuple[str, str]]  # each token's surface and lemma


class Effect(NamedTuple):
    token_f1: float
    lemma_f1: float
    same_parse: float


def unidic(text: str) -> _Analysis:
    return [(node.surface, node.feature.lemma or node.surface) for node in standard_dictionary().nodes(text)]


def sudachi(text: str) -> _Analysis:
    return [(each.surface(), each.normalized_form()) for each in _sudachi().tokenize(text) if each.surface().strip()]


@cache
def _sudachi() -> Any:
    from sudachipy import Dictionary

    return Dictionary().create()


@cache
def _ginza() -> Any:
    import spacy

    # Without a split mode, GiNZA's compound splitter does nothing, and newer spaCy rejects its configuration.
    return spacy.load("ja_ginza", exclude=["ner", "compound_splitter", "bunsetu_recognizer"])


def _parse(texts: list[str]) -> list[str]:
    return [" ".join(f"{token.pos_},{token.head.i},{token.dep_}" for token in doc) for doc in _ginza().pipe(texts)]


def f1(found: list[list[str]], right: list[list[str]]) -> float:
    shared = sum((Counter(one) & Counter(other)).total() for one, other in zip(found, right, strict=True))
    return 2 * shared / sum(map(len, found + right))


def effects(rows: list[Row], normalize: System, analyze: Callable[[str], _Analysis]) -> Iterator[Effect]:
    """Against the accepted spelling nearest the output, then against the preferred spelling."""

    def column(texts: list[str], field: int) -> list[list[str]]:
        return [[token[field] for token in analyze(text)] for text in texts]

    outputs = normalize([row["text"] for row in rows])
    for spellings in map(nearest_spelling, rows, outputs), map(preferred, rows):
        references = normalize(list(spellings))
        parses = (cached(RUNS / "ginza.json", _parse, texts) for texts in (outputs, references))
        same = sum(one == other for one, other in zip(*parses, strict=True))
        token_f1, lemma_f1 = (f1(column(outputs, field), column(references, field)) for field in (0, 1))
        yield Effect(token_f1, lemma_f1, same / len(rows))
