"""The training loop that the models share."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from .networks import IGNORED

Example = tuple[list[int], ...]  # The arguments of a network's forward(), the input ids first.


def batches(examples: Iterator[Example], characters: int) -> Iterator[list[torch.Tensor]]:
    """Batches of one input width each, as at run time."""
    waiting: defaultdict[int, list[Example]] = defaultdict(list)
    for example in examples:
        width = len(example[0])
        waiting[width].append(example)
        if len(waiting[width]) * width >= characters:
            columns = zip(*waiting.pop(width), strict=True)
            yield [pad_sequence(list(map(torch.tensor, column)), True, IGNORED) for column in columns]


def fit(
    network: nn.Module,
    examples: Callable[[Callable[[], float]], Iterator[Example]],
    checkpoint: Path,
    minutes: float,
    rate: float,
    characters: int = 1536,
) -> None:
    """Train for a fixed time, saving every minute. `examples` is given a function that tells the progress, 0 to 1."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # Without hardware support, bfloat16 is many times slower than float32.
    half = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    network.to(device).train()
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    progress, started, minute, seen, losses = 0.0, 0.0, 0, 0, []
    stream = batches(examples(lambda: progress), characters)
    for step, batch in enumerate(stream, 1):
        started = started or time.monotonic()
        optimizer.param_groups[0]["lr"] = rate * min(step / 150, 1, (1 - progress) / 0.7)
        with torch.autocast(device, torch.bfloat16, enabled=half):
            loss = network(*(column.to(device) for column in batch))
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seen += len(batch[0])
        losses.append(loss.item())
        progress = (time.monotonic() - started) / 60 / minutes
        if progress * minutes >= minute + 1 or progress >= 1:
            minute += 1
            print(f"minute {minute}: step {step}, {seen} examples, loss {sum(losses) / len(losses):.4f}", flush=True)
            losses.clear()
            torch.save(network.state_dict(), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
        if progress >= 1:
            return


def train(
    description: str | None,
    network_type: Callable[[Path], nn.Module],
    examples: Callable[[Path, Random, Callable[[], float]], Iterator[Example]],
    minutes: float,
) -> None:
    """The command line of a training tool."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, default=Path(f"runs/{network_type.__name__.lower()}.pt"))
    parser.add_argument("--encoder", default="small", help="a folder in DATA/encoders")
    parser.add_argument("--resume", type=Path, help="a checkpoint to start from")
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--rate", type=float, default=5e-4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    network = network_type(options.data / "encoders" / options.encoder)
    if options.resume:
        network.load_state_dict(torch.load(options.resume))
    fit(network, partial(examples, options.data, Random(options.seed)), options.out, options.minutes, options.rate)
