"""Pretrain a character BERT by span masking, as the encoders that training starts from were made.

tiny is 3 layers of width 128, small 4 of 256, and base 12 of 384. Each had under ten minutes on one H100.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import numpy
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import BertConfig, BertForMaskedLM

from .convert import FIRST_CHARACTER
from .corpus import corpus_lines

_UNK, _CLS, _SEP, _MASK = 1, 2, 3, 4
_PIECES, _WINDOW, _MASKED = 5120, 128, 28
# How often a corpus is drawn, for its size. The others have a weight of 1.
_WEIGHTS = {
    "real_persona_chat": 2.0,
    "multiparty_chat": 3.0,
    "open2ch_noisy": 3.0,
    "wikinews": 1.5,
    "tanaka": 1.5,
    "aozora_pd": 0.6,
    "asdc": 0.4,
    "jmultiwoz_tc": 0.4,
    "wikipedia_kyoto": 0.6,
}


def vocabulary(path: Path, texts: list[str]) -> list[str]:
    """The pieces by id. Without a file, the commonest characters, which are then saved."""
    if not path.exists():
        counts = Counter("".join(texts).replace("\n", ""))
        special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(f"[unused{n}]" for n in range(FIRST_CHARACTER - 5))]
        pieces = special + [character for character, _ in counts.most_common(_PIECES - FIRST_CHARACTER)]
        path.write_text(json.dumps(pieces, ensure_ascii=False), "utf-8")
    return json.loads(path.read_text("utf-8"))


def encode(text: str, pieces: list[str]) -> Tensor:
    ids = numpy.full(0x110000, _UNK, dtype=numpy.int16)
    ids[[1, 2]] = _CLS, _SEP
    ids[[ord(piece) for piece in pieces[FIRST_CHARACTER:]]] = range(FIRST_CHARACTER, len(pieces))
    framed = "\1" + text.replace("\n", "\2\1") + "\2"
    return torch.from_numpy(ids[numpy.frombuffer(framed.encode("utf-32-le"), dtype=numpy.uint32)])


def mask_spans(ids: Tensor, pieces: int) -> tuple[Tensor, Tensor]:
    """Corrupt some places of each row, in runs of one to three. Returns the input and those places."""
    seeds, lengths = torch.rand(2, *ids.shape, device=ids.device)
    score = torch.maximum(seeds, (seeds * (lengths > 0.5)).roll(1, 1))
    score = torch.maximum(score, (seeds * (lengths > 0.8)).roll(2, 1))
    where = (score * (ids >= FIRST_CHARACTER)).topk(_MASKED).indices
    truth = ids.gather(1, where)
    dice = torch.rand(truth.shape, device=ids.device)
    other = torch.where(dice > 0.88, truth.roll(1, 0), torch.randint_like(truth, FIRST_CHARACTER, pieces))
    return ids.scatter(1, where, torch.where(dice < 0.8, _MASK, torch.where(dice > 0.92, truth, other))), where


def new_model(pieces: int, layers: int, width: int) -> BertForMaskedLM:
    config = BertConfig(
        vocab_size=pieces,
        hidden_size=width,
        num_hidden_layers=layers,
        num_attention_heads=max(4, width // 64),
        intermediate_size=4 * width,
        max_position_embeddings=_WINDOW,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    model = BertForMaskedLM(config)
    # Sinusoids let attention find a character's neighbours from the first steps.
    angles = torch.arange(_WINDOW)[:, None] * 300 ** (-torch.arange(width // 2) / (width // 2))
    model.bert.embeddings.position_embeddings.weight.data = 0.03 * torch.cat([angles.sin(), angles.cos()], 1)
    return model


def masked_loss(model: BertForMaskedLM, ids: Tensor) -> Tensor:
    # Lines are packed; each attends to itself alone and counts places from its own start.
    line = (ids == _CLS).cumsum(1)
    same = line[:, None, :, None] == line[:, None, None, :]
    noisy, where = mask_spans(ids, model.config.vocab_size)
    with torch.autocast("cuda", torch.bfloat16, enabled=ids.is_cuda):
        hidden = model.bert.embeddings(
            noisy, position_ids=same[:, 0].tril(-1).sum(2), token_type_ids=torch.zeros_like(ids)
        )
        hidden = model.bert.encoder(hidden, attention_mask=same)[0]
        logits = model.cls(hidden.gather(1, where[..., None].expand(-1, -1, hidden.shape[-1])))
    return cross_entropy(logits.flatten(0, 1).float(), ids.gather(1, where).flatten())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="the encoder's folder; vocab.json beside it is read, or else written")
    parser.add_argument("--layers", type=int, default=4)
    parser.add_argument("--width", type=int, default=256)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--minutes", type=float, default=9)
    options = parser.parse_args()
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    names = sorted(path.name.partition(".")[0] for path in (options.data / "corpus").glob("*.txt.xz"))
    texts = ["\n".join(corpus_lines(options.data, (name,))) for name in names]
    options.out.mkdir(parents=True, exist_ok=True)
    pieces = vocabulary(options.out.parent / "vocab.json", texts)
    parts = [encode(text, pieces) for text in texts]
    stream, sizes = torch.cat(parts).to(device), torch.tensor([len(part) for part in parts])
    odds, starts = sizes * torch.tensor([_WEIGHTS.get(name, 1.0) for name in names]), sizes.cumsum(0) - sizes

    model = new_model(len(pieces), options.layers, options.width).to(device)  # type: ignore[arg-type]
    groups = [
        {"params": [p for p in model.parameters() if (p.ndim > 1) == matrix], "weight_decay": 0.05 * matrix}
        for matrix in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
    loss_of = torch.compile(masked_loss) if device == "cuda" else masked_loss
    step, started = 0, time.monotonic()
    while (progress := (time.monotonic() - started) / 60 / options.minutes) < 1:
        step += 1
        source = torch.multinomial(odds, 512 if device == "cuda" else 8, replacement=True)
        first = starts[source] + (torch.rand(len(source), dtype=torch.float64) * (sizes[source] - _WINDOW)).long()
        for group in optimizer.param_groups:
            group["lr"] = options.rate * min(step / 1000, 1, (1 - progress) / 0.7)
        loss = loss_of(model, stream[(first[:, None] + torch.arange(_WINDOW)).to(device)].long())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step.bit_count() == 1:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    model.half().save_pretrained(options.out)


if __name__ == "__main__":
    main()
