"""A lesson, or the page of rules, while the table is taking it in."""

from msgspec import Struct
from msgspec.structs import replace

from host.scripts.say.wording import reading_time


class Lesson(Struct, frozen=True):
    skippable: bool = False  # The host is giving the lesson unasked, and any key ends it.
    read_by: float | None = None  # A reader will have finished by this time. None means that the lesson is closed.
    unspoken: bool = False  # The host is muted, so the clock waits until `read_by`.

    @classmethod
    def of(cls, page: str, now: float, skippable: bool) -> "Lesson":
        return cls(skippable, now + reading_time(page))

    @property
    def is_open(self) -> bool:
        return self.read_by is not None

    def is_read(self, now: float) -> bool:
        return self.unspoken and now > (self.read_by or 0)

    def interrupted(self) -> "Lesson":
        return replace(self, skippable=False)

    def left_to_read(self) -> "Lesson":
        return replace(self, skippable=False, unspoken=True)

    def closed(self) -> "Lesson":
        return Lesson(self.skippable)
