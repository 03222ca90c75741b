"""Small networks, trained on standardised inputs and saved as src/interpret reads them."""

import struct
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn


class Network(nn.Module):
    def __init__(self, sample: Tensor, sizes: list[int], dropout: float = 0) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.mean = sample.mean(0)
        self.spread = sample.std(0).clamp(min=float(sample.std(0).median()) / 2)
        self.dropout = nn.Dropout(dropout)
        widths = [sample.shape[1], *sizes]
        self.layers = nn.ModuleList(nn.Linear(a, b) for a, b in zip(widths, widths[1:]))

    def forward(self, inputs: Tensor) -> Tensor:
        values = self.dropout((inputs - self.mean) / self.spread)
        for layer in self.layers[:-1]:
            values = layer(values).relu()
        return self.layers[-1](values)

    def fit(self, count: int, loss: Callable[[Tensor], Tensor], steps: int, rate: float,
            decay: float) -> "Network":
        """`loss` takes the indices of a batch among `count`."""
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=decay)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps)
        for _ in range(steps):
            optimiser.zero_grad()
            loss(torch.randint(count, (128,))).backward()
            optimiser.step()
            schedule.step()
        return self.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            for layer in self.layers:
                weights, bias = layer.weight, layer.bias
                if layer is self.layers[0]:
                    weights = weights / self.spread
                    bias = bias - weights @ self.mean
                file.write(struct.pack("<II", *weights.shape))
                file.write(torch.cat([weights, bias[:, None]], 1).numpy().astype("<f4").tobytes())
