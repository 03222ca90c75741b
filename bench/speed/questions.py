"""What a question costs beside a plain typed turn, with few pages and with many."""
import itertools
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from growth import FLAT, SUBJECTS
from rows import Row, growth
from sentences import shop_sentences
from server import Server, Visitor, new_app, require, seeds, serving

MOST = 10
TURNS = 60
TOWNS = [start + end for start in "Ash Elm Oak Fern Moss Reed Thorn Wold".split()
         for end in "ford by ton wick field".split()]
PAGE = """# The {subject} at our {town} store

The {subject} is on floor {number}, behind the counter for returns. Members use it for nothing.
Everyone else pays ${number} at the desk, by card only.

## Hours

It opens at {number} am on weekdays and closes an hour before the store does. It is shut on public
holidays. In winter the last entry is at dusk, so please ring ahead if you are travelling far.

## Rules

- Children under {number} need an adult with them.
- Dogs must wait outside, where there is water.
- Food from elsewhere may not be brought in.
- Lost things are kept for {number} weeks.
"""


def median_ms(server: Server, texts: list[str], is_question: bool) -> float:
    """One visitor's wait."""
    visitor = Visitor(server)
    waits, quoted = [], 0
    for text in texts:
        began = time.perf_counter()
        reply = visitor.utter(text=text)
        waits.append(1000 * (time.perf_counter() - began))
        quoted += "quote" in reply["pour"]["elements"]
    require(abs(quoted / len(texts) - is_question) < 0.2, f"{quoted} were taken for questions")
    return statistics.median(waits)


def with_pages(folder: Path, pages: int) -> dict[str, float]:
    app = new_app(folder / f"pages-{pages}")
    dice = random.Random(1)
    places = list(itertools.product(TOWNS, SUBJECTS))[:pages]
    for town, subject in places:
        (app / f"pages/support/{town}-{subject}.md").write_text(
            PAGE.format(town=town, subject=subject, number=dice.randint(2, 9)))
    asked = dice.choices(places, k=TURNS)
    plain = [text for text, _ in itertools.islice(shop_sentences(), TURNS)]
    with serving(app) as server:
        server.wait_until_idle()
        return {
            "plain": median_ms(server, plain, False),
            "a question that a page answers": median_ms(
                server, [f"can I pay cash for the {s} in {t}?" for t, s in asked], True),
            "a question that nothing answers": median_ms(
                server, [f"who designed the {row['name']}?" for row in seeds("product")], True)}


def measure(folder: Path) -> Iterator[Row]:
    few, many = with_pages(folder, 10), with_pages(folder, 1000)
    for kind in list(few)[1:]:
        yield growth(f"{kind} to a plain turn, at 1,000 pages", many["plain"], many[kind], "ms",
                     MOST)
        yield growth(f"1,000 pages to 10: {kind}", few[kind], many[kind], "ms", FLAT)
