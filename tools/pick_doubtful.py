"""List the corpus lines that are most worth labelling: those with a rare flag of which the seq2seq is unsure.

Prints `file:line`, a tab and the text. Their labels go into tools/data/corpus-labels.jsonl, without the text.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from random import Random

from mecab_norm import guard, respeller
from mecab_norm.flagger import find_flags, standard_dictionary
from mecab_norm.kana import MARKS
from mecab_norm.spans import find_spans

from .corpus import CHAT, OTHER, corpus_lines, read_lines, training_rows

_PLAIN_SIGN = re.compile(f"[ぁ-ゖ一-鿿][{MARKS}]|[ぁぃぅぇぉｦ-ﾝ]|[っッ](?!\\w)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    labelled = {row["text"] for row in training_rows(data)}
    seen: Counter[str] = Counter()
    found = []
    for name in CHAT + OTHER:
        usable = set(corpus_lines(data, (name,))) - labelled
        for number, text in enumerate(read_lines(data / "corpus" / f"{name}.txt.xz"), 1):
            if text in usable and len(text) <= 70:
                for flags, spans in find_spans(text, find_flags(text, standard_dictionary().nodes(text))):
                    contexts = [text[max(start - 2, 0) : end + 1] for start, end in flags]
                    seen.update(contexts)
                    if min(seen[context] for context in contexts) <= 2:
                        found.append((f"{name}:{number}", text, spans[0]))
    picked = {}
    for (place, text, span), proposals in zip(found, respeller.propose([each[1:] for each in found]), strict=True):
        unsure = any(p.confidence < 0.98 or p.certainty < 0.8 or not guard.is_safe(text, p.edits) for p in proposals)
        if unsure or (not proposals and _PLAIN_SIGN.search(text, max(span.start - 1, 0), span.end + 1)):
            picked[text] = place
    for text in Random(0).sample(list(picked), len(picked)):
        print(picked[text], text, sep="\t")


if __name__ == "__main__":
    main()
