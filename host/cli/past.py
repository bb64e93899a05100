"""The `history` command, which lists past games."""

import io
from pathlib import Path

import click

from host.scripts.registry import SCRIPTS
from host.scripts.say.wording import counted
from host.storage import files, journal, settings
from host.storage import history as past

from .options import warn


def _games() -> list[past.Past]:
    damaged: list[journal.SaveError] = []
    games = past.games(journal.readable(settings.home(), damaged))
    for error in damaged:
        warn(str(error))
    if damaged and not games:
        raise click.exceptions.Exit(1)
    return games


@click.group(invoke_without_command=True)
@click.pass_context
def history(context: click.Context) -> None:
    """List past games and wins. `history export` writes one game as CSV."""
    if context.invoked_subcommand:
        return
    games = _games()
    for number, game in enumerate(games, 1):
        state = game.played.state
        scores = ", ".join(f"{name} {total}" for name, total in state.table.scores.items())
        result = (
            f"won by {' and '.join(state.winners)}" if state.winners else "no winner" if state.over else "unfinished"
        )
        title = f"{SCRIPTS[state.options.game].title} ({', '.join(state.options.variants)})"
        turns = counted(len(game.played.turns), "turn")
        click.echo(f"{number}. {game.started:%Y-%m-%d %H:%M}  {title}, {turns}, {result}. {scores}")
    if not games:
        click.echo("No games yet.")
    elif tally := past.wins(games):
        click.echo("\nWins:")
        for name, won, finished in tally:
            click.echo(f"  {name}: {won} of {finished}")


@history.command()
@click.argument("number", type=click.IntRange(1), required=False)
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A new file. [default: standard output]"
)
def export(number: int | None, output: Path | None) -> None:
    """Write the turns and votes of game NUMBER (else the latest) as CSV."""
    games = _games()
    if not games or (number or 0) > len(games):
        raise click.ClickException(f"There is no such game: the history holds {len(games)}.")
    past.export(games[(number or len(games)) - 1].played, text := io.StringIO())
    if not output:
        return click.echo(text.getvalue().encode(), nl=False)
    try:
        return files.create(output, text.getvalue().encode("utf-8-sig"))  # Without the mark, Excel misreads accents.
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
