"""What each baseline is trained on and for how long, and the folder that keeps its weights and outputs."""

import json
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from random import Random
from typing import Any

import torch

from ..baselines import System, bert, best_setting, crf, existing, gru, joining, lstm, rule
from ..corpus import CHAT, EDITED, OTHER, WRITTEN, Row, corpus_lines, preferred, read_rows, training_rows
from ..scoring import dev_sets, is_noisy

RUNS = Path("runs/baselines")
_ENCODER = "small"


def cached(path: Path, compute: Callable[[list[str]], list[Any]], texts: list[str]) -> list[Any]:
    """Each text's result, computed only if the file lacks it."""
    known = json.loads(path.read_text("utf-8")) if path.exists() else {}
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        known.update(zip(new, compute(new), strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_text(json.dumps(known, ensure_ascii=False), "utf-8")
        path.with_suffix(".partial").replace(path)
    return [known[text] for text in texts]


@dataclass
class Run:
    """A model's folder. Delete it to have the model trained again."""

    name: str
    train: Callable[[Path], str] = lambda _: "none"  # Saves a model, and says what it learnt from.

    @property
    def folder(self) -> Path:
        return RUNS / self.name.replace(" ", "-")

    def model(self) -> Path:
        model, record = self.folder / "model", self.folder / "training.txt"
        # The record comes last, so an interrupted training starts again.
        if not record.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            torch.manual_seed(0)
            with redirect_stdout(sys.stderr):
                print(f"preparing {self.name}")
                record.write_text(self.train(model), "utf-8")
        return model

    def record(self, name: str) -> str:
        path = self.folder / f"{name}.txt"
        return path.read_text("utf-8") if path.exists() else ""


@dataclass(kw_only=True)
class Baseline(Run):
    settings: Callable[[Path], Mapping[str, System]]  # given the model
    tuning_rows: Callable[[], list[Row]] = list

    def __call__(self, texts: list[str]) -> list[str]:
        return cached(self.folder / "outputs.json", lambda new: self._system(new), texts)

    @cached_property
    def _system(self) -> System:
        systems = self.settings(self.model())
        setting = best_setting(systems, self.tuning_rows())
        (self.folder / "setting.txt").write_text(setting, "utf-8")
        return systems[setting]


def budget(minutes: float, seen: int, source: str) -> str:
    return f"{minutes:g} min on {torch.get_num_threads()} thread(s): {seen:,} examples drawn from {source}"


def chat_baselines(data: Path, scale: float) -> list[Baseline]:
    def train_crf(model: Path) -> str:
        rows, passes, started = training_rows(data), max(round(20 * scale), 1), time.monotonic()
        crf.train(rows, model, passes)
        minutes = (time.monotonic() - started) / 60
        return f"{minutes:.1f} min on 1 thread: {passes} passes over {len(rows):,} labelled lines"

    def train_gru(model: Path, minutes: float = 14 * scale) -> str:
        pairs = gru.pseudo_pairs(data, 214_000)
        return budget(minutes, gru.train(pairs, model, minutes), f"{len(pairs):,} pseudo pairs")

    def train_gru_on_real_lines(model: Path, minutes: float = 1.5 * scale) -> str:
        rows = Random(0).sample([row for row in training_rows(data) if "source" in row and is_noisy(row)], 400)
        pairs = list(gru.run_pairs((row["text"], preferred(row)) for row in rows))
        return budget(minutes, gru.train(pairs, model, minutes), f"the {len(pairs):,} runs of 400 real lines")

    def untrained(name: str, settings: Callable[[], Mapping[str, System]]) -> Baseline:
        return Baseline(name, settings=lambda _: settings(), tuning_rows=partial(training_rows, data, held_out=True))

    return [
        Baseline("no change", settings=lambda _: {"": list}),
        untrained("rule", rule.rule_settings),
        Baseline("CRF", train_crf, settings=lambda model: {"": crf.load(model)}),
        Baseline("GRU", train_gru, settings=lambda model: {"": gru.load(model)}),
        Baseline("GRU on 400 real lines", train_gru_on_real_lines, settings=lambda model: {"": gru.load(model)}),
        untrained("regex", existing.regex_settings),
        untrained("neologdn", existing.neologdn_settings),
        untrained("Sudachi", existing.sudachi_settings),
        untrained("UniDic lemma", existing.lemma_settings),
    ]


def split_baselines(data: Path, scale: float) -> list[Baseline]:
    encoder, sources, count = data / "encoders" / _ENCODER, CHAT + EDITED + OTHER, 80_000
    sentences = cache(partial(joining.protocol_sentences, data, count))

    @cache
    def tuning_rows() -> list[Row]:
        # A few of the short written lines happen to be in a dev set too.
        dev = {row["text"] for rows in dev_sets(data).values() for row in rows}
        return [row for row in read_rows(WRITTEN / "written-splits.txt")[::4] if row["text"] not in dev] + [
            {"text": text, "edits": [{"start": start, "end": end, "to": [to]} for start, end, to, _ in edits]}
            for text, edits in joining.protocol_sentences(data, 400, held_out=True)
        ]

    def tagger(name: str, bidirectional: bool, minutes: float = 3 * scale) -> Baseline:
        def train(model: Path) -> str:
            return budget(minutes, lstm.train(sentences(), model, minutes, bidirectional), f"{count:,} sentences")

        return Baseline(name, train, settings=lambda model: {"": lstm.load(model, bidirectional)})

    def classifier(name: str, augmented: bool, minutes: float = 5 * scale) -> Baseline:
        def train(model: Path) -> str:
            seen = bert.train(sentences(), encoder, model, minutes, augmented)
            return budget(minutes, seen, f"{count:,} sentences, starting from the `{_ENCODER}` encoder")

        return Baseline(name, train, settings=partial(bert.settings, encoder), tuning_rows=tuning_rows)

    return [
        Baseline("replace all", settings=lambda _: {"": joining.replace_all}),
        Baseline(
            "bigram",
            lambda _: f"counts over {len(corpus_lines(data, sources)):,} lines",
            settings=lambda _: joining.bigram_settings(corpus_lines(data, sources)),
            tuning_rows=tuning_rows,
        ),
        tagger("forward LSTM", bidirectional=False),
        tagger("BiLSTM", bidirectional=True),
        classifier("BERT", augmented=False),
        classifier("BERT+DA", augmented=True),
    ]
