"""Train for a fixed time.

Each worker is one thread that updates the shared weights without locks. Threads inside torch would
stall one another whenever anything else uses the machine.
"""

import multiprocessing
import os
import random
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from .loss import loss
from .mixer import Mixer
from .muon import Muon
from .network import Network
from .prepare import Prepared

BATCH_FRAMES = 9000
CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Plan:
    minutes: float
    rate: float = 0.005
    workers: int = 1
    done: float = 0.0  # An interrupted run had used this many minutes.
    bfloat16: bool = False


def load(path: Path) -> tuple[Network, float]:
    """Return a network, and the minutes of its run that were done when it was saved."""
    network, state = Network(), torch.load(path)
    done = float(state.pop("minutes", 0))
    network.load_state_dict(state)
    return network, done


def save(network: Network, path: Path, minutes: float = 0) -> None:
    torch.save({**network.state_dict(), "minutes": torch.tensor(minutes)}, partial := path.with_suffix(".part"))
    os.replace(partial, path)


def _work(network: Network, prepared: Prepared, plan: Plan, worker: int, checkpoint: Path) -> None:
    torch.set_flush_denormal(True)
    seed = worker + 1000 * int(plan.done + plan.minutes)
    mixer, rng = Mixer(prepared, seed), random.Random(seed)
    inner = [weight for weight in network.blocks.parameters() if weight.ndim == 2]
    outer = [weight for weight in network.parameters() if not any(weight is other for other in inner)]
    muon, adam = Muon(inner), torch.optim.AdamW(outer, betas=(0.9, 0.98), weight_decay=0.01)
    began, saved = time.monotonic() - 60 * plan.done, time.monotonic()
    history: list[tuple[float, float]] = []
    with tqdm(desc="train", total=int(60 * plan.minutes), unit="s", disable=worker > 0, mininterval=10) as bar:
        while (used := time.monotonic() - began) < 60 * plan.minutes:
            rate = plan.rate * min((len(history) + 1) / 60, 1, 0.02 + (1 - used / 60 / plan.minutes) / 0.7)
            batch = mixer.batch(BATCH_FRAMES)
            with torch.autocast("cpu", enabled=plan.bfloat16):
                outputs = network(torch.from_numpy(batch.frames))
            total, a_phone, lost = loss(outputs, batch, rng)
            network.zero_grad()
            total.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            with torch.autocast("cpu", enabled=plan.bfloat16):
                muon.step(rate)
            adam.param_groups[0]["lr"] = rate / 10
            adam.step()
            history.append((a_phone, lost))
            a_phone, lost = np.mean(history[-150:], axis=0)
            bar.set_postfix(step=len(history), loss=f"{a_phone:.3f}", contests_lost=f"{lost:.1%}", refresh=False)
            bar.update(int(used) - bar.n)
            if worker == 0 and time.monotonic() - saved > CHECKPOINT_SECONDS:
                save(network, checkpoint, used / 60)
                saved = time.monotonic()


@torch.no_grad()
def _settle(network: Network, mixer: Mixer, batches: int) -> None:
    """Give the batch norms the exact means that the exported model will use."""
    for norm in network.modules():
        if isinstance(norm, torch.nn.BatchNorm1d):
            norm.reset_running_stats()
            norm.momentum = None
    for _ in range(batches):
        network(torch.from_numpy(mixer.batch(BATCH_FRAMES).frames))


def train(network: Network, prepared: Prepared, plan: Plan, checkpoint: Path) -> None:
    torch.set_num_threads(1)
    network.share_memory()
    start = multiprocessing.get_context("fork").Process
    others = [
        start(target=_work, args=(network, prepared, plan, n, checkpoint), daemon=True) for n in range(1, plan.workers)
    ]
    for other in others:
        other.start()
    _work(network, prepared, plan, 0, checkpoint)
    for other in others:
        other.join()
    _settle(network, Mixer(prepared, 0), int(np.clip(10 * plan.minutes, 2, 60)))
    save(network, checkpoint, plan.minutes)
