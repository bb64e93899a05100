"""The kinds of question."""

from enum import Enum


class Kind(Enum):
    ALOUD = "aloud"  # One answer is given, for all to hear.
    ANY_ORDER = "any order"  # Several players are asked at once, and may answer out of turn or together.
    TALK = "talk"  # People are talking, and every choice just moves on.
    TIMED_TALK = "timed talk"  # A debate or a performance is under way, and may have a clock.
    SECRET = "secret"  # The answer is neither spoken nor shown.
    SEALED = "sealed"  # The answers are secret, and may come in any order.
    WARNING = "warning"  # The room is told to look away.
    PRIVATE_LOOK = "private look"  # Only the player may see the screen.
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
