"""The kinds of question."""

from enum import Enum


class Kind(Enum):
    ALOUD = "aloud"  # one answer, for all to hear
    ANY_ORDER = "any order"  # several players are asked at once, and may answer out of turn or together
    TALK = "talk"  # people are talking, and every choice just moves on
    TIMED_TALK = "timed talk"  # a debate or a performance, which may have a clock
    SECRET = "secret"  # the answer is neither spoken nor shown
    SEALED = "sealed"  # secret, and in any order
    WARNING = "warning"  # the room is told to look away
    PRIVATE_LOOK = "private look"  # only the player may see the screen
    PRIVATE_CHOICE = "private choice"

    @property
    def talk(self) -> bool:
        return self in (Kind.TALK, Kind.TIMED_TALK, Kind.WARNING, Kind.PRIVATE_LOOK)

    @property
    def timed(self) -> bool:
        return self is Kind.TIMED_TALK

    @property
    def secret(self) -> bool:
        return self in (Kind.SECRET, Kind.SEALED, Kind.PRIVATE_CHOICE)

    @property
    def private(self) -> bool:
        return self in (Kind.PRIVATE_LOOK, Kind.PRIVATE_CHOICE)

    @property
    def any_order(self) -> bool:
        return self in (Kind.ANY_ORDER, Kind.SEALED)

    @property
    def keys_only(self) -> bool:
        return self.secret or self.private or self is Kind.WARNING
