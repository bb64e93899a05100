"""Whose part of a debate it is. With a clock, the opener, the answerer and then everyone each get a third."""

from collections.abc import Sequence

from msgspec import Struct

_PARTS = 3


class Floor(Struct, frozen=True):
    seconds: float | None = None  # the whole debate, as it was announced
    part: int = 0

    def with_left(self, left: float) -> "Floor":
        """More time lengthens the part under way, and never goes back to an earlier one."""
        due = int(_PARTS * (1 - left / self.seconds)) if self.seconds else 0
        return Floor(self.seconds, max(self.part, min(due, _PARTS - 1)))

    def holders(self, speakers: Sequence[str]) -> tuple[str, ...]:
        if len(speakers) < 2 or not self.seconds:
            return tuple(speakers)
        return tuple(speakers[self.part : self.part + 1])
