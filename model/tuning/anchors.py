"""Holds vectors near those of the published model, which knows topics that the corpus lacks."""

import random

import torch
from bert import Bert
from corpus import Business, read_lines
from features import sentence_features
from torch import Tensor
from torch.nn import functional

COMMON_WORDS = slice(2000, 20000)  # Of the vocabulary, which is in order of frequency.


class Anchors:
    def __init__(self, bert: Bert, businesses: list[Business]) -> None:
        self.untuned = Bert(bert.folder)
        self.known: dict[str, Tensor] = {}
        self.words = [word for word in bert.tokenizer.words[COMMON_WORDS] if word.isalpha()]
        self.values = sorted({value for business in businesses for value in business.values})
        self.descriptions = read_lines("anchors.txt")

    def published(self, texts: list[str]) -> Tensor:
        if fresh := [text for text in texts if text not in self.known]:
            self.known.update(zip(fresh, sentence_features(self.untuned.encode(fresh))))
        return torch.stack([self.known[text] for text in texts])

    def drift(self, texts: list[str], features: Tensor) -> Tensor:
        """For each text and block, one less the cosine between then and now."""
        before = self.published(texts)
        centre = before.mean(0)
        return 1 - functional.cosine_similarity(features - centre, before - centre, 2)

    def search_drift(self, bert: Bert, chance: random.Random) -> Tensor:
        """Of what search encodes: a description, phrases, words and values."""
        description = chance.choice(self.descriptions)
        words = description.split()
        starts = chance.sample(range(len(words) - 2), 2)
        texts = [description, *(" ".join(words[start:start + 3]) for start in starts)]
        texts += chance.sample(self.words, 3) + chance.sample(self.values, 3)
        drift = self.drift(texts, sentence_features(bert.encode(texts)))[:, 0]
        return drift[0] + drift[1:].mean()
