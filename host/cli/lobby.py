"""The set-up's lobby: guests fill the table from their phones, and the laptop orders the seats."""

import json
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click
import msgspec

from host.conductor.messages import Serving
from host.engine.moves import IllegalMove
from host.engine.table import MOST_PLAYERS, check_names
from host.screens.terminal import invitation, keyboard
from host.scripts.understand.names import player
from host.text import clean, name_key

from . import new_game
from .asking import T, ask
from .options import Devices, warn

if TYPE_CHECKING:
    from host.screens.web.service import Service

_HOW = """\
Type names to add people with no phone. To order the seats, type their names or
numbers clockwise. Also: leave NAME, rename OLD to NEW, allow, and phones."""
_GO = ("", "start", "go", "play", "done", "ready", "ok")


def _invite(serving: Serving, as_json: bool = False) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(serving)))
    if keyboard.is_terminal():
        warn(invitation.printable(serving))
    warn(invitation.in_words(serving))


def _interject(text: str) -> None:
    """Print on a new line, since a question is usually waiting on the last one."""
    warn(f"\n{text}" if keyboard.is_terminal() else text)


def gather(service: "Service", devices: Devices, names: Sequence[str], take: Callable[[list[str]], T]) -> T:
    """Run the lobby until `take` accepts the names, clockwise. More guests may join until the game begins."""
    lobby = service.lobby(names, _interject, lambda serving: _invite(serving, devices.json))
    warn(_HOW)
    _invite(service.sessions.serving, devices.json)

    def change(line: str) -> click.UsageError | None:
        """Change the seats. This must run within `lobby.call`, since a guest may be joining at the same moment."""
        try:
            lobby.names = _changed(lobby.names, line, service)
        except click.UsageError as error:
            return error
        return None

    def read(line: str) -> T | None:
        if line.lower() in _GO:
            return take(list(lobby.names))
        if line.lower() == "tv":
            service.open_television()
        elif line.lower() in ("phones", "help", "?"):
            warn(_HOW)
            _invite(service.sessions.serving)
        elif error := lobby.call(lambda: change(clean(line))).result():
            raise error
        return None

    while True:
        warn(f"Seats: {', '.join(f'{seat}. {name}' for seat, name in enumerate(lobby.names, 1)) or 'nobody yet'}")
        if taken := ask("Type tv for the big screen, or press Enter when everyone is in", "", read):
            return taken


def _changed(seats: list[str], line: str, service: "Service") -> list[str]:
    command, _, rest = line.partition(" ")
    if command.lower() in ("leave", "free") and rest:
        if not (name := _seated(rest, seats)):
            raise click.UsageError("Nobody here has that name.")
        service.sessions.free(name)
        return [seat for seat in seats if seat != name or command.lower() == "free"]
    if command.lower() in ("allow", "yes") and (not rest or _seated(rest, seats)):
        service.sessions.allow(_seated(rest, seats))
        return seats
    if command.lower() == "rename":
        return _renamed(seats, rest, service)
    parts = [line] if player(line, seats) else new_game.names(new_game.one_by_one(line) + ",")
    named = [_seated(part, seats) or part for part in parts]
    if any(name.isdecimal() and name not in seats for name in named):
        raise click.UsageError(f"The seats are numbered 1 to {len(seats)}.")
    others = [seat for seat in seats if seat not in named]
    ordered = [*others, *named] if len(others) == len(seats) else [*named, *others]
    with new_game.as_usage():
        check_names(ordered, name_key)
        if len(ordered) > MOST_PLAYERS:
            raise IllegalMove("full")
    return ordered


def _renamed(seats: list[str], rest: str, service: "Service") -> list[str]:
    found = re.fullmatch(r"(?i)(.+?) to ([^,;]+)", rest)
    if not found or not (old := _seated(found[1], seats)):
        raise click.UsageError("Type: rename OLD to NEW.")
    renamed = [found[2] if seat == old else seat for seat in seats]
    with new_game.as_usage():
        check_names(renamed, name_key)
    service.sessions.claims.close(old)
    service.sessions.keep(service.sessions.tokens.renamed(old, found[2]))
    return renamed


def _seated(text: str, seats: Sequence[str]) -> str | None:
    is_a_number = text.isdecimal() and len(text) < 3 and 0 < int(text) <= len(seats)
    return player(text, seats, loosely=False) or (seats[int(text) - 1] if is_a_number else None)
