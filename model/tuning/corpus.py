"""Reads the businesses of model/corpus, whose format is in docs/model.md."""

import re
from dataclasses import dataclass, field
from pathlib import Path

MODEL = Path(__file__).resolve().parents[1]
MARK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
SHAPE = re.compile(r"# \w+ \((?:read|write)\) (.+)")
SECTION = re.compile(r"# \((several|question|aside|refuse)\)")


@dataclass
class Business:
    name: str
    # For each shape, its `asks` and then its sentences, the plainest first.
    shapes: list[list[str]] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)
    values: list[str] = field(default_factory=list)
    translations: dict[str, str] = field(default_factory=dict)  # Of some of its sentences.


def read_business(path: Path) -> Business:
    business = Business(path.stem)
    sentences: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if shape := SHAPE.fullmatch(line):
            sentences = [shape[1]]
            business.shapes.append(sentences)
        elif section := SECTION.fullmatch(line):
            sentences = business.sections.setdefault(section[1], [])
        elif line.startswith("#"):
            raise ValueError(f"{path}: not a heading: {line}")
        elif line and not line.startswith((":", "business:")):
            sentences.append(MARK.sub(r"\1", line))
            business.values += MARK.findall(line)
    if (translated := MODEL / "translations" / path.name).exists():
        for line in translated.read_text(encoding="utf-8").splitlines():
            _, english, translation = line.split("\t")
            business.translations[english] = translation
    return business


def read_corpus() -> list[Business]:
    return [read_business(path) for path in sorted((MODEL / "corpus").glob("*.txt"))]


def read_lines(name: str) -> list[str]:
    return (MODEL / name).read_text(encoding="utf-8").splitlines()
