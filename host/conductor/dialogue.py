"""Where the conversation stands. Only the record and the clock outlive the program.

Each part is an immutable value that only its own module builds. Other modules put the result of one of its transitions
in its place, so going back to an earlier dialogue needs only a shallow copy.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from host.engine import dealing, play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.moves import Answer, Change, Draw, Move, TimeUp, Together
from host.engine.record import Played, Record
from host.engine.state import State
from host.engine.view import view
from host.scripts.plan import Pack, Plan
from host.scripts.recap import GameRecap
from host.scripts.registry import SCRIPTS
from host.scripts.say.wording import Wording
from host.scripts.script import Script
from host.scripts.understand.context import Moment

from .clock import Clock
from .delivery import Delivery
from .evening import Evening
from .lesson import Lesson
from .look import Look
from .lull import Lull
from .own_questions import Aside, Check, FollowUp, OwnQuestions
from .phone_state import PhoneState
from .roll_call import RollCall
from .timing import Break, Timing

CONFIRM = Ask("confirm", None, ("yes", "no"))


@dataclass(frozen=True)
class Night:
    """The settings that do not change while the program runs."""

    deck: Sequence[str]
    cases: Mapping[str, Sequence[str]]  # Each card's folded text maps to a case for each side.
    taught: Collection[str] | None  # The table knows these games. None means that nobody is keeping track.
    past: Sequence[Played]  # These are the games of earlier nights, the latest first.
    warms_up: bool  # A game that is new to the table begins with a warm-up.
    packs: Mapping[str, Pack]  # A rematch may change to one of these.
    watched: bool  # The room can see the screen, so private cards need a warning first.
    keeps_time: bool  # Somebody sends the ticks that a limit in minutes needs.


@dataclass
class Dialogue:
    night: Night
    record: Record
    wording: Wording
    sounds_like: Mapping[str, str]
    delivery: Delivery
    now: float = 0.0
    roll: RollCall = field(default_factory=RollCall)
    timing: Timing = field(default_factory=Timing)
    look: Look = field(default_factory=Look)
    lesson: Lesson = field(default_factory=Lesson)
    phones: PhoneState = field(default_factory=PhoneState)
    own: OwnQuestions = field(default_factory=OwnQuestions)
    lull: Lull = field(default_factory=Lull)
    evening: Evening = field(default_factory=Evening)
    recap: GameRecap | None = None  # A game has this while it is over.
    plan: Plan | None = None  # Phones have changed the settings for the next game to these.
    farewell: str = ""  # A farewell is set only when the program is ending.

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def script(self) -> Script:
        return SCRIPTS[self.state.options.game]

    @property
    def ask(self) -> Ask:
        """Return the question to put aloud."""
        return self._waiting()[0]

    @property
    def question(self) -> Ask:
        """Return the question to put aloud, ignoring any check that is in front of it."""
        return self._waiting()[self.is_confirming]

    @property
    def aside(self) -> Aside | None:
        return self.own.aside

    @property
    def check(self) -> Check | None:
        return self.own.pending if isinstance(self.own.pending, Check) else None

    @property
    def follow_up(self) -> FollowUp | None:
        return self.own.pending if isinstance(self.own.pending, FollowUp) else None

    @property
    def moment(self) -> Moment:
        pending = self.own.pending
        wants = self.follow_up.wants if self.follow_up else ""
        return Moment(self.paused, pending.intent if pending else None, wants, self._said_back(), self._declared())

    @property
    def is_confirming(self) -> bool:
        return bool(self.check and self.check.in_front)

    @property
    def with_phones(self) -> list[str]:
        """Return the players who are at the table and have a phone."""
        paired = self.phones.paired
        return [name for name in self.state.table.here if paired and self.record.seat_keys[name] in paired]

    @property
    def on_phones(self) -> tuple[str, ...]:
        """Return the players who have yet to answer the question that is being put, and will do so by phone."""
        ask = self.ask
        if not self.phones.paired or self.look.at_laptop or ask.kind.private:
            return ()
        due = [each.player for each in self._waiting() if each.about == ask.about]
        return tuple(name for name in due if name and name in self.with_phones)

    @property
    def clock(self) -> Clock | None:
        return self.timing.clock

    @property
    def takes_cards(self) -> bool:
        """With printed cards, the host deals none."""
        return bool(self.night.deck or dealing.new_decks(self.record))

    @property
    def paused(self) -> bool:
        return self.timing.pause is not None

    @property
    def on_break(self) -> bool:
        return isinstance(self.timing.pause, Break)

    @property
    def left(self) -> float | None:
        return round(self.clock.left(self.now), 1) if self.clock else None

    def open_questions(self) -> None:
        """Bring the roll call up to date with the game."""
        self.roll = self.roll.following(self._waiting(), play.changeable(self.state))

    def _last_move(self) -> Move | None:
        return next(
            (step.move for step in reversed(self.record.steps) if not isinstance(step.move, Draw | TimeUp)), None
        )

    def _said_back(self) -> tuple[str, str] | None:
        """Return the player and the answer, if the last thing done was one public answer that may be mended."""
        move = self._last_move()
        has_been_missed = self.roll.questions and self.roll.called.misses  # Then "I meant" may be the next player's.
        if not isinstance(move, Answer | Change) or not move.player or has_been_missed:
            return None
        return (move.player, move.value) if self._public_answers().get(move.player) == move.value else None

    def _declared(self) -> tuple[tuple[str, str], ...]:
        """Return the players and their answers, if the last thing done was several public answers at once."""
        move = self._last_move()
        if not isinstance(move, Together):
            return ()
        public = self._public_answers()
        return tuple((name, each.value) for each in move.answers if public.get(name := each.player or "") == each.value)

    def _public_answers(self) -> dict[str, str]:
        public = view(self.state)
        return {**(public.last.answers if public.last else {}), **public.turn.answers}

    def _waiting(self) -> list[Ask]:
        asks = [self.aside.ask] if self.aside else []
        if not (self.aside and self.state.over):  # After a game, the aside takes the place of the rematch question.
            asks += play.open_asks(self.state)
        if asks[0].kind.private and not self.look.is_open:
            asks.insert(0, Ask("peek", asks[0].player, ("done",), kind=Kind.WARNING))
        return [CONFIRM, *asks] if self.is_confirming else asks
