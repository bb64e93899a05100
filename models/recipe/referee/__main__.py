"""One command from a corpus folder to the referee's weights. Finished stages are kept in WORK and not done again."""

import os
import pickle
import zlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import click

from .. import corpus, voices
from ..corpus import Clip, Floats
from . import aligned, sources, takes, vocabulary
from .mixer import Mixer
from .network import Network, export
from .train import load, train

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
HELD_OUT = Path(__file__).parents[3] / "benchmarks/wordings/held_out.tsv"

_Made = TypeVar("_Made")
_Source = Callable[[], Iterable[sources.Utterance]]


def _kept(work: Path, name: str, make: Callable[[], _Made]) -> _Made:
    path = work / f"{name}.pickle"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        with open(unfinished, "wb") as file:
            pickle.dump(make(), file)
        os.replace(unfinished, path)
    with open(path, "rb") as file:
        made: _Made = pickle.load(file)
    return made


def _sources(clips: list[Clip], work: Path, styles: Path | None) -> dict[str, _Source]:
    speakers = cache(lambda: _kept(work, "aligned", lambda: aligned.speakers(clips)))
    found: dict[str, _Source] = {
        "spliced": lambda: sources.spliced(speakers()),
        "cut": lambda: sources.cut(speakers()),
        "recorded": lambda: sources.recorded(clips),
        "espeak": lambda: sources.synthesised("espeak", voices.espeak(voices.ESPEAK_TRAINING), 1200),
        "flite": lambda: sources.synthesised("flite", voices.flite, 800),
    }
    if styles:
        found["piper"] = lambda: sources.synthesised("piper", voices.piper(), 600)
        found["kokoro"] = lambda: sources.synthesised("kokoro", voices.kokoro(styles), 500)
    return found


def _takes(work: Path, name: str, source: _Source, rooms: list[Floats]) -> list[takes.Take]:
    utterances = _kept(work, name, lambda: list(source()))
    return list(takes.takes(utterances, rooms, zlib.crc32(name.encode())))


def _mixer(clips: list[Clip], work: Path, styles: Path | None, held_out: Path, seed: int) -> Mixer:
    unheard, rooms = vocabulary.held_out(held_out), takes.rooms(clips)
    usable = []
    for name, source in _sources(clips, work, styles).items():
        made = _kept(work, f"{name}-takes", partial(_takes, work, name, source, rooms))
        usable += [take for take in made if unheard.isdisjoint(take.words)]
    backgrounds = _kept(work, "backgrounds", lambda: takes.backgrounds(clips, rooms))
    return Mixer(usable, backgrounds, seed)


@click.command(help=__doc__)
@click.argument("source", metavar="CORPUS", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=30.0, show_default=True, help="Time to train for.")
@click.option("--start", type=FILE, help="A checkpoint to start from.")
@click.option("--bfloat16", is_flag=True, help="Faster on a processor that has it, else slower.")
@click.option("--neural-voices", type=FOLDER, help="Kokoro's voice files. Also downloads Kokoro and two Piper voices.")
@click.option("--held-out", type=FILE, default=HELD_OUT, help="Wordings whose near misses are never trained on.")
def main(
    source: Path, work: Path, minutes: float, start: Path | None, bfloat16: bool, neural_voices: Path | None,
    held_out: Path,
) -> None:  # fmt: skip
    if not (source / "manifest.tsv").exists():
        raise click.ClickException(f"{source} is no corpus: it has no manifest.tsv.")
    work.mkdir(parents=True, exist_ok=True)
    checkpoint = work / "referee.pt"
    network, done = load(checkpoint) if checkpoint.exists() else (load(start)[0] if start else Network(), 0.0)
    if done < minutes:
        # A run that goes on from a checkpoint must not be given the same scenes again.
        mixer = _mixer(corpus.read(source), work, neural_voices, held_out, seed=round(1000 * (minutes - done)))
        train(network, mixer, done, minutes, checkpoint, bfloat16)
    export(network, work / "referee.npz")
    click.echo(f"The weights are in {work / 'referee.npz'}")


if __name__ == "__main__":
    main()
