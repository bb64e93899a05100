"""What the listener makes of a stretch of speech. `token` is the one that its question was opened with."""

from msgspec import Struct

from host.intent import Intent


class Heard(Struct, frozen=True):
    token: int
    intent: Intent


class Missed(Struct, frozen=True):
    token: int
    why: str  # quiet, crowd, mixed, both, unclear; after the host's name, also baffling, refusal, unfollowed or unsure
    intent: Intent | None = None  # what an unsure one probably was, or the side that an unclear one was nearest to


class TakenBack(Struct, frozen=True):
    token: int


Outcome = Heard | Missed | TakenBack
