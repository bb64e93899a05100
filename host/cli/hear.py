"""`hear`: what the host would make of recordings."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from host import settings
from host.scripts.registry import SAMPLE_QUESTIONS
from host.scripts.samples import sample_grammar
from host.speech import faults, models
from host.speech.worker import ONE_THREAD

from . import new_game
from .options import model_option, warn

if TYPE_CHECKING:
    from host.replay import Taken
    from host.speech.scribe import Scribe

TRAILING_SILENCE = 2.0  # a microphone does not stop when the file does


def _why_not(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "There is no such file."
    if isinstance(error, OSError):
        return f"{error.strerror}."
    return "It is not a sound file that I can read, or it is raw sound with no header. Try WAV or FLAC."


def _scribe() -> "Scribe | None":
    from host.speech.scribe import LocalScribe

    folder = models.sentences(settings.home())
    try:
        return LocalScribe(folder) if folder else None
    except models.ModelError as error:
        fault = faults.no_sentences(str(error))
        warn(f"{fault.what} {fault.mend}")
        return None


def _result(responses: Iterable["Taken"]) -> dict[str, object]:
    asks = None
    for response in responses:
        if response.checked:
            asks = asks or response.line
        elif response.is_an_act:
            return {"answer": response.line, "at": round(response.at, 2), "asks": asks}
    return {"answer": None, "at": None, "asks": asks}


@click.command()
@click.option(
    "--question", type=click.Choice(list(SAMPLE_QUESTIONS), case_sensitive=False), default="vote", show_default=True
)
@click.option("--players", metavar="Ann,Bo", help="The table whose names it listens for.")
@model_option
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def hear(question: str, model: Path | None, files: tuple[str, ...], players: str | None = None) -> None:
    """Tell what the host would make of recordings, one JSON line a file."""
    os.environ.update(ONE_THREAD)  # numpy reads it as it loads.
    import soundfile

    from host.replay import responses
    from host.speech.listener import Model
    from host.speech.resample import recording

    seats = new_game.names(players or "")
    with new_game.as_usage():
        sample_grammar(question, None, seats)  # refuses the names that a game would
    loaded, scribe, failed = Model(models.chosen(model, settings.home())), _scribe(), False
    for file in files:
        try:
            result = _result(responses(loaded, question, recording(Path(file), TRAILING_SILENCE), scribe, seats))
        except (soundfile.SoundFileError, OSError) as error:
            why = _why_not(error)
            warn(f"Cannot hear {click.format_filename(file)!r}. {why}")
            result, failed = _result([]) | {"error": why}, True
        click.echo(json.dumps({"file": file, **result}))
    sys.exit(failed)
