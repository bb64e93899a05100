"""Tunes Whisper tiny.en for short sentences at a table. WHISPER is the folder from `model download sentences`."""

import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import click
import torch
from torch.nn import functional

from host.speech.whisper.model import TUNING, Spelling, published

from .. import options, stock
from .batches import Batch, Batches
from .network import Tuned

_WARM_UP, _REPORT_EVERY = 0.03, 100
_SPELLING_WEIGHT = 0.6
# Torch's own cache of kernels would fill 24 GB in half an hour. oneDNN's is small, and must hold every shape of batch.
_KERNELS = {"LRU_CACHE_CAPACITY": "1", "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "8192"}


def _spelling_loss(network: Tuned, heard: torch.Tensor, batch: Batch) -> torch.Tensor:
    probabilities = network.letters(heard).transpose(0, 1)
    wanted = torch.tensor([letter for letters in batch.letters for letter in letters], dtype=torch.long)
    steps, lengths = (
        torch.full([len(heard)], len(probabilities)),
        torch.tensor([len(letters) for letters in batch.letters]),
    )
    total = functional.ctc_loss(probabilities, wanted, steps, lengths, reduction="sum", zero_infinity=True)
    return total / (len(wanted) + len(heard))


def _writing_loss(network: Tuned, heard: torch.Tensor, batch: Batch) -> torch.Tensor:
    states = network.decoded(heard, torch.as_tensor(batch.tokens)).flatten(0, 1)
    wanted = torch.as_tensor(batch.wanted).flatten()
    # Rounding up keeps the shapes few, while most padding goes unscored.
    count = (int((batch.wanted >= 0).sum()) + 15) // 16 * 16
    places = (wanted < 0).int().argsort(stable=True)[:count]
    return functional.cross_entropy(network.scores(states[places]), wanted[places])


def _train(network: Tuned, batches: Iterator[Batch], minutes: float, rate: float, path: Path) -> None:
    optimiser = torch.optim.AdamW(network.changes.values(), rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    began, losses = time.monotonic(), []
    while (done := (time.monotonic() - began) / 60 / minutes) < 1:
        optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP + 0.02, 1, 1.3 * (1 - done))
        batch = next(batches)
        heard = network.listen(torch.as_tensor(batch.frames))
        writing, spelling = _writing_loss(network, heard, batch), _spelling_loss(network, heard, batch)
        optimiser.zero_grad()
        torch.autograd.backward(writing + _SPELLING_WEIGHT * spelling)
        torch.nn.utils.clip_grad_norm_(network.changes.values(), 1.0)
        optimiser.step()
        losses.append(torch.stack([writing, spelling]).detach())
        if len(losses) % _REPORT_EVERY == 0:
            writing, spelling = torch.stack(losses[-_REPORT_EVERY:]).mean(dim=0)
            click.echo(f"{done:.0%}: step {len(losses)}, loss {writing:.3f} for words and {spelling:.3f} for letters")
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
    torch.set_flush_denormal(True)
    os.environ.update(_KERNELS)
    clips = stock.clips(source, work, synthetic, neural_voices)
    batches = Batches(clips, Spelling(whisper)).endless(seed=random.getrandbits(32))
    network = Tuned(published(whisper), torch.bfloat16 if bfloat16 else torch.float32, start)
    _train(network, batches, minutes, rate, work / TUNING.name)
    click.echo(f"The tuning is {work / TUNING.name}")


if __name__ == "__main__":
    main()
