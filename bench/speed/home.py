"""What the shop's home page costs as orders pile up, on both databases."""
import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from rows import Row, growth
from server import DECANT, ROOT, Server, Visitor, new_app, require, seeds, serving

FEW, MANY = 100, 50_000
FLAT = 1.5
LOOKS = 30
BUYER = {"name": "Ann Lee", "email": "ann@example.com", "street": "12 Alder Way",
         "city": "Portland", "postcode": "97205", "country": "US"}


def shop_with_orders(folder: Path, orders: int, variables: dict[str, str]) -> Path:
    """Each order has two lines, and one in ten was cancelled."""
    app = new_app(folder)
    dice = random.Random(1)
    variants = seeds("variant")
    tables = {
        "order": [BUYER | {"id": f"o{n}", "number": 1001 + n, "reference": f"Order {1001 + n}",
                           "status": "delivered" if n % 10 else "cancelled",
                           "placedAt": "2026-01-05T10:00:00Z", "expectedOn": "2026-01-09",
                           "delivery": "standard", "subtotal": 20, "shipping": 0, "insurance": 0,
                           "total": 20} for n in range(orders)],
        "orderLine": [{"order": f"o{n}", "email": BUYER["email"], "product": variant["product"],
                       "variant": variant["id"], "name": variant["name"], "qty": 1, "price": 10}
                      for n in range(orders) for variant in dice.sample(variants, 2)],
        "variant": [{"id": variant["id"], "untracked": True} for variant in variants
                    if variant["product"] == "cedar-candle"],
    }
    for entity, rows in tables.items():
        (app / "rows.json").write_text(json.dumps(rows))
        subprocess.run([DECANT, "import", app, entity, app / "rows.json"], check=True,
                       capture_output=True, env=os.environ | variables)
    return app


def confirm(visitor: Visitor, shape: str, args: dict[str, str]) -> None:
    token = visitor.utter(shape=shape, args=args)["pour"]["elements"][shape]["props"]["token"]
    require(visitor.utter(confirm=token)["pour"]["elements"][shape]["type"] == "receipt",
            f"{shape} gave no receipt")


def look_after_an_order(server: Server) -> float:
    buyer, looker = Visitor(server), Visitor(server)
    confirm(buyer, "addToCart", {"product": "cedar-candle"})
    confirm(buyer, "checkout", BUYER)
    looker.get("/-/health")
    began = time.perf_counter()
    page = looker.get("/")
    took = 1000 * (time.perf_counter() - began)
    require("Popular now" in page, "the home page has no popular products")
    return took


def compare(folder: Path, postgres: str = "") -> tuple[float, float]:
    """The two shops take turns, so that the machine's other work falls on both."""
    with contextlib.ExitStack() as stack:
        servers = []
        for orders in (FEW, MANY):
            variables = {}
            if postgres:
                subprocess.run(["psql", postgres, "-qc", f"CREATE DATABASE s{orders}"], check=True)
                variables["DECANT_DB"] = postgres.replace("/postgres?", f"/s{orders}?")
            app = shop_with_orders(folder / f"{bool(postgres)}-{orders}", orders, variables)
            servers.append(stack.enter_context(serving(app, DECANT_CACHE_SIZE="0", **variables)))
        looks = [[look_after_an_order(server) for server in servers] for _ in range(LOOKS)]
    few, many = (statistics.median(look[side] for look in looks) for side in (0, 1))
    return few, many


def measure(folder: Path) -> Iterator[Row]:
    work = f"the uncached home page after each order, at {MANY:,} orders to {FEW}"
    yield growth(f"{work}: SQLite", *compare(folder), "ms", FLAT)
    command: list[str | Path] = [ROOT / "tests/support/postgres", "with", sys.executable, "-B",
                                 __file__, folder]
    few, many = json.loads(subprocess.check_output(command))
    yield growth(f"{work}: PostgreSQL", few, many, "ms", FLAT)


if __name__ == "__main__":
    print(json.dumps(compare(Path(sys.argv[1]), os.environ["TEST_POSTGRES"])))
