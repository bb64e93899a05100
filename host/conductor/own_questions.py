"""The host's own questions, which come before the game's."""

import math

from msgspec import Struct
from msgspec.structs import replace

from host.engine.game import Ask
from host.intent import Intent

# After this many seconds, a "yes" or a name may be a reply to anyone.
_CHECK_SECONDS, _FOLLOW_UP_SECONDS = 10.0, 20.0
_A_SENTENCE, _TO_JUDGE_IT = 5.0, 1.5  # These are seconds too.


class Aside(Struct, frozen=True):
    """A question that the rules never see, such as which game is next."""

    ask: Ask
    game: str = ""  # Its variant is wanted.


class Check(Struct, frozen=True):
    """The host has asked whether this was meant."""

    intent: Intent
    question: str
    lapses_at: float
    in_front: bool  # If not, it offers an answer to the game's question, which stays open.

    @classmethod
    def of(cls, intent: Intent, question: str, now: float, in_front: bool) -> "Check":
        return cls(intent, question, now + _CHECK_SECONDS, in_front)


class FollowUp(Struct, frozen=True):
    """The host has asked for something that this intent lacks."""

    intent: Intent
    wants: str
    question: str
    unsure: bool  # The intent was a doubtful one, and the question does not say all of it back.
    lapses_at: float = math.inf

    def asked_at(self, now: float) -> "FollowUp":
        """The rest of an answer can only be for the game's own question, so it may take as long as that does."""
        return self if self.intent.own_answer else replace(self, lapses_at=now + _FOLLOW_UP_SECONDS)


class OwnQuestions(Struct, frozen=True):
    aside: Aside | None = None
    pending: Check | FollowUp | None = None
    stays_until: float = 0.0  # To close a question that has lapsed would cut off a sentence that is under way.

    def with_aside(self, aside: Aside | None) -> "OwnQuestions":
        return replace(self, aside=aside)

    def asking(self, pending: Check | FollowUp | None) -> "OwnQuestions":
        return replace(self, pending=pending, stays_until=0.0)

    def heard(self, talking: bool, now: float) -> "OwnQuestions":
        latest = self.pending.lapses_at + _A_SENTENCE if self.pending else 0.0
        return replace(self, stays_until=min(now + (_A_SENTENCE if talking else _TO_JUDGE_IT), latest))

    def after_a_move(self) -> "OwnQuestions":
        return OwnQuestions()
