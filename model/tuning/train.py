"""Teaches the encoder to tell one business's requests apart, while things keep their vectors."""

import random
from dataclasses import dataclass

import lesson
import torch
from anchors import Anchors
from bert import Bert
from corpus import Business
from features import sentence_features


@dataclass
class Settings:
    seed: int = 1
    steps: int = 272
    rank: int = 16
    first_layer: int = 0
    rate: float = 3e-3
    temperature: float = 0.06
    bar: float = 0.25  # The likeness that a request should pass, and anything else should not.
    # The weights of the other losses, beside that of choosing by examples.
    descriptions: float = 0.4
    hold_topics: float = 5.0
    hold_features: float = 0.4
    hold_search: float = 2.5
    # For the multilingual model, which would forget its other languages on English alone.
    translated: float = 0.0  # The chance that a sentence's translation stands in for it.
    hold_languages: float = 0.0
    strength: float = 0.85  # The share of the learnt difference that is kept.


MULTILINGUAL = Settings(translated=0.6, hold_languages=3.0)


def train(bert: Bert, businesses: list[Business], settings: Settings) -> None:
    torch.manual_seed(settings.seed)
    chance = random.Random(settings.seed)
    bert.start_difference(settings.rank, settings.first_layer)
    anchors = Anchors(bert, businesses)
    parameters = list(bert.difference.values())
    optimizer = torch.optim.AdamW(parameters, settings.rate, betas=(0.9, 0.98), fused=True)
    warm_up = settings.steps / 15
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / settings.steps)
    )
    waiting: list[Business] = []
    for _ in range(settings.steps):
        waiting = waiting or chance.sample(businesses, len(businesses))
        business = waiting.pop()
        shapes = len(business.shapes)
        texts = lesson.draw_requests(business, chance)
        texts += lesson.draw_foreign(texts, businesses, anchors, chance)
        texts += lesson.draw_outsiders(business, chance)
        said = lesson.translate_some(texts, business, settings.translated, chance)
        features = sentence_features(bert.encode(said))
        drift = anchors.drift(texts, features).mean(0)
        by_description = lesson.description_loss(features, shapes, settings.temperature)
        loss = (
            lesson.choice_loss(features, shapes, settings.bar, settings.temperature)
            + settings.descriptions * by_description
            + settings.hold_topics * drift[0]
            + settings.hold_features * drift[1:].sum()
            + settings.hold_search * anchors.search_drift(bert, chance)
        )
        if settings.hold_languages > 0:
            loss = loss + settings.hold_languages * lesson.language_gap(bert, businesses, chance)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    bert.scale_difference(settings.strength)
