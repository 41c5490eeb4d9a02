"""Score the package on the dev sets, or on the labelled lines held out from training."""

import argparse
from collections import Counter
from pathlib import Path

from mecab_norm import Normalizer

from .cases import stretches
from .corpus import Row, preferred, training_rows
from .scoring import dev_sets, is_noisy, is_right, kinds_of, score


def flagged_spans(text: str) -> list[tuple[int, int]]:
    return [(spans[0].start, spans[-1].end) for _, spans in stretches(text)]


def flagger_report(rows: list[Row]) -> str:
    """An edit is covered if it lies wholly inside what the seq2seq may rewrite."""
    covered, required, flagged, clean = 0, 0, 0, 0
    for row in rows:
        spans = flagged_spans(row["text"])
        edits = [edit for edit in row["edits"] if not edit.get("optional")]
        required += len(edits)
        covered += sum(any(start <= edit["start"] and edit["end"] <= end for start, end in spans) for edit in edits)
        clean += not edits
        flagged += not edits and bool(spans)
    recall = f"{covered}/{required} = {covered / required:.2%}"
    return f"flagger covers {recall} of required edits, and flags {flagged / clean:.1%} of clean lines"


def report(name: str, rows: list[Row], show: bool) -> None:
    normalizer = Normalizer()
    outputs = [result.text for result in normalizer.pipe(row["text"] for row in rows)]
    again = sum(result.text != result.original for result in normalizer.pipe(outputs))
    print(f"{name}: {score(rows, outputs)}; a second pass changes {again / len(rows):.2%}")
    if name.startswith("chat"):
        print(" ", flagger_report(rows))
        outcomes = Counter(
            (kind, is_right(row, out)) for row, out in zip(rows, outputs, strict=True) for kind in kinds_of(row)
        )
        kinds = sorted({kind for kind, _ in outcomes})
        print("  fixed:", ", ".join(f"{k} {outcomes[k, True]}/{outcomes[k, True] + outcomes[k, False]}" for k in kinds))
    for row, output in zip(rows, outputs, strict=True):
        if show and not is_right(row, output):
            print("missed" if is_noisy(row) else "harmed", row["text"], output, preferred(row), sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true", help="score the tuning lines instead of the dev sets")
    parser.add_argument("--show", action="store_true", help="list the wrong lines")
    options = parser.parse_args()
    sets: dict[str, list[Row]] = {} if options.held_out else dev_sets(options.data)
    for row in training_rows(options.data, held_out=True) if options.held_out else ():
        sets.setdefault(row["set"], []).append(row)
    for name, rows in sets.items():
        report(name, rows, options.show)


if __name__ == "__main__":
    main()
