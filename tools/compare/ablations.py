"""mecab-norm, whole and with one part removed. The parts are patched out, so the package needs no switches."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

import torch

from mecab_norm import Edit, Node, Normalizer, guard, models, normalizer, screener, table
from mecab_norm.flagger import Flag, merged
from mecab_norm.mecab import bounds
from mecab_norm.respeller import Proposal

from .. import build_dicts, convert
from ..baselines import System
from ..baselines.neural import fit_counting
from ..corpus import training_rows
from ..networks import Respeller
from ..train_respeller import real_examples
from .runs import Run, budget

PRODUCT = "mecab-norm"
_Change = Callable[[], AbstractContextManager[object]]


def unknown_words_only() -> AbstractContextManager[object]:
    """Split characters are still found, as their patterns are no flags."""

    def find_flags(_text: str, nodes: list[Node]) -> list[Flag]:
        return merged([place for node, place in zip(nodes, bounds(nodes), strict=True) if node.is_unk])

    return patch.object(normalizer, "find_flags", find_flags)


def no_guard() -> AbstractContextManager[object]:
    def approved(_text: str, proposals: list[Proposal]) -> list[Edit]:
        return [edit for proposal in proposals if proposal.confidence >= 0.5 for edit in proposal.edits]

    return patch.multiple(guard, approved=approved, is_safe=lambda *_: True, standing=lambda _text, edits: edits)


def no_table() -> AbstractContextManager[object]:
    return patch.object(table, "look_up", lambda *_: None)


@contextmanager
def seq2seq_alone() -> Iterator[None]:
    with no_table(), patch.object(screener, "answers", lambda _text, _nodes, flags: dict.fromkeys(flags)):
        yield


@contextmanager
def _other_respeller(run: Run, encoder: Path) -> Iterator[None]:
    """The table and the screener are off too, as they learnt from pseudo-noise."""
    network = Respeller(encoder)
    network.load_state_dict(torch.load(run.model(), map_location="cpu"))
    folder = Path(shutil.copytree(models.DATA, run.folder / "data", dirs_exist_ok=True))
    with patch.object(convert, "DATA", folder), patch.object(build_dicts, "DATA", folder):
        convert.convert_respeller(network.requires_grad_(False))
        build_dicts.write_checksums()
    with patch.multiple(models, DATA=folder, _loaded={}), seq2seq_alone():
        yield


def normalize(texts: list[str]) -> list[str]:
    return [result.text for result in Normalizer().pipe(texts)]


def variants(data: Path, scale: float) -> tuple[dict[str, System], Run]:
    """The systems by name, and the run of the one that needs training."""
    encoder = data / "encoders" / "small"

    def train(model: Path, minutes: float = 4 * scale) -> str:
        examples = real_examples(data, Random(0))
        seen = fit_counting(Respeller(encoder), examples, model, minutes, rate=5e-4, characters=768)
        return budget(minutes, seen, f"{len(training_rows(data)):,} labelled lines")

    def patched(change: _Change, texts: list[str]) -> list[str]:
        with change():
            return normalize(texts)

    run = Run("no pseudo-noise", train)
    changes: dict[str, _Change] = {
        PRODUCT: nullcontext,
        "is_unk alone": unknown_words_only,
        run.name: partial(_other_respeller, run, encoder),
        "no guard": no_guard,
        "no table": no_table,
        "no table or screener": seq2seq_alone,
    }
    return {name: partial(patched, change) for name, change in changes.items()}, run
