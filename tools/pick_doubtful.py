"""List the corpus lines that are most worth labelling: those with a rare flag that the screener passes on.

Prints `file:line`, a tab and the text. Their labels go into tools/data/corpus-labels.jsonl, without the text.
"""

import argparse
from collections import Counter
from pathlib import Path

from mecab_norm import screener
from mecab_norm.flagger import find_flags, standard_dictionary

from .corpus import CHAT, OTHER, corpus_lines, read_lines, training_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    labelled = {row["text"] for row in training_rows(data)}
    seen: Counter[str] = Counter()
    for name in CHAT + OTHER:
        usable = set(corpus_lines(data, (name,))) - labelled
        for number, text in enumerate(read_lines(data / "corpus" / f"{name}.txt.xz"), 1):
            if text in usable:
                nodes = standard_dictionary().nodes(text)
                answers = screener.answers(text, nodes, find_flags(text, nodes))
                contexts = [text[max(start - 3, 0) : end + 1] for start, end in answers if answers[start, end] is None]
                seen.update(contexts)
                if any(seen[context] <= 3 for context in contexts):
                    print(f"{name}:{number}", text, sep="\t")


if __name__ == "__main__":
    main()
