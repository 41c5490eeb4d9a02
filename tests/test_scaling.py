"""The recipes of docs/scaling.md are run as written, each as a script of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import mecab_norm

ROOT = Path(__file__).parent.parent
SENTENCES = ["この映画にはすげー感重力した", "今日は晴れです。", "ﾃﾞｰﾀを送りま～す", "", None, "明日も 元気で～す😀"]
TEXTS = [text and f"{text} {number}" for number in range(20) for text in SENTENCES]

# Python imports sitecustomize in every process, however the engine starts its workers.
LOG_MODEL_READS = """
import os, sys

def log(event, args):
    if event == "open" and str(args[0]).endswith("model.bin"):
        with open({log!r}, "a", encoding="utf-8") as file:
            print(os.getpid(), args[0], file=file)

sys.addaudithook(log)
"""


def needs(*packages):
    missing = [package for package in packages if find_spec(package) is None]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def run_recipe(heading, folder, **environment):
    page = (ROOT / "docs/scaling.md").read_text("utf-8")
    (folder / "job.py").write_text(re.search(f"## {heading}\n.*?```python\n(.*?)```", page, re.S)[1], "utf-8")
    (folder / "posts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))
    (folder / "sitecustomize.py").write_text(LOG_MODEL_READS.format(log=str(folder / "reads.log")), "utf-8")
    environment["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    done = subprocess.run([sys.executable, "job.py"], cwd=folder, env=os.environ | environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def rows_of(*files):
    rows = (json.loads(line) for file in files for line in file.read_text("utf-8").splitlines())
    return [(row.get("text"), row["normalized"], row["words"]) for row in rows]


def single_process_rows():
    results = mecab_norm.Tagger().pipe(text or "" for text in TEXTS)
    return [(text, each.text, [word.surface for word in each]) for text, each in zip(TEXTS, results, strict=True)]


def assert_one_load_a_worker(folder):
    reads = (folder / "reads.log").read_text("utf-8").splitlines()
    assert len(reads) == len(set(reads))
    assert 1 <= len({read.split()[0] for read in reads}) <= 2


@needs("datasets")
def test_datasets(tmp_path):
    run_recipe("Hugging Face datasets", tmp_path, HF_HOME=str(tmp_path / "cache"), HF_HUB_OFFLINE="1")
    assert rows_of(tmp_path / "normalized.jsonl") == single_process_rows()
    assert_one_load_a_worker(tmp_path)


@needs("pyspark", "pandas", "pyarrow")
@pytest.mark.skipif(shutil.which("java") is None, reason="needs Java")
def test_spark(tmp_path):
    settings = ["ui.enabled=false", "driver.host=127.0.0.1", "driver.bindAddress=127.0.0.1"]
    run_recipe(
        "Spark",
        tmp_path,
        PYSPARK_SUBMIT_ARGS=f"--master local[2] {' '.join(f'--conf spark.{each}' for each in settings)} pyspark-shell",
        PYSPARK_PYTHON=sys.executable,
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_DIRS=str(tmp_path / "scratch"),
    )
    rows = rows_of(*(tmp_path / "normalized").glob("part-*.json"))
    assert sorted(rows, key=repr) == sorted(single_process_rows(), key=repr)
    assert_one_load_a_worker(tmp_path)
