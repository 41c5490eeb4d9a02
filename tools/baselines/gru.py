"""Ikeda et al.'s GRU encoder-decoder with attention, which rewrites whole runs of kana and kanji.

The sizes are the paper's. It has minutes instead of 50 epochs, so it departs from the paper to learn faster: the output
layer shares the embeddings and reads the context vector too, the encoder's two directions are summed, and early
attention is drawn towards the diagonal. Like the paper's, it has no way to copy. The beam is 3, not 100. A character
that it never saw in training ends a run, and so stays. The pseudo pairs come from the product's clean lines, most of
them chat, not from newspapers.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

from mecab_norm.kana import MARKS

from .. import word_noise
from ..networks import IGNORED
from ..noise import Noise
from . import System
from .neural import epochs, fit_counting, predict

_Pair = tuple[str, str]  # noisy and standard
_RUN = re.compile(f"[ぁ-ゖァ-ヶｦ-ﾟ一-鿿々{MARKS}]+")
_END = 0  # It also starts the output, and ends the input.
_EMBEDDING, _HIDDEN, _BEAM, _LONGEST_PAIR = 150, 300, 3, 48
_FIVE_RULES = [
    word_noise.mark_long_vowel,
    word_noise.fuse,
    word_noise.cut,
    word_noise.draw_out_end,
    word_noise.draw_out_inside,
    word_noise.shrink,
]


def _squeeze(run: str) -> str:
    return re.sub(r"(.)\1{3,}", r"\1\1\1", re.sub(r"([ー～〜っ])\1+", r"\1", run))


def run_pairs(lines: Iterable[_Pair]) -> Iterator[_Pair]:
    """The pairs of runs in pairs of lines."""
    for noisy, standard in lines:
        if len(sources := _RUN.findall(noisy)) == len(targets := _RUN.findall(standard)):
            yield from (
                pair for pair in zip(map(_squeeze, sources), targets, strict=True) if len(pair[0]) <= _LONGEST_PAIR
            )


class _FiveRules(Noise):
    def stack(self, word: word_noise.Word, noisy: str, kind: word_noise.Kind) -> str:
        return noisy

    def lines(self) -> Iterator[_Pair]:
        """As in the paper, some lines are left clean."""
        odds = [word_noise.KINDS[rule] for rule in _FIVE_RULES]
        while True:
            words = self.base()
            pairs = [(word.text, word.text) for word in words]
            for rule in self.rng.choices(_FIVE_RULES, odds, k=self.rng.choice([0, 1, 2, 3])):
                self.spoil(words, pairs, rule)
            yield "".join(noisy for noisy, _ in pairs), "".join(word for _, word in pairs)
            if self.rng.random() < 0.1:
                yield self.edited_line()[0]


def pseudo_pairs(data: Path, count: int) -> list[_Pair]:
    return list(islice(run_pairs(_FiveRules(data, Random(0)).lines()), count))


class _Network(nn.Module):
    def __init__(self, characters: Tensor) -> None:
        super().__init__()
        self.characters = nn.Buffer(characters)  # The code point of each id, saved with the weights.
        self.embedding = nn.Embedding(len(characters), _EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.encoder = nn.GRU(_EMBEDDING, _HIDDEN, batch_first=True, bidirectional=True)
        self.keys, self.query = nn.Linear(2 * _HIDDEN, _EMBEDDING), nn.Linear(_HIDDEN, _EMBEDDING, bias=False)
        self.energy = nn.Linear(_EMBEDDING, 1, bias=False)
        self.decoder = nn.GRUCell(_EMBEDDING + _HIDDEN, _HIDDEN)
        self.output = nn.Linear(2 * _HIDDEN, _EMBEDDING)
        self.bias = nn.Parameter(torch.zeros(len(characters)))
        self.guidance = 1.0

    def encode(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """What the decoder attends to, the keys to that, and the decoder's first state and context."""
        states, last = self.encoder(self.embedding(ids))
        return states[..., :_HIDDEN] + states[..., _HIDDEN:], self.keys(states), pad(last.mean(0), (0, _HIDDEN))

    def step(self, embedded: Tensor, carried: Tensor, memory: Tensor, keys: Tensor) -> tuple[Tensor, Tensor]:
        """The next state and context, and the attention."""
        state, context = carried.chunk(2, -1)
        state = self.decoder(torch.cat([embedded, context], -1), state)
        attention = self.energy(torch.tanh(keys + self.query(state)[:, None]))[..., 0].softmax(-1)
        return torch.cat([state, (attention[:, None] @ memory)[:, 0]], -1), attention

    def logits(self, carried: Tensor) -> Tensor:
        return nn.functional.linear(self.output(carried), self.embedding.weight, self.bias).float()

    def forward(self, ids: Tensor, target: Tensor) -> Tensor:
        memory, keys, carried = self.encode(ids)
        steps = []
        for embedded in self.embedding(pad(target[:, :-1].clamp(min=0), (1, 0), value=_END)).unbind(1):
            carried, attention = self.step(embedded, carried, memory, keys)
            steps.append((carried, attention))
        carried, attention = (torch.stack(column, 1) for column in zip(*steps, strict=True))
        written = target != IGNORED
        loss = cross_entropy(self.logits(carried[written]), target[written])
        # Only where both sides are equally long is the diagonal known to be right.
        diagonal = attention.diagonal(0, 1, 2)[written.sum(1) == ids.shape[1]]
        self.guidance *= 0.997
        return loss - self.guidance * (diagonal.float() + 1e-6).log().sum() / written.sum()

    def search(self, ids: Tensor) -> list[list[int]]:
        """Beam search."""
        memory, keys, carried = (each.repeat_interleave(_BEAM, 0) for each in self.encode(ids))
        totals = torch.tensor([0.0] + [-torch.inf] * (_BEAM - 1)).repeat(len(ids), 1)
        written, ended = torch.full((len(memory), 1), _END), torch.zeros(len(memory), dtype=torch.bool)
        for _ in range(ids.shape[1] + 3):
            carried, _ = self.step(self.embedding(written[:, -1]), carried, memory, keys)
            gains, letters = self.logits(carried).log_softmax(-1).topk(_BEAM)
            gains[ended], letters[ended] = -torch.inf, _END
            gains[ended, 0] = 0
            totals, chosen = (totals.view(-1, 1) + gains).view(len(ids), -1).topk(_BEAM)
            chosen = (chosen + torch.arange(len(ids))[:, None] * _BEAM**2).flatten()
            written = torch.cat([written[chosen // _BEAM], letters.view(-1, 1)[chosen]], 1)
            carried, ended = carried[chosen // _BEAM], written[:, -1] == _END
            if ended[::_BEAM].all():
                break
        return [[id_ for id_ in row if id_ != _END] for row in written[::_BEAM].tolist()]


def _encode(run: str, ids: dict[str, int]) -> list[int]:
    return [*map(ids.__getitem__, run), _END]


def train(pairs: list[_Pair], model: Path, minutes: float) -> int:
    characters = ["\0", *sorted({character for pair in pairs for character in "".join(pair)})]
    ids = {character: id_ for id_, character in enumerate(characters)}
    network = _Network(torch.tensor(list(map(ord, characters))))
    examples = ((_encode(noisy, ids), _encode(standard, ids)) for noisy, standard in epochs(pairs))
    return fit_counting(network, examples, model, minutes, rate=2.5e-3, characters=640)


def load(model: Path) -> System:
    weights = torch.load(model, map_location="cpu")
    network = _Network(weights["characters"])
    network.load_state_dict(weights)
    characters = "".join(map(chr, network.characters.tolist()))
    ids = {character: id_ for id_, character in enumerate(characters)}
    known_run = re.compile(f"[{characters[1:]}]+")

    def normalize(texts: list[str]) -> list[str]:
        runs = list(dict.fromkeys(run for text in texts for run in known_run.findall(text)))
        outputs = predict(network.search, [_encode(_squeeze(run), ids) for run in runs])
        rewritten = {run: "".join(characters[id_] for id_ in row) for run, row in zip(runs, outputs, strict=True)}
        return [known_run.sub(lambda run: rewritten[run[0]], text) for text in texts]

    return normalize
