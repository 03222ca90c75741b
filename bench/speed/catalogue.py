"""Made-up Shopify catalogues of growing size, imported into a running shop and then searched."""
import csv
import os
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from growth import FLAT, LINEAR
from rows import Row, growth, shown
from server import DECANT, Server, Visitor, count, database, new_app, require, serving

SIZES = (1_000, 10_000, 100_000)
KINDS = "mug teapot lamp blanket jacket scarf backpack candle cushion bottle tent kettle".split()
TRAITS = "warm light sturdy folding classic waterproof compact woven glazed travel".split()
PLACES = "kitchen trail garden office beach cabin studio harbor".split()
COLORS = "Red Blue Green Ochre Black White Teal Rust".split()
SEARCHES: dict[str, list[dict[str, Any]]] = {
    "words": [{"text": f"{trait} {kind}"} for trait, kind in zip(TRAITS, KINDS)],
    "a need": [{"text": f"something for the {place} in the rain"} for place in PLACES],
    "words and a facet": [{"text": kind, "color": color} for kind, color in zip(KINDS, COLORS)],
    "a facet alone": [{"color": color} for color in COLORS],
    "a price alone": [{"maxPrice": price} for price in range(20, 100, 10)],
    "nothing, cheapest first": [{"order": "price"}] * 3,
}


def write_catalogue(path: Path, products: int) -> None:
    """Two variants to a product. The texts of the smallest catalogue repeat in the others."""
    dice = random.Random(1)
    with open(path, "w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Handle", "Title", "Body (HTML)", "Type", "Tags", "Option1 Name",
                        "Option1 Value", "Variant SKU", "Variant Inventory Qty", "Variant Price",
                        "Image Src"])
        for number in range(products):
            wording = random.Random(number % SIZES[0])
            kind, trait, place = (wording.choice(words) for words in (KINDS, TRAITS, PLACES))
            maker = "".join(wording.choice("bdfklmnrstv") + wording.choice("aeiou") for _ in "123")
            own = [f"{maker} {trait} {kind}".title(),
                   f"<p>A {trait} {kind} for the {place}.</p><ul><li>Made to last</li></ul>",
                   kind.title() + "s", f"{trait}, {place}", "Color"]
            for color in dice.sample(COLORS, 2):
                sheet.writerow([f"p{number}", *own, color, f"{number}-{color}", dice.randrange(50),
                                f"{dice.randrange(5, 200)}.50", "/static/logo.svg"])
                own = [""] * len(own)


def import_while_serving(app: Path, catalogue: Path, server: Server) -> dict[str, float]:
    visitor = Visitor(server)
    waits = []
    with open(app / "import.log", "w") as log:
        importer = subprocess.Popen([DECANT, "import", app, "product", catalogue],
                                    stdout=log, stderr=log)
        while (ended := os.wait4(importer.pid, os.WNOHANG))[0] == 0:
            began = time.perf_counter()
            require(visitor.utter(shape="viewCart")["kind"] == "answer", "a turn failed")
            waits.append(1000 * (time.perf_counter() - began))
            time.sleep(0.05)
    require(ended[1] == 0, (app / "import.log").read_text())
    return {"import": ended[2].ru_utime + ended[2].ru_stime,
            "import's memory": ended[2].ru_maxrss * 1024 / 1e6,
            "median wait": statistics.median(waits), "longest wait": max(waits)}


def copy_vectors(source: Path, app: Path) -> None:
    """Spares the minutes that embedding the same texts again would take."""
    with database(app) as connection, connection:
        connection.execute("ATTACH ? AS source", [str(source / "data/decant.db")])
        connection.execute("""
            INSERT OR IGNORE INTO main.vectors (entity, id, digest, vector)
            SELECT entity, copy.id, digest, vector FROM main.e_product AS copy
            JOIN source.e_product AS first ON first.slug = 'p' || (substr(copy.slug, 2) % ?)
            JOIN source.vectors AS made ON entity = 'product' AND made.id = first.id""",
                           [SIZES[0]])


def part_ms(visitor: Visitor, shape: str, cases: list[dict[str, Any]]) -> float:
    """What the verify strip says the part took, which leaves out the turn's fixed costs."""
    times = []
    for args in cases * 3:
        pour = visitor.utter(shape=shape, args=args)["pour"]
        items = pour["elements"][shape]["props"].get("items")
        require(items, f"nothing was found for {args}")
        require(all(item["colors"] == [args["color"]] for item in items if "color" in args) and
                all(item["price"] <= args.get("maxPrice", 200) for item in items),
                f"something else was found for {args}")
        times.append(pour["state"]["verify"][shape]["ms"])
    return statistics.median(times)


def with_products(folder: Path, products: int) -> dict[str, float]:
    catalogue = folder / "products.csv"
    write_catalogue(catalogue, 0)
    app = new_app(folder / f"shop-{products}", "--catalogue", catalogue)
    write_catalogue(catalogue, products)
    with serving(app) as server:
        figures = import_while_serving(app, catalogue, server)
        require(count(app, "e_variant") == 2 * products, "the import lost rows")
    if products > SIZES[0]:
        copy_vectors(folder / f"shop-{SIZES[0]}", app)
    with serving(app, DECANT_CACHE_SIZE="0") as server:
        figures["start"] = server.cpu_seconds()
        server.wait_until_idle()
        require(count(app, "vectors WHERE entity = 'product'") == products, "embedding stopped")
        visitor = Visitor(server)
        for name, searches in SEARCHES.items():
            figures[name] = part_ms(visitor, "findProducts", searches)
        with database(app) as connection:
            some = connection.execute("SELECT id FROM e_product ORDER BY id LIMIT 20").fetchall()
        figures["page"] = part_ms(visitor, "showProduct", [{"product": row[0]} for row in some])
        figures["memory"] = server.resident_mb()
    return figures


def measure(folder: Path) -> Iterator[Row]:
    least, middle, most = (with_products(folder, size) for size in SIZES)
    for work, name, unit, limit in [
        ("the import", "import", "s", LINEAR),
        ("the import's memory", "import's memory", "MB", LINEAR),
        ("a start", "start", "s", LINEAR),
        ("memory", "memory", "MB", LINEAR),
        ("a product's details", "page", "ms", FLAT),
    ]:
        yield growth(f"100,000 products to 10,000: {work}", middle[name], most[name], unit, limit)
    for name in SEARCHES:
        yield growth(f"100,000 products to 1,000: search by {name}", least[name], most[name], "ms",
                     10)
    yield Row("turns while 100,000 products import", f"median {shown(most['median wait'])} ms",
              f"longest {shown(most['longest wait'])} ms", most["longest wait"] / 1000)
