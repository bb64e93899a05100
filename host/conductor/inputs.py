"""Everything that can happen to the conductor."""

from msgspec import Struct


class Typed(Struct, frozen=True):
    line: str
    live: bool = False  # from someone at a terminal, not from a pipe


class Key(Struct, frozen=True):
    """Any key, before its line is finished."""


class Heard(Struct, frozen=True):
    token: int  # names the question that was open when this was said
    line: str


class Missed(Struct, frozen=True):
    token: int
    why: str


class TakenBack(Struct, frozen=True):
    """An answer was followed at once by "no" and another answer."""

    token: int


class Spoken(Struct, frozen=True):
    """The host has stopped talking."""


class Tick(Struct, frozen=True):
    pass


class Woke(Struct, frozen=True):
    slept_at: float


class Notice(Struct, frozen=True):
    """A device has failed or come back."""

    what: str
    mend: str = ""


class Stop(Struct, frozen=True):
    pass


Input = Typed | Key | Heard | Missed | TakenBack | Spoken | Tick | Woke | Notice | Stop
