"""What users run today. None is meant for this task, so each comes in several settings, of which the best counts."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product

from mecab_norm.flagger import standard_dictionary
from mecab_norm.kana import MARKS, widen

from . import System, by_line

_Token = tuple[str, str, bool]  # as written, its dictionary form, and whether it is inflected
_KANA_RUN = re.compile(f"[ぁ-ゖァ-ヶｦ-ﾟ一-鿿々{MARKS}]+")
_SIGN = re.compile(f"^[ぁ-ゖ一-鿿]+[{MARKS}]|[ぁぃぅぇぉゎ]|[ｦ-ﾝ]{{2}}")


def regex_settings() -> dict[str, System]:
    """Widen half-width words, and delete what lengthens a hiragana."""

    def normalize(lengthening: str, text: str) -> str:
        return re.sub(lengthening, "", re.sub("[ｦ-ﾝ][ｦ-ﾟ]+", lambda word: widen(word[0]), text))

    patterns = (
        f"(?<={letter})[{marks}]+{place}"
        for letter, marks, place in product(
            ("[ぁ-ゖ]", "[か-ん]", "[ぁ-ゖ一-鿿][ぁ-ゖ]", "[ぁ-ゖ一-鿿][か-ん]"),
            ("ー～〜", "ー～〜ぁぃぅぇぉ"),
            ("", f"(?![ぁ-ゖ{MARKS}])"),
        )
    )
    return {f"deleting `{pattern}`": by_line(partial(normalize, pattern)) for pattern in patterns}


def neologdn_settings() -> dict[str, System]:
    """On whole lines neologdn also rewrites Latin letters and punctuation, which counts as harm."""
    import neologdn

    def on_runs(normalize: Callable[[str], str], text: str) -> str:
        return _KANA_RUN.sub(lambda run: normalize(run[0]), text)

    systems = {}
    for tilde, repeat in product(("remove", "normalize_zenkaku", "ignore"), (0, 1, 2, 3)):
        normalize = partial(neologdn.normalize, tilde=tilde, repeat=repeat, remove_space=False)
        systems[f"{tilde=}, {repeat=}, on whole lines"] = by_line(normalize)
        systems[f"{tilde=}, {repeat=}, on runs of kana and kanji"] = by_line(partial(on_runs, normalize))
    return systems


def sudachi_settings() -> dict[str, System]:
    from sudachipy import Dictionary

    tokenizer = Dictionary().create()
    return _dictionary_form_settings(
        lambda text: [
            (each.raw_surface(), each.normalized_form(), each.part_of_speech()[5][:3] not in ("*", "終止形"))
            for each in tokenizer.tokenize(text)
        ]
    )


def lemma_settings() -> dict[str, System]:
    def tokenize(text: str) -> list[_Token]:
        tokens: list[_Token] = []
        for node in standard_dictionary().nodes(text):
            lemma = (node.feature.lemma or node.surface).partition("-")[0]  # ラーメン-Rahmen
            inflected = node.feature.cForm[:3] not in ("*", "終止形")
            tokens += (node.white_space, node.white_space, False), (node.surface, lemma, inflected)
        return tokens

    return _dictionary_form_settings(tokenize)


def _dictionary_form_settings(tokenize: Callable[[str], list[_Token]]) -> dict[str, System]:
    """A dictionary form also undoes inflection and puts in kanji (し → 為る), so most settings take only some."""

    def normalize(is_wanted: Callable[[str, str, bool], object], text: str) -> str:
        return "".join(token[1] if is_wanted(*token) else token[0] for token in tokenize(text))

    def is_marked(written: str, _form: str, inflected: bool) -> bool:
        return not inflected and _SIGN.search(written) is not None

    def adds_no_kanji(written: str, form: str, inflected: bool) -> bool:
        return is_marked(written, form, inflected) and set(re.findall("[一-鿿]", form)) <= set(written)

    choices: dict[str, Callable[[str, str, bool], bool]] = {
        "every token": lambda *_: True,
        "uninflected tokens with a sign of noise": is_marked,
        "uninflected tokens with a sign of noise, if no kanji is added": adds_no_kanji,
    }
    return {name: by_line(partial(normalize, is_wanted)) for name, is_wanted in choices.items()}
