"""Measures Decant beside its peers, and prints the table of docs/speed.md."""
import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import catalogue
import confirms
import growth
import home
import office
import pages
import questions
import streams
import turns
from server import ROOT

PARTS = {part.__name__: part.measure for part in (
    turns, questions, pages, confirms, streams, growth, home, catalogue, office)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--folder", default=ROOT / "build",
                        help="where the databases go; it must be on a real disk")
    flags = parser.parse_args()
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{len(os.sched_getaffinity(0))} cores, {''.join(processor[:1])}, "
          f"load {os.getloadavg()[0]:.1f} at the start\n")
    print("| work | Decant | beside | result | target |\n|---|---|---|---|---|", flush=True)
    began = time.monotonic()
    missed = 0
    for name in flags.only:
        with tempfile.TemporaryDirectory(dir=flags.folder) as folder:
            for row in PARTS[name](Path(folder)):
                print(row, flush=True)
                missed += row.missed()
    print(f"\nTargets missed: {missed}. It took {time.monotonic() - began:.0f} seconds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
