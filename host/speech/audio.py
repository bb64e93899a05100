"""Speaking and listening in turn. Call it from one thread; the workers only post reports to that thread.

The microphone opens for a question at the moment that the last word of its prompt leaves the loudspeaker.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from host.grammar import Grammar

from . import faults
from .devices import Hardware
from .ears import Ears
from .faults import Fault
from .outcomes import Heard, Missed, Outcome, TakenBack
from .protocol import Block, Choices, Close, Finish, Open, Play, Played, Silence
from .voice import Voice
from .worker import Post, Report, Worker

SILENT = -100.0
UNREPORTED_LAG = 0.15  # seconds. Sound servers hold the end of a prompt for longer than PortAudio says


class Quiet(Struct, frozen=True):
    """The host has stopped talking."""


class Opened(Struct, frozen=True):
    """The microphone is open for the question."""


News = Quiet | Opened | Fault | Outcome


class Audio:
    def __init__(self, choices: Choices, post: Post, now: float) -> None:
        self.choices, self.level = choices, SILENT
        self._news: list[News] = []
        self._told: set[Fault] = set()
        self.hardware = Hardware(post, self._news.append)
        self.hardware.start(choices, now)
        self.voice, self.ears = Voice(choices, post, self._once, now), Ears(choices.model, post, self._once)
        if choices.listen:
            self.ears.start(now)
        self._question: Open | None = None
        self._opened_in: Worker | None = None  # the listener in which the question is open
        self._announced = self._rung = self.talking = False
        self._serial = 0
        self._finish_sent_to: Worker | None = None
        self._quiet_at: float | None = now

    @property
    def listening(self) -> bool:
        return self._announced and self._opened_in is self.ears.worker and self.hardware.hears

    @property
    def speaks(self) -> bool:
        return bool(self.voice.worker) and not self.hardware.silent

    @property
    def may_hear(self) -> bool:
        """There is a working microphone and listener, or they are still starting."""
        devices = self.hardware.devices
        return bool(self.ears.worker) and (devices is None or devices.microphone in ("ok", "default", "off"))

    def say(self, sentences: Iterable[str]) -> None:
        self.voice.say(() if self.hardware.silent else sentences)
        if self.voice.pending and not self._early:
            self._shut()
        self._announced = self._announced and not self.voice.pending
        self._await_quiet()

    def hush(self) -> None:
        self.voice.hush()
        self.hardware.send(Silence())
        if self.talking:
            self._await_quiet()

    def listen(self, token: int, grammar: Grammar) -> None:
        self._shut()
        self._question, self._rung = Open(token, grammar), False
        self._await_quiet()

    def microphone(self, on: bool, now: float) -> None:
        if on != self.choices.listen:
            self.choices, self.level = replace(self.choices, listen=on), SILENT
            self.hardware.start(self.choices, now)
        if not on:
            self.ears.close()
        elif not self.ears.worker:
            self._told.clear()
            self.ears.start(now)

    def handle(self, report: Report, now: float) -> None:
        worker, message = report
        if worker is self.voice.worker:
            self.voice.handle(message, now)
        elif worker is self.ears.worker:
            self.ears.handle(message, now)
            if isinstance(message, Heard | TakenBack) or (isinstance(message, Missed) and self._announced):
                self._news.append(message)
        elif worker is self.hardware.worker:
            self.hardware.handle(message, now)
            if isinstance(message, Block):
                self._block(message)
            elif isinstance(message, Played) and message.serial == self._serial:
                self._quiet_at = message.at

    def news(self, now: float) -> list[News]:
        """Move everything along, and return what has happened."""
        self.hardware.watch(now)
        self.ears.watch(now)
        if self.hardware.silent:
            self.voice.hush()
        if not self.hardware.hears:
            self.level = SILENT
            self._shut()
        elif self.choices.early and self.choices.speak and not self._early:
            self._once(faults.NO_CANCELLER)
        for sound in self.voice.sounds(now):
            self.hardware.send(Play(sound))
        if self._quiet_at is None and not self.voice.pending:
            self._finish(now)
        if self.talking and self._quiet_at is not None and now >= self._quiet_at:
            self.talking = False
            self._news.append(Quiet())
        news = self._news.copy()
        self._news.clear()
        return news

    def close(self) -> None:
        for part in (self.hardware, self.voice, self.ears):
            part.close()

    @property
    def _early(self) -> bool:
        return bool(self.hardware.devices and self.hardware.devices.cancelling)

    def _once(self, fault: Fault) -> None:
        if fault not in self._told:
            self._told.add(fault)
            self._news.append(fault)

    def _await_quiet(self) -> None:
        self.talking, self._serial, self._finish_sent_to, self._quiet_at = True, self._serial + 1, None, None

    def _finish(self, now: float) -> None:
        if not self.choices.speak or self.hardware.silent or not self.hardware.worker:
            self._quiet_at = now
        elif self._finish_sent_to is not self.hardware.worker:
            ring = bool(
                self._question
                and self.may_hear
                and not self._opened_in
                and not (self._rung and self._question.grammar.wake)
            )
            self.hardware.send(Finish(self._serial, ring))
            self._finish_sent_to, self._rung = self.hardware.worker, True

    def _shut(self) -> None:
        if self._opened_in:
            self.ears.send(Close())
        self._opened_in, self._announced = None, False

    def _block(self, block: Block) -> None:
        self.level = max(block.decibels, self.level - 1.5)
        quiet_for = -1.0 if self._quiet_at is None else block.began - self._quiet_at
        if self._question and self.ears.ready and (quiet_for >= 0 or self._early):
            if self._opened_in is not self.ears.worker:
                self.ears.send(self._question)
                self._opened_in, self._announced = self.ears.worker, False
            if quiet_for >= UNREPORTED_LAG and not self._announced:
                self._announced = True
                self._news.append(Opened())
        self.ears.send(block.pcm)
