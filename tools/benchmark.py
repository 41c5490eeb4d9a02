"""Time every interface beside its peer, on lines held out from training and mining.

Each run is a fresh process that sees each line once, with a cold node cache. The two sides take turns on short blocks
of lines, so that a busy moment slows both alike. The run with the median ratio counts.
"""

import argparse
import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from mecab_norm.normalizer import BATCH_SIZE

from .corpus import CHAT, EDITED, corpus_lines, read_lines, read_rows

_WARM_UP = "すげーーでしゅな、ネ申のﾃﾞｰﾀ"  # Loads the models, which the start-up figure times on its own.
Work = Callable[[list[str]], object]


def features(results: Iterable[Any]) -> None:
    for nodes in results:
        for node in nodes:
            node.surface, node.feature.pos1, node.feature.lemma  # noqa: B018


def surfaces(results: Iterable[Any]) -> None:
    for nodes in results:
        for node in nodes:
            node.surface  # noqa: B018


def work(name: str) -> Work:
    """What a name such as "ours pipe" or "fugashi surface" does to a list of lines."""
    system, _, how = name.partition(" ")
    if system == "sudachi":
        import sudachipy

        tokenize = sudachipy.Dictionary().create().tokenize
        return lambda lines: [
            None
            for line in lines
            for m in tokenize(line)
            if not (m.surface(), m.part_of_speech()[0], m.dictionary_form())
        ]
    if system in ("blank", "ginza"):
        import spacy

        nlp = spacy.blank("ja") if system == "blank" else spacy.load("ja_ginza")
        if how:
            nlp.add_pipe("mecab_norm", first=True)
        return lambda lines: sum(1 for _ in nlp.pipe(lines, batch_size=1000 if system == "blank" else 64))
    tagger = __import__("mecab_norm" if system == "ours" else "fugashi").Tagger()
    if system == "neologdn":
        import neologdn

        return lambda lines: features(map(tagger, map(neologdn.normalize, lines)))
    read = surfaces if how == "surface" else features
    return lambda lines: read(tagger.pipe(lines) if how == "pipe" else map(tagger, lines))


def side_by_side(names: list[str], path: Path, block: int) -> list[float]:
    """In this process: the seconds that each named work takes."""
    lines, runs = read_lines(path), list(map(work, names))
    for run in runs:
        run([_WARM_UP])
    blocks = [lines[at : at + block] for at in range(0, len(lines), block)]
    return list(map(sum, zip(*([seconds(run, some) for run in runs] for some in blocks), strict=True)))


def slow_call(name: str, path: Path) -> float:
    """In this process: the 99th percentile of one call's seconds."""
    run = work(name)
    run([_WARM_UP])
    times = sorted(seconds(run, [line]) for line in read_lines(path))
    return times[len(times) * 99 // 100]


def seconds(run: Callable[[Any], object], given: object) -> float:
    started = time.perf_counter()
    run(given)
    return time.perf_counter() - started


def in_a_fresh_process(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run_command(command: str, path: Path) -> None:
    program, *arguments = command.split()
    with path.open("rb") as lines:
        call = [str(Path(sys.executable).with_name(program)), *arguments]
        subprocess.run(call, stdin=lines, stdout=subprocess.DEVNULL, check=True)


def timed(names: list[str], path: Path) -> list[float]:
    if names[0].startswith("$"):
        return [seconds(partial(run_command, name[1:]), path) for name in names]
    return in_a_fresh_process(side_by_side, names, path, 64 if "ginza" in names else BATCH_SIZE)


def start_up(module: str) -> list[float]:
    """Seconds and peak megabytes to import, make a tagger and tokenize one line that needs both models."""
    script = f"""import time
started = time.perf_counter()
import {module}
{module}.Tagger()({_WARM_UP!r})
seconds = time.perf_counter() - started
print([seconds, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024])"""
    return json.loads(subprocess.check_output([sys.executable, "-c", script]))


# A title, the lines, our work and the peer's.
ROWS = [
    ("`tagger(line)`, features", "chat", "ours", "fugashi"),
    ("`tagger.pipe`, features", "chat", "ours pipe", "fugashi"),
    ("`tagger(line)`, features", "formal", "ours", "fugashi"),
    ("`tagger(line)`, `surface` only", "chat", "ours surface", "fugashi surface"),
    ("`tagger.pipe`, features", "chat-dev", "ours pipe", "fugashi"),
    ("SudachiPy, features", "chat", "sudachi", "fugashi"),
    ("neologdn + fugashi, features", "chat", "neologdn", "fugashi"),
    ("`mecab-norm`", "million", "$mecab-norm", "$fugashi"),
    ("`mecab-norm -j2`", "million", "$mecab-norm -j2", "$fugashi"),
    ('`spacy.blank("ja")` with the component', "some chat", "blank ours", "blank"),
    ("GiNZA with the component", "little chat", "ginza ours", "ginza"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="only the rows whose title holds this")
    options = parser.parse_args()
    chat, formal = (corpus_lines(options.data, sources, held_out=True) for sources in (CHAT, EDITED))
    Random(0).shuffle(chat)
    Random(0).shuffle(formal)
    texts = {
        "chat": chat,
        "formal": formal[:40_000],
        "chat-dev": [row["text"] for row in read_rows(options.data / "labelled" / "chat-dev.jsonl")],
        "million": list(islice(cycle(chat), 1_000_000)),  # Lines repeat, but nothing caches a line or a model's answer.
        "some chat": chat[:20_000],
        "little chat": chat[:2000],
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in texts}
        for name, lines in texts.items():
            paths[name].write_text("".join(line + "\n" for line in lines), "utf-8")
        print("| Work | Lines | µs a line | Peer | Peer's µs | Ratio |\n| --- | --- | --- | --- | --- | --- |")
        for title, text, *names in ROWS:
            if options.only in title:
                runs = sorted((timed(names, paths[text]) for _ in range(options.runs)), key=lambda run: run[0] / run[1])
                ours, peer = (taken * 1e6 / len(texts[text]) for taken in runs[len(runs) // 2])
                cells = (
                    title,
                    f"{text} ({len(texts[text]):,})",
                    f"{ours:.1f}",
                    names[1],
                    f"{peer:.1f}",
                    f"{peer / ours:.2f}",
                )
                print("|", " | ".join(cells), "|", flush=True)
        if not options.only:
            for name, module in ("ours", "mecab_norm"), ("fugashi", "fugashi"):
                taken, megabytes = min(start_up(module) for _ in range(options.runs))
                slow = in_a_fresh_process(slow_call, name, paths["chat"]) * 1e6
                print(f"{module}: 99th percentile of a call {slow:.0f} µs; start-up {taken:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
