"""Many visitors at once, through wrk."""
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

VISITORS = 32


class Step(NamedTuple):
    cookie: str
    path: str
    body: str
    expected: str


class Load(NamedTuple):
    right: int
    wrong: int
    seconds: float
    first_wrong: str

    def rate(self, most_wrong: float = 0) -> float:
        """Right answers a second."""
        if self.wrong > most_wrong * (self.right + self.wrong):
            raise SystemExit(f"{self.wrong} of the answers were wrong: {self.first_wrong}")
        return self.right / self.seconds


def utter(cookie: str, body: dict[str, Any], expected: str) -> Step:
    return Step(cookie, "/-/utter", json.dumps(body), expected)


def run_load(url: str, visitors: list[list[Step]], times: int = 1) -> Load:
    """Each visitor has one connection, and waits for each answer before the next request."""
    with tempfile.TemporaryDirectory() as folder:
        for number, steps in enumerate(visitors):
            Path(folder, str(number)).write_text("".join("\t".join(s) + "\n" for s in steps))
        count = str(len(visitors))
        command = ["wrk", "-t", count, "-c", count, "-d", "300", "--timeout", "60", "-s",
                   str(Path(__file__).with_name("load.lua")), url, "--", folder, str(times)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as wrk:
            assert wrk.stdout
            wrk.stdout.readline()
            began = time.perf_counter()
            ends = []
            for line in wrk.stdout:
                if line.startswith("ended "):
                    ends.append(line.split(" ", 3))
                if len(ends) == len(visitors):
                    break
            seconds = time.perf_counter() - began
            wrk.kill()
    if len(ends) < len(visitors):
        raise SystemExit(f"wrk did not get all its answers from {url}")
    wrong = sum(int(end[2]) for end in ends)
    return Load(sum(int(end[1]) for end in ends) - wrong, wrong, seconds,
                max(end[3] for end in ends))
