"""fugashi's two taggers, which here tokenize the standard spelling of a text."""

import operator
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .dictionary_file import DictionaryFile
from .flagger import standard_dictionary
from .mecab import LONGEST_PIECE, MeCab
from .nodes import (
    Node,
    Portable,
    UnidicFeatures17,
    UnidicFeatures26,
    UnidicFeatures29,
    UnidicNode,
    Wrapper,
    make_tuple,
)
from .normalizer import BATCH_SIZE, Draft, Normalizer, batched
from .tokens import Tokens
from .unidic_lite import dictionary_args, unidic_lite_args
from .user_words import Keep, Rules

MOST_PATHS = 512  # MeCab's own limit, past which it ends the process.
_UNIDIC_FEATURES = {len(wrapper._fields): wrapper for wrapper in (UnidicFeatures17, UnidicFeatures26, UnidicFeatures29)}


class GenericTagger:
    """A tagger for any dictionary. `args` are MeCab's; `keep`, `rules` and `kinds` are those of `Normalizer`."""

    def __init__(
        self,
        args: str = "",
        wrapper: Wrapper = make_tuple,
        quiet: bool = False,
        *,
        keep: Keep | None = None,
        rules: Rules | None = None,
        kinds: Iterable[str] | None = None,
    ) -> None:
        self._args, self._wrapper = args, wrapper
        self.normalizer = Normalizer(keep=keep, rules=rules, kinds=kinds)
        try:
            self._open()
        except RuntimeError as error:
            remedy = "Name a dictionary with -r and -d, or use Tagger(), which comes with unidic-lite."
            raise RuntimeError("Failed initializing MeCab" if quiet else f"{error}{remedy}") from None

    def _open(self) -> None:
        self._mecab = self._dictionary()
        self._is_standard = self._mecab is standard_dictionary()
        self.normalizer._user_dictionaries = [DictionaryFile(info["filename"]) for info in self.dictionary_info[1:]]

    def _dictionary(self) -> MeCab:
        return MeCab(self._args, self._wrapper, Node)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_mecab": None, "_wrapper": Portable(self._wrapper)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._open()

    @property
    def dictionary_info(self) -> list[dict[str, Any]]:
        return self._mecab.native.dictionary_info

    def __call__(self, text: str) -> Tokens:
        return self.parseToNodeList(text)

    def parseToNodeList(self, text: str) -> Tokens:
        """The tokens of the normalized text."""
        return self._tokens(text, self.normalizer._process([text])[0])

    def pipe(self, texts: Iterable[str], batch_size: int = BATCH_SIZE) -> Iterator[Tokens]:
        """The tokens of each text, lazily, with the models' work batched across `batch_size` texts."""
        for batch in batched(texts, batch_size):
            yield from map(self._tokens, batch, self.normalizer._process(batch))

    def parse(self, text: str) -> str:
        """MeCab's output for the normalized text."""
        return self._mecab.parse(self.normalizer(text).text)

    def nbest(self, text: str, num: int = 10) -> str:
        """MeCab's output for the `num` best analyses of the normalized text."""
        _check_nbest(text, num)
        return self._mecab.nbest(self.normalizer(text).text, num)

    def nbestToNodeList(self, text: str, num: int = 10) -> list[Tokens]:
        """The tokens of each of the `num` best analyses of the normalized text."""
        _check_nbest(text, num)
        normalized = self.normalizer(text)
        paths = list(map(Tokens, self._mecab.nbest_nodes(normalized.text, num)))
        for path in paths:
            path.original, path.text, path.edits = text, normalized.text, normalized.edits
        return paths

    def _tokens(self, original: str, done: list[Node] | Draft) -> Tokens:
        if isinstance(done, Draft):
            text, nodes, edits = done.text, done.nodes, tuple(done.edits)
        else:
            text, nodes, edits = original, done, ()
        tokens = Tokens(nodes if nodes is not None and self._is_standard else self._mecab.nodes(text))
        tokens.original, tokens.text, tokens.edits = original, text, edits
        return tokens


class Tagger(GenericTagger):
    """A tagger for UniDic: the `unidic` package if its download is there, else unidic-lite, unless `-d` names one."""

    def __init__(
        self,
        arg: str = "",
        *,
        keep: Keep | None = None,
        rules: Rules | None = None,
        kinds: Iterable[str] | None = None,
    ) -> None:
        super().__init__(arg, keep=keep, rules=rules, kinds=kinds)

    def _dictionary(self) -> MeCab:
        default = default_dictionary_args()
        if not self._args.strip() and default == unidic_lite_args():
            return standard_dictionary()
        mecab = MeCab(f"{default} {self._args}", make_tuple, UnidicNode)
        fields = len(mecab.native.parseToNodeList("日本")[0].feature)
        if fields not in _UNIDIC_FEATURES:
            raise RuntimeError("Unknown dictionary format, use a GenericTagger.\n")
        mecab.wrapper = _UNIDIC_FEATURES[fields]
        return mecab


def default_dictionary_args() -> str:
    try:
        from unidic import DICDIR
    except ImportError:
        return unidic_lite_args()
    return dictionary_args(DICDIR) if Path(DICDIR, "sys.dic").is_file() else unidic_lite_args()


def _check_nbest(text: str, num: int) -> None:
    if not 1 <= operator.index(num) <= MOST_PATHS:
        raise ValueError(f"the number of analyses must be from 1 to {MOST_PATHS}, not {num}")
    if isinstance(text, str) and len(text) > LONGEST_PIECE:
        raise ValueError(
            f"n-best analysis takes at most {LONGEST_PIECE:,} characters, not {len(text):,}; split the text"
        )
