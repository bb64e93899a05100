"""Tunes Whisper tiny.en for short sentences at a table. WHISPER is the folder from `model download sentences`."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click
import torch
from torch.nn import functional
from tqdm import trange

from host.speech.whisper import TUNING, Spelling, published

from .. import corpus, voices
from .batches import Batch, Batches
from .network import Tuned
from .texts import Writer, run_on

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_WARM_UP, _REPORT_EVERY = 0.03, 100


def _takes(
    speak: voices.Speak, count: int, seed: str, prose: Sequence[str]
) -> Iterator[tuple[str, str, corpus.Floats]]:
    rng = random.Random(seed)
    writer = Writer(rng, prose)
    for _ in trange(count, desc=seed, mininterval=2):
        text = writer.line()
        speaker, samples = speak(rng, run_on(text, rng))
        yield speaker, text, samples


def _clips(source: Path, work: Path) -> list[corpus.Clip]:
    clips = corpus.read(source)
    prose = [clip.text for clip in clips if clip.source == "common-voice"]
    makers: dict[str, tuple[Callable[[], voices.Speak], int]] = {
        "espeak": (partial(voices.espeak, voices.ESPEAK_TRAINING + voices.ESPEAK_MORE), 7000),
        "flite": (lambda: voices.flite, 4000),
        "piper": (voices.piper, 1100),
    }
    for name, (make, count) in makers.items():
        if not (work / name / "manifest.tsv").exists():
            corpus.write(work / name, name, _takes(make(), count, name, prose))
        clips += corpus.read(work / name)
    return clips


def _loss(network: Tuned, batch: Batch) -> torch.Tensor:
    states = network.states(torch.tensor(batch.frames), torch.tensor(batch.tokens)).flatten(0, 1)
    wanted = torch.tensor(batch.wanted).flatten()
    count = (int((wanted >= 0).sum()) + 15) // 16 * 16  # few sizes, and no scores for the padding
    places = (wanted < 0).int().argsort(stable=True)[:count]
    return functional.cross_entropy(network.scores(states[places]), wanted[places])


def _train(network: Tuned, batches: Batches, minutes: float, rate: float, path: Path) -> None:
    optimiser = torch.optim.AdamW(network.changes.values(), rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    began, losses = time.process_time(), []
    while (done := (time.process_time() - began) / 60 / minutes) < 1:
        optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP + 0.02, 1, 1.6 * (1 - done))
        loss = _loss(network, batches.next())
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.changes.values(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        if len(losses) % _REPORT_EVERY == 0:
            click.echo(f"{done:.0%}: step {len(losses)}, loss {sum(losses[-_REPORT_EVERY:]) / _REPORT_EVERY:.3f}")
            network.save(path)
    network.save(path)


@click.command(help=__doc__)
@click.argument("source", metavar="CORPUS", type=_FOLDER)
@click.argument("whisper", type=_FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=30.0, show_default=True, help="Processor time to train for, on one core.")
@click.option("--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A tuning to start from.")
@click.option("--rate", default=1e-3, show_default=True, help="Peak learning rate.")
@click.option("--bfloat16", is_flag=True, help="Three times as fast on a processor that has it, else slower.")
def main(
    source: Path, whisper: Path, work: Path, minutes: float, start: Path | None, rate: float, bfloat16: bool
) -> None:
    torch.set_num_threads(1)
    batches = Batches(_clips(source, work), Spelling(whisper), seed=random.getrandbits(32))
    network = Tuned(published(whisper), torch.bfloat16 if bfloat16 else torch.float32, start)
    _train(network, batches, minutes, rate, work / TUNING.name)
    click.echo(f"The tuning is {work / TUNING.name}")


if __name__ == "__main__":
    main()
