"""Compile trained checkpoints to CTranslate2 int8, and the encoders' vocabulary to SentencePiece."""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

import numpy
import torch
from ctranslate2 import specs
from ctranslate2.specs.common_spec import Activation, EmbeddingsMerge
from sentencepiece.sentencepiece_model_pb2 import ModelProto, TrainerSpec  # type: ignore[attr-defined]
from torch import Tensor, nn

from mecab_norm.models import DATA
from mecab_norm.respelling import PIECES
from mecab_norm.spans import HINTS, LONGEST_SPAN

from .build_dicts import write_checksums
from .networks import Judge, Respeller

FIRST_CHARACTER = 16


def convert_vocabulary(data: Path) -> None:
    model = ModelProto()
    model.trainer_spec.model_type = TrainerSpec.CHAR
    # SentencePiece's defaults would erase the very noise that the models have to read.
    spec = model.normalizer_spec
    spec.name = "identity"
    spec.add_dummy_prefix = spec.remove_extra_whitespaces = spec.escape_whitespaces = False
    kinds = ModelProto.SentencePiece
    for id_, piece in enumerate(json.loads((data / "encoders" / "vocab.json").read_text("utf-8"))):
        kind = kinds.UNKNOWN if piece == "[UNK]" else kinds.CONTROL if id_ < FIRST_CHARACTER else kinds.NORMAL
        model.pieces.add(piece=piece, type=kind)
    (DATA / "characters.spm").write_bytes(model.SerializeToString())


def _linear(spec: Any, *layers: nn.Linear) -> None:
    spec.weight, spec.bias = torch.cat([each.weight for each in layers]), torch.cat([each.bias for each in layers])


def _norm(spec: Any, norm: nn.LayerNorm) -> None:
    spec.gamma, spec.beta = norm.weight, norm.bias


def _encoder_spec(bert: Any, *hints: Tensor) -> Any:
    spec = specs.TransformerEncoderSpec(
        bert.config.num_hidden_layers,
        bert.config.num_attention_heads,
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=1 + len(hints),
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    embeddings = bert.embeddings
    spec.scale_embeddings = False
    for table, weight in zip(spec.embeddings, (embeddings.word_embeddings.weight, *hints), strict=True):
        table.weight = weight
    spec.position_encodings.encodings = (
        embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    )
    _norm(spec.layernorm_embedding, embeddings.LayerNorm)
    for target, layer in zip(spec.layer, bert.encoder.layer, strict=True):
        attention = layer.attention
        _linear(target.self_attention.linear[0], attention.self.query, attention.self.key, attention.self.value)
        _linear(target.self_attention.linear[1], attention.output.dense)
        _norm(target.self_attention.layer_norm, attention.output.LayerNorm)
        _linear(target.ffn.linear_0, layer.intermediate.dense)
        _linear(target.ffn.linear_1, layer.output.dense)
        _norm(target.ffn.layer_norm, layer.output.LayerNorm)
    return spec


def _decoder_spec(network: Respeller) -> Any:
    layer = network.decoder
    spec = specs.TransformerDecoderSpec(1, layer.self_attn.num_heads, pre_norm=False, activation=Activation.GELU)
    spec.scale_embeddings = False
    spec.embeddings.weight, spec.position_encodings.encodings = network.pieces.weight, network.places.weight
    _linear(spec.projection, network.output)
    target, width = spec.layer[0], layer.self_attn.embed_dim
    for linear, attention, rows in (
        (target.self_attention.linear[0], layer.self_attn, slice(None)),
        (target.attention.linear[0], layer.multihead_attn, slice(width)),
        (target.attention.linear[1], layer.multihead_attn, slice(width, None)),
    ):
        linear.weight, linear.bias = attention.in_proj_weight[rows], attention.in_proj_bias[rows]
    _linear(target.self_attention.linear[1], layer.self_attn.out_proj)
    _linear(target.attention.linear[2], layer.multihead_attn.out_proj)
    _linear(target.ffn.linear_0, layer.linear1)
    _linear(target.ffn.linear_1, layer.linear2)
    for part, norm in (target.self_attention, layer.norm1), (target.attention, layer.norm2), (target.ffn, layer.norm3):
        _norm(part.layer_norm, norm)
    return spec


def _numbers(count: int) -> list[str]:
    """The package passes SentencePiece's ids, so CTranslate2's own vocabularies only spell them."""
    return list(map(str, range(count)))


def _save(spec: Any, name: str) -> None:
    spec.config.layer_norm_epsilon = 1e-12
    spec.config.unk_token = "1"
    spec.validate()
    spec.optimize("int8")
    shutil.rmtree(DATA / name, ignore_errors=True)
    (DATA / name).mkdir()
    spec.save(str(DATA / name))


def convert_judge(network: Judge) -> None:
    size = network.bert.config.vocab_size
    spec = specs.TransformerEncoderModelSpec(_encoder_spec(network.bert, network.embed_hints(torch.arange(size))))
    spec.register_vocabulary(_numbers(size))
    _save(spec, "judge")
    numpy.save(DATA / "judge" / "head.npy", torch.cat([network.head.weight, network.head.bias[:, None]], 1).numpy())


def convert_respeller(network: Respeller) -> None:
    hints = [network.embed_hints(torch.arange(1 + LONGEST_SPAN * HINTS)), *network.reading_hints.parameters()]
    spec = specs.TransformerSpec(_encoder_spec(network.bert, *hints), _decoder_spec(network))
    for size in spec.get_source_vocabulary_size():
        spec.register_source_vocabulary(_numbers(size))
    spec.register_target_vocabulary(["1", *PIECES[1:]])
    _save(spec, "respeller")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--judge", type=Path, help="a checkpoint of tools.train_judge")
    parser.add_argument("--respeller", type=Path, help="a checkpoint of tools.train_respeller")
    parser.add_argument("--encoder", default="small", help="the folder in DATA/encoders that training began with")
    options = parser.parse_args()
    convert_vocabulary(options.data)
    jobs: list[Any] = [(Judge, options.judge, convert_judge), (Respeller, options.respeller, convert_respeller)]
    for network_type, checkpoint, convert in jobs:
        if checkpoint:
            network = network_type(options.data / "encoders" / options.encoder)
            network.load_state_dict(torch.load(checkpoint, map_location="cpu"))
            convert(network.requires_grad_(False))
    write_checksums()


if __name__ == "__main__":
    main()
