"""One command from a corpus folder to the keyword classifier's weights. It goes on from its checkpoint in WORK."""

from functools import partial
from pathlib import Path

import click

from .. import options, stock
from . import sources, takes
from .duets import duets
from .mixer import Mixer
from .network import Network, export
from .train import load, train


@click.command(help=__doc__)
@options.training
@click.argument("work", type=options.WORK)
@click.option("--minutes", default=30.0, show_default=True, help="Time to train for.")
@click.option("--start", type=options.FILE, help="A checkpoint to start from.")
def main(
    source: Path, work: Path, minutes: float, start: Path | None, bfloat16: bool,
    neural_voices: Path | None, synthetic: float,
) -> None:  # fmt: skip
    work.mkdir(parents=True, exist_ok=True)
    checkpoint = work / "keywords.pt"
    network, done = load(checkpoint) if checkpoint.exists() else (load(start)[0] if start else Network(), 0.0)
    if done < minutes:
        clips = stock.clips(source, work, synthetic, neural_voices, sentences=False)
        rooms, words = takes.rooms(clips), list(sources.utterances(clips))
        mixer = partial(Mixer, takes.takes(words, rooms), duets(words, rooms), takes.backgrounds(clips, rooms))
        train(network, mixer, done, minutes, checkpoint, bfloat16)
        network, _ = load(checkpoint)  # The network was trained in other processes.
    export(network, work / "keywords.npz")
    click.echo(f"The weights are in {work / 'keywords.npz'}")


if __name__ == "__main__":
    main()
