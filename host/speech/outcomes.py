"""What the listener makes of a stretch of speech. `token` is the one that its question was opened with."""

from msgspec import Struct


class Heard(Struct, frozen=True):
    token: int
    meaning: str


class Missed(Struct, frozen=True):
    token: int
    why: str  # quiet, crowd, mixed, both, unclear; after the host's name, also baffling, unfollowed or unsure
    meaning: str = ""  # what an unsure one probably was, or the side that an unclear one was nearest to


class TakenBack(Struct, frozen=True):
    token: int


Outcome = Heard | Missed | TakenBack
