"""Tunes the encoder on the corpus, and scores it on the businesses of held-out.txt."""

import argparse
import json
import random
from dataclasses import asdict, replace
from pathlib import Path

import torch
from bert import Bert
from corpus import read_corpus, read_lines
from export import SHIPPED, load_difference, save_difference, save_merged, save_reference
from judge import judge
from tokenizer import PIECES
from train import MULTILINGUAL, Settings, train


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pinned", type=Path, help="the folder that `decant model` prints")
    parser.add_argument("--trial", type=Path, help="write a whole model there, and ship nothing")
    parser.add_argument("--businesses", type=int, help="tune on only so many")
    parser.add_argument("--threads", type=int, default=1)
    for name, default in asdict(Settings()).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default))
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    is_multilingual = (arguments.pinned / PIECES).exists()
    given = {name: getattr(arguments, name) for name in asdict(Settings())}
    settings = replace(
        MULTILINGUAL if is_multilingual else Settings(),
        **{name: value for name, value in given.items() if value is not None},
    )
    torch.set_num_threads(arguments.threads)
    corpus = read_corpus()
    held_out = read_lines("held-out.txt")
    taught = [business for business in corpus if business.name not in held_out]
    random.Random(settings.seed).shuffle(taught)

    bert = Bert(arguments.pinned)
    if settings.steps > 0:
        train(bert, taught[: arguments.businesses], settings)
    shipped = SHIPPED.with_stem("multilingual") if is_multilingual else SHIPPED
    path = arguments.trial / shipped.name if arguments.trial else shipped
    path.parent.mkdir(parents=True, exist_ok=True)
    save_difference(bert, path)
    load_difference(bert, path)  # What follows sees the rounding that Decant will.
    if arguments.trial:
        save_merged(bert, arguments.trial)
    elif not is_multilingual:
        save_reference(bert)
    print(json.dumps(judge(bert, [one for one in corpus if one.name in held_out])))


if __name__ == "__main__":
    main()
