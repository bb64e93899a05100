"""The options that the three training commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
WORK = click.Path(file_okay=False, path_type=Path)

_Command = TypeVar("_Command", bound=Callable[..., None])


def _corpus(_context: click.Context, _parameter: click.Parameter, source: Path) -> Path:
    if not (source / "manifest.tsv").exists():
        raise click.ClickException(f"{source} is no corpus: it has no manifest.tsv.")
    return source


def training(command: _Command) -> _Command:
    shared = [
        click.argument("source", metavar="CORPUS", type=FOLDER, callback=_corpus),
        click.option("--bfloat16", is_flag=True, help="Three times as fast on a processor that has it, else slower."),
        click.option("--neural-voices", type=FOLDER, help="Kokoro's voice files. Also downloads Kokoro and Piper."),
        click.option("--synthetic", default=1.0, show_default=True, help="Scales the number of synthesised clips."),
    ]
    for option in reversed(shared):
        command = option(command)
    return command
