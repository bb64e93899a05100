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
from host.engine.guests import GuestCard
from host.engine.moves import IllegalMove
from host.engine.record import Added
from host.engine.registry import DEFAULT_GAME, GAMES
from host.engine.state import State
from host.engine.table import MOST_PLAYERS
from host.scripts import plan
from host.scripts.plan import Option, Plan, Setting
from host.scripts.registry import SCRIPTS
from host.scripts.say.refusals import refusal
from host.scripts.say.wording import written
from host.scripts.understand import typed
from host.scripts.understand.names import player as player_named
from host.storage import history, journal, settings
from host.text import clean

from . import session
from .options import Devices, chosen_cards, packs, warn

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
    minutes: int | None = None
    secrets: str | None = None
    deck: Sequence[Path] | None = None  # The set-up leaves it empty, and not None, until it has asked for the files.
    printed_cards: bool = False
    seed: int | None = None
    say: Sequence[str] = ()
    votes: str | None = "open"  # None leaves it to the host.
    pack: Sequence[str] = ()
    phones: bool = False
    seated: Sequence[str] = ()  # Names from the lobby take the place of `players`.
    guests_cards: Sequence[GuestCard] = ()  # These were typed at the summary. The lobby keeps its own.

    warm_up: bool | None = None  # None gives one if the game is among `new_to`.
    new_to: Sequence[str] | None = None  # Only the set-up knows which games are new to the table.
    started_by: str = ""  # This guest pressed Start on a phone.

    @property
    def names(self) -> list[str]:
        return list(self.seated) or names(self.players or "")

    @property
    def warms_up(self) -> bool:
        return self.game in (self.new_to or ()) if self.warm_up is None else self.warm_up

    @property
    def plan(self) -> Plan:
        variants = tuple(name for line in self.variant for name in re.findall(r"[^\s,;+]+", clean(line).lower()))
        house_rules = {"ties": self.ties, **({"votes": self.votes} if self.votes else {})}
        named = () if self.deck or self.printed_cards else tuple(self.pack) or (decks.DEFAULT_PACK,)
        return Plan(self.game, variants, house_rules, self.seconds, self.target, named, self.minutes)

    def with_plan(self, new: Plan) -> "Wishes":
        wishes = replace(
            self, game=new.game, variant=new.variants, votes=new.house_rules.get("votes"), seconds=new.seconds,
            ties=new.house_rules.get("ties", "do-over"), minutes=new.minutes,
            target=new.target, secrets=self.secrets if new.game == self.game else None,
        )  # fmt: skip
        return replace(wishes, pack=new.packs, deck=None, printed_cards=False) if new.packs else wishes


@contextmanager
def as_usage() -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        raise click.UsageError(written(refusal(error))) from error
    except typed.NotUnderstood as error:
        raise click.UsageError(str(error)) from error


@contextmanager
def taking_a_card() -> Iterator[None]:
    try:
        with as_usage():
            yield
    except OSError as error:
        raise click.UsageError(f"That was not saved: {error.strerror}.") from error
    warn("Thank you. That's in.")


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
    with as_usage():
        if not GAMES[wishes.game].fewest <= len(players) <= MOST_PLAYERS:
            raise IllegalMove("players", wishes.game)
        options = wishes.plan.options(len(players), wishes.phones, wishes.secrets)
        first = player_named(clean(wishes.first), players) if wishes.first else Random(f"{seed} first").choice(players)
        if not first:
            raise click.UsageError(f"The first to play must be one of: {', '.join(players)}.")
        return setup.start(options, players, first, _totals(wishes.scores or ""), wishes.warms_up)


def checked(wishes: Wishes, seats_are_open: bool = False) -> Wishes:
    """Refuse wishes that make no game. While `seats_are_open`, too few players is no fault."""
    missing = max(0, GAMES[wishes.game].fewest - len(wishes.names)) * seats_are_open
    first_state(seated(wishes, [*wishes.names, *(f"Guest {number}" for number in range(missing))]), 0)
    return wishes


def fitting(wishes: Wishes) -> Wishes:
    """Change to the game for the fewest players, if there are too few for this one."""
    if len(wishes.names) < GAMES[wishes.game].fewest:
        wishes = wishes.with_plan(Plan(min(GAMES, key=lambda name: GAMES[name].fewest)))
    return checked(wishes)


def seated(wishes: Wishes, players: Sequence[str]) -> Wishes:
    """Return the wishes with these players. Anyone who was not there before starts on 0."""
    scores, totals = wishes.scores, _totals(wishes.scores or "")
    if scores and len(totals) == len(wishes.names):
        scores = " ".join(str(dict(zip(wishes.names, totals, strict=True)).get(name, 0)) for name in players)
    return replace(wishes, players=None, seated=list(players), scores=scores)


def menu(wishes: Wishes, chosen: Plan | None = None) -> tuple[Setting, ...]:
    if wishes.printed_cards:
        own = Option("", "Printed cards", "You draw from a box.")
    elif wishes.deck:
        own = Option("", " and ".join(["Own deck", *map(str.title, wishes.pack)]), "The cards that you brought.")
    else:
        own = None
    return plan.menu(chosen or wishes.plan, len(wishes.names), wishes.phones, packs(), own)


def recent_nights(but: Path | None = None) -> list[journal.Saved]:
    return list(islice(journal.readable(settings.home(), [], but), RECENT_NIGHTS))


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
    return _with_latecomers(wishes, devices)


def _with_latecomers(wishes: Wishes, devices: Devices) -> Wishes:
    """Add those who joined late, since the lobby stays open until the game begins."""
    if not (service := devices.phones.service):
        return wishes
    late = [name for name in service.in_the_lobby if name not in wishes.names][: MOST_PLAYERS - len(wishes.names)]
    return replace(seated(wishes, [*wishes.names, *late]), phones=True)


def begin(wishes: Wishes, devices: Devices, notice: str = "") -> None:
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
    nights = [] if fixed else recent_nights()  # In a game with a seed, past games must change nothing.
    order = decks.dealing_order(deck.cards, seed, history.cards_seen(nights))
    header = journal.Header(journal.FORMAT, datetime.now().astimezone(), seed, order, deck.say, state)
    is_set_up = wishes.new_to is not None or wishes.warms_up
    taught = () if fixed else memory.settings.taught if wishes.new_to is None else set(GAMES) - set(wishes.new_to)
    lesson = SCRIPTS[wishes.game].needs_lesson and wishes.game not in taught and not is_set_up
    added = devices.phones.service.setting_up.cards if devices.phones.service else wishes.guests_cards
    cards = [Added(card) for card in added] if order else []
    opened = journal.Journal.create(home, header, cards)
    memory.keep(players=tuple(state.table.seats), sounds_like=sounds)
    warnings = [*deck.warnings, *filter(None, [notice])]
    opening = session.Opening(taught, nights, lesson, is_set_up, wishes.started_by, warnings, cards)
    session.host(opened, header, devices, opening)


def resume(path: Path, devices: Devices) -> None:
    opened, saved = journal.Journal.reopen(path)
    devices.phones.open(path)
    opening = session.Opening(devices.memory.settings.taught, recent_nights(but=path))
    session.host(opened, saved.header, devices, opening, saved)
