"""A pinned BERT in PyTorch, with a trainable low-rank difference on each of its matrices."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizer import Texts, tokenizer_of
from torch import Tensor
from torch.nn import functional

MATRICES = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
]


@dataclass
class Encoded:
    """The texts' tokens lie end to end, so that no matrix is multiplied by padding."""

    states: list[Tensor]  # By layer, from the input embedding on: tokens x width.
    owners: Tensor  # The text of each token.
    letters: Tensor  # The length of each token's word, or 0 for a marker.
    pieces: Tensor  # How many tokens that word has.

    def pool(self, layer: int, weights: Tensor | None = None) -> Tensor:
        """For each text, the weighted mean of its tokens."""
        shares = functional.one_hot(self.owners).T.float()
        shares = shares if weights is None else shares * weights
        return shares / shares.sum(1, keepdim=True).clamp(min=1e-6) @ self.states[layer]

    def embeddings(self) -> Tensor:
        return functional.normalize(self.pool(-1))


class Bert:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        stored = load_file(folder / "model.safetensors")
        self.weights = {name.removeprefix("bert."): part for name, part in stored.items()}
        self.tokenizer = tokenizer_of(folder)
        # A matrix NAME.weight gains NAME.up @ NAME.down.
        self.difference: dict[str, Tensor] = {}

    def start_difference(self, rank: int, first_layer: int) -> None:
        for layer in range(first_layer, self.config["num_hidden_layers"]):
            for matrix in MATRICES:
                name = f"encoder.layer.{layer}.{matrix}"
                rows, columns = self.weights[f"{name}.weight"].shape
                down = torch.randn(rank, columns) / columns**0.5
                self.difference[f"{name}.down"] = down.requires_grad_()
                self.difference[f"{name}.up"] = torch.zeros(rows, rank, requires_grad=True)

    def scale_difference(self, factor: float) -> None:
        self.difference = {
            name: part.detach() * (factor if name.endswith(".up") else 1)
            for name, part in self.difference.items()
        }

    def score(self, pairs: list[tuple[str, str]]) -> Tensor:
        """A cross-encoder's logit for each question and passage."""
        encoded = self.encode(pairs)
        firsts = torch.searchsorted(encoded.owners, torch.arange(len(pairs)))
        pooled = self._linear("pooler.dense", encoded.states[-1][firsts]).tanh()
        return self._linear("classifier", pooled)[:, 0]

    def encode(self, texts: Texts) -> Encoded:
        read = self.tokenizer.cut(texts)
        lengths = torch.tensor([len(one.ids) for one in read])
        present = torch.arange(int(lengths.max())) < lengths[:, None]
        owners, positions = present.nonzero().T.contiguous()
        ids = torch.tensor([token for one in read for token in one.ids])
        types = torch.tensor([kind for one in read for kind in one.types])
        hidden = (
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][positions]
            + self.weights["embeddings.token_type_embeddings.weight"][types]
        )
        states = [self._normalize("embeddings", hidden)]
        for layer in range(self.config["num_hidden_layers"]):
            states.append(self._layer(f"encoder.layer.{layer}", states[-1], present))
        letters = torch.tensor([count for one in read for count in one.letters])
        pieces = torch.tensor([count for one in read for count in one.pieces])
        return Encoded(states, owners, letters, pieces)

    def _layer(self, name: str, hidden: Tensor, present: Tensor) -> Tensor:
        attended = self._attend(f"{name}.attention.self", hidden, present)
        change = self._linear(f"{name}.attention.output.dense", attended)
        hidden = self._normalize(f"{name}.attention.output", hidden + change)
        inner = functional.gelu(self._linear(f"{name}.intermediate.dense", hidden))
        change = self._linear(f"{name}.output.dense", inner)
        return self._normalize(f"{name}.output", hidden + change)

    def _attend(self, name: str, hidden: Tensor, present: Tensor) -> Tensor:
        places = present.flatten().nonzero()[:, 0]
        heads = self.config["num_attention_heads"]

        def by_head(part: str) -> Tensor:
            padded = hidden.new_zeros(present.numel(), hidden.shape[1])
            padded.index_copy_(0, places, self._linear(f"{name}.{part}", hidden))
            return padded.view(*present.shape, heads, -1).swapaxes(1, 2)

        mixed = functional.scaled_dot_product_attention(
            by_head("query"), by_head("key"), by_head("value"), present[:, None, None]
        )
        return mixed.swapaxes(1, 2).reshape(present.numel(), -1).index_select(0, places)

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        out = functional.linear(inputs, weight, bias)
        if f"{name}.up" not in self.difference:
            return out
        up, down = self.difference[f"{name}.up"], self.difference[f"{name}.down"]
        return out.addmm_(inputs @ down.T, up.T)

    def _normalize(self, name: str, hidden: Tensor) -> Tensor:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return functional.layer_norm(hidden, scale.shape, scale, shift, epsilon)
