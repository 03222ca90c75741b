"""Fits the heads for acts, facts and boundaries, and the ranker, and writes them to model/heads."""

import argparse
import json
import tempfile
from pathlib import Path

import torch

from acts import ActHead
from boundaries import fit_boundaries
from cases import archetypes, draft_of, outside
from facts import fit_facts
from features import Features
from ranker import fit_ranker, tabulate
from sources import MODEL, read_corpus, read_held_out


def fit(features: Features, pairs: list[str]) -> None:
    corpus, held_out = read_corpus(), read_held_out()
    acts = ActHead(corpus, features)
    boundaries, boundary = fit_boundaries(corpus, held_out, features)
    # The encoder knows the businesses that it was tuned on too well for them to stand for new ones.
    applications = [draft_of(own, [b for b in corpus if b is not own], draw, features.work)
                    for own in corpus if own.name in held_out for draw in range(4)]
    applications += archetypes() + [outside(pair) for pair in pairs]
    ranker, least = fit_ranker(tabulate(applications, features, acts))
    for name, network in (("acts", acts.shipped), ("boundaries", boundaries), ("ranker", ranker)):
        network.save(MODEL / "heads" / f"{name}.bin")
    thresholds = {**least, "boundary": boundary, "signature": features.signature()}
    (MODEL / "heads/thresholds.json").write_text(json.dumps(thresholds, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built fit_features")
    parser.add_argument("more", nargs="*", metavar="APP:CASES", help="further labelled sentences")
    parser.add_argument("--work", type=Path,
                        help="keeps features between runs; empty it when they change")
    parser.add_argument("--facts-only", action="store_true", help="leave the other heads alone")
    flags = parser.parse_args()
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        work = flags.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        features = Features(flags.program.resolve(), work)
        fit_facts(read_corpus(), features).save(MODEL / "heads/facts.bin")
        if not flags.facts_only:
            fit(features, flags.more)


if __name__ == "__main__":
    main()
