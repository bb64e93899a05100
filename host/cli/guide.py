"""The guided set-up: who is playing, phones or not, the downloads, and a summary of the game."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click
import msgspec

from host import decks
from host.engine.registry import GAMES
from host.screens.terminal import keyboard
from host.screens.web import setting_up
from host.scripts.registry import SCRIPTS
from host.scripts.understand import typed
from host.storage import history, journal, settings
from host.storage.settings import LastGame

from . import downloads, greeting, lobby, new_game, summary
from .asking import ask, one_of, yes
from .new_game import Wishes, checked
from .options import Devices, chosen_cards, warn

_TAKE_ALL = "!"
_START = "Enter starts the game. To change a line, type its number or name"


class _Hurry(Exception):
    """The table wants every remaining default."""


def guide(devices: Devices) -> None:
    if _offer_to_resume(devices):
        return
    memory, phones = devices.memory, devices.phones
    wishes = usual = replace(_as_last_time(devices), new_to=_new_games(devices))
    with suppress(_Hurry):
        if not phones.wanted:
            wishes = replace(wishes, players=", ".join(memory.settings.players) or None)
            wishes = _typed_players(wishes, devices, any_game=True)
        if devices.watched and phones.wanted is None:
            phones.wanted = _yes(
                "Use phones for secrets, and any browser as a big screen?", memory.settings.last_game.phones
            )
        if wanted := downloads.to_offer(devices):
            downloads.answered(devices, wanted, _yes(downloads.question(wanted), True))
        may_grow = replace(usual, players=wishes.players)  # In a lobby, two names need not mean the game for two.
        wishes = _from_the_lobby(may_grow, devices, any_game=True) or _summarised(wishes, devices)
    wishes = new_game.fitting(wishes)
    memory.keep(last_game=_to_remember(wishes, bool(phones.service)))
    cure = None
    if not (memory.settings.sound_checked or devices.no_mic or devices.json) and keyboard.is_terminal():
        cure = greeting.greet(devices, wishes.names)
        memory.keep(sound_checked=cure == "")
    new_game.begin(wishes, devices, notice=cure or "")


def players(wishes: Wishes, devices: Devices, votes_are_open: bool) -> Wishes:
    """Ask only for the players. If `votes_are_open`, the way to vote was not chosen, and phones would change it."""
    if not devices.phones.wanted:
        wishes = _typed_players(wishes, devices, any_game=False)
        wishes = replace(wishes, votes=None) if devices.phones.wanted and votes_are_open else wishes
    from_the_lobby = _from_the_lobby(wishes, devices, any_game=False)
    return from_the_lobby or (wishes if wishes.players else _typed_players(wishes, devices, any_game=False))


def _yes(question: str, default: bool) -> bool:
    def read(line: str) -> bool:
        if line == _TAKE_ALL:
            raise _Hurry
        return one_of(line, ("yes", "no")) == "yes"

    return ask(question, "yes" if default else "no", read)


def _from_the_lobby(wishes: Wishes, devices: Devices, any_game: bool) -> Wishes | None:
    """Return None if there are no phones."""
    devices.phones.open()
    for trouble in devices.phones.troubles:
        warn(trouble)
    devices.phones.troubles.clear()
    if not devices.phones.service:
        return None
    return lobby.gather(devices.phones.service, devices, replace(wishes, phones=True), any_game)


def _typed_players(wishes: Wishes, devices: Devices, any_game: bool) -> Wishes:
    last_time = ", ".join(devices.memory.settings.players)
    offers_phones = devices.watched and devices.phones.wanted is None

    def read(line: str) -> Wishes:
        if offers_phones and line.lower() == "phones":
            devices.phones.wanted = True
            return replace(wishes, players=None)
        if line == _TAKE_ALL and any_game and last_time:
            raise _Hurry
        if line in ("", _TAKE_ALL):
            raise click.UsageError("Name the players, such as: Ann, Bo, Cy")
        named = replace(wishes, players=line if line == last_time else new_game.one_by_one(line))
        return new_game.fitting(named) if any_game else checked(named)

    if offers_phones:
        warn("To let guests add themselves from their phones, type phones.")
    return ask("Who is playing? Names clockwise, with commas", last_time, read)


def _summarised(wishes: Wishes, devices: Devices) -> Wishes:
    if not wishes.players:  # Phones were wanted, and could not be served.
        wishes = _typed_players(wishes, devices, any_game=True)

    def read(line: str) -> Wishes | None:
        if line.lower() in (*lobby.GO, _TAKE_ALL):
            return None
        if card := typed.card_in(line):
            with new_game.taking_a_card():
                kept = setting_up.kept(card.value, None, wishes.guests_cards, wishes.printed_cards)
            return replace(wishes, guests_cards=(*wishes.guests_cards, kept))
        if not (other := summary.changed(wishes, line, numbered=True)):
            raise click.UsageError("Type a line's number or name, such as: clock. Or press Enter.")
        return checked(other)

    while True:
        summary.show(wishes, numbered=True)
        if not (other := ask(_START, "", read)):
            return wishes
        wishes = other


def _offer_to_resume(devices: Devices) -> bool:
    try:
        saved = journal.unfinished(settings.home())
    except journal.SaveError as error:
        warn(str(error))
        return False
    if saved:
        state = saved.record.state
        scores = ", ".join(f"{name} {state.table.scores[name]}" for name in state.table.here)
        title = SCRIPTS[state.options.game].title
        started = saved.record.games()[-1].started or saved.header.started
        where = 'at "Play again?"' if state.over else f"turn {state.number}" if state.number else "the warm-up"
        warn(f"Unfinished: {title}, {started:%d %b}, {where}. {scores}.")
        if yes("Resume it?"):
            new_game.resume(saved.path, devices)
            return True
    return False


def _new_games(devices: Devices) -> list[str]:
    """List the games that this laptop has never played. An older release did not note those that it had."""
    untaught = [game for game in GAMES if game not in devices.memory.settings.taught]
    past = history.games(new_game.recent_nights()) if untaught else []
    return [
        game
        for game in untaught
        if not any(each.played.turns and each.played.state.options.game == game for each in past)
    ]


def _as_last_time(devices: Devices) -> Wishes:
    """Return the last set-up's choices, unless they can no longer be played, as when a deck's file has gone."""
    last = msgspec.structs.asdict(devices.memory.settings.last_game)
    wishes = replace(Wishes(**last), phones=False, deck=[*map(Path, last["deck"])] or None)
    with suppress(click.UsageError, decks.DeckError, OSError, KeyError):
        chosen_cards(wishes.deck or (), wishes.pack)
        return checked(wishes, seats_are_open=True)
    return Wishes(votes=None)


def _to_remember(wishes: Wishes, phones: bool) -> LastGame:
    files = tuple(str(path.resolve()) for path in wishes.deck or ())
    return LastGame(
        wishes.game, wishes.plan.variants, wishes.votes, wishes.seconds, wishes.target, wishes.secrets,
        tuple(wishes.pack), files, wishes.printed_cards, phones, wishes.ties, wishes.minutes,
    )  # fmt: skip
