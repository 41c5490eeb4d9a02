"""The two networks in torch. Each is a pretrained character BERT with added embeddings for hints."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import cross_entropy
from transformers import BertModel

from mecab_norm.readings import READING_HINTS, READINGS
from mecab_norm.respelling import PIECES, START
from mecab_norm.spans import HINTS, LONGEST_SPAN
from mecab_norm.splits import LONGEST_FORM

IGNORED = -100


def load_encoder(folder: Path, dropout: float = 0.0) -> BertModel:
    # On rows this short, plain attention trains faster than the fused kernel.
    return BertModel.from_pretrained(
        folder, dtype=torch.float32, add_pooling_layer=False, attn_implementation="eager", hidden_dropout_prob=dropout
    )


class Judge(nn.Module):
    """Says, at the start of each candidate, how many characters make up one split character there (0 for none)."""

    def __init__(self, encoder: Path) -> None:
        super().__init__()
        self.bert = load_encoder(encoder)
        width = self.bert.config.hidden_size
        # Hints are characters, so they start from what pretraining knows about characters.
        self.hint_projection = nn.Linear(width, width, bias=False)
        self.hint_projection.weight.data = 0.7 * torch.eye(width)
        self.head = nn.Linear(width, LONGEST_FORM + 1)

    def embed_hints(self, hints: Tensor) -> Tensor:
        return self.hint_projection(self.bert.embeddings.word_embeddings(hints)) * (hints > 0)[..., None]

    def forward(self, ids: Tensor, hints: Tensor, labels: Tensor) -> Tensor:
        embedded = self.bert.embeddings.word_embeddings(ids) + self.embed_hints(hints)
        logits = self.head(self.bert(inputs_embeds=embedded).last_hidden_state)
        return cross_entropy(logits.flatten(0, 1).float(), labels.flatten(), ignore_index=IGNORED)


class Respeller(nn.Module):
    """The seq2seq: a pretrained encoder and a one-layer decoder, which writes one piece for each letter of the span."""

    def __init__(self, encoder: Path) -> None:
        super().__init__()
        self.bert = load_encoder(encoder, dropout=0.1)  # Each labelled line is seen many times.
        width, heads = self.bert.config.hidden_size, self.bert.config.num_attention_heads
        self.place_hints, self.mark_hints = nn.Embedding(LONGEST_SPAN + 1, width), nn.Embedding(HINTS, width)
        self.pieces, self.places = nn.Embedding(len(PIECES), width), nn.Embedding(LONGEST_SPAN + 1, width)
        for embedding, scale in (self.place_hints, 0.02), (self.mark_hints, 0.01), (self.pieces, 0.3), (self.places, 1):
            nn.init.normal_(embedding.weight, std=scale)
        self.reading_hints = nn.ModuleList(
            nn.Embedding.from_pretrained(torch.zeros(READING_HINTS, width), freeze=False) for _ in range(READINGS)
        )
        self.decoder = nn.TransformerDecoderLayer(width, heads, 2 * width, 0.0, "gelu", 1e-12, batch_first=True)
        self.output = nn.Linear(width, len(PIECES))
        # For training only: these give the encoder a direct signal while the decoder still learns where to look.
        self.tagger, self.place_reader = nn.Linear(width, len(PIECES)), nn.Linear(width, LONGEST_SPAN)

    def embed_hints(self, hints: Tensor) -> Tensor:
        hint = (hints - 1).clamp(min=0)
        return (self.place_hints(hint // HINTS) + self.mark_hints(hint % HINTS)) * (hints > 0)[..., None]

    def forward(self, ids: Tensor, hints: Tensor, *rows: Tensor) -> Tensor:
        *readings, tags, target = rows
        embedded = self.bert.embeddings.word_embeddings(ids) + self.embed_hints(hints)
        embedded = embedded + sum(embed(row) for embed, row in zip(self.reading_hints, readings, strict=True))
        memory = self.bert(inputs_embeds=embedded).last_hidden_state
        steps = target.shape[1]
        previous = nn.functional.pad(target[:, :-1].clamp(min=0), (1, 0), value=PIECES.index(START))
        mask = nn.Transformer.generate_square_subsequent_mask(steps, ids.device)
        with sdpa_kernel(SDPBackend.MATH):
            hidden = self.decoder(self.pieces(previous) + self.places.weight[:steps], memory, mask, tgt_is_causal=True)
        letters, inside = memory[hints > 0], hints[hints > 0]
        losses = (
            cross_entropy(self.output(hidden).flatten(0, 1).float(), target.flatten(), ignore_index=IGNORED),
            cross_entropy(self.tagger(letters).float(), tags[hints > 0]) * 0.5,
            cross_entropy(self.place_reader(letters).float(), (inside - 1) // HINTS) * 0.05,
        )
        return torch.stack(losses).sum()
