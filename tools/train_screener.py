"""Train the screener, and write it into the package.

It learns labelled lines and pseudo-noise from their labels, and the rest of the corpus from the package's seq2seq.
"""

import argparse
import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import numpy
import torch
from torch import Tensor, nn

from mecab_norm.flagger import standard_dictionary
from mecab_norm.mecab import bounds
from mecab_norm.models import DATA
from mecab_norm.screener import KEEP, OTHER, Answer, features

from . import corpus
from .build_dicts import write_checksums
from .cases import Case, answer_to, labelled_cases, seq2seq_cases, without_stock_phrases
from .labels import settle_optional
from .noise import Noise

_WIDTH, _ANSWERS, _FEATURES = 64, 150, 50_000
_EPOCHS, _BATCH, _RATE, _HIDDEN_SHARE = 6, 1024, 0.01, 0.15


def encode(cases: Iterable[Case]) -> tuple[Tensor, Tensor, list[str], list[Answer]]:
    """A row of feature ids and an answer id for each case, with the commonest features and answers that they name."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    rows, answers = array("i"), []
    for case in cases:
        nodes = standard_dictionary().nodes(case[0])
        rows.extend(map(ids.__getitem__, features(case[0], nodes, bounds(nodes), case[1])))
        answers.append(answer_to(case))
    inputs, names = torch.frombuffer(rows, dtype=torch.int32), list(ids)
    common = inputs.bincount().argsort(descending=True, stable=True)[:_FEATURES]
    kept = torch.zeros(len(ids), dtype=torch.int32)
    kept[common] = torch.arange(1, len(common) + 1, dtype=torch.int32)
    stock = [answer for answer, _ in Counter(a for a in answers if isinstance(a, Answer)).most_common(_ANSWERS)]
    classes = {answer: id_ for id_, answer in enumerate([KEEP, OTHER, *stock])}
    targets = torch.tensor([classes.get(answer, OTHER) for answer in answers])
    return kept[inputs].view(len(targets), -1), targets, [names[id_] for id_ in common.tolist()], stock


def fit(inputs: Tensor, targets: Tensor) -> dict[str, numpy.ndarray]:
    bag = nn.EmbeddingBag(int(inputs.max()) + 1, _WIDTH, mode="sum", padding_idx=0)
    output = nn.Linear(_WIDTH, OTHER + 1 + _ANSWERS)
    bag.weight.data *= 0.03
    network = nn.Sequential(bag, nn.ReLU(), output)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    batches = torch.cat([torch.randperm(len(inputs)) for _ in range(_EPOCHS)]).split(_BATCH)
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / len(batches))
        shown = inputs[batch] * (torch.rand(len(batch), inputs.shape[1]) > _HIDDEN_SHARE)
        nn.functional.cross_entropy(network(shown), targets[batch]).backward()
        optimizer.step()
        optimizer.zero_grad()
    network.requires_grad_(False)
    scale = bag.weight.abs().max() / 127
    return {
        "features": (bag.weight / scale).round().to(torch.int8).numpy(),
        "output": (output.weight * scale * (1 - _HIDDEN_SHARE)).numpy(),
        "bias": output.bias.numpy(),
    }


def save(weights: dict[str, numpy.ndarray], names: list[str], answers: list[Answer]) -> None:
    (DATA / "screener").mkdir(exist_ok=True)
    numpy.savez(DATA / "screener" / "weights.npz", allow_pickle=False, **weights)
    listed = json.dumps({"answers": answers, "features": names}, ensure_ascii=False, separators=(",", ":"))
    (DATA / "screener" / "names.json").write_text(listed, "utf-8")
    write_checksums()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.manual_seed(0)
    rows = settle_optional(corpus.training_rows(data))
    labelled = {row["text"] for row in rows}
    sources = corpus.CHAT + corpus.EDITED + corpus.OTHER
    lines = (line for line in corpus.corpus_lines(data, sources) if line not in labelled)
    rows += [row for row in rows if not row["set"].startswith("written")]  # Real lines have the right priors.
    real = [*without_stock_phrases(seq2seq_cases(lines)), *labelled_cases(rows)]
    noise = without_stock_phrases(labelled_cases(islice(Noise(data, Random(0)), 600_000)))
    inputs, targets, names, answers = encode(chain(real, real, noise))
    save(fit(inputs, targets), names, answers)


if __name__ == "__main__":
    main()
