"""The keyword classifier in torch, and its export to the file that numpy runs."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from host.speech.listen.keywords import BANDS, BLOCKS, REACH, STRIDES, Probabilities

from ..lexicon import PHONES

CHANNELS, SIZES = (2, 16, 32, 48), (5, 3, 3)
WIDTH, HIDDEN = 144, 128


class _Normed(nn.Module):
    """A layer and its batch norm, which become one layer on export."""

    def __init__(self, layer: nn.Conv2d | nn.Linear, norm: nn.BatchNorm1d | nn.BatchNorm2d) -> None:
        super().__init__()
        self.layer, self.norm = layer, norm

    def forward(self, given: Tensor) -> Tensor:
        return functional.relu(self.norm(self.layer(given)), inplace=True)

    def folded(self) -> tuple[Tensor, Tensor]:
        state = self.norm.state_dict()
        scale = state["weight"] / (state["running_var"] + self.norm.eps).sqrt()
        weight = self.layer.weight * scale.view(-1, *[1] * (self.layer.weight.dim() - 1))
        return weight, state["bias"] - state["running_mean"] * scale


def _dense(given: int, made: int) -> _Normed:
    return _Normed(nn.Linear(given, made, bias=False), nn.BatchNorm1d(made))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolutions = [
            _Normed(nn.Conv2d(given, made, size, stride, size // 2, bias=False), nn.BatchNorm2d(made))
            for (given, made), size, stride in zip(pairwise(CHANNELS), SIZES, STRIDES, strict=True)
        ]
        self.narrow = _dense(CHANNELS[-1] * BANDS // 2 ** len(STRIDES), WIDTH)
        self.blocks = [_dense(REACH * WIDTH, WIDTH) for _ in range(BLOCKS)]
        self.hidden = _dense(2 * WIDTH, HIDDEN)
        self.verdict = nn.Linear(HIDDEN, len(Probabilities._fields))
        # Spelling each word out teaches what sets each near miss apart. It is not exported.
        self.spelling = nn.Linear(WIDTH, len(PHONES) + 1)
        for name, layers in (("convolution", self.convolutions), ("block", self.blocks)):
            for number, layer in enumerate(layers):
                self.add_module(f"{name}{number}", layer)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Score the classes, and the phones at each step, from (example, time, band, channel) features."""
        pictures = pictures.permute(0, 3, 1, 2)
        for convolution in self.convolutions:
            pictures = convolution(pictures)
        count, _, length, _ = pictures.shape
        steps = self.narrow(pictures.permute(0, 2, 3, 1).reshape(count * length, -1)).view(count, length, -1)
        for block in self.blocks:
            padded = functional.pad(steps, (0, 0, REACH // 2, REACH // 2))
            neighbours = torch.cat([padded[:, at : at + length] for at in range(REACH)], dim=2)
            steps = steps + block(neighbours.flatten(0, 1)).view_as(steps)
        summary = torch.cat([steps.max(dim=1).values, steps.mean(dim=1)], dim=1)
        return self.verdict(self.hidden(summary)), self.spelling(steps)


@torch.no_grad()
def export(network: Network, path: Path) -> None:
    layers = {name: layer.folded() for name, layer in network.named_children() if isinstance(layer, _Normed)}
    layers["verdict"] = (network.verdict.weight, network.verdict.bias)
    arrays: dict[str, Any] = {}
    for name, (weight, bias) in layers.items():
        arrays[f"{name}.weight"] = weight.detach().contiguous().half().numpy()
        arrays[f"{name}.bias"] = bias.detach().half().numpy()
    np.savez_compressed(path, **arrays)
