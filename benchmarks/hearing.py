"""How well the host hears, beside its peers.

FOLDERS is [SHARED] WORK. WORK keeps the scenes and the sentence model, which is downloaded. SHARED holds audio/ and
tools/scenes.py; without it there are only synthetic voices, in made-up rooms and babble.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import click
import soundfile

from host.speech.blocks import RATE
from host.speech.models import download
from host.speech.models.folders import BUILT_IN, SENTENCE_FILES

from . import listeners, report, scenes, wordings
from .report import Result
from .room import Room
from .scenes import Scene

OURS, ALONE, WHISPER = "kipling-host", "without the download", "Whisper base"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_WORDS = ("vote", "near", "other", "talk")
_WHISPER_TAKES_EVERY = 3  # Whisper base is slow, so it hears only one synthetic scene in this many.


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
    return Result(scene, _listener(name, models)(scene, sound.tobytes()), len(sound) / RATE)


def measure(name: str, models: Models, chosen: Sequence[Scene]) -> list[Result]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_one, name, models), chosen, chunksize=8))


def scenes_for(name: str, everything: Sequence[Scene]) -> list[Scene]:
    """The smaller peers know only the two sides, and are measured only on people."""
    if name in (OURS, ALONE):
        return list(everything)
    people = [scene for scene in everything if scene.voices == "people" and scene.kind in (*_WORDS, "overlap")]
    synthetic = [scene for scene in everything if scene.voices != "people" and scene.condition == "table"]
    synthetic = [scene for scene in synthetic if scene.kind != "debate"]
    return people + synthetic[::_WHISPER_TAKES_EVERY] if name == WHISPER else people


def sentence_model(folder: Path) -> Path:
    if not all((folder / name).exists() for name in SENTENCE_FILES):
        click.echo(f"Downloading the sentence model ({download.WHISPER_MEGABYTES} MB)", err=True)
        for source in download.sentence_sources():
            download.install_file(source, folder)
    return folder


def own_folder(folders: Sequence[Path], part: str, kokoro: Path | None) -> Path:
    if len(folders) > 2 or (len(folders) == 2 and not (folders[0] / "audio").is_dir()):
        raise click.UsageError("Give WORK, or SHARED and WORK. SHARED must hold audio/.")
    return folders[-1] / "-".join([part, *["recorded"] * (len(folders) - 1), *["kokoro"] * bool(kokoro)])


def all_scenes(folders: Sequence[Path], part: str, kokoro: Path | None, debate_minutes: int) -> list[Scene]:
    own, shared = own_folder(folders, part, kokoro), folders[0] if len(folders) > 1 else None
    room, lines = Room(shared), scenes.arguments(own / "debate", part, kokoro)
    found = scenes.people(shared, folders[-1] / "people") if shared else []
    found += scenes.synthetic(room, own / "scenes", part, kokoro)
    found += scenes.amid_talk(room, own / "amid-talk", found, lines)
    return found + scenes.debates(room, own / "minutes", lines, debate_minutes)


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
    click.echo("Making the scenes", err=True)
    everything = all_scenes(folders, part, kokoro, round(60 * debate_hours))
    models, results = Models(model, plain_model or model, sentence_model(folders[-1] / "whisper")), {}
    for name in LISTENERS if peers else (OURS, ALONE):
        click.echo(f"Measuring {name}", err=True)
        results[name] = measure(name, models, scenes_for(name, everything))
    click.echo(report.tables(results))


if __name__ == "__main__":
    main()
