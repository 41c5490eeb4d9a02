"""Takagi and Yamamura's forward LSTM and BiLSTM, which tell for each character whether it is part of a split one.

The sizes are the paper's. The loss is cross-entropy, not squared error, and the rate is far higher, as there are
minutes instead of 500 epochs. The paper thresholds each character; here a pattern is joined if its characters' logits
sum to more than zero, which lets the forward LSTM judge a first part by what it makes of the second.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from mecab_norm import models
from mecab_norm.edits import Edit

from ..fitting import Example
from ..split_noise import Labelled
from . import System
from .joining import best_reading
from .neural import epochs, fit_counting, predict

_HIDDEN = 200


class _Network(nn.Module):
    def __init__(self, bidirectional: bool) -> None:
        super().__init__()
        width = _HIDDEN * (1 + bidirectional)
        self.embedding = nn.Embedding(models.tokenizer().vocab_size(), _HIDDEN)
        self.lstm = nn.LSTM(_HIDDEN, _HIDDEN, batch_first=True, bidirectional=bidirectional)
        self.head = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Dropout(0.3), nn.Linear(width, 1))

    def logits(self, ids: Tensor) -> Tensor:
        return self.head(self.lstm(self.embedding(ids))[0])[..., 0].float()

    def forward(self, ids: Tensor, labels: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(self.logits(ids), labels.float())


def _example(text: str, edits: list[Edit]) -> Example:
    parts = {at for edit in edits for at in range(edit.start, edit.end)}
    return models.frame(models.encode(text), [int(at in parts) for at in range(len(text))])


def train(sentences: list[Labelled], model: Path, minutes: float, bidirectional: bool) -> int:
    examples = epochs([_example(*sentence) for sentence in sentences])
    return fit_counting(_Network(bidirectional), examples, model, minutes, rate=4e-3, characters=1536)


def load(model: Path, bidirectional: bool) -> System:
    network = _Network(bidirectional).eval()
    network.load_state_dict(torch.load(model, map_location="cpu"))

    def join(text: str, logits: list[float]) -> str:
        return best_reading(text, lambda _, step: sum(logits[step.start : step.end]) * (step.kind == "split"))

    def normalize(texts: list[str]) -> list[str]:
        rows = [_example(text, [])[0] for text in texts]
        return list(map(join, texts, predict(lambda ids: network.logits(ids)[:, 1:].tolist(), rows)))

    return normalize
