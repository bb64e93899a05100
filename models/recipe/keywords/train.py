"""Training for a set time, on scenes that are mixed afresh for every batch.

The layers are too small to share among threads, so each core mixes and learns its own part of a batch.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, distributed
from torch.multiprocessing.spawn import start_processes
from torch.nn import functional
from torch.nn.parallel import DistributedDataParallel

from ..muon import Muon
from .mixer import Batch, Mixer
from .network import Network

BATCH = 128
RATE, MUON_RATE = 3e-3, 2e-2
SPELLING_WEIGHT = 0.15
_MOST_CORES = 4  # Batch norm needs some dozens of scenes on each core.


def load(checkpoint: Path) -> tuple[Network, float]:
    """Return the network, and the minutes that it has been trained for."""
    network, saved = Network(), torch.load(checkpoint)
    network.load_state_dict(saved["weights"])
    return network, saved["minutes"]


def _save(network: Network, minutes: float, checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".part")
    torch.save({"weights": network.state_dict(), "minutes": minutes}, partial)
    os.replace(partial, checkpoint)


def _spelling_loss(phones: Tensor, batch: Batch) -> Tensor:
    spelt = [at for at, spelling in enumerate(batch.spellings) if spelling]
    probabilities = phones[spelt].float().log_softmax(dim=2).transpose(0, 1)
    wanted = torch.tensor([phone for spelling in batch.spellings for phone in spelling])
    steps, lengths = (
        torch.full([len(spelt)], len(probabilities)),
        torch.tensor([len(batch.spellings[at]) for at in spelt]),
    )
    return functional.ctc_loss(probabilities, wanted, steps, lengths, reduction="sum", zero_infinity=True) / len(phones)


def _losses(network: torch.nn.Module, batch: Batch, bfloat16: bool) -> tuple[Tensor, Tensor]:
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        scores, phones = network(torch.from_numpy(batch.pictures))
    labels = torch.tensor(batch.labels)
    verdicts = functional.cross_entropy(scores.float(), labels, reduction="none", label_smoothing=0.004)
    return (verdicts * torch.tensor(batch.weights)).mean(), _spelling_loss(phones, batch)


def _agreed(minutes: float) -> float:
    """Every core goes by the first one's clock, so that they all take the same steps."""
    shared = torch.tensor(minutes)
    distributed.broadcast(shared, src=0)
    return shared.item()


def _learn(network: Network, mixer: Mixer, done: float, minutes: float, checkpoint: Path, bfloat16: bool) -> None:
    for convolution in network.convolutions:
        convolution.layer.weight.data = convolution.layer.weight.data.contiguous(memory_format=torch.channels_last)
    matrices = [block.layer.weight for block in network.blocks]
    rest = [weight for weight in network.parameters() if all(weight is not matrix for matrix in matrices)]
    muon, adam = Muon(matrices), torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    together = DistributedDataParallel(network.train(), forward_sync_buffers=False)
    is_first, size = distributed.get_rank() == 0, BATCH // distributed.get_world_size()
    began, saved, steps = time.monotonic() - 60 * done, done, 0
    recent: list[float] = []
    while (done := _agreed((time.monotonic() - began) / 60)) < minutes:
        steps += 1
        share = min(steps / 50, 1, (1 - done / minutes) / 0.7)
        verdict, spelling = _losses(together, mixer.batch(size), bfloat16)
        network.zero_grad()
        torch.autograd.backward(verdict + SPELLING_WEIGHT * spelling)
        adam.param_groups[0]["lr"] = RATE * share
        adam.step()
        muon.step(MUON_RATE * share)
        recent.append(verdict.item())
        if is_first and done >= saved + 1:
            print(f"{done:.0f} min, {steps * BATCH} scenes, loss {sum(recent) / len(recent):.3f}", flush=True)
            _save(network, done, checkpoint)
            saved, recent = done, []
    if is_first:
        _save(network, done, checkpoint)


def train(
    network: Network, mixer: Callable[[int], Mixer], done: float, minutes: float, checkpoint: Path, bfloat16: bool
) -> None:
    """Train on several cores and save the result in `checkpoint`. Each core calls `mixer` with its own seed."""
    cores = min(_MOST_CORES, len(os.sched_getaffinity(0)))
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"

    def on_a_core(core: int, meeting_place: Path) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        distributed.init_process_group("gloo", meeting_place.as_uri(), rank=core, world_size=cores)
        # A run that goes on from a checkpoint must not be given the same scenes again.
        seed = round(1000 * (minutes - done)) * cores + core
        _learn(network, mixer(seed), done, minutes, checkpoint, bfloat16)

    with tempfile.TemporaryDirectory() as folder:
        start_processes(on_a_core, (Path(folder, "cores"),), cores, start_method="fork")  # type: ignore[no-untyped-call]
