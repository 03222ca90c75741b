"""A sentence's features, as the head that Decant fits for each application sees them."""

import torch
from bert import Encoded
from torch import Tensor
from torch.nn import functional

BLOCK_WEIGHTS = torch.tensor([1.0, 0.8, 0.5, 0.6])
LONG_WORD = 6


def sentence_features(encoded: Encoded) -> Tensor:
    """Texts x blocks x width: the last and middle means, long words' inputs, the last maxima."""
    last = encoded.states[-1]
    in_word = encoded.letters > 0
    owners = encoded.owners[in_word, None].expand(-1, last.shape[1])
    mean = encoded.pool(-1)
    maxima = torch.zeros_like(mean).scatter_reduce(
        0, owners, last[in_word], "amax", include_self=False
    )
    weights = (encoded.letters / LONG_WORD).clamp(max=1) ** 2 / encoded.pieces
    long_words = functional.normalize(encoded.pool(0, weights))
    return torch.stack([mean, encoded.pool(len(encoded.states) // 2), long_words, maxima], 1)


def standardise(features: Tensor, examples: Tensor) -> Tensor:
    """Unit vectors, centred on the mean of the application's examples."""
    blocks = functional.normalize(features - examples.mean(0), dim=2)
    return (blocks * (BLOCK_WEIGHTS / BLOCK_WEIGHTS.norm())[:, None]).flatten(1)
