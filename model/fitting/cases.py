"""Applications and their labelled sentences, for the ranker."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from features import Json
from sources import (MARK, MODEL, ROOT, Business, Shape, plain, read_lists, read_sections,
                     with_pleasantry)

# Beside a shape's name, a case's `right` may hold these.
NOTHING, MOVE, UNSUPPORTED, CLOSED = "(nothing)", "(move)", "(unsupported)", "(closed)"
POINTERS = ["it", "that one", "this one", "the second one", "the first one"]


@dataclass
class Application:
    group: str  # Applications of one group are left out together.
    kind: str
    arguments: list[str]  # For fit_features.
    cases: list[Json]
    weight: float = 1


def slug(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-") or "x"


def type_of(business: Business, shape: Shape, name: str) -> str:
    """An argument that most sentences give is taken to be required."""
    kind = shape.input[name]
    if kind == "choice":
        values = sorted({slug(v) for v in business.values(name) if v[0].isalpha()})
        kind = "enum:" + "|".join(values) if len(values) > 1 else "string"
    said = sum(f"]({name}" in sentence for sentence in shape.sentences)
    kind = {"row": name + "Row", "text": "text" if said > 7 else "string"}.get(kind, kind)
    return kind if said > 4 else kind + "?"


def plan_of(shape: Shape, inputs: dict[str, str]) -> Json:
    """The input and the plan that an author would give a shape of that name."""
    verb = re.split("[A-Z]", shape.name)[0]
    kind = next((line.split(" = ")[1]
                 for line in read_sections(ROOT / "languages/en/common.txt")["verbs"]
                 if verb in line.split(" = ")[0].split(" | ")), "")
    if shape.effect == "write":
        own = {"own": "booking"} if kind in ("change", "cancel") else {}
        return {"input": {**own, **inputs}, "data": {"write": ["booking"]},
                "plan": [{"call": "booking.insert", "with": {"text": "x"}}]}
    step: Json = {}
    if verb == "my":
        step = {"call": "booking.list"}
    elif len(inputs) == 1 and (entity := next(iter(inputs.values()))).endswith("Row"):
        step = {"call": entity + ".get", "with": {"id": "$" + next(iter(inputs))}}
    return {"input": inputs, **({"plan": [step], "data": {"read": [step["call"].split(".")[0]]}}
                                if step else {})}


def write_draft(business: Business, examples: dict[str, list[str]], unsupported: list[str],
                folder: Path) -> dict[str, list[str]]:
    """Writes the business as an application, and gives the ids of each row argument."""
    rows = {name: {slug(value): value for value in business.values(name)}
            for shape in business.shapes for name, kind in shape.input.items() if kind == "row"}
    (folder / "seed").mkdir(parents=True, exist_ok=True)
    for name, titles in rows.items():
        seeds = [{"id": key, "name": title} for key, title in titles.items()]
        (folder / "seed" / f"{name}Row.json").write_text(json.dumps(seeds))
    entities = {f"{name}Row": {"fields": {"name": "string"}, "search": ["name"]} for name in rows}
    shapes = {shape.name: {
        "asks": shape.asks, "effect": shape.effect, "say": "Done.",
        **plan_of(shape, {name: type_of(business, shape, name) for name in shape.input}),
        "examples": [MARK.sub(lambda m: f"[{m[1]}]({m[2]})" if m[2] in shape.input else m[1], s)
                     for s in examples[shape.name]]} for shape in business.shapes}
    (folder / "spec.json").write_text(json.dumps({
        "decant": 1, "business": {"name": folder.name}, "unsupported": unsupported,
        "entities": {**entities, "booking": {"owned": True, "fields": {"text": "string"}}},
        "shapes": shapes}))
    return {name: list(titles) for name, titles in rows.items() if titles}


class Stage:
    """Puts a business's sentences before screens that a visitor might have."""

    def __init__(self, business: Business, rows: dict[str, list[str]], chance: random.Random):
        self.business, self.rows, self.chance = business, rows, chance

    def screen(self, argument: str, count: int) -> list[Json]:
        return [{"entity": argument + "Row", "ids": self.rows[argument][:count]}]

    def anywhere(self, text: str, right: list[str]) -> Json:
        case: Json = {"text": text, "right": right}
        if self.chance.random() < 0.6:
            case["last"] = self.chance.choice(self.business.shapes).name
            if self.rows and self.chance.random() < 0.7:
                case["screen"] = self.screen(self.chance.choice(list(self.rows)),
                                             self.chance.choice([1, 3]))
        return case

    def cases_of(self, shape: Shape, sentence: str) -> list[Json]:
        cases = [self.anywhere(plain(sentence), [shape.name])]
        if self.chance.random() < 0.12:
            cases.append(self.anywhere(with_pleasantry(plain(sentence), self.chance), [shape.name]))
        own = [name for name in shape.input if name in self.rows]
        marks = [mark for mark in MARK.finditer(sentence) if mark[2] in own]
        if own and not marks and self.chance.random() < 0.5:
            cases[0]["screen"] = self.screen(own[0], 1)
        if marks and self.chance.random() < 0.3:
            pointer = self.chance.choice(POINTERS)
            before = re.sub(r"\b(the|a|an|my) $", "", sentence[:marks[0].start()])
            cases.append({"text": plain(before + pointer + sentence[marks[0].end():]),
                          "right": [shape.name],
                          "screen": self.screen(marks[0][2], 3 if "the" in pointer else 1)})
        return cases

    def follow_ups(self, shape: Shape) -> list[Json]:
        values = [value for name, kind in shape.input.items() if kind in ("row", "date")
                  for value in self.business.values(name)]
        forms = ["and {}", "{} too", "also {}"] if shape.effect == "write" else [
            "and {}?", "what about {}", "how about {}"]
        return [{"text": self.chance.choice(forms).format(self.chance.choice(values)),
                 "right": [shape.name], "last": shape.name}] if values else []


def draft_of(business: Business, others: list[Business], draw: int, work: Path) -> Application:
    """Draw 0 has the plainest five examples, 1 any five, 2 three and 3 none."""
    chance = random.Random(f"{business.name} {draw}")
    examples = {s.name: chance.sample(s.sentences, 5) if draw == 1
                else s.sentences[:[5, 5, 3, 0][draw]] for s in business.shapes}
    off_topic = [plain(other.sections["refuse"][-1]) for other in chance.sample(others, 8)]
    folder = work / f"{business.name}-{draw}"
    rows = write_draft(business, examples, off_topic[:5] if chance.random() < 0.6 else [], folder)
    stage = Stage(business, rows, chance)
    cases = []
    for shape in business.shapes:
        cases += stage.follow_ups(shape)
        for sentence in shape.sentences:
            if sentence not in examples[shape.name] or chance.random() < 0.1:
                cases += stage.cases_of(shape, sentence)
    refused = business.sections["refuse"] + business.sections["question"] + off_topic[5:]
    cases += [stage.anywhere(plain(text), [NOTHING, UNSUPPORTED]) for text in refused]
    cases += [stage.anywhere(text, [MOVE]) for text in business.sections["aside"]]
    cases += [stage.anywhere(case["text"], case["right"]) for case in chat_cases(chance, 18)]
    return Application(business.name, "corpus drafts" if draw < 3 else "corpus descriptions",
                       [str(folder)], cases, 1.5 if draw < 3 else 0.5)


def chat_cases(chance: random.Random, count: int) -> list[Json]:
    lists = read_lists(MODEL / "acts.txt")
    moves = [text for act, texts in lists.items() if act not in ("read", "write", "value")
             for text in texts]
    return ([{"text": text, "right": [MOVE]} for text in chance.sample(moves, count)]
            + [{"text": text, "right": [NOTHING, UNSUPPORTED]}
               for text in chance.sample(lists["value"], count // 9)])


def read_cases(path: Path) -> list[Json]:
    """From a file for `decant eval`. A negated request is declined by rule, so it is left out."""
    cases = []
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        tags = case.get("tags", [])
        case["right"] = ([case["shape"]] if case["shape"] else [CLOSED] if "gate" in tags
                         else [UNSUPPORTED] if "unsupported" in tags
                         else [NOTHING, UNSUPPORTED, MOVE, CLOSED])
        case["screen"] = [{"ids": case["listed"]}] if case.get("listed") else []
        if case["shape"] or "negation" not in tags:
            cases.append(case)
    return cases


def follow_ups(archetype: str) -> list[Json]:
    cases = []
    for heading, lines in read_sections(MODEL / "followups.txt").items():
        name, area, last, *shown = heading.split()
        screen = [{"entity": part.split(":")[0], "ids": part.split(":")[1].split(",")}
                  for part in shown]
        for shape, texts in (line.split(" = ") for line in lines if name == archetype):
            cases += [{"text": text, "right": [shape], "area": area, "last": last,
                       "screen": screen, "weight": 2} for text in texts.split(" | ")]
    return cases


def archetypes() -> list[Application]:
    """Each as it ships, and cut down to a first draft."""
    chance = random.Random(0)
    applications = []
    for name, files in (("shop", ["cases", "dev"]), ("booking", ["cases"])):
        folder = ROOT / "archetypes" / name
        cases = [case for file in files for case in read_cases(folder / "eval" / f"{file}.jsonl")]
        for examples, most in ((None, 1800), (5, 700), (8, 500)):
            own = chance.sample(cases, min(most, len(cases))) + follow_ups(name)
            own += chat_cases(chance, 90)
            applications.append(Application(
                name, f"{name} drafts" if examples else name,
                [str(folder), *([str(examples)] if examples else [])], own))
    return applications


def outside(pair: str) -> Application:
    """From APP:CASES."""
    folder, file = pair.split(":")
    cases = read_cases(Path(file))
    refusals = [case for case in cases if not case["shape"]]
    asked = [case for case in cases if case["shape"]]
    return Application(Path(file).parent.parent.name, Path(folder).name, [folder],
                       refusals + random.Random(0).sample(asked, min(1000, len(asked))), 0.8)
