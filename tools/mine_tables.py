"""Mine the tables of sure cases from the models in the package, over the corpus and over pseudo-noise."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from mecab_norm import screener, splits, table
from mecab_norm.flagger import find_flags, standard_dictionary
from mecab_norm.kana import MARKS
from mecab_norm.normalizer import batched

from . import build_dicts
from .cases import Case, seq2seq_cases, without_stock_phrases
from .corpus import CHAT, DICTS, EDITED, OTHER, corpus_lines, training_rows, write_tsv
from .noise import Noise
from .split_noise import SplitNoise

# How many cases must agree, by how many characters a key spells out. A short key claims more, so it needs more.
_NEEDED = (60, 60, 30, 12, 6, 4)
_DRAWN_OUT = MARKS + "あいうえおぁぃぅぇぉっアイウエオァィゥェォッ"
_DISSENT = 0.005


def spelling_cases(lines: Iterable[str]) -> Iterator[Case]:
    """The answers that the package would give without its table."""
    for batch in batched(lines, 50_000):
        doubts = []
        for text in batch:
            nodes = standard_dictionary().nodes(text)
            answers = screener.answers(text, nodes, find_flags(text, nodes))
            if None in answers.values():
                doubts.append(text)
            else:
                yield from ((text, flag, edits) for flag, edits in answers.items())
        yield from seq2seq_cases(doubts)


def split_cases(lines: Iterable[str]) -> Iterator[Case]:
    """Only "innocent" is ever sure. One form may be split beside others, where the judge is asked anyway."""
    for batch in batched(lines, 4096):
        groups = [(text, group) for text in batch for group in splits.grouped(text, splits.find_candidates(text))]
        for (text, group), joined in zip(groups, splits.judge(groups), strict=True):
            if len(joined) < 2:
                yield from ((text, (edit.start, edit.end), None if edit in joined else []) for edit in group)


def mine(cases: Iterable[Case]) -> dict[str, str]:
    """The shortest keys at which the cases agree, with their answers."""
    votes: dict[tuple[str, str], Counter[str | None]] = {}
    for text, (start, end), edits in without_stock_phrases(cases, behind=7, most=1):
        moved = [(a - start, b - start, to, kind) for a, b, to, kind in edits or ()]
        answer = (
            None if edits is None else json.dumps(moved, ensure_ascii=False, separators=(",", ":")) if moved else ""
        )
        for ahead, (head, tail) in enumerate(table.contexts(text, start, end)):
            for behind in range(len(tail) + 1):
                spelt_out = all(a >= -behind and b <= end - start + ahead for a, b, _, _ in moved)
                votes.setdefault((head, tail[:behind]), Counter())[answer if spelt_out else None] += 1
    sure: dict[str, str] = {}
    for (head, tail), answers in sorted(votes.items(), key=lambda item: (len(item[0][0]), len(item[0][1]))):
        flagged, ahead_of, _ = head.rsplit("|", 2)
        ((answer, count),) = answers.most_common(1)
        word = flagged.strip(_DRAWN_OUT) or flagged[0]  # A longer scream says no more about the word.
        spelt = min(len(word), 4) * 4 // 3 + len(tail.rstrip("0")) + len(ahead_of) * (not ahead_of.isascii())
        needed = _NEEDED[min(spelt, len(_NEEDED) - 1)]
        dissent = answers.total() - count
        if answer and tail.endswith("^") and count > 0.75 * answers.total():
            dissent = answers[""] + answers[None]  # A whole word such as おぉ has two right answers, おお and おー.
        if any(other != answer and '"fused"' in (other or "") for other in answers):
            continue  # Rare beside the particle ねえ, but never the same thing.
        if answer is None or count < needed or dissent > _DISSENT * count:
            continue
        wider = [key for head_, _ in table.contexts(flagged + ahead_of, 0, len(flagged)) for key in _keys(head_, tail)]
        if not any(key in sure for key in (_keys(head, tail) if ahead_of.isascii() else wider)):
            sure[head + tail] = answer
    return sure


def _keys(head: str, tail: str) -> list[str]:
    return [head + tail[:length] for length in range(len(tail) + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["spellings", "splits"])
    options, rng = parser.parse_args(), Random(0)
    formal = corpus_lines(options.data, EDITED + OTHER)
    lines = corpus_lines(options.data, CHAT) + rng.sample(formal, min(len(formal), 450_000))
    heading = "flag|what follows|what precedes, nearest first\tedits (tools.mine_tables)"
    if options.only != "splits":
        noisy = [row["text"] for row in (*training_rows(options.data), *islice(Noise(options.data, rng), 220_000))]
        write_tsv(DICTS / "sure_spellings.tsv", heading, [*map(list, mine(spelling_cases(lines + noisy)).items())])
    if options.only != "spellings":
        noisy = [text for text, edits in islice(SplitNoise(options.data, rng), 200_000) if len(edits) == 1]
        write_tsv(DICTS / "sure_splits.tsv", heading, [*map(list, mine(split_cases(lines + noisy)).items())])
    build_dicts.main()


if __name__ == "__main__":
    main()
