"""Where the conversation stands. Only `record` and the clock outlive the program."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from host.engine import play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.record import Record
from host.engine.state import State
from host.scripts.registry import SCRIPTS
from host.scripts.script import Script
from host.scripts.wording import Wording, reading_time

from .clock import Added, Clock
from .floor import Floor
from .messages import Serving
from .roll_call import Pending, RollCall

CONFIRM = Ask("confirm", None, ("yes", "no"))


@dataclass(frozen=True)
class Aside:
    """A question of the host's own, put in front of the game's."""

    ask: Ask
    game: str = ""  # Its variant is wanted.


@dataclass(frozen=True)
class Tap:
    question: int
    ask: Ask
    value: str
    at: float


@dataclass
class Dialogue:
    record: Record
    wording: Wording
    sounds_like: Mapping[str, str]
    now: float = 0.0
    token: int = 0  # changes whenever words already spoken should no longer count
    clock: Clock | None = None
    added: Added | None = None
    clock_saved: float = 0.0
    ticked: float = 0.0
    aside: Aside | None = None
    check: Pending | None = None  # It is put in front of every other question.
    peeked_at: int | None = None  # while a player is looking at private cards: the step at which they began
    paused: bool = False
    teaching: bool = False
    closed: tuple[str, float] = ("", float("-inf"))  # This source last closed a question that was being put, then.
    last_heard: tuple[int, int] | None = None  # the token of the last spoken answer, and the steps after it
    deck: Sequence[str] = ()
    roll: RollCall = field(default_factory=RollCall)
    watched: bool = False  # the room can see the screen, so private cards need a warning first
    warned: bool = False  # the room has been told to look away
    look_from: float = 0.0  # and has had time to, by this moment
    cases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for each side of a card, by its folded text
    taught: Collection[str] | None = None  # the games that this table knows. None if nobody is keeping track
    floor: Floor = field(default_factory=Floor)
    break_since: float | None = None
    read_by: float | None = None  # A reader will then have got through the rules or lesson being given.
    reading: bool = False  # they were not spoken, so the clock waits for that moment
    serving: Serving | None = None
    paired: frozenset[str] = frozenset()  # the keys of the seats that have a phone
    at_laptop: bool = False  # a player who has a phone has chosen to look at private cards here
    awaited: tuple[int, tuple[str, ...]] = (0, ())  # a question, and the phones that have yet to answer it
    awaited_since: float = 0.0
    nudged: bool = False
    undone_at: float = float("-inf")  # by a phone
    taps: Mapping[str, Tap] = field(default_factory=dict)  # This is each seat's last answer from its phone.
    seen: frozenset[tuple[str, int]] = frozenset()  # These hands have been on a screen: see `pairing`.
    claimed_at: float = float("-inf")  # A phone then asked for a seat.
    farewell: str = ""  # The program is ending.

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def script(self) -> Script:
        return SCRIPTS[self.state.options.game]

    @property
    def ask(self) -> Ask:
        """The question to put aloud."""
        return self._waiting()[0]

    @property
    def question(self) -> Ask:
        """As `ask`, but for a check that is in front of it."""
        return self._waiting()[bool(self.check)]

    @property
    def phones(self) -> list[str]:
        """Those at the table who have one."""
        return [name for name in self.state.table.here if self.paired and self.record.seat_keys[name] in self.paired]

    @property
    def on_phones(self) -> tuple[str, ...]:
        """Those who have yet to answer the question that is being put, and will do so by phone."""
        ask = self.ask
        if not self.paired or self.at_laptop or ask.kind.private:
            return ()
        due = [each.player for each in self._waiting() if each.about == ask.about]
        return tuple(name for name in due if name and name in self.phones)

    @property
    def on_break(self) -> bool:
        return self.paused and self.break_since is not None

    @property
    def left(self) -> float | None:
        return round(self.clock.left(self.now), 1) if self.clock else None

    def give_time_to_read(self, page: str) -> None:
        self.read_by = self.now + reading_time(page)

    def open_questions(self) -> None:
        """Bring the roll call up to date with the game."""
        self.roll = self.roll.following(self._waiting(), play.changeable(self.state))

    def _waiting(self) -> list[Ask]:
        asks = [self.aside.ask] if self.aside else []
        if not (self.aside and self.state.over):  # then the aside follows from the rematch question
            asks += play.open_asks(self.state)
        if asks[0].kind.private and self.peeked_at is None:
            asks.insert(0, Ask("peek", asks[0].player, ("done",), kind=Kind.WARNING))
        return [CONFIRM, *asks] if self.check else asks
