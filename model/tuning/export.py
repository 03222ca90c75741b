"""Writes what tuning makes: the difference that ships, a whole model, and the tests' answers."""

import json
import shutil
from pathlib import Path

import torch
from bert import Bert
from corpus import MODEL
from safetensors.torch import load_file, save_file

SHIPPED = MODEL / "tuned" / "difference.safetensors"
REFERENCE = MODEL.parent / "tests" / "encoder" / "reference"


def save_difference(bert: Bert, path: Path) -> None:
    save_file({name: part.detach().half() for name, part in bert.difference.items()}, path)


def load_difference(bert: Bert, path: Path) -> None:
    bert.difference = {name: part.float() for name, part in load_file(path).items()}


def save_merged(bert: Bert, folder: Path) -> None:
    """A folder that `decant --model` loads."""
    weights = dict(bert.weights)
    for name in {part.rpartition(".")[0] for part in bert.difference}:
        change = bert.difference[f"{name}.up"] @ bert.difference[f"{name}.down"]
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + change
    save_file(weights, folder / "model.safetensors")
    for name in ("config.json", bert.tokenizer.file):
        shutil.copyfile(bert.folder / name, folder / name)


@torch.no_grad()
def save_reference(bert: Bert) -> None:
    """The tuned vectors of the texts whose published vectors the tests hold."""
    lines = (REFERENCE / "embeddings.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines]
    with (REFERENCE / "tuned.jsonl").open("w", encoding="utf-8") as out:
        for text, vector in zip(texts, bert.encode(texts).embeddings().tolist()):
            row = {"text": text, "vector": [round(value, 4) for value in vector]}
            print(json.dumps(row, separators=(",", ":")), file=out)
