"""A line of the table."""
import statistics
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 3


class Row(NamedTuple):
    work: str
    figure: str
    beside: str
    result: float
    least: float | None = None
    most: float | None = None

    def missed(self) -> bool:
        return self.result < (self.least or 0) or self.result > (self.most or self.result)

    def __str__(self) -> str:
        target = f"≥ {self.least:g}" if self.least else f"≤ {self.most:g}" if self.most else ""
        cells = [self.work, self.figure, self.beside, shown(self.result),
                 target + (", missed" if self.missed() else "")]
        return "| " + " | ".join(cells) + " |"


def shown(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def rates(work: str, peer: str, measure: Callable[[], tuple[float, float]],
          least: float | None) -> Row:
    """`measure` gives Decant's rate and then its peer's. The round with the median ratio counts."""
    rounds = {ours / theirs: (ours, theirs) for ours, theirs in (measure() for _ in range(ROUNDS))}
    ratio = statistics.median_low(rounds)
    ours, theirs = rounds[ratio]
    return Row(work, f"{ours:,.0f} a second", f"{peer}: {theirs:,.0f}", ratio, least=least)


def growth(work: str, small: float, large: float, unit: str, most: float | None) -> Row:
    return Row(work, f"{shown(large)} {unit}", f"{shown(small)} {unit}", large / small, most=most)
