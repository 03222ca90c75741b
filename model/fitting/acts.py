"""The act head: what a sentence does, whatever the business."""

import random

import numpy as np
import torch
from torch import Tensor

from features import Features
from network import Network
from sources import (MARK, MODEL, ROOT, Business, plain, read_lists, read_sections,
                     with_pleasantry)

# The order of `acts_of` in src/interpret/fitted.cpp.
ACTS = ["read", "write", "question", "value", "greeting", "thanks", "farewell", "remark",
        "hesitation", "something_else", "undo", "leave"]
FIRST_MOVE = 4
SMALL_TALK = ACTS[4:9]
FOLDS = 4
COMMON_EFFECTS = {**dict.fromkeys(["browse", "details", "availability", "mine"], "read"),
                  **dict.fromkeys(["create", "change", "cancel", "callback"], "write")}
COMMON_NOUNS = [{"kind": kind, "kinds": kind + "s", "thing": thing, "things": thing + "s"}
                for kind, thing in (("room", "booking"), ("cake", "order"),
                                    ("table", "reservation"), ("treatment", "appointment"),
                                    ("van", "rental"))]


def labelled(corpus: list[Business]) -> list[tuple[str, list[str], str]]:
    """Each sentence, the acts of which it is one, and its business, if any."""
    chance = random.Random(0)
    rows = []
    for business in corpus:
        marked = [(s, shape.effect) for shape in business.shapes for s in shape.sentences]
        values = [words for sentence, _ in marked for words, _ in MARK.findall(sentence)]
        own = [(plain(sentence), [effect]) for sentence, effect in marked]
        own += [(words, ["value"]) for words in chance.sample(values, 6) if words.count(" ") < 3]
        own += [(with_pleasantry(plain(sentence), chance), [effect])
                for sentence, effect in chance.sample(marked, 20)]
        for section, acts in (("question", ["question"]), ("aside", SMALL_TALK),
                              ("refuse", ACTS[:3])):
            own += [(plain(sentence), acts) for sentence in business.sections.get(section, [])]
        rows += [(text, acts, business.name) for text, acts in own]
    for path in (MODEL / "acts.txt", ROOT / "languages/en/moves.txt"):
        rows += [(text, [act], "") for act, texts in read_lists(path).items() if act in ACTS
                 for text in texts]
    for heading, texts in read_sections(ROOT / "languages/en/common.txt").items():
        if effect := COMMON_EFFECTS.get(heading.split()[0]):
            rows += [(text.format(row=chance.choice(chance.choice(corpus).names() or ["first one"]),
                                  **chance.choice(COMMON_NOUNS)), [effect], "") for text in texts]
    return rows


def fit_one(points: Tensor, allowed: Tensor) -> Network:
    network = Network(points, [len(ACTS)], dropout=0.3)

    def loss(batch: Tensor) -> Tensor:
        shares = network(points[batch]).log_softmax(1)
        return -shares.masked_fill(~allowed[batch], -1e4).logsumexp(1).mean()
    return network.fit(len(points), loss, steps=600, rate=2e-3, decay=1.0)


class ActHead:
    """One head to ship, and one for each fold of the sentences, which has not seen that fold."""

    def __init__(self, corpus: list[Business], features: Features) -> None:
        rows = labelled(corpus)
        points = torch.tensor(np.stack([f[0] for f in features.sentences([r[0] for r in rows])]))
        allowed = torch.tensor([[act in acts for act in ACTS] for _, acts, _ in rows])
        names = [business.name for business in corpus]
        folds = torch.tensor([(names.index(name) if name else i) % FOLDS
                              for i, (_, _, name) in enumerate(rows)])
        self.fold_of = {row[0]: int(fold) for row, fold in zip(rows, folds)}
        self.shipped = fit_one(points, allowed)
        self.folded = [fit_one(points[folds != i], allowed[folds != i]) for i in range(FOLDS)]
        chosen = torch.stack([self.unseen(r[0], p) for r, p in zip(rows, points)]).argmax(1)
        right = allowed[torch.arange(len(rows)), chosen].float()
        moves = ~allowed[:, :FIRST_MOVE].any(1)
        print(f"acts, left out: {right.mean():.1%} right; moves {right[moves].mean():.1%}")

    def unseen(self, text: str, point: Tensor) -> Tensor:
        """The probability of each act, by a head that was not taught that sentence."""
        head = self.folded[self.fold_of[text]] if text in self.fold_of else self.shipped
        return head(point).softmax(0)
