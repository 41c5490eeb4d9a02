"""How far an output is from a line's accepted spellings."""

from itertools import product
from statistics import mean

from rapidfuzz.distance.Levenshtein import distance

from ..corpus import Row, preferred


def nearest_spelling(row: Row, output: str) -> str:
    """The accepted spelling nearest the output. Of equally near ones, the preferred."""
    choices = (
        [edit] * edit.get("optional", False) + [edit | {"to": [to], "optional": False} for to in edit["to"]]
        for edit in row["edits"]
    )
    spellings = (preferred(row | {"edits": edits}) for edits in product(*choices))
    return min(spellings, key=lambda spelling: distance(spelling, output))


def character_error_rate(rows: list[Row], outputs: list[str]) -> float:
    """After Ikeda et al.: a line's edit distance over the length of its standard spelling, averaged over lines."""
    references = map(nearest_spelling, rows, outputs)
    return mean(distance(right, output) / max(len(right), 1) for right, output in zip(references, outputs, strict=True))
