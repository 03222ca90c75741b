"""One step of tuning: sentences drawn from one business, and the loss of choosing among them."""

import random

import torch
from anchors import Anchors
from bert import Bert
from corpus import Business
from features import sentence_features, standardise
from torch import Tensor
from torch.nn import functional

PLAIN = 4  # A shape's `asks` and its first three sentences are worded as an author would.
OF_EACH_SHAPE = 4
OUTSIDERS = {"question": 3, "refuse": 3, "aside": 1}
FOREIGN = 6
PAIRS = 10
UNLIKE = 0.42  # Another business's request that is nearer than this may be one of ours.


def draw_requests(business: Business, chance: random.Random) -> list[str]:
    """Shape by shape: its `asks`, a plain sentence, and some in other voices."""
    return [
        sentence
        for shape in business.shapes
        for sentence in (
            shape[0],
            chance.choice(shape[1:PLAIN]),
            *chance.sample(shape[PLAIN:], OF_EACH_SHAPE - 2),
        )
    ]


def draw_outsiders(business: Business, chance: random.Random) -> list[str]:
    return [
        sentence
        for section, count in OUTSIDERS.items()
        for sentence in chance.sample(business.sections[section], count)
    ]


def draw_foreign(
    requests: list[str], businesses: list[Business], anchors: Anchors, chance: random.Random
) -> list[str]:
    """Requests that belong to other trades. Without them the encoder learns to ignore topics."""
    shapes = [chance.choice(one.shapes) for one in chance.choices(businesses, k=FOREIGN)]
    drawn = [chance.choice(shape[1:PLAIN]) for shape in shapes]
    ours, theirs = (functional.normalize(anchors.published(one)[:, 0]) for one in (requests, drawn))
    return [text for text, near in zip(drawn, (theirs @ ours.T).amax(1)) if near < UNLIKE]


def translate_some(
    texts: list[str], business: Business, share: float, chance: random.Random
) -> list[str]:
    if share == 0:
        return texts
    known = business.translations
    return [known.get(text, text) if chance.random() < share else text for text in texts]


def language_gap(bert: Bert, businesses: list[Business], chance: random.Random) -> Tensor:
    """How far some translations lie from their English."""
    pairs = [pair for business in businesses for pair in business.translations.items()]
    english, others = (list(texts) for texts in zip(*chance.sample(pairs, PAIRS)))
    with torch.no_grad():
        wanted = sentence_features(bert.encode(english))
    points = standardise(sentence_features(bert.encode(others)), wanted)
    return 1 - (points * standardise(wanted, wanted)).sum(1).mean()


def choice_loss(features: Tensor, shapes: int, bar: float, temperature: float) -> Tensor:
    """Each sentence chooses among the centroids of the other sentences, and refusal."""
    count = shapes * OF_EACH_SHAPE
    points = standardise(features, features[:count])
    sums = points[:count].view(shapes, OF_EACH_SHAPE, -1).sum(1)
    labels = torch.arange(shapes).repeat_interleave(OF_EACH_SHAPE)
    own = (points[:count] * functional.normalize(sums[labels] - points[:count])).sum(1)
    likeness = (points @ functional.normalize(sums).T).index_put((torch.arange(count), labels), own)
    logits = functional.pad(likeness, (0, 1), value=bar) / temperature
    wanted = functional.pad(labels, (0, len(points) - count), value=shapes)
    return functional.cross_entropy(logits, wanted)


def description_loss(features: Tensor, shapes: int, temperature: float) -> Tensor:
    """Each request chooses by `asks` alone, as in an application that has no examples yet."""
    count = shapes * OF_EACH_SHAPE
    points = standardise(features[:count], features[:count:OF_EACH_SHAPE])
    by_shape = points.view(shapes, OF_EACH_SHAPE, -1)
    logits = by_shape[:, 1:].flatten(0, 1) @ by_shape[:, 0].T / temperature
    wanted = torch.arange(shapes).repeat_interleave(OF_EACH_SHAPE - 1)
    return functional.cross_entropy(logits, wanted)
