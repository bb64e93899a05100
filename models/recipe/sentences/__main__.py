"""Tunes Whisper tiny.en for short sentences at a table. WHISPER is the folder from `model download sentences`."""

import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import click
import torch
from torch.nn import functional

from host.speech.whisper import TUNING, Spelling, published

from .. import options, stock
from .batches import Batch, Batches
from .network import Tuned

_WARM_UP, _REPORT_EVERY = 0.03, 100
# Torch keeps a kernel for each shape of batch, and they would fill 24 GB in half an hour.
_FEW_KERNELS = {"LRU_CACHE_CAPACITY": "1", "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "128"}


def _loss(network: Tuned, batch: Batch) -> torch.Tensor:
    frames, tokens, wanted = (torch.as_tensor(part) for part in batch)
    states, wanted = network.states(frames, tokens).flatten(0, 1), wanted.flatten()
    count = (int((batch.wanted >= 0).sum()) + 15) // 16 * 16  # few sizes, and no scores for the padding
    places = (wanted < 0).int().argsort(stable=True)[:count]
    return functional.cross_entropy(network.scores(states[places]), wanted[places])


def _train(network: Tuned, batches: Iterator[Batch], minutes: float, rate: float, path: Path) -> None:
    optimiser = torch.optim.AdamW(network.changes.values(), rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    began, losses = time.monotonic(), []
    while (done := (time.monotonic() - began) / 60 / minutes) < 1:
        optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP + 0.02, 1, 1.3 * (1 - done))
        loss = _loss(network, next(batches))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.changes.values(), 1.0)
        optimiser.step()
        losses.append(loss.detach())
        if len(losses) % _REPORT_EVERY == 0:
            click.echo(f"{done:.0%}: step {len(losses)}, loss {torch.stack(losses[-_REPORT_EVERY:]).mean():.3f}")
            network.save(path)
    network.save(path)


@click.command(help=__doc__)
@options.training
@click.argument("whisper", type=options.FOLDER)
@click.argument("work", type=options.WORK)
@click.option("--minutes", default=30.0, show_default=True, help="Time to train for.")
@click.option("--start", type=options.FILE, help="A tuning to start from.")
@click.option("--rate", default=8e-4, show_default=True, help="Peak learning rate.")
def main(
    source: Path, whisper: Path, work: Path, minutes: float, start: Path | None, rate: float,
    bfloat16: bool, neural_voices: Path | None, synthetic: float,
) -> None:  # fmt: skip
    torch.set_num_threads(1)
    os.environ.update(_FEW_KERNELS)
    clips = stock.clips(source, work, synthetic, neural_voices)
    batches = Batches(clips, Spelling(whisper)).endless(seed=random.getrandbits(32))
    network = Tuned(published(whisper), torch.bfloat16 if bfloat16 else torch.float32, start)
    _train(network, batches, minutes, rate, work / TUNING.name)
    click.echo(f"The tuning is {work / TUNING.name}")


if __name__ == "__main__":
    main()
