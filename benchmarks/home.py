"""A new home folder for the real program, with or without the sentence model."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from host.speech.models import folders

sentences_option = click.option(
    "--sentences", type=click.Path(exists=True, file_okay=False, path_type=Path), help="The sentence model's folder."
)


@contextmanager
def new_home(sentences: Path | None) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        if sentences:
            link = folders.sentences_folder(Path(home))
            link.parent.mkdir()
            link.symlink_to(sentences.resolve())
        yield home
