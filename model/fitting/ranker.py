"""The ranker's weights, and the probabilities at which to answer, guess or refuse."""

import itertools
from dataclasses import dataclass

import torch
from torch import Tensor

from acts import FIRST_MOVE, ActHead
from cases import CLOSED, MOVE, NOTHING, UNSUPPORTED, Application
from features import Features, Json
from network import Network

# Places in a reading's features, as src/interpret/ranker.cpp gives them.
OWN_ACT, IS_MOVE, WRITES, IS_UNSUPPORTED, IS_CLOSED, NEEDS_OWN, HAS_OWN = 5, 6, 7, 8, 9, 12, 13
MOST_READINGS = 16
FOLDS = 4
# The least share of an application's weight that its refusals have, if it has any.
REFUSALS = 0.2
# What each outcome is worth, against 1 for the right answer and 0 for a needless refusal.
WRONG_READ, WRONG_WRITE, WRONG_MOVE = -0.6, -1.0, -0.4
RIGHT_GUESS, RIGHT_REFUSAL, IDLE_GUESS = 0.25, 0.8, 0.6


@dataclass
class Table:
    """A row for each case. Its last reading, which has no features, is that none is right."""
    points: Tensor
    present: Tensor
    right: Tensor
    weights: Tensor
    sources: list[tuple[Application, Json, list[str]]]

    def flag(self, place: int) -> Tensor:
        return self.points[..., place] > 0


def is_refusal(case: Json) -> bool:
    return case["right"][0] in (NOTHING, UNSUPPORTED, CLOSED)


def readings_of(case: Json, names: list[str], points: Tensor, acts: Tensor) -> list[bool]:
    """Puts in what the case itself cannot give, and says which readings are right."""
    # With another encoder the acts are unknown, and the ranker must do without them.
    acts = acts * (torch.rand(1) > 0.04)
    points[:, :FIRST_MOVE] = acts[:FIRST_MOVE]
    points[:, FIRST_MOVE] = acts[FIRST_MOVE:].sum()
    own = torch.where(points[:, WRITES] > 0, acts[1], acts[0])
    points[:, OWN_ACT] = torch.where(points[:, IS_MOVE] > 0, points[:, FIRST_MOVE], own)
    right = [name in case["right"] or any(
        point[place] > 0 and label in case["right"] for place, label in
        ((IS_MOVE, MOVE), (IS_UNSUPPORTED, UNSUPPORTED), (IS_CLOSED, CLOSED)))
        for name, point in zip(names, points.tolist())]
    # Cases have no visitor. Someone who asks about a row of their own is likelier to have one.
    needs_own = bool(points[torch.tensor(right), NEEDS_OWN].any())
    points[:, HAS_OWN] = points[:, NEEDS_OWN] * (torch.rand(1) < (0.6 if needs_own else 0.25))
    return right


def tabulate(applications: list[Application], features: Features, acts: ActHead) -> Table:
    torch.manual_seed(0)
    rows, sources = [], []
    for application in applications:
        asked = [{k: v for k, v in case.items() if k not in ("right", "weight")}
                 for case in application.cases]
        answers = list(features.run(application.arguments, asked))
        refusals = sum(map(is_refusal, application.cases))
        refusal_weight = max(1.0, REFUSALS * len(asked) / max(refusals, 1))
        for case, (about, floats), (_, own) in zip(application.cases, answers[::2], answers[1::2]):
            points = torch.tensor(floats).reshape(len(about["names"]), -1)
            right = readings_of(case, about["names"], points,
                                acts.unseen(case["text"], torch.tensor(own)))
            spare = MOST_READINGS - len(right)
            weight = case.get("weight", refusal_weight if is_refusal(case) else 1.0)
            rows.append((torch.nn.functional.pad(points, (0, 0, 0, spare)),
                         torch.tensor([True] * len(right) + [False] * spare + [True]),
                         torch.tensor(right + [False] * spare
                                      + [NOTHING in case["right"] or not any(right)]),
                         torch.tensor(application.weight * weight)))
            sources.append((application, case, about["names"]))
    points, present, right, weights = (torch.stack(column) for column in zip(*rows))
    return Table(points, present, right, weights, sources)


def log_shares(network: Network, table: Table, rows: Tensor) -> Tensor:
    logits = torch.nn.functional.pad(network(table.points[rows])[..., 0], (0, 1))
    return logits.masked_fill(~table.present[rows], -1e4).log_softmax(1)


def fit_one(table: Table, rows: Tensor) -> Network:
    network = Network(table.points[table.present[:, :-1]], [48, 1], dropout=0.02)

    def loss(batch: Tensor) -> Tensor:
        own = rows[batch]
        right = log_shares(network, table, own).masked_fill(~table.right[own], -1e4).logsumexp(1)
        return -(right * table.weights[own]).mean()
    return network.fit(len(rows), loss, steps=900, rate=1e-2, decay=0.4)


class Outcomes:
    """What src/resolve/verdict.cpp makes of each case's probabilities."""

    def __init__(self, table: Table, shares: Tensor) -> None:
        self.table = table
        self.best, top = shares[:, :-1].max(1)
        cases = torch.arange(len(top))
        self.writes, self.moves, self.closed, self.unsupported, self.right = (
            flags[cases, top] for flags in (*map(table.flag, (
                WRITES, IS_MOVE, IS_CLOSED, IS_UNSUPPORTED)), table.right))
        is_open = ~(table.flag(IS_MOVE) | table.flag(IS_CLOSED) | table.flag(IS_UNSUPPORTED))
        self.guesses, places = (shares[:, :-1] * is_open).topk(3, 1)
        self.guessed = table.right.gather(1, places)
        self.lead = self.best - torch.where(is_open[cases, top], self.guesses[:, 1],
                                            self.guesses[:, 0])
        self.unanswerable = torch.tensor([is_refusal(case) for _, case, _ in table.sources])

    def taken(self, least: dict[str, float]) -> Tensor:
        bar = torch.where(self.moves, least["move"],
                          torch.where(self.writes, least["write"], least["read"]))
        return (self.best >= bar) & (self.moves | (self.lead >= least["lead"]))

    def worth(self, least: dict[str, float]) -> float:
        wrong = torch.where(self.moves, WRONG_MOVE, torch.where(
            self.writes & ~self.closed, WRONG_WRITE, WRONG_READ))
        answered = torch.where(self.right, 1.0, wrong)
        guessed = torch.where(self.unanswerable, IDLE_GUESS, RIGHT_GUESS * self.guessed.any(1))
        asked = torch.where(self.guesses.sum(1) >= least["guesses"], guessed,
                            RIGHT_REFUSAL * self.unanswerable)
        return float((torch.where(self.taken(least), answered, asked) * self.table.weights).mean())

    def report(self, least: dict[str, float]) -> None:
        taken = self.taken(least)
        acted = taken & ~self.closed & ~self.unsupported & ~self.moves
        kinds = [application.kind for application, _, _ in self.table.sources]
        chat = torch.tensor([case["right"] == [MOVE] for _, case, _ in self.table.sources])
        print(f"{'left out':22} cases    top  answered  refused  moves  wrong writes")
        for kind in dict.fromkeys(kinds):
            own = torch.tensor([k == kind for k in kinds])
            asks = own & ~self.unanswerable & ~chat
            figures = (self.guessed[asks, 0], (taken & self.right)[asks],
                       ~acted[own & self.unanswerable], (taken & self.right)[own & chat],
                       (acted & self.writes & ~self.right)[own])
            print(f"{kind:22}{int(own.sum()):6}",
                  *(f"{100 * figure.float().mean():7.1f} " for figure in figures))


def choose_thresholds(outcomes: Outcomes) -> dict[str, float]:
    least = {"read": 0.5, "write": 0.5, "move": 0.5, "guesses": 0.5, "lead": 0.15}
    for name in itertools.islice(itertools.cycle(least), 10):
        least[name] = max((step / 20 for step in range(1, 19)),
                          key=lambda value: outcomes.worth({**least, name: value}))
    return least


def fit_ranker(table: Table) -> tuple[Network, dict[str, float]]:
    """The thresholds are chosen on each application's cases as ranked by a fit without them."""
    groups = list(dict.fromkeys(application.group for application, _, _ in table.sources))
    folds = torch.tensor([groups.index(a.group) % FOLDS for a, _, _ in table.sources])
    shares = torch.zeros(table.right.shape)
    for fold in range(FOLDS):
        inside, outside = (rows.nonzero()[:, 0] for rows in (folds != fold, folds == fold))
        shares[outside] = log_shares(fit_one(table, inside), table, outside).exp()
    outcomes = Outcomes(table, shares)
    least = choose_thresholds(outcomes)
    outcomes.report(least)
    return fit_one(table, torch.arange(len(folds))), least
