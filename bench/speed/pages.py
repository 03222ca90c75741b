"""Product pages a second, beside Node rendering the same pours with json-render and React."""
import contextlib
import html
import itertools
import json
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, Step, run_load
from rows import Row, rates
from server import (DECANT, ROOT, Server, Visitor, listening, new_app, require, seeds, serving,
                    signed_in)

SECONDS = 2
CHANGES_A_SECOND = 10
STAFF = [f"staff{at}@example.com" for at in range(4)]
COUNTS = itertools.count(100)


def build_peer(folder: Path, pours: dict[str, object]) -> list[str | Path]:
    """Gives the command that starts it."""
    program, data = folder / "peer.cjs", folder / "peer.json"
    catalog = json.loads(subprocess.check_output([DECANT, "catalog"]))
    data.write_text(json.dumps({"catalog": catalog, "pours": pours}))
    subprocess.run([ROOT / "node_modules/.bin/esbuild", Path(__file__).with_name("peer.jsx"),
                    "--bundle", "--platform=node", "--jsx=automatic", "--log-level=warning",
                    '--define:process.env.NODE_ENV="production"', f"--outfile={program}"],
                   check=True)
    return ["node", program, data, str(len(os.sched_getaffinity(0)))]


class Browsing:
    """Visitors who go through all the pages, each from a different start, for about SECONDS."""

    def __init__(self, server: Server, cookies: list[str], pages: list[tuple[str, str]]) -> None:
        self.url = server.url
        self.visitors = [[Step(cookie, path, "", text) for path, text in pages[at:] + pages[:at]]
                         for at, cookie in enumerate(cookies)]
        self.times = 1
        self.rate()

    def rate(self) -> float:
        load = run_load(self.url, self.visitors, self.times)
        self.times = max(1, round(self.times * SECONDS / load.seconds))
        return load.rate()


def with_cart(server: Server) -> str:
    """The cookie of a new visitor who has put something in their cart."""
    visitor = Visitor(server)
    visitor.write("addToCart", product="cedar-candle")
    return visitor.cookie


@contextlib.contextmanager
def changing_stock(staff: list[Visitor]) -> Iterator[None]:
    """Staff take turns to set one variant's stock after another, CHANGES_A_SECOND times a second.
    One alone could not keep up with that on a busy server."""
    stop, began = threading.Event(), time.monotonic()
    made: list[int] = []
    variants = seeds("variant")

    def change(at: int, member: Visitor) -> None:
        while not stop.wait(began + at / CHANGES_A_SECOND - time.monotonic()):
            variant = variants[at % len(variants)]
            member.write("changeStock", product=variant["product"], variant=variant["id"],
                         count=next(COUNTS))
            made.append(at)
            at += len(staff)

    threads = [threading.Thread(target=change, args=each) for each in enumerate(staff)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    require(len(made) > 0.8 * CHANGES_A_SECOND * (time.monotonic() - began), "the changes lagged")


def measure(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "pages")
    pages = [(f"/product/{product['slug']}", html.escape(product["description"].split("'")[0]))
             for product in seeds("product")]
    strangers = [""] * VISITORS
    with serving(app) as server:
        pours = {path: json.loads(Visitor(server).get(path, "application/json"))["pour"]
                 for path, _ in pages}
        buyers = [with_cart(server) for _ in range(VISITORS)]
    with listening(build_peer(folder, pours), NODE_ENV="production") as node:
        theirs = Browsing(node, strangers, pages)
        theirs.rate()  # Node compiles what it runs often.
        cases: list[tuple[str, list[str], dict[str, str], float | None]] = [
            ("product pages for visitors with a cart, while stock changes", buyers, {}, 1.5),
            ("the same with nothing cached", buyers, {"DECANT_CACHE_SIZE": "0"}, 0.35),
            ("the same for strangers, cached", strangers, {}, None),
        ]
        for work, cookies, settings, least in cases:
            with serving(app, DECANT_STAFF=",".join(STAFF), **settings) as server:
                ours = Browsing(server, cookies, pages)
                staff = [signed_in(server, app, email) for email in STAFF]

                def one_round() -> tuple[float, float]:
                    with changing_stock(staff):
                        rate = ours.rate()
                    return rate, theirs.rate()

                yield rates(work, "Node and React", one_round, least)
