"""The boundary head: whether a new request begins at a conjunction or a mark."""

import random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from features import Features
from network import Network
from sources import MARK, MODEL, ROOT, Business, plain, read_lists

JOINTS = [" and "] * 8 + [", and ", " and also ", " and then ", ", then ", ". Also ", ". And ",
                          " then ", ", also ", " plus ", ". Oh and ", "? And ", " , and then "]
# Alone, these mostly lead from a remark to its request, or from a request to its details.
MARKS = [". ", ". ", ", ", "! "]
PLEASANTRIES = ["greeting", "thanks", "hesitation", "acknowledgement"]

# A text, and a byte of each joint at which a request begins.
Message = tuple[str, list[int]]


def joined(parts: list[str], joints: list[str]) -> Message:
    text, boundaries = parts[0], []
    for part, joint in zip(parts[1:], joints):
        boundaries.append(len(text.encode()) + len(joint) - len(joint.lstrip()))
        text += joint + part
    return text, boundaries


def with_two_values(sentence: str, business: Business, chance: random.Random) -> str:
    """One verb over two values is one request."""
    mark = chance.choice(list(MARK.finditer(sentence)))
    other = chance.choice(["", "", "the ", "a ", "two "]) + chance.choice(business.values(mark[2]))
    return plain(f"{sentence[:mark.end()]} and {other}{sentence[mark.end():]}")


def messages_of(business: Business, chat: list[str], chance: random.Random) -> list[Message]:
    marked = [sentence for shape in business.shapes for sentence in shape.sentences]
    singles = [plain(s) for s in marked + business.sections["question"]]
    # Joined, a sentence with chat of its own would hide which of its marks is the boundary.
    whole = [s.rstrip(".?!") for s in singles if s.count(" ") > 1 and "," not in s]
    messages: list[Message] = [(text, []) for text in singles]
    for line in business.sections["several"]:
        parts = plain(line.split(": ", 1)[1]).split(" | ")
        joints = [" " if part.split()[0] in ("and", "also", "then", "plus", "but", "oh")
                  else ", " for part in parts[1:]]
        messages += [joined(parts, joints)] * 2
    for _ in range(70):
        parts = chance.sample(whole, chance.choice([2, 2, 3]))
        messages.append(joined(parts, chance.choices(JOINTS, k=2)))
    valued = [sentence for sentence in marked if MARK.search(sentence)]
    for sentence in chance.sample(valued, min(24, len(valued))):
        text = with_two_values(sentence, business, chance)
        messages.append((text, []) if chance.random() < 0.7
                        else joined([text, chance.choice(whole)], [chance.choice(JOINTS)]))
    for _ in range(12):
        opening = chance.choice(MARKS) + chance.choice(["", "", "", "Also ", "And "])
        messages.append((chance.choice(chat) + opening + chance.choice(whole), []))
    for shape in business.shapes * 2:
        first, second = (plain(s).rstrip(".?!") for s in chance.sample(shape.sentences, 2))
        messages.append((f"{first}. {second}", []))
    return messages


def fit_one(points: Tensor, labels: Tensor) -> Network:
    network = Network(points, [24, 1], dropout=0.3)

    def loss(batch: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(network(points[batch])[:, 0], labels[batch])
    return network.fit(len(points), loss, steps=800, rate=1e-3, decay=1.0)


def fit_boundaries(corpus: list[Business], held_out: list[str],
                   features: Features) -> tuple[Network, float]:
    """The head, and the probability from which it is believed."""
    chance = random.Random(0)
    chat = [text for path in (MODEL / "acts.txt", ROOT / "languages/en/moves.txt")
            for act, texts in read_lists(path).items() if act in PLEASANTRIES for text in texts]
    messages = [(message, business.name in held_out)
                for business in corpus for message in messages_of(business, chat, chance)]
    found = features.sentences([text for (text, _), _ in messages])
    rows = [(point, any(begin - 1 <= byte <= end for byte in boundaries), held)
            for ((_, boundaries), held), (_, joints, floats) in zip(messages, found) if joints
            for (begin, end), point in zip(joints, floats.reshape(len(joints), -1))]
    points = torch.tensor(np.stack([row[0] for row in rows]))
    labels, held = (torch.tensor([row[i] for row in rows]) for i in (1, 2))
    shares = fit_one(points[~held], labels[~held].float())(points[held])[:, 0].sigmoid()
    wrong, threshold = min((float(((shares >= t / 20) != labels[held]).float().mean()), t / 20)
                           for t in range(6, 19))
    print(f"boundaries, left out: {1 - wrong:.1%} of {int(held.sum())} joints right")
    return fit_one(points, labels.float()), threshold
