"""`hear`: what the host would make of recordings."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from host.scripts.registry import SAMPLE_QUESTIONS
from host.scripts.samples import sample_grammar
from host.speech import faults
from host.speech.listen.decision import Action
from host.speech.models import folders
from host.speech.workers.process import ONE_THREAD
from host.storage import settings

from . import new_game
from .options import model_option, warn

if TYPE_CHECKING:
    from host.replay import Response
    from host.speech.listen.recogniser import Recogniser

TRAILING_SILENCE = 2.0  # A microphone does not stop when the file does.
_NEAREST_FIRST = (Action.CHECK, Action.TAKE_BACK, Action.ASK_AGAIN, Action.IGNORE)


def _why_not(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "There is no such file."
    if isinstance(error, OSError):
        return f"{error.strerror}."
    return "It is not a sound file that I can read, or it is raw sound with no header. Try WAV or FLAC."


def _whisper() -> "Recogniser | None":
    from host.speech.whisper.recogniser import LocalWhisper

    folder = folders.sentences(settings.home())
    try:
        return LocalWhisper(folder) if folder else None
    except folders.ModelError as error:
        fault = faults.no_sentences(str(error))
        warn(f"{fault.what} {fault.mend}")
        return None


def _result(responses: Sequence["Response"]) -> dict[str, object]:
    """The reason is that of the answer, or else of the response that came nearest to one."""
    act = next((each for each in responses if each.is_an_act), None)
    before = responses[: responses.index(act)] if act else responses
    check = next((each for each in before if each.action is Action.CHECK), None)
    nearest = act or min(before, key=lambda each: _NEAREST_FIRST.index(each.action), default=None)
    return {
        "answer": act.line if act else None,
        "at": round(act.at, 2) if act else None,
        "asks": check.line if check else None,
        "reason": nearest.reason if nearest else "no_speech",
    }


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

    from host.replay import decisions, responses
    from host.speech.devices.resample import recording
    from host.speech.vosk.model import Model

    seats = new_game.names(players or "")
    with new_game.as_usage():
        sample_grammar(question, None, seats)  # This refuses the names that a game would.
    loaded, whisper, failed = Model(folders.chosen(model, settings.home())), _whisper(), False
    for file in files:
        try:
            blocks = recording(Path(file), TRAILING_SILENCE)
            result = _result(responses(decisions(loaded, question, blocks, whisper, seats)))
        except (soundfile.SoundFileError, OSError) as error:
            why = _why_not(error)
            warn(f"Cannot hear {click.format_filename(file)!r}. {why}")
            result, failed = _result([]) | {"reason": "unreadable", "error": why}, True
        click.echo(json.dumps({"file": file, **result}))
    sys.exit(failed)
