"""How well the host hears, beside its peers. SHARED holds audio/ and tools/scenes.py; WORK keeps the scenes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import click
import soundfile

from host.speech.blocks import RATE
from host.speech.models import BUILT_IN
from host.speech.resample import pcm
from models.recipe import voices

from . import listeners, report, scenes
from .report import Result
from .scenes import Scene

LISTENERS: dict[str, Callable[[Path], listeners.Listen]] = {
    "kipling-host": listeners.product,
    "plain listener": listeners.plain,
    "PocketSphinx": listeners.pocketsphinx,
    "Whisper base": listeners.whisper,
}
OURS = "kipling-host"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@cache
def _listener(name: str, model: Path) -> listeners.Listen:
    return LISTENERS[name](model)


def _one(name: str, model: Path, scene: Scene) -> Result:
    sound = soundfile.read(scene.path, dtype="int16")[0]
    taken, cpu = listeners.timed(_listener(name, model), scene.question, sound.tobytes())
    return Result(scene, taken, len(sound) / RATE, cpu)


def measure(name: str, model: Path, chosen: Sequence[Scene]) -> list[Result]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(_one, [name] * len(chosen), [model] * len(chosen), chosen, chunksize=8))


def _debate(shared: Path, model: Path, minutes: int, seed: int) -> tuple[list[str], float]:
    acted, seconds = [], 0.0
    for sound in scenes.debate(scenes.Room(shared), minutes, seed):
        acted += [taken.line for taken in _listener(OURS, model)("debate", pcm(sound))]
        seconds += len(sound) / RATE
    return acted, seconds


@click.command(help=__doc__)
@click.argument("shared", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--model", type=FOLDER, default=BUILT_IN, help="Any Vosk model. [default: the built-in one]")
@click.option("--plain-model", type=FOLDER, help="The plain listener's model. [default: the same]")
@click.option("--peers/--no-peers", default=True, help="PocketSphinx and Whisper base, which is downloaded.")
@click.option("--kokoro", type=FOLDER, help="Kokoro's voice files, for more natural synthetic voices.")
@click.option("--debate-hours", default=6, show_default=True)
def main(
    shared: Path, work: Path, model: Path, plain_model: Path | None, peers: bool, kokoro: Path | None, debate_hours: int
) -> None:
    room = scenes.Room(shared)
    everything = scenes.people(shared, work / "people")
    everything += scenes.synthetic(room, work / "espeak", [voices.espeak(voices.ESPEAK_HELD_OUT)] * 3)
    if kokoro:
        everything += scenes.synthetic(room, work / "kokoro", [voices.kokoro(kokoro, held_out=True)], seed=10_000)
    # The peers are only asked for votes. Whisper is slow, so they get the synthetic ones in `table` alone.
    for_peers = [
        scene
        for scene in everything
        if scene.kind in ("vote", "near", "other", "talk") and (scene.voices == "people" or scene.condition == "table")
    ]
    results = {}
    for name in list(LISTENERS)[: None if peers else 2]:
        click.echo(f"Measuring {name}", err=True)
        results[name] = (
            measure(name, model, everything) if name == OURS else measure(name, plain_model or model, for_peers)
        )
    for group in ("people", "synthetic"):
        click.echo(report.table(results, group) + "\n")
    alike = set(for_peers)
    report.plot({name: [r for r in own if r.scene in alike] for name, own in results.items()}, work / "hearing.png")
    click.echo(f"The plot is {work / 'hearing.png'}")
    if debate_hours:
        with ProcessPoolExecutor() as pool:
            runs = [
                job.result()
                for job in [pool.submit(_debate, shared, model, 30, 100 * n) for n in range(2 * debate_hours)]
            ]
        acted = [line for lines, _ in runs for line in lines]
        click.echo(f"Acted on in synthetic debate: {report.rate(len(acted), sum(run[1] for run in runs))} {acted}")


if __name__ == "__main__":
    main()
