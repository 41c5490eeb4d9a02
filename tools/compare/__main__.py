"""Compare mecab-norm with both papers' systems and with today's tools: print Markdown tables, and draw the plot.

A baseline that runs/baselines lacks is trained first, which for all of them takes about 45 minutes on one core.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..baselines import System
from ..corpus import Row
from ..scoring import dev_sets, is_noisy, is_right, kinds_of, score
from . import downstream, plot
from .ablations import PRODUCT, variants
from .distance import character_error_rate
from .runs import chat_baselines, split_baselines

_Outputs = dict[str, dict[str, list[str]]]  # by system, then by set
_CHAT, _FORMAL, _PROTOCOL, _POSTS = "chat-dev", "formal-dev", "split-protocol-dev", "split-posts-dev"
_IKEDA = {"no change": "17.15%", "rule": "15.07%", "CRF": "14.13%", "GRU": "13.97%", "GRU on 400 real lines": "123.1%"}
_TAKAGI = {
    "bigram": "92.8% / 90.3% / 92.3%",
    "forward LSTM": "48.5% / 40.0% / 61.1%",
    "BiLSTM": "92.2% / 89.8% / 85.3%",
    "BERT": "91.8% / 91.9% / 87.8%",
    "BERT+DA": "98.1% / 97.5% / 92.3%",
}


def _print_table(title: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"## {title}\n")
    for row in heading, ["---"] * len(heading), *rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def _run(systems: dict[str, System], sets: dict[str, list[Row]], *names: str) -> _Outputs:
    return {
        system: {name: normalize([row["text"] for row in sets[name]]) for name in names}
        for system, normalize in systems.items()
    }


def _print_spelling(outputs: _Outputs, sets: dict[str, list[Row]]) -> None:
    noisy = [place for place, row in enumerate(sets[_CHAT]) if is_noisy(row)]
    rows = []
    for system, by_set in outputs.items():
        cells = [system]
        for name, lines in by_set.items():
            total, error_rate = score(sets[name], lines), character_error_rate(sets[name], lines)
            cells += f"{total.fixed_rate:.1%}", f"{total.harm_rate:.2%}", f"{error_rate:.3%}"
        error_rate = character_error_rate([sets[_CHAT][at] for at in noisy], [by_set[_CHAT][at] for at in noisy])
        rows.append([*cells, f"{error_rate:.2%}", _IKEDA.get(system, "")])
    heading = [f"{name} {figure}" for name in (_CHAT, _FORMAL) for figure in ("fixed", "harmed", "CER")]
    paper = "Ikeda et al.'s CER (other data: noisy tweets)"
    _print_table("Noisy spelling", ["System", *heading, f"CER on {_CHAT}'s noisy lines", paper], rows)


def _print_kinds(outputs: _Outputs, rows: list[Row]) -> None:
    kinds = [kinds_of(row) if is_noisy(row) else set() for row in rows]
    totals = Counter(kind for each in kinds for kind in sorted(each)).most_common()
    table = []
    for system, by_set in outputs.items():
        lines = zip(rows, by_set[_CHAT], kinds, strict=True)
        fixed = Counter(kind for row, output, each in lines if is_right(row, output) for kind in each)
        table.append([system, *(f"{fixed[kind] / total:.1%}" for kind, total in totals)])
    heading = (f"{kind} ({total} lines)" for kind, total in totals)
    _print_table(f"Fixed by kind of noise, on {_CHAT}", ["System", *heading], table)


def _print_splits(outputs: _Outputs, sets: dict[str, list[Row]]) -> None:
    rows = []
    for system, by_set in outputs.items():
        protocol, posts = (score(sets[name], by_set[name]) for name in (_PROTOCOL, _POSTS))
        rates = protocol.right_rate, posts.right_rate, posts.fixed_rate, posts.harm_rate
        rows.append([system, *(f"{rate:.1%}" for rate in rates), _TAKAGI.get(system, "")])
    heading = f"{_PROTOCOL} wholly right", f"{_POSTS} wholly right", f"{_POSTS} fixed", f"{_POSTS} harmed"
    paper = "Takagi and Yamamura (other data: Mainichi / Yomiuri / Twitter)"
    _print_table("Split characters", ["System", *heading, paper], rows)


def _print_downstream(systems: dict[str, System], rows: list[Row]) -> None:
    noisy = list(filter(is_noisy, rows))
    effects = {
        "fugashi": list(downstream.effects(noisy, list, downstream.unidic)),
        "neologdn + fugashi": list(downstream.effects(noisy, systems["neologdn"], downstream.unidic)),
        "Sudachi": list(downstream.effects(noisy, list, downstream.sudachi)),
        PRODUCT: list(downstream.effects(noisy, systems[PRODUCT], downstream.unidic)),
    }
    heading = "System", "Token F1", "Lemma F1", "Same GiNZA parse", "Share of fugashi's errors (token / lemma / parse)"
    for place, reference in enumerate(("nearest accepted", "preferred")):
        table = []
        for system, both in effects.items():
            left = ((1 - own) / (1 - plain) for own, plain in zip(both[place], effects["fugashi"][place], strict=True))
            table.append([system, *(f"{rate:.2%}" for rate in both[place]), " / ".join(f"{x:.1%}" for x in left)])
        _print_table(f"Downstream, on {_CHAT}'s noisy lines, against the {reference} spelling", heading, table)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.compare", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="a factor on the time of each training still to do")
    parser.add_argument("--plot", type=Path, default=Path("docs/fixed-against-harmed.png"))
    options = parser.parse_args()
    sets = dev_sets(options.data)
    chat, split = chat_baselines(options.data, options.scale), split_baselines(options.data, options.scale)
    ours, ablation_run = variants(options.data, options.scale)

    chat_systems: dict[str, System] = {**{each.name: each for each in chat}, **ours}
    outputs = _run(chat_systems, sets, _CHAT, _FORMAL)
    _print_spelling(outputs, sets)
    _print_kinds(outputs, sets[_CHAT])
    split_systems: dict[str, System] = {**{each.name: each for each in split}, PRODUCT: ours[PRODUCT]}
    _print_splits(_run(split_systems, sets, _PROTOCOL, _POSTS), sets)
    _print_downstream(chat_systems, sets[_CHAT])
    records = ([run.name, run.record("training"), run.record("setting")] for run in (*chat, *split, ablation_run))
    _print_table("Budgets", ["System", "Training", "Setting, chosen on training lines"], records)

    # The ablations would crowd the product's corner.
    scores = {name: score(sets[_CHAT], outputs[name][_CHAT]) for name in (*(each.name for each in chat), PRODUCT)}
    plot.draw(scores, PRODUCT, options.plot)


if __name__ == "__main__":
    main()
