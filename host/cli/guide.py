"""The guided set-up."""

from dataclasses import replace

import click

from host.engine.registry import GAMES
from host.screens.terminal import keyboard
from host.scripts.registry import SCRIPTS
from host.speech.models.download import WHISPER_MEGABYTES
from host.speech.models.folders import ModelError
from host.storage import journal, settings

from . import doctor, downloads, lobby, new_game
from .asking import ask, yes
from .details import TAKE_ALL, Details
from .new_game import Wishes, checked
from .options import SENTENCES_OFFER, Devices, warn


def players(wishes: Wishes, devices: Devices, any_game: bool = False) -> Wishes:
    if not devices.phones.wanted:
        wishes = _typed_players(wishes, devices, any_game)
    devices.phones.open()
    for trouble in devices.phones.troubles:
        warn(trouble)
    devices.phones.troubles.clear()
    if devices.phones.service:
        return _from_the_lobby(wishes, devices, any_game)
    return wishes if wishes.players else _typed_players(wishes, devices, any_game)


def _fitting(wishes: Wishes, any_game: bool) -> Wishes:
    few = any_game and len(wishes.names) < GAMES[wishes.game].fewest
    game = min(GAMES, key=lambda name: GAMES[name].fewest) if few else wishes.game
    return checked(replace(wishes, game=game))


def _from_the_lobby(wishes: Wishes, devices: Devices, any_game: bool) -> Wishes:
    assert devices.phones.service

    def with_seats(seated: list[str]) -> Wishes:
        return _fitting(replace(wishes, players=None, seated=seated, phones=True), any_game)

    return lobby.gather(devices.phones.service, devices, wishes.names, with_seats)


def _typed_players(wishes: Wishes, devices: Devices, any_game: bool) -> Wishes:
    last_time = ", ".join(devices.memory.settings.players)
    offers_phones = devices.watched and devices.phones.wanted is None

    def read(line: str) -> Wishes:
        if offers_phones and line.lower() == "phones":
            devices.phones.wanted = True
            return wishes
        if not line:
            raise click.UsageError("Name the players, such as: Ann, Bo, Cy")
        line = line if line == last_time else new_game.one_by_one(line)
        return _fitting(replace(wishes, players=line), any_game)

    if offers_phones:
        warn("To let guests add themselves from their phones, type phones.")
    return ask("Who is playing? Names clockwise, with commas", last_time, read)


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
        where = 'at "Play again?"' if state.over else f"turn {state.number}"
        warn(f"Unfinished: {title}, {started:%d %b}, {where}. {scores}.")
        if yes("Resume it?"):
            new_game.resume(saved.path, devices)
            return True
    return False


def _offer_sentences(devices: Devices, hurry: bool) -> None:
    if devices.no_mic or devices.memory.settings.sentences_offered or devices.choices.sentences:
        return None
    if hurry or not devices.watched:
        return warn(SENTENCES_OFFER)
    warn('With a further model I follow ordinary talk far better, such as "OK Kipling, who\'s winning?"')
    # The default is no, because nothing may use the network just because Enter was pressed.
    wanted = yes(f"Download it now, from Hugging Face? It is {WHISPER_MEGABYTES} MB", "no")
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
    wishes, memory = players(Wishes(), devices, any_game=True), devices.memory
    details = Details(wishes, lambda so_far: new_game.with_latecomers(so_far, devices))
    warn(f"Enter takes the answer in brackets. Type {TAKE_ALL} and Enter to take them all and start.")
    if devices.watched and devices.phones.wanted is None and details.wants_phones():
        devices.phones.wanted = True
        details.wishes = players(Wishes(details.wishes.players), devices, any_game=True)
    details.ask()
    wishes, hurry = details.wishes, details.hurry
    lesson = wishes.game not in memory.settings.taught and (hurry or yes("Start with a short lesson? Any key skips it"))
    _offer_sentences(devices, hurry)
    if not (memory.settings.sound_checked or devices.no_mic or devices.json) and keyboard.is_terminal():
        memory.keep(sound_checked=doctor.sound_check(devices))
    new_game.begin(wishes, devices, lesson)
