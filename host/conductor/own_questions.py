"""The host's own questions, which come before the game's."""

from msgspec import Struct
from msgspec.structs import replace

from host.engine.game import Ask
from host.intent import Intent

_CHECK_SECONDS = 10.0  # After this, a "yes" may be a reply to anyone.


class Aside(Struct, frozen=True):
    """A question that the rules never see, such as which game is next."""

    ask: Ask
    game: str = ""  # Its variant is wanted.


class Check(Struct, frozen=True):
    """The host has asked whether this was meant."""

    intent: Intent
    lapses_at: float
    in_front: bool  # If not, it offers an answer to the game's question, which stays open.


class OwnQuestions(Struct, frozen=True):
    aside: Aside | None = None
    check: Check | None = None

    def with_aside(self, aside: Aside | None) -> "OwnQuestions":
        return replace(self, aside=aside)

    def checking(self, intent: Intent, now: float, in_front: bool) -> "OwnQuestions":
        return replace(self, check=Check(intent, now + _CHECK_SECONDS, in_front))

    def unchecked(self) -> "OwnQuestions":
        return replace(self, check=None)

    def after_a_move(self) -> "OwnQuestions":
        return OwnQuestions()
