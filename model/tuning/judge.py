"""Scores the encoder on businesses that it was not tuned on, each as an author's first draft."""

import random
from collections import defaultdict

import torch
from bert import Bert
from corpus import Business
from features import sentence_features, standardise
from torch import Tensor
from torch.nn import functional

EXAMPLES = 5
DRAWS = 10
PENALTY = 0.05


def kernel(cosines: Tensor) -> Tensor:
    return (cosines.exp() - 1) / torch.e


def score_draft(examples: Tensor, labels: Tensor, asked: Tensor) -> tuple[Tensor, Tensor]:
    """For each sentence, the choice of a head fitted on the examples, and how near it is."""
    known, points = standardise(examples, examples), standardise(asked, examples)
    members = functional.one_hot(labels).float()
    cosines = points @ known.T
    system = kernel(known @ known.T) + PENALTY * torch.eye(len(known))
    votes = kernel(cosines) @ torch.linalg.solve(system, members)
    nearest = (cosines[:, :, None] + 2 * (members - 1)).amax(1)
    likeness = (points @ functional.normalize(members.T @ known).T).lerp(nearest, 0.25)
    best, chosen = votes.lerp(likeness, 0.5).max(1)
    return chosen, likeness.gather(1, chosen[:, None])[:, 0] + best / 2


def separation(requests: Tensor, others: Tensor) -> float:
    """The area under the ROC curve: how often a request is nearer than another sentence."""
    return float((requests[:, None] > others).float().mean())


def judge_business(bert: Bert, business: Business, results: dict[str, list[Tensor]]) -> None:
    def features(texts: list[str]) -> Tensor:
        return sentence_features(bert.encode(texts))

    sizes = [len(shape) for shape in business.shapes]
    shapes = features([text for shape in business.shapes for text in shape]).split(sizes)
    chance = random.Random(business.name)
    for draw in range(DRAWS + 1):
        drawn = [
            shape[[0, *chance.sample(range(1, len(shape)), len(shape) - 1)]] if draw else shape
            for shape in shapes
        ]
        examples = torch.cat([shape[: EXAMPLES + 1] for shape in drawn])
        asked = torch.cat([shape[EXAMPLES + 1:] for shape in drawn])
        labels = torch.arange(len(shapes)).repeat_interleave(EXAMPLES + 1)
        truth = torch.arange(len(shapes)).repeat_interleave(torch.tensor(sizes) - EXAMPLES - 1)
        chosen, nearness = score_draft(examples, labels, asked)
        results["any five" if draw else "first five"].append(chosen == truth)
        if draw == 0:
            results["requests"].append(nearness)
            for section in ("refuse", "question"):
                others = features(business.sections[section])
                results[section].append(score_draft(examples, labels, others)[1])


@torch.no_grad()
def judge(bert: Bert, businesses: list[Business]) -> dict[str, float]:
    """Percentages. One bar serves every business, so their sentences are pooled."""
    results: dict[str, list[Tensor]] = defaultdict(list)
    for business in businesses:
        judge_business(bert, business, results)
    pooled = {name: torch.cat(parts).float() for name, parts in results.items()}
    scores = {name: float(pooled[name].mean()) for name in ("first five", "any five")}
    for section in ("refuse", "question"):
        scores[section] = separation(pooled["requests"], pooled[section])
    return {name: round(100 * score, 1) for name, score in scores.items()}
