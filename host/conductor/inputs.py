"""Everything that can happen to the conductor."""

from msgspec import Struct


class Typed(Struct, frozen=True):
    line: str
    live: bool = False  # from someone at a terminal, not from a pipe
    asked: int | None = None  # the id of the question that was on the screen when the line was begun


class Reply(Struct, frozen=True):
    """An answer with an address."""

    sender: str | None  # a seat, which answers only for itself. None is the laptop, which may answer for anyone
    question: int  # its id
    value: str
    via: str = "phone"


class Key(Struct, frozen=True):
    """Any key, before its line is finished."""


class Heard(Struct, frozen=True):
    token: int  # names the question that was open when this was said
    line: str


class Missed(Struct, frozen=True):
    token: int
    why: str
    meaning: str = ""  # what it probably was, if it is only unsure


class TakenBack(Struct, frozen=True):
    """An answer was followed at once by "no" and another answer."""

    token: int


class Spoken(Struct, frozen=True):
    """The host has stopped talking."""

    aloud: bool = True  # a muted host has only shown its lines


class Tick(Struct, frozen=True):
    pass


class Woke(Struct, frozen=True):
    slept_at: float


class Notice(Struct, frozen=True):
    """A device has failed or come back."""

    what: str
    mend: str = ""


class Left(Struct, frozen=True):
    """The screen was left for a while, so nobody knows who is looking at it now."""


class Stop(Struct, frozen=True):
    for_good: bool = False  # nobody is left to answer, where a signal may only be an accident


Input = Typed | Reply | Key | Heard | Missed | TakenBack | Spoken | Tick | Woke | Notice | Left | Stop
