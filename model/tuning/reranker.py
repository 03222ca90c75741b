"""Tunes the reranker on model/questions, and scores it on the businesses that are held out."""

import argparse
import json
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from bert import Bert
from export import REFERENCE, SHIPPED, load_difference, save_difference
from question_corpus import Business, read_questions
from torch import Tensor
from torch.nn import functional

TUNED = SHIPPED.with_name("reranker.safetensors")
# The folders of model/questions, each learnt once, in this order and at this rate.
ROUNDS = {"1-inferred": 2e-3, "2-everyday": 1.5e-3}
# From a logit to the log-odds that the passage answers.
SHIFT, SCALE = 4.0, 0.5
RETRIEVED = 8
WRONG_PER_QUESTION = 3
QUESTIONS_PER_STEP = 16


@dataclass
class Case:
    question: str
    answer: str | None
    retrieved: list[str]  # The nearest first.


@torch.no_grad()
def cases_of(encoder: Bert, business: Business, chance: random.Random) -> list[Case]:
    """Each question, with what Decant would retrieve from the pages and from a row in focus."""
    passages = business.passages
    nearness = (encoder.encode([one.text for one in business.questions]).embeddings()
                @ encoder.encode([one.text for one in passages]).embeddings().T)
    cases = []
    for question, order in zip(business.questions, nearness.argsort(1, descending=True).tolist()):
        row = question.row or chance.choice(passages).row
        near = [passages[i].text for i in order if passages[i].row in ("", row)]
        answer = None if question.answer is None else passages[question.answer].text
        own = [one.text for one in passages if one.row and one.row == question.row]
        near.sort(key=lambda text: text not in own)
        cases.append(Case(question.text, answer, near[:RETRIEVED]))
    return cases


def log_odds(reranker: Bert, pairs: list[tuple[str, str]]) -> Tensor:
    return (reranker.score(pairs) + SHIFT) * SCALE


def loss_of(reranker: Bert, cases: list[Case], chance: random.Random) -> Tensor:
    """Each question chooses among a few passages and none, whose log-odds are zero."""
    groups = []
    for case in cases:
        wrong = [text for text in case.retrieved if text != case.answer]
        wrong.sort(key=lambda text: chance.random() * (2 + case.retrieved.index(text)))
        groups.append(([case.answer] if case.answer else []) + wrong[:WRONG_PER_QUESTION])
    odds = log_odds(reranker, [(case.question, text)
                               for case, group in zip(cases, groups) for text in group])
    losses = [-functional.pad(own, (0, 1)).log_softmax(0)[0 if case.answer else -1]
              for case, own in zip(cases, odds.split([len(group) for group in groups]))]
    return torch.stack(losses).mean()


def train(reranker: Bert, cases: list[Case], rate: float) -> None:
    chance = random.Random(1)
    parameters = [part.requires_grad_() for part in reranker.difference.values()]
    waiting = chance.sample(cases, len(cases))
    steps = len(waiting) // QUESTIONS_PER_STEP
    optimizer = torch.optim.AdamW(parameters, rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) * 15 / steps, 1 - step / steps))
    for _ in range(steps):
        loss_of(reranker, [waiting.pop() for _ in range(QUESTIONS_PER_STEP)], chance).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


@torch.no_grad()
def judge(reranker: Bert, cases: list[Case]) -> None:
    """At each threshold, the share that is answered by its sentence, and that rightly is not."""
    best = [log_odds(reranker, [(case.question, text) for text in case.retrieved]).max(0)
            for case in cases]
    answerable = sum(case.answer is not None for case in cases)
    for least in (-99, -1.5, -1, -0.5, 0, 0.5, 1, 1.5):
        answered = sum(bool(odds >= least) and case.retrieved[place] == case.answer
                       for case, (odds, place) in zip(cases, best))
        declined = sum(bool(odds < least) and not case.answer
                       for case, (odds, _) in zip(cases, best))
        print(f"log-odds {least:5}: answered {answered / answerable:.1%}, "
              f"declined {declined / (len(cases) - answerable):.1%}")


@torch.no_grad()
def save_reference(reranker: Bert, pinned: Bert) -> None:
    """Scores the tests' pairs again, with the difference and without."""
    path = REFERENCE / "pairs.jsonl"
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    pairs = [(row["question"], row["passage"]) for row in rows]
    with path.open("w", encoding="utf-8") as out:
        for row, published, tuned in zip(rows, pinned.score(pairs), reranker.score(pairs)):
            scores = {"published": round(float(published), 3), "tuned": round(float(tuned), 3)}
            print(json.dumps({**row, **scores}, ensure_ascii=False), file=out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path, help="the two folders that `decant model` prints")
    parser.add_argument("reranker", type=Path)
    parser.add_argument("--rounds", nargs="*", choices=ROUNDS, default=list(ROUNDS),
                        help="without the first, it goes on from the difference that ships")
    flags = parser.parse_args()
    encoder, reranker = Bert(flags.encoder), Bert(flags.reranker)
    load_difference(encoder, SHIPPED)
    load_difference(reranker, TUNED)
    for name in flags.rounds:
        if name == next(iter(ROUNDS)):
            torch.manual_seed(1)
            reranker.start_difference(16, 0)
        chance = random.Random(1)
        taught = read_questions(name)[0]
        train(reranker, [case for one in taught for case in cases_of(encoder, one, chance)],
              ROUNDS[name])
        save_difference(reranker, TUNED)
        load_difference(reranker, TUNED)  # What follows sees the rounding that Decant will.
    save_reference(reranker, Bert(flags.reranker))
    held_out = read_questions()[1]
    judge(reranker, [case for one in held_out for case in cases_of(encoder, one, random.Random(1))])


if __name__ == "__main__":
    main()
