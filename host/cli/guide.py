"""The guided set-up. Its questions go to standard error, which leaves standard output to --json."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import click

from host import journal, settings
from host.engine.registry import GAMES
from host.scripts import typed
from host.scripts.registry import SCRIPTS
from host.speech.download import WHISPER_MEGABYTES
from host.speech.models import ModelError
from host.text import clean
from host.ui import keyboard

from . import doctor, downloads, new_game
from .new_game import Wishes, as_usage, first_state
from .options import SENTENCES_OFFER, Devices, warn

T = TypeVar("T")
TAKE_ALL = "!"
_asker = keyboard.Asker()


def _ask(question: str, default: str, read: Callable[[str], T]) -> T:
    """Asks until `read` takes the answer. At the end of input the default is all there is."""
    while True:
        click.echo(f"{question}{f' [{default}]' * bool(default)}: ", nl=False, err=True)
        line = _asker.line()
        if line is None or not keyboard.is_terminal():
            click.echo(err=True)
        try:
            return read((line or "").strip() or default)
        except click.UsageError as error:
            if line is None:
                raise
            warn(error.message)


def _one_of(line: str, choices: Sequence[str]) -> str:
    with as_usage():
        number = line.isdecimal() and 0 < int(line) <= len(choices)
        found = choices[int(line) - 1] if number else typed.choice(line, choices)
    if not found:
        raise click.UsageError(f"Type one of: {', '.join(choices)}.")
    return found


def _yes(question: str, default: str = "yes") -> bool:
    return _ask(question, default, lambda line: _one_of(line, ("yes", "no")) == "yes")


def _checked(wishes: Wishes) -> Wishes:
    first_state(wishes, 0)
    return wishes


def players(wishes: Wishes, devices: Devices, any_game: bool = False) -> Wishes:
    last_time = ", ".join(devices.memory.settings.players)

    def read(line: str) -> Wishes:
        if not line:
            raise click.UsageError("Name the players, such as: Ann, Bo, Cy")
        line = line if line == last_time else new_game.one_by_one(line)
        few = any_game and len(new_game.names(line)) < GAMES[wishes.game].fewest
        game = min(GAMES, key=lambda name: GAMES[name].fewest) if few else wishes.game
        return _checked(replace(wishes, players=line, game=game))

    return _ask("Who is playing? Names clockwise, with commas", last_time, read)


def _game(wishes: Wishes, line: str) -> Wishes:
    return replace(wishes, game=_one_of(line, tuple(GAMES)))


def _variants(wishes: Wishes, line: str) -> Wishes:
    choices = GAMES[wishes.game].variants
    with as_usage():
        found = typed.several(re.sub(r"\d+", lambda number: _one_of(number[0], choices), line), choices)
    return replace(wishes, variant=found or [_one_of(line, choices)])


def _seconds(wishes: Wishes, line: str) -> Wishes:
    found = re.fullmatch(r"(?i)(?:(\d{1,2}):)?(\d{1,5}) ?(s|secs?|seconds?)?|(\d{1,2}) ?m(in(ute)?s?)?", line)
    if not found and line.lower() not in ("none", "no", "n", "off"):
        raise click.UsageError("Type a number of seconds, or none.")
    seconds = 60 * int(found[1] or found[4] or 0) + int(found[2] or 0) if found else 0
    return replace(wishes, seconds=seconds or None)


class _TakeAll(Exception):
    pass


class _Details:
    """The questions after the names."""

    def __init__(self, wishes: Wishes) -> None:
        self.wishes = wishes

    def _ask(
        self, question: str, default: str, read: Callable[[Wishes, str], Wishes], menu: Sequence[str] = ()
    ) -> None:
        def checked(line: str) -> Wishes:
            if line == TAKE_ALL:
                raise _TakeAll
            return _checked(read(self.wishes, clean(line)))

        for number, item in enumerate(menu, 1):
            warn(click.wrap_text(f"  {number}. {item}", subsequent_indent="     "))
        self.wishes = _ask(question, default, checked)

    def ask(self) -> None:
        self._ask("Game", self.wishes.game, _game, [f"{name}: {script.title}" for name, script in SCRIPTS.items()])
        rules, script = GAMES[self.wishes.game], SCRIPTS[self.wishes.game]
        self._ask(
            "Variant", rules.variants[0], _variants, [f"{name}: {what}" for name, what in script.variants.items()]
        )
        self._ask("Clock, in seconds", str(first_state(self.wishes, 0).options.seconds or "none"), _seconds)
        if rules.uses_deck:
            self._ask(
                "Use your own printed cards?",
                "no",
                lambda w, line: replace(w, printed_cards=_one_of(line, ("yes", "no")) == "yes"),
            )
        else:
            self._ask(
                "Use real playing cards?",
                "no",
                lambda w, line: replace(w, secrets="paper" if _one_of(line, ("yes", "no")) == "yes" else None),
            )
        self._ask(
            "Scores so far, in seat order",
            "none",
            lambda w, line: replace(w, scores=None if line.lower() in ("none", "no", "n", "0") else line),
        )
        self._ask("Who goes first?", "by lot", lambda w, line: replace(w, first=None if line == "by lot" else line))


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
        where = 'at "Play again?"' if state.winners else f"turn {state.number}"
        warn(f"Unfinished: {title}, {started:%d %b}, {where}. {scores}.")
        if _yes("Resume it?"):
            new_game.resume(saved.path, devices)
            return True
    return False


def _offer_sentences(devices: Devices, hurry: bool) -> None:
    if devices.no_mic or devices.memory.settings.sentences_offered or devices.choices.sentences:
        return None
    if hurry or not devices.watched:
        return warn(SENTENCES_OFFER)
    warn('With a further model I follow ordinary talk far better, such as "OK Kipling, who\'s winning?"')
    # Not by default: nothing may use the network just because Enter was pressed.
    wanted = _yes(f"Download it now, from Hugging Face? It is {WHISPER_MEGABYTES} MB", "no")
    try:
        if wanted:
            warn("Ctrl-C plays without it.")
            downloads.get_sentences()
        else:
            warn("If you want it later: kipling-host model download sentences")
    except (ModelError, OSError) as error:
        return warn(f"{error} We can play without it, and I will ask again next time.")
    except KeyboardInterrupt:
        return warn("")
    return devices.memory.keep(sentences_offered=True)


def guide(devices: Devices) -> None:
    if _offer_to_resume(devices):
        return
    details, memory = _Details(players(Wishes(), devices, any_game=True)), devices.memory
    warn(f"Enter takes the answer in brackets. Type {TAKE_ALL} and Enter to take them all and start.")
    hurry = False
    try:
        details.ask()
    except _TakeAll:
        hurry = True
    wishes = details.wishes
    lesson = wishes.game not in memory.settings.taught and (
        hurry or _yes("Start with a short lesson? Any key skips it")
    )
    _offer_sentences(devices, hurry)
    if not (memory.settings.sound_checked or devices.no_mic or devices.json) and keyboard.is_terminal():
        memory.keep(sound_checked=doctor.sound_check(devices))
    new_game.begin(wishes, devices, lesson)
