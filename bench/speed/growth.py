"""What ten times the shapes, the visitors or the turns cost."""
import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path

from load import Step, run_load, utter
from rows import Row, growth
from server import Server, count, new_app, new_cookies, require, serving

# Ten times the work, and the same work, with room for noise and for a deeper index.
LINEAR = 12
FLAT = 1.5

SUBJECTS = ("parking laundry breakfast gym pool wifi luggage pets bicycles sauna taxi garden "
            "library rooftop bar museum ferry tennis cinema bakery pharmacy kayak chapel "
            "playground vineyard").split()
QUESTIONS = {
    "Price": ["how much is the {}", "what does the {} cost", "{} price"],
    "Hours": ["when is the {} open", "what time does the {} close", "{} opening hours"],
    "Place": ["where is the {}", "how do I get to the {}", "directions to the {}"],
    "Phone": ["who do I call about the {}", "phone number for the {}", "ring the {}"],
    "Rules": ["what are the rules of the {}", "what is forbidden at the {}", "{} regulations"],
    "Children": ["can children use the {}", "is the {} fit for kids", "{} for toddlers"],
    "Access": ["can a wheelchair reach the {}", "is the {} step free", "{} disabled access"],
    "Reviews": ["what do people say of the {}", "is the {} any good", "{} ratings"],
    "Pictures": ["show photos of the {}", "what does the {} look like", "{} pictures"],
    "History": ["how old is the {}", "who founded the {}", "history of the {}"],
    "Jobs": ["is the {} hiring", "can I work at the {}", "{} vacancies"],
    "Weather": ["does rain affect the {}", "the {} in a storm", "{} in bad weather"],
}


def cpu_ms_each(server: Server, visitors: list[list[Step]], most_wrong: float = 0) -> float:
    """The server's processor time for a request, which neither the disk nor the client dilutes."""
    before = server.cpu_seconds()
    load = run_load(server.url, visitors)
    load.rate(most_wrong)
    return 1000 * (server.cpu_seconds() - before) / (load.right + load.wrong)


def with_shapes(folder: Path, subjects: list[str], kinds: list[str]) -> tuple[float, float, float]:
    """An area for each subject. Gives the first start, a typed turn, and the memory."""
    app = folder / f"shapes-{len(subjects)}"
    app.mkdir()
    areas = {subject: {"asks": f"About the {subject}", "shapes": {
        subject + kind: {"asks": QUESTIONS[kind][0].format(subject), "say": "Ask at the desk.",
                         "examples": [opening + text.format(subject) for text in QUESTIONS[kind]
                                      for opening in ("", "tell me ", "I wonder ")]}
        for kind in kinds}} for subject in subjects}
    spec = {"decant": 1, "business": {"name": "Resort"}, "shapes": areas}
    (app / "spec.json").write_text(json.dumps(spec))
    dice = random.Random(1)
    asked = [(dice.choice(subjects), dice.choice(kinds)) for _ in range(400)]
    steps = [utter("", {"text": dice.choice(QUESTIONS[kind]).format(subject) + " please"},
                   f'"area":"{subject}","shape":"{subject}{kind}"') for subject, kind in asked]
    with serving(app, DECANT_CACHE=str(app / "cache")) as server:
        return server.cpu_seconds(), cpu_ms_each(server, [steps], 0.1), server.resident_mb()


def shapes(folder: Path) -> Iterator[Row]:
    few = with_shapes(folder, SUBJECTS[:5], list(QUESTIONS)[:6])
    many = with_shapes(folder, SUBJECTS, list(QUESTIONS))
    yield growth("300 shapes to 30: the first start", few[0], many[0], "s", LINEAR)
    yield growth("300 shapes to 30: a typed turn", few[1], many[1], "ms", FLAT)
    yield growth("300 shapes to 30: memory", few[2], many[2], "MB", LINEAR)


def carts(cookies: list[str]) -> list[Step]:
    return [utter(cookie, {"shape": "viewCart"}, '"shape":"viewCart","args"') for cookie in cookies]


def visitors(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "visitors")
    figures = []
    with serving(app) as server:
        cookies = new_cookies(server, 1000)
        for total in (2_000, 20_000):
            run_load(server.url, [carts([""] * ((total - count(app, "visitors")) // 20))] * 20)
            require(count(app, "visitors") == total, "a visitor was not recorded")
            figures.append((cpu_ms_each(server, [carts(cookies)]), server.resident_mb()))
    few, many = figures
    yield growth("20,000 visitors to 2,000: a turn", few[0], many[0], "ms", FLAT)
    yield growth("20,000 visitors to 2,000: memory", few[1], many[1], "MB", FLAT)


def turns(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "trail")
    figures = []
    with serving(app) as server:
        cookie = new_cookies(server, 1)
        for total in (1_000, 10_000):
            run_load(server.url, [carts(cookie)], total - 500 - count(app, "turns"))
            figures.append((cpu_ms_each(server, [carts(cookie * 500)]), server.resident_mb()))
            require(count(app, "turns") == total, "a turn was not recorded")
    few, many = figures
    yield growth("a trail of 10,000 turns to 1,000: a turn", few[0], many[0], "ms", FLAT)
    yield growth("a trail of 10,000 turns to 1,000: memory", few[1], many[1], "MB", FLAT)


def measure(folder: Path) -> Iterator[Row]:
    return itertools.chain(shapes(folder), visitors(folder), turns(folder))
