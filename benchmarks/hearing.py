"""How well the host hears, beside its peers.

FOLDERS is [SHARED] WORK. WORK keeps the scenes and the sentence model, which is downloaded. SHARED holds audio/ and
tools/scenes.py; without it there are only synthetic voices, in made-up rooms and babble.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import click
import soundfile

from host.speech import download
from host.speech.blocks import RATE
from host.speech.models import BUILT_IN, SENTENCE_FILES
from host.speech.resample import pcm
from models.recipe.corpus import Clip

from . import listeners, report, scenes, wordings
from .report import Result
from .room import Room
from .scenes import Scene

OURS, ALONE, WHISPER = "kipling-host", "without the download", "Whisper base"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_WORDS = ("vote", "near", "other", "talk")
_WHISPER_TAKES_EVERY = 3  # it is slow


class Models(NamedTuple):
    vosk: Path
    plain: Path
    sentences: Path


LISTENERS: dict[str, Callable[[Models], listeners.Listen]] = {
    OURS: lambda models: listeners.product(models.vosk, models.sentences),
    ALONE: lambda models: listeners.product(models.vosk),
    "plain listener": lambda models: listeners.plain(models.plain),
    "PocketSphinx": lambda _: listeners.pocketsphinx(),
    WHISPER: lambda _: listeners.whisper(),
}


@cache
def _listener(name: str, models: Models) -> listeners.Listen:
    return LISTENERS[name](models)


def _one(name: str, models: Models, scene: Scene) -> Result:
    sound = soundfile.read(scene.path, dtype="int16")[0]
    taken, cpu = listeners.timed(_listener(name, models), scene, sound.tobytes())
    return Result(scene, taken, len(sound) / RATE, cpu)


def measure(name: str, models: Models, chosen: Sequence[Scene]) -> list[Result]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_one, name, models), chosen, chunksize=8))


def scenes_for(name: str, everything: Sequence[Scene]) -> list[Scene]:
    """The smaller peers know only the two sides, and are measured only on people."""
    if name in (OURS, ALONE):
        return list(everything)
    people = [scene for scene in everything if scene.voices == "people" and scene.kind in (*_WORDS, "overlap")]
    synthetic = [scene for scene in everything if scene.voices != "people" and scene.condition == "table"]
    return people + synthetic[::_WHISPER_TAKES_EVERY] if name == WHISPER else people


def _half_an_hour(name: str, models: Models, room: Room, lines: Sequence[Clip], number: int) -> tuple[list[str], float]:
    """Each act, with what set it off. An empty line is a check or a reply, which changes nothing."""
    acted, seconds, asked = [], 0.0, Scene("", "synthetic", "table", "debate", "debate", None, 0.0)
    for minute in range(30):
        sound, starts = scenes.debate(room, lines, 100 * number + minute)
        for taken in _listener(name, models)(asked, pcm(sound)):
            said = [text for start, text in starts if start < taken.at - 1]
            acted.append(f"{taken.line} <- {' / '.join(said[-2:])}" if taken.is_an_act else "")
        seconds += len(sound) / RATE
    return acted, seconds


def debate(name: str, models: Models, room: Room, lines: Sequence[Clip], hours: float) -> str:
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(partial(_half_an_hour, name, models, room, lines), range(round(2 * hours))))
    acted = Counter(line for lines, _ in runs for line in lines)
    spoke_up, rate = acted.pop("", 0), report.rate(acted.total(), sum(seconds for _, seconds in runs))
    top = f"Acted on in debate, {name}: {rate}. It spoke up {spoke_up} more times, without acting"
    return "\n".join([top, *(f"  {n} x {line}" for line, n in acted.most_common())])


def sentence_model(folder: Path) -> Path:
    if not all((folder / name).exists() for name in SENTENCE_FILES):
        click.echo(f"Downloading the sentence model ({download.WHISPER_MEGABYTES} MB)", err=True)
        for source in download.sentence_sources():
            download.install_file(source, folder)
    return folder


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--model", type=FOLDER, default=BUILT_IN, help="Any Vosk model. [default: the built-in one]")
@click.option("--plain-model", type=FOLDER, help="The plain listener's model. [default: the same]")
@click.option("--peers/--no-peers", default=True, help="Other listeners. Whisper base is downloaded.")
@click.option("--kokoro", type=FOLDER, help="Kokoro's voice files, for more natural synthetic voices.")
@click.option("--part", type=click.Choice(wordings.PARTS), default=wordings.PARTS[0], show_default=True)
@click.option("--debate-hours", default=6.0, show_default=True)
def main(
    folders: tuple[Path, ...], model: Path, plain_model: Path | None, peers: bool, kokoro: Path | None, part: str,
    debate_hours: float,
) -> None:  # fmt: skip
    shared, work = folders[0] if len(folders) > 1 else None, folders[-1]
    if len(folders) > 2 or (shared and not (shared / "audio").is_dir()):
        raise click.UsageError("Give WORK, or SHARED and WORK. SHARED must hold audio/.")
    models, room = Models(model, plain_model or model, sentence_model(work / "whisper")), Room(shared)
    own = work / "-".join([part, *["recorded"] * bool(shared), *["kokoro"] * bool(kokoro)])
    click.echo("Making the scenes", err=True)
    everything = scenes.people(shared, work / "people") if shared else []
    everything += scenes.synthetic(room, own / "scenes", part, kokoro)
    lines = scenes.arguments(own / "debate", part, kokoro)
    everything += scenes.amid_talk(room, own / "amid-talk", everything, lines)
    results = {}
    for name in LISTENERS if peers else (OURS, ALONE):
        click.echo(f"Measuring {name}", err=True)
        results[name] = measure(name, models, scenes_for(name, everything))
    for group in dict.fromkeys(scene.voices for scene in everything):
        click.echo(report.table(results, group) + "\n")
    for name in (OURS, ALONE) if debate_hours else ():
        click.echo(debate(name, models, room, lines, debate_hours))


if __name__ == "__main__":
    main()
