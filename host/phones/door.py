"""The door: lets phones in, keeps each to its seat, and holds the picture that the pages show."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from host.conductor import inputs, messages
from host.text import clean, fold

from . import passes
from .desk import Desk, Refusal
from .gallery import Picture
from .passes import Passes

_ASK_AGAIN = 60.0  # seconds before the laptop is told again that a held seat is wanted


class Door:
    """Its attributes may be read from any thread. Its methods belong within a call to the desk."""

    def __init__(self, kept: Passes, serving: messages.Serving) -> None:
        self.passes, self.serving = kept, serving
        self.desk: Desk | None = None
        self.picture: Picture | None = None
        self.save: Path | None = None
        self.changed: Callable[[], None] = lambda: None
        self.reached = False  # by another device
        self._wanted: dict[str, float] = {}

    @property
    def paired(self) -> frozenset[str]:
        return frozenset(self.passes.seats.values())

    def publish(self) -> None:
        assert self.desk
        picture = self.desk.picture(self.serving, self.paired)
        if picture != self.picture:
            self.picture = picture
            self.changed()

    def join(self, given: str, token: str) -> tuple[str, str]:
        """The seat's name, and its token."""
        assert self.desk
        name = self._known_as(clean(given))
        key, own = self.desk.keys.get(name), self._name_of(token)
        if own and own != name:
            raise Refusal(409, f"This phone has the seat of {own}.")
        if not own and key in self.paired:
            self._ask_for(name)
            raise Refusal(409, f"Another phone holds that seat. If it is yours, type this at the laptop: free {name}")
        if key is None and re.search("[,;，、]", name):
            raise Refusal(422, "One name, with no comma or semicolon.")
        self.desk.seat(name)
        if not own:
            issued, token = self.passes.issued(self.desk.keys[name])
            self.keep(issued)
            self.desk.pair(self.paired)
        return name, token

    def answer(self, token: str, question: int, value: str) -> None:
        assert self.desk
        self.desk.send(inputs.Reply(self._seated(token), question, value))

    def command(self, token: str, name: str, question: int | None) -> None:
        assert self.desk
        self.desk.send(inputs.Command(self._seated(token), name, question))

    def leave(self, token: str) -> None:
        assert self.desk
        name = self._seated(token)
        self.free(self.desk.keys[name])
        self.desk.disown(name)

    def free(self, key: str) -> None:
        assert self.desk
        self.keep(self.passes.without(key))
        self.desk.pair(self.paired)

    def keep(self, changed: Passes) -> None:
        self.passes = changed
        try:
            if self.save:
                passes.write(self.save, changed)
        except OSError as error:
            assert self.desk
            self.desk.notice(f"Cannot save the phones' seats: {error.strerror}. After a crash they must join again.")

    def _known_as(self, name: str) -> str:
        assert self.desk
        return next((seated for seated in self.desk.keys if fold(seated) == fold(name)), name)

    def _name_of(self, token: str) -> str | None:
        assert self.desk
        key = self.passes.seat_of(token)
        return next((name for name, own in self.desk.keys.items() if own == key), None)

    def _seated(self, token: str) -> str:
        if name := self._name_of(token):
            return name
        raise Refusal(401, "This phone has no seat.")

    def _ask_for(self, name: str) -> None:
        assert self.desk
        if time.monotonic() > self._wanted.get(name, float("-inf")) + _ASK_AGAIN:
            self._wanted[name] = time.monotonic()
            self.desk.notice(f"Another phone wants the seat of {name}. To allow it, type: free {name}")
