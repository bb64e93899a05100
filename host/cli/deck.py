"""The deck command."""

from pathlib import Path

import click

from host import decks
from host.scripts.wording import counted

from .options import warn


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path), nargs=-1)
def deck(file: tuple[Path, ...] | Path | None) -> None:
    """Check one or more decks (else the built-in one) and list the cards."""
    paths = [file] if isinstance(file, Path) else file or [decks.BUILT_IN]
    found = decks.combine(decks.read(path) for path in paths)
    click.echo("\n".join(found.cards))
    for line in found.notes + found.warnings:
        warn(line)
    for card in found.cards:
        if card in found.say:
            warn(f'"{card}" is spoken as "{found.say[card]}".')
        elif "___" in card:
            warn(f'"{card}" is spoken with "blank" in the gap.')
    duplicates = f"; {counted(found.merged, 'duplicate')} merged" if found.merged else ""
    warn(f"{counted(len(found.cards), 'card')}{duplicates}.")
