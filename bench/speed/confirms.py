"""Confirmed writes a second, beside SQLite committing one row at a time on the same disk."""
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, Step, run_load, utter
from rows import Row, rates
from server import Server, Visitor, baseline, count, new_app, require, seeds, serving

CONFIRMS_EACH = 100


def propose(server: Server) -> list[Step]:
    """A new visitor's confirmations. Each branches from their first turn, so all stay open."""
    visitor = Visitor(server)
    first = visitor.utter(shape="help")["turn"]
    steps = []
    for variant in [each for each in seeds("variant") if each["stock"] > 0][:CONFIRMS_EACH]:
        args = {"product": variant["product"], "variant": variant["id"]}
        reply = visitor.utter(shape="addToCart", args=args, after=first)
        token = reply["pour"]["elements"]["addToCart"]["props"]["token"]
        steps.append(utter(visitor.cookie, {"confirm": token, "after": reply["turn"]},
                           '"addToCart":{"type":"receipt"'))
    return steps


def measure(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "confirms")
    with serving(app) as server:
        def one_round() -> tuple[float, float]:
            visitors = [propose(server) for _ in range(VISITORS)]
            before = count(app, "e_cartLine")
            load = run_load(server.url, visitors)
            rate = load.rate()
            require(count(app, "e_cartLine") == before + load.right, "a write was lost or doubled")
            return rate, baseline("commits", app / "data/bare.db")

        yield rates(f"confirms from {VISITORS} visitors", "bare commits", one_round, least=0.5)
