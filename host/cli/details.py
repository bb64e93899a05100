"""The set-up's questions after the names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from msgspec import structs

from host import decks
from host.engine.moves import Options
from host.engine.registry import GAMES
from host.scripts.registry import SCRIPTS
from host.scripts.script import Choice, Script
from host.scripts.understand import amounts, typed
from host.text import clean

from .asking import ask, one_of
from .new_game import Wishes, as_usage, checked, first_state
from .options import warn

TAKE_ALL = "!"
_OTHER_CARDS = {
    "own": Choice("Own deck", "A list or spreadsheet of yours. I ask for the file."),
    "printed": Choice("Printed cards", "You draw from a box."),
}
_ROUNDED_TO = 5  # A game's length is rounded to this many minutes.


def _game(wishes: Wishes, line: str) -> Wishes:
    return replace(wishes, game=one_of(line, tuple(GAMES)))


def _variants(wishes: Wishes, line: str) -> Wishes:
    choices = GAMES[wishes.game].variants
    with as_usage():
        found = typed.several(re.sub(r"\d+", lambda number: one_of(number[0], choices), line), choices)
    return replace(wishes, variant=found or [one_of(line, choices)])


def _seconds(wishes: Wishes, line: str) -> Wishes:
    if (seconds := amounts.seconds(line)) is None:
        raise click.UsageError("Type a number of seconds, or none.")
    return replace(wishes, seconds=seconds or None)


def _cards(wishes: Wishes, line: str) -> Wishes:
    """Read the choice of cards. The table's own deck is an empty list of files until its file has been asked for."""
    words = [word for word in re.findall(r"\w+", line.lower()) if word not in ("and", "my", "our", "deck", "cards")]
    words = list(decks.PACKS) if words == ["all"] else words
    chosen = [one_of(word, (*decks.PACKS, *_OTHER_CARDS)) for word in words or [line]]
    if "printed" in chosen and len(chosen) > 1:
        raise click.UsageError("Printed cards do not mix with the others.")
    packs = [name for name in chosen if name in decks.PACKS]
    return replace(wishes, pack=packs, deck=[] if "own" in chosen else None, printed_cards="printed" in chosen)


def _file(wishes: Wishes, line: str) -> Wishes:
    if line.lower() == "none":
        return wishes
    path = Path(line.strip("'\"").replace("\\ ", " "))  # Terminals quote the path of a file that is dropped on them.
    try:
        decks.read(path.expanduser())
    except (decks.DeckError, RuntimeError) as error:  # RuntimeError comes from the home folder of an unknown user.
        raise click.UsageError(str(error)) from error
    return replace(wishes, deck=[path.expanduser()])


def _secrets(wishes: Wishes, line: str) -> Wishes:
    return replace(wishes, secrets="paper" if one_of(line, ("yes", "no")) == "yes" else None)


def _scores(wishes: Wishes, line: str) -> Wishes:
    return replace(wishes, scores=None if line.lower() in ("none", "no", "n", "0") else line)


def _first(wishes: Wishes, line: str) -> Wishes:
    return replace(wishes, first=None if line == "by lot" else line)


class Details:
    def __init__(self, wishes: Wishes, afresh: Callable[[Wishes], Wishes] = lambda wishes: wishes) -> None:
        self.wishes, self._afresh = wishes, afresh
        self.hurry = False  # In a hurry, every remaining answer is the default.

    @property
    def _script(self) -> Script:
        return SCRIPTS[self.wishes.game]

    @property
    def _options(self) -> Options:
        return first_state(self.wishes, 0).options

    def wants_phones(self) -> bool:
        def read(line: str) -> bool:
            self.hurry = line == TAKE_ALL
            return not self.hurry and one_of(line, ("yes", "no")) == "yes"

        return ask("Use phones for secrets, and any browser as a big screen?", "no", read)

    def ask(self) -> None:
        games = [Choice(script.title, script.blurb) for script in SCRIPTS.values()]
        self._ask("Game", self._script.title, _game, games)
        self._ask_variant()
        for rule in self._script.menus:
            self._ask_house_rule(rule)
        self._ask("Clock, in seconds", str(self._options.seconds or "none"), _seconds)
        self._ask_length()
        if GAMES[self.wishes.game].uses_deck:
            self._ask_cards()
        else:
            self._ask("Use real playing cards?", "no", _secrets)
        self._ask("Scores so far, in seat order", "none", _scores)
        self._ask("Who goes first?", "by lot", _first)

    def _ask(
        self, question: str, default: str, read: Callable[[Wishes, str], Wishes], menu: Iterable[Choice] = ()
    ) -> None:
        def taken(line: str) -> Wishes:
            self.hurry = self.hurry or line == TAKE_ALL
            return checked(read(self._afresh(self.wishes), default if self.hurry else clean(line)))

        if self.hurry:
            self.wishes = taken(default)
            return
        for number, choice in enumerate(menu, 1):
            warn(
                "\n" * (number == 1)
                + click.wrap_text(f"  {number}. {choice.title}: {choice.meaning}", subsequent_indent="     ")
            )
        self.wishes = ask(question, default, taken)

    def _ask_variant(self) -> None:
        titles = self._script.variant_titles
        menu = [
            Choice(titles.get(name, name.replace("-", " ").title()), what)
            for name, what in self._script.variants.items()
        ]
        self._ask("Variant", menu[0].title, _variants, menu)

    def _ask_house_rule(self, rule: str) -> None:
        question, menu = self._script.menus[rule]

        def read(wishes: Wishes, line: str) -> Wishes:
            chosen: dict[str, Any] = {rule: one_of(line, tuple(menu))}
            return replace(wishes, **chosen)

        best = GAMES[self.wishes.game].with_phones.get(rule) if self.wishes.phones else None
        self._ask(question, menu[best or next(iter(menu))].title, read, menu.values())

    def _ask_length(self) -> None:
        options, players = self._options, len(self.wishes.names)
        targets = {"Full": options.target, **self._script.lengths(players)}

        def described(target: int) -> str:
            minutes = self._script.minutes(structs.replace(options, target=target), players)
            estimate = f", about {max(1, round(minutes / _ROUNDED_TO)) * _ROUNDED_TO} minutes" if minutes else ""
            return f"first to {target}{estimate}."

        def read(wishes: Wishes, line: str) -> Wishes:
            if re.fullmatch(r"[1-9]\d{1,4}", line):  # A single digit picks a line of the menu instead.
                return replace(wishes, target=int(line))
            target = targets[one_of(line, [name.lower() for name in targets]).title()]
            return replace(wishes, target=None if target == options.target else target)

        menu = [Choice(name, described(target)) for name, target in targets.items()]
        self._ask("Length, or a winning score", "Full", read, menu)

    def _ask_cards(self) -> None:
        packs = [Choice(name.title(), f"{holds}.") for name, holds in decks.PACKS.items()]
        self._ask("Cards, one choice or several", decks.DEFAULT_PACK.title(), _cards, [*packs, *_OTHER_CARDS.values()])
        if self.wishes.deck is not None:
            self._ask("Your deck's file, typed or dropped here", "none", _file)
