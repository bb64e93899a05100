"""The debate clock, and whose part of the debate it is."""

from collections.abc import Sequence

from msgspec import Struct

WARNINGS = (60, 30, 10)
_PARTS = 3


class Clock(Struct, frozen=True):
    seconds: float
    since: float | None = None  # This is when the clock started, or None while it is not running.
    primed: bool = False  # A primed clock starts when the host stops talking.

    @property
    def running(self) -> bool:
        return self.since is not None

    def left(self, now: float) -> float:
        return self.seconds if self.since is None else max(0.0, self.seconds - max(0.0, now - self.since))

    def started(self, now: float) -> "Clock":
        return Clock(self.left(now), now)

    def stopped(self, now: float, primed: bool = False) -> "Clock":
        return Clock(self.left(now), primed=primed)

    def extended(self, seconds: float) -> "Clock":
        return Clock(self.seconds + seconds, self.since, self.primed)

    def warning(self, then: float, now: float) -> int | None:
        """Return the last warning that fell due between two moments."""
        return min((mark for mark in WARNINGS if self.left(now) <= mark < self.left(then)), default=None)


class Floor(Struct, frozen=True):
    """With a clock, the opener, the answerer and then everyone each get a third of the debate."""

    seconds: float | None = None  # This is the length of the whole debate, as it was announced.
    part: int = 0

    def with_left(self, left: float) -> "Floor":
        """More time lengthens the part under way, and never goes back to an earlier one."""
        due = int(_PARTS * (1 - left / self.seconds)) if self.seconds else 0
        return Floor(self.seconds, max(self.part, min(due, _PARTS - 1)))

    def holders(self, speakers: Sequence[str]) -> tuple[str, ...]:
        if len(speakers) < 2 or not self.seconds:
            return tuple(speakers)
        return tuple(speakers[self.part : self.part + 1])
