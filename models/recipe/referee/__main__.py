"""One command from a corpus folder to the referee's weights. It goes on from its checkpoint in WORK."""

from pathlib import Path

import click

from .. import options, stock
from . import sources, takes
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
    checkpoint = work / "referee.pt"
    network, done = load(checkpoint) if checkpoint.exists() else (load(start)[0] if start else Network(), 0.0)
    if done < minutes:
        clips = stock.clips(source, work, synthetic, neural_voices)
        rooms = takes.rooms(clips)
        made, backgrounds = takes.takes(list(sources.utterances(clips)), rooms), takes.backgrounds(clips, rooms)
        # A run that goes on from a checkpoint must not be given the same scenes again.
        mixer = Mixer(made, backgrounds, seed=round(1000 * (minutes - done)))
        train(network, mixer, done, minutes, checkpoint, bfloat16)
    export(network, work / "referee.npz")
    click.echo(f"The weights are in {work / 'referee.npz'}")


if __name__ == "__main__":
    main()
