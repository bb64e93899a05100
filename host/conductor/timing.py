"""The clock and the pause, which change together: a clock never runs in a pause, and never stays stopped after one."""

from msgspec import Struct
from msgspec.structs import replace

from .clock import Clock, Floor

_SECOND_THOUGHTS = 10.0  # For this many seconds, "cancel that" means the time that was added, and not the last move.
_SAVE_EVERY = 3.0


class Held(Struct, frozen=True):
    """The host has stopped the clock by itself, after an undo, a resume, a sleep or a failed save."""


class Break(Struct, frozen=True):
    """The table has asked for a pause."""

    since: float


class _Added(Struct, frozen=True):
    seconds: int | None  # None means that the request started the clock.
    step: int
    at: float


class Timing(Struct, frozen=True):
    clock: Clock | None = None
    pause: Held | Break | None = None
    floor: Floor = Floor()
    added: _Added | None = None
    ticked_at: float = 0.0
    saved_at: float = 0.0

    def untimed(self) -> "Timing":
        return replace(self, clock=None, floor=Floor())

    def for_a_debate(self, seconds: int | None) -> "Timing":
        """Set a clock for the debate, unless there is one already."""
        if self.clock:
            return self
        return replace(self, clock=Clock(seconds, primed=True) if seconds else None, floor=Floor(seconds or None))

    def back_in_a_debate(self, left: float, announced: int | None) -> "Timing":
        return replace(self, clock=Clock(max(left, 1)), pause=Held(), floor=Floor(announced).with_left(left))

    def stopped(self, now: float) -> "Timing":
        """Stop the clock as the program ends."""
        return replace(self, clock=self.clock and self.clock.stopped(now))

    def held(self, at: float) -> "Timing":
        return replace(self, clock=self.clock.stopped(at), pause=self.pause or Held()) if self.clock else self

    def on_a_break(self, now: float) -> "Timing":
        pause = self.pause if isinstance(self.pause, Break) else Break(now)
        return replace(self, clock=self.clock and self.clock.stopped(now), pause=pause)

    def going_on(self, now: float) -> "Timing":
        """End any pause. The clock waits until the host has stopped talking."""
        return (
            replace(self, clock=self.clock and self.clock.stopped(now, primed=True), pause=None) if self.pause else self
        )

    def waiting_for_the_host(self, now: float) -> "Timing":
        return replace(self, clock=self.clock.stopped(now, primed=True)) if self.clock and self.clock.running else self

    def started(self, now: float) -> "Timing":
        return replace(self, clock=self.clock.started(now)) if self.clock and self.clock.primed else self

    def extended(self, seconds: int, step: int, now: float) -> "Timing":
        clock = self.clock.extended(seconds) if self.clock else Clock(seconds, None if self.pause else now)
        return replace(self, clock=clock, added=_Added(seconds if self.clock else None, step, now))

    def was_just_extended(self, step: int, now: float) -> bool:
        added = self.added
        return bool(added and self.clock and added.step == step and now < added.at + _SECOND_THOUGHTS)

    def unextended(self) -> "Timing":
        seconds = self.added and self.added.seconds
        return replace(self, clock=self.clock.extended(-seconds) if self.clock and seconds else None, added=None)

    def ticked(self, now: float) -> "Timing":
        return replace(
            self, ticked_at=now, floor=self.floor.with_left(self.clock.left(now)) if self.clock else self.floor
        )

    def needs_saving(self, now: float) -> bool:
        return bool(self.clock and self.clock.running and now - self.saved_at > _SAVE_EVERY)

    def saved(self, now: float) -> "Timing":
        return replace(self, saved_at=now)
