"""Checks of microphone, voice and model, through the same parts that a game uses."""

import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import click

from host import settings
from host.scripts.samples import sample_grammar
from host.speech import faults, models
from host.speech.audio import Audio, News, Opened, Quiet
from host.speech.outcomes import Heard, Missed
from host.speech.protocol import Block, Choices, Close, Open, Ready
from host.speech.worker import Report, Worker
from host.ui import keyboard

from .options import Devices, sound_options, warn

ANSWER_SECONDS, START_SECONDS = 6.0, 20.0
SILENCE = -75.0  # decibels; a live microphone in a quiet room is above this


class Bench:
    """Audio with no game around it."""

    def __init__(self, choices: Choices, out: Callable[[str], None]) -> None:
        self._inbox: SimpleQueue[Report] = SimpleQueue()
        self.audio, self._out = Audio(choices, self._inbox.put, time.monotonic()), out
        self.faults: list[faults.Fault] = []
        self.blocks: list[Block] = []

    def until(self, done: Callable[[list[News]], object], seconds: float, meter: bool = False) -> list[News]:
        news: list[News] = []
        deadline = time.monotonic() + seconds
        while (now := time.monotonic()) < deadline and not done(news):
            with suppress(Empty):
                self.audio.handle(report := self._inbox.get(timeout=0.05), now)
                if isinstance(report.message, Block):
                    self.blocks.append(report.message)
            for item in self.audio.news(now):
                news.append(item)
                if isinstance(item, faults.Fault) and item.mend:
                    self.fault(item)
            if meter and sys.stderr.isatty():
                lit = max(0, min(30, round((self.audio.level + 60) / 2)))
                click.echo(f"\r  level [{'#' * lit:30}]\r", nl=False, err=True)
        if meter and sys.stderr.isatty():
            click.echo("\x1b[K", nl=False, err=True)
        return news

    def fault(self, fault: faults.Fault) -> None:
        if fault not in self.faults:
            self.faults.append(fault)
            self._out(f"FAULT  {fault.what}\n       {fault.mend}")

    def start(self) -> None:
        audio = self.audio
        self.until(
            lambda _: (
                audio.hardware.devices and all(each.ready or not each.worker for each in (audio.voice, audio.ears))
            ),
            START_SECONDS,
        )

    def say(self, text: str) -> None:
        self.audio.say([text])
        self.until(lambda news: any(isinstance(item, Quiet) for item in news), START_SECONDS)

    def ask_for(self, word: str) -> tuple[str | None, list[Block]]:
        """What was heard, and the sound that it was heard in."""
        self.audio.say([f"Say {word}."])
        self.audio.listen(0, sample_grammar("vote"))
        self.until(lambda news: any(isinstance(item, Opened) for item in news), ANSWER_SECONDS)
        self._out(f'Say "{word.title()}".')
        self.blocks = []
        news = self.until(
            lambda news: any(isinstance(item, Heard | Missed) for item in news), ANSWER_SECONDS, meter=True
        )
        self.until(lambda _: False, 0.5)
        if max((block.decibels for block in self.blocks), default=-100) < SILENCE:
            self.fault(faults.Fault("The microphone gives only silence.", faults.CHECK_MICROPHONE))
        return next((item.meaning for item in news if isinstance(item, Heard)), None), self.blocks

    def close(self) -> None:
        self.audio.close()


def _replayed(folder: Path, takes: list[list[Block]]) -> list[str | None] | None:
    """What another model makes of the same sound, or None if it does not load."""
    inbox: SimpleQueue[Report] = SimpleQueue()
    worker, heard = Worker("listener_worker", inbox.put, folder), {}
    for token, blocks in enumerate(takes):
        for message in (Open(token, sample_grammar("vote")), *(block.pcm for block in blocks), Close()):
            worker.send(message)
    try:
        if not isinstance(inbox.get(timeout=90).message, Ready):
            return None
        while (reply := inbox.get(timeout=1.5).message) is not None:
            if isinstance(reply, Heard):
                heard[reply.token] = reply.meaning
    except Empty:
        pass
    finally:
        worker.kill()
    return [heard.get(token) for token in range(len(takes))]


def sound_check(devices: Devices) -> None:
    with closing(Bench(devices.choices, warn)) as bench, suppress(KeyboardInterrupt):
        warn("A quick sound check. Ctrl-C skips it.")
        bench.start()
        if bench.audio.hardware.hears and bench.audio.ears.ready:
            if bench.ask_for("east")[0] == "east" or (not bench.faults and bench.ask_for("east")[0] == "east"):
                warn("I heard you.")
                return
            warn("I did not hear that. Typing always works, and kipling-host doctor looks closer.")
        if devices.full_screen:  # it would cover what was just said
            click.echo("Press Enter to play. ", nl=False, err=True)
            keyboard.line()


@click.command()
@sound_options
def doctor(**given: Any) -> None:
    """Check microphone, voice and model, and say how to mend each."""
    choices = Devices.take(given).choices
    with closing(Bench(choices, click.echo)) as bench:
        bench.start()
        audio = bench.audio
        click.echo("Devices (choose with --microphone and --speaker):")
        for name in (audio.hardware.devices.names if audio.hardware.devices else ()) or ["none"]:
            click.echo(f"  {name}")
        if audio.voice.ready:
            bench.say("This is my voice.")
        if audio.voice.ready:
            heard = "You should have heard it" if not audio.hardware.silent else "It has nowhere to play"
            name = audio.voice.ready.name or "the default"
            click.echo(f"ok     Voice: {name}, rate {choices.rate}, volume {choices.volume}. {heard}.")
        if audio.ears.ready:
            click.echo(f"ok     Speech model: {choices.model}")
        if audio.hardware.hears:
            _try_microphone(bench, choices)
    click.echo("Typing works whatever the state of the sound." if bench.faults else "All is well.")
    sys.exit(bool(bench.faults))


def _try_microphone(bench: Bench, choices: Choices) -> None:
    words = ("east", "west") if bench.audio.ears.ready else ()
    takes = [bench.ask_for(word) for word in words]
    bench.until(lambda _: False, 0 if words else 2, meter=True)
    levels = sorted(block.decibels for blocks in [*(take[1] for take in takes), bench.blocks] for block in blocks)
    if not levels or levels[-1] < SILENCE:
        return bench.fault(faults.Fault("The microphone gives only silence.", faults.CHECK_MICROPHONE))
    click.echo(f"ok     Microphone level: room {levels[len(levels) // 4]:.0f} dB, loudest {levels[-1]:.0f} dB")
    others = [folder for folder in models.installed(settings.home()).values() if folder != choices.model]
    results = {choices.model: [take[0] for take in takes]} | {
        folder: _replayed(folder, [take[1] for take in takes]) for folder in others
    }
    for folder, heard in results.items() if words else ():
        verdict = (
            "does not load"
            if heard is None
            else f"took {sum(map(str.__eq__, words, map(str, heard)))} of {len(words)} words"
        )
        click.echo(f"       {folder} {verdict}")
    if words and results[choices.model] != list(words):
        mend = "Sit nearer, raise the microphone's level, or try Vosk's own model: kipling-host model download"
        bench.fault(faults.Fault("I did not catch every word.", mend))
    return None
