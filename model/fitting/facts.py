"""The head that tells a question of fact from a request, however that is worded."""

import random
import re
import sys

import numpy as np
import torch
from torch import Tensor

from features import Features
from network import Network
from sources import MODEL, ROOT, Business, plain, read_lists, read_sections, with_pleasantry

sys.path.append(str(MODEL / "tuning"))
import question_corpus  # noqa: E402

PRONOUN = re.compile(r"\b(?:(?:this|that) one|it|they|them)\b(?!')", re.I)
ORDER = re.compile(r"(show|list|find|open|search|compare|check|track|view|see|get|give|i|my)\b",
                   re.I)


# A row's name in one of these asks for the row, and not about it.
ASKING_FOR = ["{}?", "any {}", "and {}?", "do you sell {}", "can I have the {}", "can I get 2 {}",
              "could I have one {} and a second as well?", "can you add the {}", "can I order {}?",
              "could you remove the {}?", "can I book the {}", "can we swap to the {}"]


def with_name(question: question_corpus.Question, chance: random.Random) -> str:
    """The corpus calls a row "it", where a visitor as often names it."""
    words = question.row.split()
    name = " ".join(chance.choice([words, words[:1], words[-1:], words[:2]]))
    return PRONOUN.sub("the " + chance.choice([name, name.lower()]), question.text, count=1)


def asked_of(businesses: list[question_corpus.Business]) -> list[tuple[str, bool]]:
    chance = random.Random(0)
    rows = []
    for business in businesses:
        own = [(with_name(one, chance) if one.row and chance.random() < 0.6 else one.text, True)
               for one in business.questions]
        own += [(text, False) for text in business.requests]
        own += [(chance.choice(ASKING_FOR).format(chance.choice([name, name.split()[-1]]).lower()),
                 False) for name in sorted({one.row for one in business.passages} - {""})]
        rows += own + [(with_pleasantry(text, chance), is_fact)
                       for text, is_fact in chance.sample(own, 8)]
    return rows


def requested_of(corpus: list[Business]) -> list[tuple[str, bool]]:
    """Many of the corpus's reads are questions of fact too, so only plain orders are taken."""
    texts = []
    for business in corpus:
        texts += [plain(text) for shape in business.shapes for text in shape.sentences
                  if shape.effect == "write" or ORDER.match(plain(text))]
        texts += [plain(text) for text in business.sections.get("aside", [])]
        texts += business.names()[:6]
    texts += [text for lines in read_lists(MODEL / "acts.txt").values() for text in lines]
    for heading, lines in read_sections(ROOT / "languages/en/common.txt").items():
        if heading.split()[0] in ("browse", "availability", "mine", "create", "change", "cancel"):
            texts += [text.format(row="first one", kind="room", kinds="rooms", thing="booking",
                                  things="bookings") for text in lines]
    asked = [plain(text) for business in corpus for text in business.sections.get("question", [])]
    return [(text, False) for text in texts] + [(text, True) for text in asked]


def tabulate(rows: list[tuple[str, bool]], features: Features) -> tuple[Tensor, Tensor]:
    points = np.stack([found[0] for found in features.sentences([text for text, _ in rows])])
    return torch.tensor(points), torch.tensor([float(is_fact) for _, is_fact in rows])


def fit_facts(corpus: list[Business], features: Features) -> Network:
    taught, held_out = question_corpus.read_questions()
    points, labels = tabulate(asked_of(taught) + requested_of(corpus), features)
    network = Network(points, [48, 1], dropout=0.3)

    def loss(batch: Tensor) -> Tensor:
        logits = network(points[batch])[:, 0]
        return torch.binary_cross_entropy_with_logits(logits, labels[batch] * 0.96 + 0.02).mean()
    network.fit(len(points), loss, steps=2000, rate=1.5e-3, decay=0.5)
    unseen, truth = tabulate(asked_of(held_out), features)
    right = ((network(unseen)[:, 0] > 0) == truth).float()
    print(f"facts, held out: questions {right[truth == 1].mean():.1%} right, "
          f"requests {right[truth == 0].mean():.1%}")
    return network
