"""Starts a game from what the table asked for."""

import re
import secrets as entropy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from random import Random

import click

from host import decks
from host.engine import setup
from host.engine.moves import IllegalMove
from host.engine.registry import DEFAULT_GAME, GAMES
from host.engine.state import State
from host.engine.table import MOST_PLAYERS
from host.scripts.registry import SCRIPTS
from host.scripts.say.refusals import refusal
from host.scripts.say.wording import written
from host.scripts.understand import typed
from host.scripts.understand.names import player as player_named
from host.storage import history, journal, settings
from host.text import clean

from . import session
from .options import Devices, chosen_cards, warn

RECENT_NIGHTS = 12
_AND = re.compile(r"(?i)\s(?:and|&)\s")


@dataclass
class Wishes:
    players: str | None = None
    game: str = DEFAULT_GAME
    variant: Sequence[str] = ()
    ties: str = "do-over"
    first: str | None = None
    scores: str | None = None
    target: int | None = None
    seconds: int | None = None
    secrets: str | None = None
    deck: Sequence[Path] | None = None  # The set-up leaves it empty, and not None, until it has asked for the files.
    printed_cards: bool = False
    seed: int | None = None
    say: Sequence[str] = ()
    votes: str = "open"
    pack: Sequence[str] = ()
    phones: bool = False
    seated: Sequence[str] = ()  # Names from the lobby take the place of `players`.

    @property
    def names(self) -> list[str]:
        return list(self.seated) or names(self.players or "")


@contextmanager
def as_usage() -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        raise click.UsageError(written(refusal(error))) from error
    except typed.NotUnderstood as error:
        raise click.UsageError(str(error)) from error


def names(line: str) -> list[str]:
    """Split a line into names at commas or semicolons or, if there are none, at spaces."""
    parts = re.split(r"[,;，、\t\n]", line)
    if len(parts) == 1:
        return [name for name in clean(line).split() if name.lower() not in ("and", "&")]
    return [name for part in parts if (name := re.sub(r"(?i)^(and|&) ", "", clean(part)))]


def one_by_one(line: str) -> str:
    """Rewrite a list of names so that "Di and Ed" are two people. With --players they would be a team."""
    return ", ".join(person for name in names(line) for person in _AND.split(name))


def _totals(line: str) -> list[int]:
    parts = re.findall(r"[^\s,;]+", line)
    if not all(re.fullmatch(r"-?\d{1,9}", part) for part in parts):
        raise click.UsageError("Scores are whole numbers, such as 40,55,20.")
    return [int(part) for part in parts]


def first_state(wishes: Wishes, seed: int) -> State:
    players = wishes.names
    variants = [name for line in wishes.variant for name in re.findall(r"[^\s,;+]+", clean(line).lower())]
    with as_usage():
        if not GAMES[wishes.game].fewest <= len(players) <= MOST_PLAYERS:
            raise IllegalMove("players", wishes.game)
        options = setup.options(
            wishes.game, len(players), variants,
            target=wishes.target, secrets=wishes.secrets, seconds=wishes.seconds,
            house_rules={"ties": wishes.ties, "votes": wishes.votes}, phones=wishes.phones,
        )  # fmt: skip
        first = player_named(clean(wishes.first), players) if wishes.first else Random(f"{seed} first").choice(players)
        if not first:
            raise click.UsageError(f"The first to play must be one of: {', '.join(players)}.")
        return setup.start(options, players, first, _totals(wishes.scores or ""))


def checked(wishes: Wishes) -> Wishes:
    first_state(wishes, 0)
    return wishes


def _sounds(pairs: Sequence[str], players: Sequence[str]) -> dict[str, str]:
    sounds = {}
    for pair in pairs:
        name, _, sound = clean(pair).rpartition("=")
        if not (player := player_named(name, players)) or not sound.strip():
            raise click.UsageError("--say takes NAME=SOUND, where NAME is one of the players.")
        sounds[player] = sound.strip()[: typed.LONGEST_LINE]
    return sounds


def _with_phones(wishes: Wishes, devices: Devices) -> Wishes:
    devices.phones.open()
    if devices.phones.service:
        devices.phones.service.close_lobby()
    return with_latecomers(wishes, devices)


def with_latecomers(wishes: Wishes, devices: Devices) -> Wishes:
    """Add those who joined late, since the lobby stays open while the set-up asks its other questions."""
    if not (service := devices.phones.service):
        return wishes
    late = [name for name in service.in_the_lobby if name not in wishes.names][: MOST_PLAYERS - len(wishes.names)]
    scores = wishes.scores and wishes.scores + " 0" * len(late)
    return replace(wishes, phones=True, seated=[*wishes.names, *late], scores=scores)


def begin(wishes: Wishes, devices: Devices, lesson: bool | None = None) -> None:
    if (wishes.deck or wishes.pack) and wishes.printed_cards:
        raise click.UsageError(f"Choose one of {'--deck' if wishes.deck else '--pack'} and --printed-cards.")
    home, memory, fixed = settings.home(), devices.memory, wishes.seed is not None
    seed = entropy.randbits(63) if wishes.seed is None else wishes.seed
    wishes = _with_phones(checked(wishes), devices)
    state = first_state(wishes, seed)
    sounds = _sounds(wishes.say, state.table.seats)
    deck = decks.Deck((), {}, 0) if wishes.printed_cards else chosen_cards(wishes.deck or (), wishes.pack)
    for warning in deck.warnings:
        warn(warning)
    seen = [] if fixed else history.cards_seen(islice(journal.readable(home, []), RECENT_NIGHTS))
    order = decks.dealing_order(deck.cards, seed, seen)
    header = journal.Header(journal.FORMAT, datetime.now().astimezone(), seed, order, deck.say, state)
    if lesson is None:  # In a game with a seed, past games must change nothing.
        lesson = SCRIPTS[wishes.game].needs_lesson and (fixed or wishes.game not in memory.settings.taught)
    opened = journal.Journal.create(home, header)
    memory.keep(players=tuple(state.table.seats), sounds_like=sounds)
    session.host(opened, header, devices, lesson=lesson, warnings=deck.warnings, seeded=fixed)


def resume(path: Path, devices: Devices) -> None:
    opened, saved = journal.Journal.reopen(path)
    devices.phones.open(path)
    session.host(opened, saved.header, devices, saved=saved)
