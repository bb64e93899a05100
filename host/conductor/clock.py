"""The debate clock, as a value."""

from msgspec import Struct

WARNINGS = (60, 30, 10)


class Added(Struct, frozen=True):
    """Time that the table has asked for."""

    seconds: int | None  # None if it started the clock.
    step: int
    at: float


class Clock(Struct, frozen=True):
    seconds: float
    since: float | None = None  # None while it is not running
    primed: bool = False  # it starts when the host stops talking

    @property
    def running(self) -> bool:
        return self.since is not None

    def left(self, now: float) -> float:
        return self.seconds if self.since is None else max(0.0, self.seconds - max(0.0, now - self.since))

    def started(self, now: float) -> "Clock":
        return Clock(self.left(now), now)

    def paused(self, now: float) -> "Clock":
        return Clock(self.left(now))

    def extended(self, seconds: float) -> "Clock":
        return Clock(self.seconds + seconds, self.since, self.primed)

    def warning(self, then: float, now: float) -> int | None:
        """The last warning that fell due between two moments."""
        return min((mark for mark in WARNINGS if self.left(now) <= mark < self.left(then)), default=None)
