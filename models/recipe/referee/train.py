"""Training for a set time, on scenes that are mixed afresh for every batch."""

import os
import time
from pathlib import Path

import torch
from torch.nn import functional

from ..muon import Muon
from .mixer import Batch, Mixer
from .network import Network

BATCH = 128
RATE, MUON_RATE = 3e-3, 2e-2
SPELLING_WEIGHT = 8.0


def load(checkpoint: Path) -> tuple[Network, float]:
    """The network, and the minutes that it has been trained for."""
    network, saved = Network(), torch.load(checkpoint)
    network.load_state_dict(saved["weights"])
    return network, saved["minutes"]


def _save(network: Network, minutes: float, checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".part")
    torch.save({"weights": network.state_dict(), "minutes": minutes}, partial)
    os.replace(partial, checkpoint)


def _losses(network: Network, batch: Batch, bfloat16: bool) -> tuple[torch.Tensor, torch.Tensor]:
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        scores, phones = network(torch.from_numpy(batch.pictures))
    verdict = functional.cross_entropy(scores.float(), torch.tensor(batch.labels), label_smoothing=0.01)
    spelling = functional.binary_cross_entropy_with_logits(phones.float(), torch.from_numpy(batch.spellings))
    return verdict, spelling


def train(network: Network, mixer: Mixer, done: float, minutes: float, checkpoint: Path, bfloat16: bool) -> None:
    torch.set_flush_denormal(True)
    for convolution in network.convolutions:
        convolution.layer.weight.data = convolution.layer.weight.data.contiguous(memory_format=torch.channels_last)
    matrices = [block.layer.weight for block in network.blocks]
    rest = [weight for weight in network.parameters() if all(weight is not matrix for matrix in matrices)]
    muon, adam = Muon(matrices), torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    began, saved, steps = time.monotonic() - 60 * done, done, 0
    recent: list[float] = []
    network.train()
    while (done := (time.monotonic() - began) / 60) < minutes:
        steps += 1
        share = min(steps / 50, 1, (1 - done / minutes) / 0.7)
        verdict, spelling = _losses(network, mixer.batch(BATCH), bfloat16)
        network.zero_grad()
        torch.autograd.backward(verdict + SPELLING_WEIGHT * spelling)
        adam.param_groups[0]["lr"] = RATE * share
        adam.step()
        muon.step(MUON_RATE * share)
        recent.append(verdict.item())
        if done >= saved + 1:
            print(f"{done:.0f} min, {steps * BATCH} scenes, loss {sum(recent) / len(recent):.3f}", flush=True)
            _save(network, done, checkpoint)
            saved, recent = done, []
    _save(network, done, checkpoint)
