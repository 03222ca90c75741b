"""An area's tools against the flat list, on a sample of the shop's development cases.

The server caches prompts, so the first request with each list of tools is much the slowest.
"""
import argparse
import json
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Iterator

HOST = "127.0.0.1"
TEMPLATE = Path(__file__).with_name("tools.jinja")
START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def is_ready(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@contextmanager
def serving(options: argparse.Namespace) -> Iterator[str]:
    """Yields the endpoint's address, and stops the server on the way out."""
    port = free_port()
    command = [options.server, "--model", options.model, "--host", HOST, "--port", str(port),
               "--threads", str(options.threads), "--parallel", "1", "--ctx-size", "8192",
               "--jinja", "--chat-template-file", TEMPLATE,
               # conda-forge builds without AVX, where a cache of float16 slows generation.
               "--flash-attn", "on", "--cache-type-k", "q8_0", "--cache-type-v", "q8_0"]
    with options.log.open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_ready(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"llama-server did not start: see {options.log}")
                time.sleep(0.2)
            yield f"http://{HOST}:{port}/v1"
        finally:
            server.kill()


def set_interpreter(app: Path, url: str, budget: str) -> None:
    """Edits the text, since the spec has comments. The shop has no settings of its own."""
    spec = app / "spec.json"
    settings = {"interpreter": {"url": url, "model": "smollm2", "when": "always", "budget": budget}}
    spec.write_text(spec.read_text().replace("{", f'{{\n  "settings": {json.dumps(settings)},', 1))


def sample(app: Path, count: int) -> Path:
    """Writes `count` evenly spaced cases to a file of their own."""
    lines = (app / "eval/dev.jsonl").read_text().splitlines(keepends=True)
    cases = app / "eval/sample.jsonl"
    cases.write_text("".join(lines[::max(1, len(lines) // count)][:count]))
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("decant")
    parser.add_argument("--cases", type=int, default=40, help="how many (default: 40)")
    parser.add_argument("--threads", type=int, default=1, help="the server's (default: 1)")
    parser.add_argument("--budget", default="120s", help="for each sentence (default: 120s)")
    for supplied_by_run in ("--server", "--model", "--log"):
        parser.add_argument(supplied_by_run, type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.cases < 1:
        parser.error("--cases must be at least 1")
    # By default these signals end Python without unwinding, which would leave the server running.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    with tempfile.TemporaryDirectory() as folder, serving(options) as url:
        app = Path(folder)
        subprocess.run([options.decant, "new", app], check=True, stdout=subprocess.DEVNULL)
        set_interpreter(app, url, options.budget)
        bench = subprocess.run([options.decant, "bench", app, sample(app, options.cases)])
    sys.exit(bench.returncode)


if __name__ == "__main__":
    main()
