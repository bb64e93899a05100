"""What the dialogue knows of the phones."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from host.engine.game import Ask

from .messages import Serving

CLAIM_SECONDS = 60.0  # A phone's request for a seat stands this long, and a spare typed yes grants it.
_SAME_SLIP = 2.0  # Two people who press undo within this many seconds mean the same thing.
_NEVER = float("-inf")

Hand = tuple[str, int]  # A hand is known by its seat's key and a count of draws, so an undone hand is the same.


class Tap(Struct, frozen=True):
    question: int
    ask: Ask
    value: str
    at: float


class Wait(Struct, frozen=True):
    """These players have yet to answer this question by phone."""

    question: int = 0
    names: tuple[str, ...] = ()
    since: float = 0.0
    nudged: bool = False


class PhoneState(Struct, frozen=True):
    serving: Serving | None = None
    paired: frozenset[str] = frozenset()  # These are the keys of the seats that have a phone.
    wait: Wait = Wait()
    taps: Mapping[str, Tap] = {}  # Each seat's last answer is kept here.
    seen: frozenset[Hand] = frozenset()  # These hands have been on a screen.
    claimed_at: float = _NEVER
    undone_at: float = _NEVER

    def moved_to(self, serving: Serving) -> "PhoneState":
        return replace(self, serving=serving)

    def paired_with(self, keys: frozenset[str]) -> "PhoneState":
        return replace(self, paired=keys)

    def awaiting(self, question: int, names: tuple[str, ...], now: float, on_hold: bool) -> "PhoneState":
        """Note who is being waited for. Time `on_hold` does not count as waiting."""
        if (question, names) != (self.wait.question, self.wait.names):
            return replace(self, wait=Wait(question, names, now))
        return replace(self, wait=replace(self.wait, since=now)) if on_hold else self

    def nudged(self) -> "PhoneState":
        return replace(self, wait=replace(self.wait, nudged=True))

    def tapped(self, seat: str, tap: Tap) -> "PhoneState":
        return replace(self, taps={**self.taps, seat: tap})

    def having_shown(self, hand: Hand) -> "PhoneState":
        return replace(self, seen=self.seen | {hand})

    def claimed(self, now: float) -> "PhoneState":
        return replace(self, claimed_at=now)

    def has_a_claim(self, now: float) -> bool:
        return now < self.claimed_at + CLAIM_SECONDS

    def undone(self, now: float) -> "PhoneState":
        return replace(self, undone_at=now)

    def has_just_undone(self, now: float) -> bool:
        return now < self.undone_at + _SAME_SLIP
