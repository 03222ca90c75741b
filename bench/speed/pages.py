"""Product pages a second, beside Node rendering the same pours with json-render and React."""
import html
import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, Step, run_load
from rows import Row, rates
from server import (DECANT, ROOT, Server, Visitor, listening, new_app, new_cookies, require, seeds,
                    serving)

SECONDS = 2
CHANGES_CROSS_SECONDS = 0.1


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


def require_fresh(app: Path, stranger: Visitor) -> None:
    """A price that another process changes must reach the page, though it is kept."""
    variant, prices = seeds("variant")[0], app / "prices.json"
    path = f"/product/{variant['product']}"
    require("$1.23" not in stranger.get(path), "the price was there before it was set")
    prices.write_text(json.dumps([{"id": variant["id"], "price": 1.23}]))
    subprocess.run([DECANT, "import", app, "variant", prices], check=True, capture_output=True)
    time.sleep(CHANGES_CROSS_SECONDS)
    require("$1.23" in stranger.get(path), "a page did not follow the database")


def measure(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "pages")
    pages = [(f"/product/{product['slug']}", html.escape(product["description"].split("'")[0]))
             for product in seeds("product")]
    strangers = [""] * VISITORS
    with serving(app) as server:
        stranger = Visitor(server)
        pours = {path: json.loads(stranger.get(path, "application/json"))["pour"]
                 for path, _ in pages}
        with listening(build_peer(folder, pours), NODE_ENV="production") as node:
            theirs = Browsing(node, strangers, pages)
            theirs.rate()  # Node compiles what it runs often.
            for work, cookies, least in [
                ("product pages, each from the database", new_cookies(server, VISITORS), 5),
                ("product pages for strangers, kept in memory", strangers, None),
            ]:
                ours = Browsing(server, cookies, pages)
                yield rates(work, "Node and React", lambda: (ours.rate(), theirs.rate()), least)
        require_fresh(app, Visitor(server))
