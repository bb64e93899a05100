"""One command from a corpus folder to a Vosk model. Finished stages are kept in WORK and not done again."""

import os
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from . import corpus, splice, synthesise, voices
from .export import COMMON_WORDS, export
from .network import Network
from .prepare import Prepared, prepare
from .train import Plan, load, train

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _clips(source: Path, work: Path, scale: float, styles: Path | None) -> list[corpus.Clip]:
    clips = corpus.read(source)

    def synthetic(name: str, speak: voices.Speak, count: int) -> Iterable[tuple[str, str, corpus.Floats]]:
        return synthesise.takes(speak, int(count * scale), name, long=name.endswith("-long"))

    makers: dict[str, Callable[[], Iterable[tuple[str, str, corpus.Floats]]]] = {
        "spliced": lambda: splice.takes(clips, "splice"),
        "espeak": lambda: synthetic("espeak", voices.espeak(voices.ESPEAK_TRAINING), 3000),
        "flite": lambda: synthetic("flite", voices.flite, 1500),
        "espeak-long": lambda: synthetic("espeak-long", voices.espeak(voices.ESPEAK_TRAINING), 2500),
        "flite-long": lambda: synthetic("flite-long", voices.flite, 1000),
    }
    if styles:
        makers["piper"] = lambda: synthetic("piper", voices.piper(), 1000)
        makers["piper-long"] = lambda: synthetic("piper-long", voices.piper(), 600)
        makers["kokoro"] = lambda: synthetic("kokoro", voices.kokoro(styles), 1200)
        makers["kokoro-long"] = lambda: synthetic("kokoro-long", voices.kokoro(styles), 450)
    for name, make in makers.items():
        if not (work / name / "manifest.tsv").exists():
            corpus.write(work / name, name, make())
    return clips + [clip for name in makers for clip in corpus.read(work / name)]


@click.command(help=__doc__)
@click.argument("source", metavar="CORPUS", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=90.0, show_default=True, help="Time to train for.")
@click.option("--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Weights to start from.")
@click.option("--rate", default=Plan.rate, show_default=True, help="Peak learning rate.")
@click.option("--workers", default=os.cpu_count(), help="Training processes. [default: one a core]")
@click.option("--bfloat16", is_flag=True, help="Three times as fast on a processor that has it, else slower.")
@click.option("--neural-voices", type=FOLDER, help="Kokoro's voice files. Also downloads Kokoro and two Piper voices.")
@click.option("--synthetic", default=1.0, show_default=True, help="Scales the number of synthesised clips.")
@click.option("--words", default=COMMON_WORDS, show_default=True, help="Common words to put in the vocabulary.")
def main(
    source: Path, work: Path, minutes: float, start: Path | None, rate: float, workers: int, bfloat16: bool,
    neural_voices: Path | None, synthetic: float, words: int,
) -> None:  # fmt: skip
    if not (source / "manifest.tsv").exists():
        raise click.ClickException(f"{source} is no corpus: it has no manifest.tsv.")
    cache, checkpoint = work / "prepared.pickle", work / "checkpoint.pt"
    if not cache.exists():
        made = prepare(_clips(source, work, synthetic, neural_voices))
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
