"""Reads the businesses of model/questions, whose format is in docs/model.md."""

from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "questions"


@dataclass
class Passage:
    text: str  # As the reranker reads it: a page's stands after its title and heading.
    section: int
    row: str  # Empty for a page's.


@dataclass
class Question:
    text: str
    answer: int | None  # Its place among the business's passages.
    row: str


@dataclass
class Business:
    name: str
    passages: list[Passage] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)


def read_business(path: Path) -> Business:
    business = Business(path.stem)
    row, heading, section = "", "", 0
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        mark, _, text = line.partition(": ")
        if mark in ("page", "row"):
            row, heading = (text, "") if mark == "row" else ("", text.replace(" / ", ", ") + ": ")
            section += 1
        elif mark == "s":
            business.passages.append(Passage(heading + text, section, row))
        elif mark in ("q", "n"):
            answer = len(business.passages) - 1 if mark == "q" else None
            business.questions.append(Question(text, answer, row))
        elif mark == "r":
            business.requests.append(text)
        elif mark != "business":
            raise ValueError(f"{path}: not a line of the format: {line}")
    return business


def read_questions(folder: str = "*") -> tuple[list[Business], list[Business]]:
    """The businesses to learn from, and every ninth, which is held out."""
    corpus = [read_business(path) for path in sorted(FOLDER.glob(f"{folder}/*.txt"))]
    held_out = [path.stem for part in FOLDER.iterdir() for path in sorted(part.iterdir())[4::9]]
    return ([one for one in corpus if one.name not in held_out],
            [one for one in corpus if one.name in held_out])
