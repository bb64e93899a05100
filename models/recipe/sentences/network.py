"""Whisper in torch, frozen, with a low-rank change to each matrix, a free change to each vector, and the CTC head."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from host.speech.whisper.ctc import LETTERS, REACH
from host.speech.whisper.layers import HEADS, LAYERS, Floats
from host.speech.whisper.model import END

RANK = 24
_CTC_WIDTH = 256


class Tuned:
    def __init__(self, weights: Mapping[str, Floats], precision: torch.dtype, start: Path | None = None) -> None:
        self._precision = precision
        self._frozen = {name: torch.tensor(weight) for name, weight in weights.items()}
        self.changes: dict[str, Tensor] = {}
        for name, weight in self._frozen.items():
            if weight.ndim == 1:
                self.changes[name] = torch.zeros_like(weight)
            elif ".layers." in name:
                self.changes[f"{name}.up"] = torch.zeros(len(weight), RANK)
                self.changes[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) * weight.shape[1] ** -0.5
        width = self._frozen["encoder.layer_norm.weight"].numel()
        shapes = {"hidden": (_CTC_WIDTH, REACH * width), "letters": (len(LETTERS), _CTC_WIDTH)}
        for name, shape in shapes.items():
            self.changes[f"ctc.{name}.weight"] = torch.randn(shape) * shape[1] ** -0.5 / 2
            self.changes[f"ctc.{name}.bias"] = torch.zeros(shape[0])
        if start:
            self.changes |= {name: torch.tensor(change).float() for name, change in np.load(start).items()}
        for change in self.changes.values():
            change.requires_grad_()
        self._matrices = {name: weight.to(precision) for name, weight in self._frozen.items() if weight.ndim > 1}

    def save(self, path: Path) -> None:
        halves = {name: change.detach().numpy().astype(np.float16) for name, change in self.changes.items()}
        np.savez(path, allow_pickle=False, **halves)

    def states(self, frames: Tensor, tokens: Tensor) -> Tensor:
        return self.decoded(self.listen(frames), tokens)

    def decoded(self, heard: Tensor, tokens: Tensor) -> Tensor:
        x = self._frozen["decoder.embed_tokens.weight"][tokens]
        x = x + self._frozen["decoder.embed_positions.weight"][: tokens.shape[1]]
        for layer in range(LAYERS):
            block = f"decoder.layers.{layer}"
            x = x + self._attend(f"{block}.self_attn", x, causal=True)
            x = x + self._attend(f"{block}.encoder_attn", x, heard)
            x = x + self._feed_forward(block, x)
        return self._layer_norm("decoder.layer_norm", x)

    def scores(self, states: Tensor) -> Tensor:
        return functional.linear(states, self._matrices["decoder.embed_tokens.weight"][: END + 1]).float()

    def letters(self, heard: Tensor) -> Tensor:
        """Return the CTC head's log probabilities at each step."""
        padded = functional.pad(heard, (0, 0, REACH // 2, REACH // 2))
        x = torch.cat([padded[:, at : at + heard.shape[1]] for at in range(REACH)], dim=2)
        x = functional.relu(self._whole_layer("ctc.hidden", x))
        return self._whole_layer("ctc.letters", x).float().log_softmax(dim=2)

    def _whole_layer(self, name: str, x: Tensor) -> Tensor:
        weight, bias = (self.changes[f"{name}.{part}"].to(self._precision) for part in ("weight", "bias"))
        return functional.linear(x, weight, bias)

    def listen(self, frames: Tensor) -> Tensor:
        x = frames.to(self._precision).transpose(1, 2)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            bias = self._frozen[f"{name}.bias"].to(self._precision)
            x = functional.gelu(functional.conv1d(x, self._matrices[f"{name}.weight"], bias, stride, padding=1))
        x = x.transpose(1, 2) + self._frozen["encoder.embed_positions.weight"][: x.shape[2]]
        for layer in range(LAYERS):
            block = f"encoder.layers.{layer}"
            x = x + self._attend(f"{block}.self_attn", x)
            x = x + self._feed_forward(block, x)
        return self._layer_norm("encoder.layer_norm", x)

    def _vector(self, name: str) -> Tensor:
        return self._frozen[name] + self.changes[name]

    def _linear(self, name: str, x: Tensor) -> Tensor:
        up, down = (self.changes[f"{name}.weight.{part}"].to(self._precision) for part in ("up", "down"))
        bias = None if name.endswith("k_proj") else self._vector(f"{name}.bias").to(self._precision)
        rows = x.flatten(0, 1)
        result = functional.linear(rows, self._matrices[f"{name}.weight"], bias)
        return torch.addmm(result, rows @ down.T, up.T).view(*x.shape[:2], -1)

    def _layer_norm(self, name: str, x: Tensor) -> Tensor:
        normal = functional.layer_norm(x, x.shape[-1:], self._vector(f"{name}.weight"), self._vector(f"{name}.bias"))
        return normal.to(self._precision)

    def _attend(self, name: str, x: Tensor, heard: Tensor | None = None, causal: bool = False) -> Tensor:
        normal = self._layer_norm(f"{name}_layer_norm", x)
        source = normal if heard is None else heard
        queries, keys, values = (
            self._linear(f"{name}.{part}_proj", given).view(*given.shape[:2], HEADS, -1).transpose(1, 2)
            for part, given in (("q", normal), ("k", source), ("v", source))
        )
        # Attention is written out, since torch's own is four times as slow to train on a processor.
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.transpose(2, 3)
        if causal:
            scores = scores + torch.full(scores.shape[2:], -torch.inf, dtype=scores.dtype).triu(1)
        found = scores.softmax(-1) @ values
        return self._linear(f"{name}.out_proj", found.transpose(1, 2).flatten(2))

    def _feed_forward(self, block: str, x: Tensor) -> Tensor:
        normal = self._layer_norm(f"{block}.final_layer_norm", x)
        return self._linear(f"{block}.fc2", functional.gelu(self._linear(f"{block}.fc1", normal)))
