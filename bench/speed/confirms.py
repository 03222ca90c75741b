"""Confirmed writes a second, beside the released version, commit 8c8a14a."""
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, Step, run_load, utter
from rows import Row, rates
from server import RELEASED, Server, Visitor, count, new_app, require, seeds, serving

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


def confirm_rate(server: Server, app: Path) -> float:
    visitors = [propose(server) for _ in range(VISITORS)]
    before = count(app, "e_cartLine")
    load = run_load(server.url, visitors)
    require(count(app, "e_cartLine") == before + load.right, "a write was lost or doubled")
    return load.rate()


def measure(folder: Path) -> Iterator[Row]:
    app, old_app = new_app(folder / "confirms"), new_app(folder / "released", program=RELEASED)
    with serving(app) as server, serving(old_app, program=RELEASED) as old_server:
        yield rates(f"confirms from {VISITORS} visitors", "commit 8c8a14a",
                    lambda: (confirm_rate(server, app), confirm_rate(old_server, old_app)), least=3)
