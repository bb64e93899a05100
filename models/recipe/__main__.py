"""One command from a corpus folder to a Vosk model. Finished stages are kept in WORK and not done again."""

import os
import pickle
from pathlib import Path

import click

from . import options, stock
from .export import COMMON_WORDS, export
from .network import Network
from .prepare import Prepared, prepare
from .train import Plan, load, train


@click.command(help=__doc__)
@options.training
@click.argument("work", type=options.WORK)
@click.option("--minutes", default=90.0, show_default=True, help="Time to train for.")
@click.option("--start", type=options.FILE, help="Weights to start from.")
@click.option("--rate", default=Plan.rate, show_default=True, help="Peak learning rate.")
@click.option("--workers", default=os.cpu_count(), help="Training processes. [default: one a core]")
@click.option("--words", default=COMMON_WORDS, show_default=True, help="Common words to put in the vocabulary.")
def main(
    source: Path, work: Path, minutes: float, start: Path | None, rate: float, workers: int, bfloat16: bool,
    neural_voices: Path | None, synthetic: float, words: int,
) -> None:  # fmt: skip
    cache, checkpoint = work / "prepared.pickle", work / "checkpoint.pt"
    if not cache.exists():
        made = prepare(stock.clips(source, work, synthetic, neural_voices))
        with open(partial := cache.with_suffix(".part"), "wb") as file:
            pickle.dump(made, file)
        del made
        os.replace(partial, cache)
    network, done = load(checkpoint) if checkpoint.exists() else (load(start)[0] if start else Network(), 0.0)
    if done < minutes:
        with open(cache, "rb") as file:
            prepared: Prepared = pickle.load(file)
        train(network, prepared, Plan(minutes, rate, workers, done, bfloat16), checkpoint)
    export(network, work / "model", words)
    click.echo(f"The model is in {work / 'model'}")


if __name__ == "__main__":
    main()
