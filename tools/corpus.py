"""Reading the data folder: the corpus, the labelled sets, and the lines written for this project."""

import json
import lzma
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

Row = dict[str, Any]  # {"text": ..., "edits": [{"start", "end", "to", "optional"}]}
WRITTEN = Path(__file__).parent / "data"
DICTS = Path(__file__).parent.parent / "dicts"
CHAT = ("real_persona_chat", "multiparty_chat", "open2ch_noisy")
EDITED = ("wikinews", "jaquad", "wikipedia_kyoto", "wikipedia_annotated", "ner_wikipedia", "jglue", "dolly_ja_mt")
OTHER = ("tanaka", "blog_efcl", "blog_spiegel", "quasi_reviews", "ud_gsd_train", "dcsg", "jmrd", "common_voice")
_MARKUP = re.compile(r"\{(\??)([^{}|]+)\|([^{}]*)\}")


def read_tsv(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines() if line and not line.startswith("# ")]


def write_tsv(path: Path, heading: str, rows: list[list[str]]) -> None:
    path.write_text("".join([f"# {heading}\n", *sorted("\t".join(row) + "\n" for row in rows)]), "utf-8")


def read_lines(path: Path) -> list[str]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return file.read().split("\n")[:-1]


def read_rows(path: Path) -> list[Row]:
    """A labelled set: JSON lines, or text marked up as {noisy|standard|also accepted} and {?optional|rewrite}."""
    return list(map(_parse_markup if path.suffix == ".txt" else json.loads, read_lines(path)))


def _parse_markup(line: str) -> Row:
    text, edits, at = "", [], 0
    for match in _MARKUP.finditer(line):
        text += line[at : match.start()] + match[2]
        edits.append(
            {
                "start": len(text) - len(match[2]),
                "end": len(text),
                "to": match[3].split("|"),
                "optional": bool(match[1]),
            }
        )
        at = match.end()
    return {"text": text + line[at:], "edits": edits}


def preferred(row: Row) -> str:
    """The line's standard spelling."""
    text = row["text"]
    for edit in reversed(row["edits"]):
        if not edit.get("optional"):
            text = text[: edit["start"]] + edit["to"][0] + text[edit["end"] :]
    return text


def is_held_out(line: str) -> bool:
    """A tenth of all lines, labelled or not, is kept from training and mining, for tuning and for timing."""
    return zlib.crc32(line.encode()) % 10 == 0


@cache
def _dev_lines(data: Path) -> set[str]:
    rows = [row for path in (data / "labelled").glob("*-dev.*") for row in read_rows(path)]
    return {line for row in rows for line in (row["text"], preferred(row))}


def corpus_lines(data: Path, sources: tuple[str, ...], held_out: bool = False) -> list[str]:
    """The distinct lines of some corpora, without any line of a dev set."""
    lines = dict.fromkeys(line for source in sources for line in read_lines(data / "corpus" / f"{source}.txt.xz"))
    dev = _dev_lines(data)
    return [line for line in lines if is_held_out(line) == held_out and line not in dev]


def training_rows(data: Path, held_out: bool = False) -> list[Row]:
    """The real labelled lines, those written for this project, and the corpus lines labelled for it."""
    paths = data / "labelled" / "chat-train.jsonl", WRITTEN / "written-comments.txt", WRITTEN / "written-posts.txt"
    rows = [row | {"set": path.stem} for path in paths for row in read_rows(path)]
    lines_of = cache(lambda name: read_lines(data / "corpus" / f"{name}.txt.xz"))
    for row in read_rows(WRITTEN / "corpus-labels.jsonl"):
        rows.append({"text": lines_of(row["file"])[row["line"] - 1], "edits": row["edits"], "set": "corpus-labels"})
    return [row for row in rows if is_held_out(row["text"]) == held_out]
