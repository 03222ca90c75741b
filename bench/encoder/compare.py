"""Times text to vector on one thread: each of Decant's kernels beside ONNX Runtime's int8 build."""

import argparse
import json
import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from reference import FLOAT, INT8, SENTENCES, Reference, model_folder

PEER = "ONNX Runtime int8"


def read_sentences(path: Path, most: int) -> list[str]:
    """Evenly spaced lines of a text file, or the `text` of each in a .jsonl file."""
    lines = [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    lines = lines[:: max(1, len(lines) // most)][:most]
    return [json.loads(line)["text"] for line in lines] if path.suffix == ".jsonl" else lines


def time_each(work: Callable[[Any], object], inputs: Sequence[Any]) -> list[float]:
    times = []
    for one in inputs:
        start = time.perf_counter()
        work(one)
        times.append((time.perf_counter() - start) * 1000)
    return times


def untuned_model(folder: Path) -> Path:
    """Both sides must run the same weights, and Decant tunes only a file with the pinned digest."""
    shutil.copytree(model_folder(), folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    with (folder / "model.safetensors").open("ab") as weights:
        weights.write(b" ")
    return folder


def run_decant(program: Path, model: Path, sentences: list[str]) -> list[dict[str, Any]]:
    output = subprocess.check_output([program, model], input=json.dumps(sentences), text=True)
    return [json.loads(line) for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="encoder_bench")
    parser.add_argument("--sentences", type=Path, default=SENTENCES, help="a .txt or .jsonl file")
    parser.add_argument("--most", type=int, default=300, help="how many sentences to take")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    # One core for both sides, which take turns so that a busy moment falls on each alike.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    sentences = read_sentences(arguments.sentences, arguments.most)
    model = untuned_model(arguments.program.with_name("untuned-model"))
    exact, peer = Reference(FLOAT), Reference(INT8)
    truth = np.array([exact.embed(text) for text in sentences])
    feeds = [peer.inputs(text) for text in sentences]
    vectors = {PEER: [peer.embed(text) for text in sentences]}
    times: dict[str, list[float]] = defaultdict(list)
    batched: dict[str, list[float]] = defaultdict(list)
    bare = []
    for _ in range(arguments.rounds):
        bare += time_each(lambda feed: peer.session.run(None, feed), feeds)
        times[PEER] += time_each(peer.embed, sentences)
        for result in run_decant(arguments.program, model, sentences):
            name = f"Decant {result['kernel']}"
            times[name] += result["ms"]
            batched[name].append(result["batched_ms"])
            vectors[name] = result["vectors"]

    tokens = np.median([feed["input_ids"].size for feed in feeds])
    print(f"{len(sentences)} sentences, median {tokens:.0f} tokens, {arguments.rounds} rounds.")
    print(f"ONNX Runtime {onnxruntime.__version__}, inference alone: {np.median(bare):.2f} ms.\n")
    print("| encoder | median ms | ratio | mean ms | mean ms, batched | cosine: mean | worst |")
    print("|---|---|---|---|---|---|---|")
    for name, ms in times.items():
        cosines = (np.array(vectors[name]) * truth).sum(axis=1)
        together = f"{np.median(batched[name]):.2f}" if name in batched else ""
        print(
            f"| {name} | {np.median(ms):.2f} | {np.median(ms) / np.median(times[PEER]):.2f} "
            f"| {np.mean(ms):.2f} | {together} | {cosines.mean():.4f} | {cosines.min():.4f} |"
        )


if __name__ == "__main__":
    main()
