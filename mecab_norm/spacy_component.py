"""The spaCy component, which hands the rest of the pipeline a Doc of the normalized text.

spaCy imports this module for every pipeline it builds, so the import registers the factory and does nothing else.
"""

import json
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from .edits import Normalized
from .normalizer import BATCH_SIZE, Normalizer
from .spacy_extensions import has_record, register_extensions, remember

__all__ = ["Component", "make_component", "register_extensions"]

_FORMAT = 1
_OPTIONS_FILE = "options.json"
_REMEDY = 'add it with nlp.add_pipe("mecab_norm", first=True)'


class Component:
    """Replaces a Doc that has noisy spelling with a new one, and records the original on every Doc."""

    def __init__(self, nlp: Language, name: str, normalizer: Normalizer) -> None:
        register_extensions()
        self._nlp, self._name, self._normalizer = nlp, name, normalizer

    def __setstate__(self, state: dict[str, Any]) -> None:
        register_extensions()
        self.__dict__.update(state)

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        # spaCy sets the name once it has stored the component's config, which the factory is too early to change.
        self._name = name
        self._write_config()

    def __call__(self, doc: Doc) -> Doc:
        self._check_position()
        return doc if has_record(doc) else self._finish(doc, self._normalizer(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = BATCH_SIZE) -> Iterator[Doc]:
        self._check_position()
        for batch in minibatch(docs, batch_size):
            for doc, normalized in zip(batch, self._normalizer.pipe([doc.text for doc in batch]), strict=True):
                try:
                    finished = doc if has_record(doc) else self._finish(doc, normalized)
                except Exception as error:
                    self._nlp.default_error_handler(self.name, self, [doc], error)
                else:
                    yield finished

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps({"format": _FORMAT, **self._options()}, ensure_ascii=False).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        options = json.loads(data)
        if (found := options.pop("format", None)) != _FORMAT:
            raise ValueError(
                f"{self.name} is in format {found}, and this mecab-norm reads {_FORMAT}; upgrade mecab-norm"
            )
        self._normalizer = Normalizer(**options)
        self._write_config()
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _OPTIONS_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        return self.from_bytes(Path(path, _OPTIONS_FILE).read_bytes())

    def _options(self) -> dict[str, Any]:
        """Rules are pairs: as a mapping, they would be config keys, which cannot hold every character."""
        normalizer = self._normalizer
        rules = [list(rule) for rule in normalizer.rules.items()]
        return {"keep": list(normalizer.keep), "rules": rules, "kinds": list(normalizer.kinds)}

    def _write_config(self) -> None:
        """Put the words in place of their files' paths, so that a saved pipeline opens without those files."""
        for name, component in self._nlp.components:
            if component is self:
                # A config takes `$` for a variable, so words that hold one are saved only in the component's own data.
                for option, values in self._options().items():
                    self._nlp.get_pipe_config(name)[option] = [value for value in values if "$" not in str(value)]

    def _check_position(self) -> None:
        """Checked on every Doc, so that a wrong order does not go unnoticed until the first noisy one."""
        for name, component in self._nlp.pipeline:
            if component is self:
                return
            meta = self._nlp.get_pipe_meta(name)
            if meta.retokenizes or not all(a == "doc.cats" or a.startswith("doc._.") for a in meta.assigns):
                raise ValueError(f"{self.name} makes a new Doc, which would discard the work of {name}; {_REMEDY}")
            if not meta.assigns:
                warnings.warn(f"{self.name} discards any work of {name} on tokens or spans; {_REMEDY}", stacklevel=2)

    def _finish(self, doc: Doc, normalized: Normalized) -> Doc:
        if normalized.edits:
            doc = self._remake(doc, normalized)
        remember(doc, normalized)
        return doc

    def _remake(self, old: Doc, normalized: Normalized) -> Doc:
        has_sentences = len(old) > 1 and old.has_annotation("SENT_START")  # A lone token always counts as a sentence.
        if has_sentences or old.spans or old.has_annotation("DEP") or old.has_annotation("ENT_IOB"):
            raise ValueError(
                f"{self.name} makes a new Doc, which would discard this one's parse, sentences, entities or spans; "
                f"give the pipeline the text, and {_REMEDY}"
            )
        if old.vocab is not self._nlp.vocab:
            warnings.warn(
                f"{self.name} tokenizes with the pipeline that created it, and this Doc is from another; "
                f"do not share the component with source=, but {_REMEDY}",
                stacklevel=2,
            )
        new = self._tokenize(normalized.text)
        # What the tokenizer itself stores, such as GiNZA's sub_tokens, has to describe the new tokens.
        new.user_data = {_moved(key, normalized): value for key, value in old.user_data.items()} | new.user_data
        for attribute in "cats", "_context", "user_hooks", "user_span_hooks", "user_token_hooks":
            setattr(new, attribute, getattr(old, attribute))
        return new

    def _tokenize(self, text: str) -> Doc:
        try:
            doc = self._nlp.make_doc(text)
        except Exception as error:  # Sudachi's limit on length, which a text can pass by growing.
            raise ValueError(f"the tokenizer took the text as written, but refuses it normalized: {error}") from error
        if doc.text != text:
            raise ValueError(f"{self.name} needs a tokenizer that keeps every character; this one changed the text")
        return doc


def _moved(key: Any, normalized: Normalized) -> Any:
    """A key of `user_data` for the new Doc. Those of tokens' and spans' custom attributes hold offsets."""
    if isinstance(key, tuple) and len(key) == 4 and key[0] == "._.":
        inside = range(len(normalized.original) + 1)
        return *key[:2], *(normalized.to_normalized(at) if at is not None and at in inside else at for at in key[2:])
    return key


@Language.factory("mecab_norm", default_config={"keep": None, "rules": None, "kinds": None}, retokenizes=True)
def make_component(
    nlp: Language,
    name: str,
    keep: str | list[str] | None,
    rules: str | dict[str, str] | list[list[str]] | None,
    kinds: str | list[str] | None,
) -> Component:
    if isinstance(rules, list):
        rules = dict(rules)
    return Component(nlp, name, Normalizer(keep=keep, rules=rules, kinds=kinds))
