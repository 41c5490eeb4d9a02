"""Compile trained checkpoints to CTranslate2 int8, and the encoders' vocabulary to SentencePiece."""

import json
from pathlib import Path

from sentencepiece.sentencepiece_model_pb2 import ModelProto, TrainerSpec

from mecab_norm.models import DATA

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
