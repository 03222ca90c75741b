"""One address sends the costliest input that the limits allow, while other visitors take turns.

Starts its own server on loopback, with the default limits, anew for each kind of input. Prints a
table, and exits with 1 if a visitor was shed or slowed to over twice their quiet time, or if disk
or memory grew past a bound. See docs/operations.md.
"""
import argparse
import asyncio
import contextlib
import json
import multiprocessing
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server import DECANT, Server, Visitor, listening, new_app

HEAVY_ADDRESS = "127.0.0.2"
MOST_REQUESTS = 200_000
MOST_CONNECTIONS = 2000
MOST_DISK_MB = 100
MOST_MEMORY_MB = 200
SENTENCES = ["show me mugs", "do you have a rain jacket", "what is in my cart", "candles under $30"]

# Fields with no declared lengths, which the shop itself does not have.
NOTE = {"asks": "Leave a note", "classify": False, "effect": "write",
        "input": {"text": "text?", "tags": "string[]?", "data": "json?"},
        "plan": [{"call": "trail.notify", "with": {"text": "Noted"}}]}


def post(body: str, kind: str = "application/json") -> bytes:
    content = body.encode()
    return (f"POST /-/utter HTTP/1.1\r\nAccept: application/json\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(content)}\r\n\r\n").encode() + content


def turn(**body: Any) -> bytes:
    return post(json.dumps(body, separators=(",", ":"), ensure_ascii=False))


def long_sentence(number: int) -> bytes:
    words = (f"{SENTENCES[(number + word) % 4]} {number + word}" for word in range(60))
    return turn(text=" or ".join(words)[:1000])


@dataclass
class Kind:
    name: str
    request: Callable[[int], bytes]
    connections: int = 64
    holds: bool = False  # Sends once on each connection, and then only keeps it open.


def kinds(cookie: str) -> list[Kind]:
    keys = turn(shape="note", args={"data": {f"{key:x}": 0 for key in range(29_000)}})
    lines = post("shape=note&args.tags[]=" + "a\n" * 120_000 + "&args.tags[]=a" * 490,
                 "application/x-www-form-urlencoded")
    refused = turn(shape="note", args={"text": "x" * 250_000})
    kept = turn(shape="note", args={"text": "🙂" * 10_000, "tags": ["🙂" * 96] * 200,
                                    "data": ["🙂" * 19_990]})
    deep = turn(shape="note", args={"data": json.loads("[" * 62 + "]" * 62)})
    stream = f"GET /-/events HTTP/1.1\r\nCookie: {cookie}\r\n\r\n".encode()
    film = b"GET /static/film.mp4 HTTP/1.1\r\n\r\n"
    unfinished = refused[:-1]
    page = "GET /?{} HTTP/1.1\r\nAccept-Encoding: gzip\r\n\r\n"
    crowd = MOST_CONNECTIONS + 200
    return [Kind("sentences of 1,000 characters", long_sentence),
            Kind("objects of 29,000 keys", lambda _: keys),
            Kind("forms of 120,000 lines", lambda _: lines),
            Kind("refused answers of 250 KB", lambda _: refused),
            Kind("the largest answers that are kept", lambda _: kept),
            Kind("answers nested 62 deep", lambda _: deep),
            Kind("pages", lambda number: page.format(number).encode()),
            Kind("health checks", lambda _: b"GET /-/health HTTP/1.1\r\n\r\n"),
            Kind("idle connections", lambda _: b"", crowd, holds=True),
            Kind("unfinished bodies", lambda _: unfinished, crowd, holds=True),
            Kind("unread downloads of 20 MB", lambda _: film, holds=True),
            Kind("event streams", lambda _: stream, crowd, holds=True)]


async def flood(port: int, kind: Kind, seconds: float, answered: Any) -> None:
    numbers = iter(range(MOST_REQUESTS))

    async def converse() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port,
                                                       local_addr=(HEAVY_ADDRESS, 0))
        with contextlib.closing(writer):
            for number in numbers:
                writer.write(kind.request(number))
                if kind.holds:
                    await asyncio.sleep(seconds)
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                answered.value += head.startswith(b"http/1.1 200")

    async def persist() -> None:
        for _ in range(MOST_REQUESTS // kind.connections):
            with contextlib.suppress(OSError, asyncio.IncompleteReadError):
                return await converse()

    tasks = [asyncio.create_task(persist()) for _ in range(kind.connections)]
    await asyncio.wait(tasks, timeout=seconds)


def take_turns(server: Server, seconds: float) -> tuple[list[float], int]:
    """Each turn's milliseconds, and how many were shed. Every visitor connects anew."""
    times, shed = [], 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        visitor = Visitor(server)
        for sentence in SENTENCES:
            start = time.monotonic()
            try:
                shed += visitor.utter(text=sentence)["kind"] == "ask"
            except (SystemExit, OSError):
                shed += 1
                visitor.connection.close()
            times.append((time.monotonic() - start) * 1000)
            time.sleep(0.05)
        visitor.connection.close()
    return times, shed


def disk_mb(app: Path) -> float:
    return sum(file.stat().st_size for file in (app / "data").glob("decant.db*")) / 1e6


def measure(app: Path, index: int, seconds: float) -> bool:
    """Prints a row, and tells whether it is within the bounds."""
    flags = ["--port", "0", "--max-connections", str(MOST_CONNECTIONS)]
    with listening([DECANT, "serve", app, *flags]) as server:
        owner = Visitor(server)
        owner.utter(shape="help")
        kind = kinds(owner.cookie)[index]
        take_turns(server, 0.1)
        quiet, _ = take_turns(server, seconds / 2)
        disk, memory = disk_mb(app), server.resident_mb()
        port = int(server.url.rsplit(":", 1)[1])
        answered: Any = multiprocessing.Value("i", 0)
        # A process of its own, so that it does not delay the visitors' side of the measurement.
        heavy = multiprocessing.get_context("fork").Process(
            target=lambda: asyncio.run(flood(port, kind, seconds + 1, answered)))
        heavy.start()
        loud, shed = take_turns(server, seconds)
        disk, memory = disk_mb(app) - disk, server.resident_mb() - memory
        heavy.join()
    before, during = statistics.median(quiet), statistics.median(loud)
    held = during <= 2 * before and not shed and disk < MOST_DISK_MB and memory < MOST_MEMORY_MB
    print(f"| {kind.name} | {answered.value} | {before:.1f} | {during:.1f} | {max(loud):.0f} "
          f"| {shed} of {len(loud)} | {disk:.0f} | {memory:.0f} | {'yes' if held else 'NO'} |",
          flush=True)
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each kind of input")
    parser.add_argument("--only", default="", help="the kinds whose name holds this")
    flags = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| one address sends | answered | others' median ms, quiet | during | slowest | shed "
          "| disk, +MB | memory, +MB | within bounds |\n" + "|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as folder:
        app = new_app(Path(folder) / "shop", "--archetype", "shop")
        (app / "static/film.mp4").write_bytes(bytes(20_000_000))
        spec = app / "spec.json"
        start = '\n  "shapes": {'
        spec.write_text(spec.read_text().replace(start, f'{start}"note": {json.dumps(NOTE)},', 1))
        held = [measure(app, index, flags.seconds)
                for index, kind in enumerate(kinds("")) if flags.only in kind.name]
    raise SystemExit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
