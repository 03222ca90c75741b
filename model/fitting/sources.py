"""Reads what the heads are fitted on: the corpus with its marks, and the lists of sentences."""

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

MODEL = Path(__file__).resolve().parents[1]
ROOT = MODEL.parent
MARK = re.compile(r"\[([^\]]+)\]\((\w+)(?::\w+)?\)")
HEADING = re.compile(r"# (?:(\w+) )?\((\w+)\) ?(.*)")


@dataclass
class Shape:
    name: str
    effect: str
    asks: str
    input: dict[str, str] = field(default_factory=dict)
    sentences: list[str] = field(default_factory=list)  # With their marks.


@dataclass
class Business:
    name: str
    shapes: list[Shape] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)

    def values(self, argument: str) -> list[str]:
        """All that is marked as that argument, in any shape."""
        marks = [m for shape in self.shapes for s in shape.sentences for m in MARK.findall(s)]
        return sorted({words for words, name in marks if name == argument})

    def names(self) -> list[str]:
        """All that is marked as a row."""
        return [words for shape in self.shapes for name, kind in shape.input.items()
                if kind == "row" for words in self.values(name)]


def plain(sentence: str) -> str:
    return MARK.sub(r"\1", sentence)


def read_business(path: Path) -> Business:
    business = Business(path.stem)
    sentences: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if heading := HEADING.fullmatch(line):
            if heading[1]:
                business.shapes.append(Shape(heading[1], heading[2], heading[3]))
                sentences = business.shapes[-1].sentences
            else:
                sentences = business.sections.setdefault(heading[2], [])
        elif line.startswith(":"):
            pairs = [pair.split() for pair in line[1:].split(",") if pair.strip()]
            business.shapes[-1].input = {name: kind for name, kind in pairs}
        elif line and not line.startswith("business:"):
            sentences.append(line)
    return business


def read_corpus() -> list[Business]:
    return [read_business(path) for path in sorted((MODEL / "corpus").glob("*.txt"))]


def read_held_out() -> list[str]:
    """The businesses that the encoder was not tuned on."""
    return (MODEL / "held-out.txt").read_text(encoding="utf-8").split()


def read_sections(path: Path) -> dict[str, list[str]]:
    """The lines under each [heading]."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


def read_lists(path: Path) -> dict[str, list[str]]:
    return {name: " | ".join(lines).split(" | ") for name, lines in read_sections(path).items()}


def with_pleasantry(request: str, chance: random.Random) -> str:
    """A request is still one after a greeting or a remark, and before thanks."""
    lists = read_lists(MODEL / "acts.txt")
    fixed = read_lists(ROOT / "languages/en/moves.txt")
    act = chance.choice(["greeting", "greeting", "greeting", "thanks", "remark", "remark"])
    words = chance.choice((fixed if act != "remark" and chance.random() < 0.7 else lists)[act])
    if act == "thanks" or (act == "remark" and chance.random() < 0.5):
        return f"{request}, {words}"
    return words + chance.choice([", ", ". ", "! ", " " if act == "greeting" else ", "]) + request
