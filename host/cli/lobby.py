"""The set-up's lobby: guests fill the table from their phones, and the laptop orders the seats."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import click
import msgspec

from host.conductor.messages import Serving
from host.engine.moves import IllegalMove
from host.engine.table import MOST_PLAYERS, check_names
from host.screens.terminal import invitation, keyboard
from host.screens.web.setting_up import SettingUp
from host.scripts.understand import typed
from host.scripts.understand.names import player
from host.text import clean, name_key

from . import new_game, summary
from .asking import ask
from .new_game import Wishes
from .options import Devices, warn

if TYPE_CHECKING:
    from host.screens.web.service import Service

_HOW = """\
Type names to add people with no phone. To order the seats, type their names or
numbers clockwise. Also: leave NAME, rename OLD to NEW, add card TEXT, allow.
Guests can set the game up from their phones. Here, type a line's name, such as clock."""
_PROMPT = "Type tv for the big screen, or press Enter when everyone is in"
GO = ("", "start", "go", "play", "done", "ready", "ok")


def _invite(serving: Serving, as_json: bool = False) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(serving)))
    if keyboard.is_terminal():
        warn(invitation.printable(serving))
    warn(invitation.in_words(serving))


def _interject(text: str) -> None:
    """Print on a new line, since a question is usually waiting on the last one."""
    warn(f"\n{text}" if keyboard.is_terminal() else text)


class _Started(Exception):
    """A guest has pressed Start."""


def gather(service: "Service", devices: Devices, wishes: Wishes, any_game: bool) -> Wishes:
    """Run the lobby until the laptop or a phone starts the game. More guests may join until it begins."""
    setting_up = SettingUp(
        wishes.plan, lambda chosen, names: new_game.menu(new_game.seated(wishes, names), chosen), wishes.printed_cards
    )
    lobby = service.lobby(wishes.names, _interject, lambda serving: _invite(serving, devices.json), setting_up)
    warn(_HOW)
    _invite(service.sessions.serving, devices.json)

    def as_it_stands() -> Wishes:
        return new_game.seated(wishes, lobby.names).with_plan(setting_up.plan)

    def change(line: str) -> click.UsageError | None:
        """Add a card, or change the seats. This runs within `lobby.call`, as a guest may be doing so too."""
        try:
            if card := typed.card_in(line):
                with new_game.taking_a_card():
                    setting_up.add_card(card.value, None)
            else:
                lobby.names = _changed(lobby.names, line, service)
        except OSError as error:
            return click.UsageError(f"That was not saved: {error.strerror}.")
        except click.UsageError as error:
            return error
        return None

    def read(line: str) -> Wishes | None:
        nonlocal wishes
        if line.lower() in (*GO, "!"):
            return new_game.fitting(as_it_stands()) if any_game else new_game.checked(as_it_stands())
        if line.lower() == "tv":
            service.open_television()
        elif line.lower() in ("phones", "help", "?"):
            warn(_HOW)
            _invite(service.sessions.serving)
        elif not player(line, lobby.names) and (other := summary.changed(as_it_stands(), line, numbered=False)):
            wishes, setting_up.is_printed = other, other.printed_cards
            lobby.call(lambda: setattr(setting_up, "plan", other.plan))
        elif error := lobby.call(lambda: change(clean(line))).result():
            raise error
        return None

    def notice_a_start() -> None:
        if setting_up.started_by:
            raise _Started

    while True:
        summary.show(as_it_stands(), numbered=False)
        warn(f"Seats: {', '.join(f'{seat}. {name}' for seat, name in enumerate(lobby.names, 1)) or 'nobody yet'}")
        try:
            if taken := ask(_PROMPT, "", read, notice_a_start):
                return taken
        except _Started:
            first = wishes.first if player(wishes.first or "", lobby.names) else None
            return replace(as_it_stands(), first=first, started_by=setting_up.started_by)


def _changed(seats: list[str], line: str, service: "Service") -> list[str]:
    command, _, rest = line.partition(" ")
    if command.lower() in ("leave", "free") and rest:
        if not (name := _seated(rest, seats)):
            raise click.UsageError("Nobody here has that name.")
        service.sessions.free(name)
        if command.lower() == "leave":
            service.setting_up.rename(name, None)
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
    service.setting_up.rename(old, found[2])
    service.sessions.keep(service.sessions.tokens.renamed(old, found[2]))
    return renamed


def _seated(text: str, seats: Sequence[str]) -> str | None:
    is_a_number = text.isdecimal() and len(text) < 3 and 0 < int(text) <= len(seats)
    return player(text, seats, loosely=False) or (seats[int(text) - 1] if is_a_number else None)
