"""From a text to its edits: the user's rules and split characters first, then every other kind of noise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import marisa_trie

from . import guard, respeller, screener, splits, table
from .dictionary_file import DictionaryFile
from .edits import KINDS, Edit, Normalized, apply, without_overlaps
from .finder import Finder
from .flagger import Flag, find_flags, standard_dictionary
from .nodes import Node
from .protection import dictionary_words, verbatim
from .spans import Span, find_spans
from .user_words import Keep, Rules, read_keep, read_rules

BATCH_SIZE, _BATCH_CHARACTERS = 8192, 200_000


@dataclass(slots=True)
class Draft:
    """A text that may need edits, on its way through the stages."""

    original: str
    text: str
    nodes: list[Node] | None  # of `text` in the standard dictionary, until an edit outdates them
    flags: list[Flag]  # on `original`
    edits: list[Edit] = field(default_factory=list)  # on `original`
    offered: list[Edit] = field(default_factory=list)  # on `text`, by the stage under way


class Normalizer:
    """Rewrites noisy spelling.

    `keep` lists words that are never rewritten. `rules` maps spellings to replacements, and wins over the models.
    Either may be the path of a UTF-8 file. `kinds` limits the models' edits to some of `KINDS`.
    """

    def __init__(self, *, keep: Keep | None = None, rules: Rules | None = None, kinds: Iterable[str] | None = None):
        self.keep, self.rules = read_keep(keep), read_rules(rules)
        self.kinds = list(KINDS if kinds is None else [kinds] if isinstance(kinds, str) else kinds)
        if unknown := [kind for kind in self.kinds if kind not in KINDS]:
            raise ValueError(f"unknown kind {unknown[0]!r}; the kinds are {', '.join(KINDS)}")
        self._find_kept = Finder(marisa_trie.Trie(self.keep)) if self.keep else None
        self._find_ruled = Finder(marisa_trie.Trie(self.rules)) if self.rules else None
        self._user_dictionaries: list[DictionaryFile] = []
        self._parse_each, self._may_be_split = standard_dictionary().nodes_of_each, splits.first_look()

    def __getstate__(self) -> dict[str, Any]:
        return {"keep": self.keep, "rules": self.rules, "kinds": self.kinds}

    def __setstate__(self, options: dict[str, Any]) -> None:
        Normalizer.__init__(self, **options)

    def __call__(self, text: str) -> Normalized:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], batch_size: int = BATCH_SIZE) -> Iterator[Normalized]:
        """The result for each text, lazily, with the models' work batched across `batch_size` texts."""
        for batch in batched(texts, batch_size):
            for text, done in zip(batch, self._process(batch), strict=True):
                yield (
                    Normalized(text, done.text, tuple(done.edits))
                    if isinstance(done, Draft)
                    else Normalized(text, text, ())
                )

    def _process(self, texts: Sequence[str]) -> list[list[Node] | Draft]:
        """For each text its finished draft or, if it shows no sign of noise, just its nodes."""
        results: list[Any] = self._parse_each(texts)
        to_join, drafts = [], []
        for place, text in enumerate(texts):
            flags = find_flags(text, results[place])
            may_join = self._find_ruled or self._may_be_split(text)
            if flags or may_join:
                results[place] = draft = Draft(text, text, results[place], flags)
                drafts.append(draft)
                if may_join:
                    to_join.append(draft)
        if to_join:
            self._join(to_join)
        if drafts and self.kinds != ["split"]:
            self._respell(drafts)
        return results

    def _join(self, drafts: list[Draft]) -> None:
        """Apply the rules and join split characters, which hide the words that the next stage has to read."""
        doubts: list[tuple[Draft, list[Edit]]] = []
        for draft in drafts:
            text = draft.text
            if self._find_ruled:
                found = sorted(self._find_ruled(text), key=lambda match: (match[0], -len(match[1])))
                draft.offered += (Edit(start, start + len(word), self.rules[word], "rule") for start, word in found)
            if "split" in self.kinds and self._may_be_split(text):
                doubts += ((draft, group) for group in splits.doubtful_groups(text))
        if doubts:
            verdicts = splits.judge([(draft.text, group) for draft, group in doubts])
            for (draft, _), edits in zip(doubts, verdicts, strict=True):
                draft.offered += edits
        self._settle(drafts)

    def _respell(self, drafts: list[Draft]) -> None:
        doubts: list[tuple[Draft, Span]] = []
        for draft in drafts:
            text, flags = draft.text, draft.flags
            if draft.nodes is None:
                draft.nodes = standard_dictionary().nodes(text)
                flags = find_flags(text, draft.nodes)
            answers = {flag: table.look_up("sure_spellings", text, *flag) for flag in flags}
            if None in answers.values():
                answers |= screener.answers(text, draft.nodes, [flag for flag in flags if answers[flag] is None])
            if None in answers.values():
                # The seq2seq answers for a whole span, so the other answers inside it are set aside.
                for inside, spans in find_spans(text, flags):
                    if any(answers[flag] is None for flag in inside):
                        doubts += ((draft, span) for span in spans)
                        answers |= dict.fromkeys(inside)
            for edits in answers.values():
                draft.offered += edits or ()
        if doubts:
            proposals = respeller.propose([(draft.text, span) for draft, span in doubts])
            for (draft, _), each in zip(doubts, proposals, strict=True):
                draft.offered += guard.approved(draft.text, each)
        for draft in drafts:
            if draft.offered:
                draft.offered = guard.standing(draft.text, draft.offered)
        self._settle(drafts)

    def _settle(self, drafts: list[Draft]) -> None:
        """Apply those of the offered edits that touch nothing protected and no earlier edit."""
        for draft in drafts:
            if not draft.offered:
                continue
            offered = [edit for edit in draft.offered if edit.kind in self.kinds or edit.kind == "rule"]
            if draft.edits:
                offered = list(Normalized(draft.original, draft.text, tuple(draft.edits)).on_original(offered))
            taken = self._protected(draft.original, offered) + [(edit.start, edit.end) for edit in draft.edits]
            if edits := without_overlaps(offered, taken):
                draft.edits = sorted(draft.edits + edits)
                draft.text, draft.nodes = apply(draft.original, draft.edits), None
            draft.offered = []

    def _protected(self, text: str, edits: list[Edit]) -> list[tuple[int, int]]:
        places = verbatim(text)
        if self._find_kept:
            places += ((start, start + len(word)) for start, word in self._find_kept(text))
        for dictionary in self._user_dictionaries:
            places += dictionary_words(dictionary, text, edits)
        return places


def batched(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    """Lists of at most `size` texts. Long texts make shorter lists, which bounds the memory that one takes."""
    if isinstance(texts, str):
        raise TypeError("expected an iterable of str, not one str")
    if size < 1:
        raise ValueError("batch_size must be at least 1")
    batch, characters = [], 0
    for text in texts:
        batch.append(text)
        characters += len(text) if isinstance(text, str) else _BATCH_CHARACTERS
        if len(batch) == size or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


@cache
def _default() -> Normalizer:
    return Normalizer()


def normalize(text: str) -> str:
    """The standard spelling of a text: すげーな → すごいな."""
    return _default()(text).text
