"""Where the conversation stands. Only `record` and the clock outlive the program."""

from collections.abc import Mapping
from dataclasses import dataclass

from host.engine import play
from host.engine.game import Ask
from host.engine.record import Record
from host.engine.state import State
from host.scripts.wording import Wording

from .clock import Clock


@dataclass(frozen=True)
class Aside:
    """A question of the host's own, put in front of the game's."""

    ask: Ask
    subject: str = ""  # the command to confirm, or the game whose variant is wanted


@dataclass
class Dialogue:
    record: Record
    wording: Wording
    sounds_like: Mapping[str, str]
    now: float = 0.0
    ask_id: int = 0
    token: int = 0  # changes whenever words already spoken should no longer count
    clock: Clock | None = None
    clock_saved: float = 0.0
    ticked: float = 0.0
    aside: Aside | None = None
    peeked_at: int | None = None  # while a player is looking at private cards: the step at which they began
    watched: bool = False  # the room can see the screen, so private cards need a warning first
    warned: bool = False  # the room has been told to look away
    look_from: float = 0.0  # and has had time to, by this moment
    paused: bool = False
    teaching: bool = False
    misses: int = 0
    so_far: str | None = None  # part of a spoken answer
    heard_at: float = float("-inf")
    last_heard: tuple[int, int] | None = None  # the token of the last spoken answer, and the steps after it

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def ask(self) -> Ask:
        ask = self.aside.ask if self.aside else play.asks(self.state)[0]
        if ask.private and self.peeked_at is None:
            return Ask("peek", ask.player, ("done",), talk=True)
        return ask

    @property
    def left(self) -> float | None:
        return round(self.clock.left(self.now), 1) if self.clock else None
