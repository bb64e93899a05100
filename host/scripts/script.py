"""What a game's script must provide. Until a turn is scored it sees only the public view."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from host.engine.events import Answered
from host.engine.game import Ask, Shown
from host.engine.moves import Options
from host.engine.record import Played
from host.engine.state import State
from host.engine.view import View
from host.grammar import Phrase
from host.intent import Meaning

from .say.wording import Wording, awards

ABOUT_THE_RECAP = "I write the recap when the night closes, and a phone can open it after any game."


class Part(NamedTuple):
    """One step of a turn's result."""

    scene: str
    line: str
    shown: Shown  # This is the turn, as far as it has been told by now.
    suspense: bool = False  # A drum roll comes first.
    ahead: str = ""  # This is about the next turn, and is said only if there is one.


class Observation(NamedTuple):
    """Something true of the turn just scored, and worth a remark."""

    kind: str  # The kind is a key of `remarks`.
    names: tuple[str, ...] = ()
    number: int = 0
    word: str = ""
    card: str = ""  # It calls back to this earlier card.
    case: str = ""  # This is the card's own case for the side in `word`.


def streak(history: Sequence[bool]) -> int:
    """Count the true values in a row at the end of `history`."""
    return len(list(takewhile(bool, reversed(history))))


class Award(NamedTuple):
    title: str
    counts: Mapping[Any, int]  # Each key is a holder, which is a tuple of one name or two.
    reason: str  # In the reason, {n} stands for the count.
    least: int = 2


class Choice(NamedTuple):
    """One line of a menu."""

    title: str
    meaning: str


class Tap(NamedTuple):
    """One question, as phones and the television put it."""

    title: str  # Whoever must answer sees the title.
    doing: str = "Waiting for {who}"  # Everyone else sees this line.
    buttons: Mapping[str, str] = {}  # These label the choices on offer. With none, all are offered by name.
    note: str = ""


class Vocabulary(NamedTuple):
    """How the listener should treat a game's own words."""

    weights: Mapping[str, int] = {}  # These are priors, against 1 for each decoy.
    contested: tuple[str, ...] = ()  # These are the opposite sides, and a near miss of one is offered back.
    common: tuple[str, ...] = ()  # These words are heard all through the talk, where they mean nothing.
    reserved: tuple[str, ...] = ()  # A name with one of these words in it cannot be spoken.
    arrows: Mapping[str, str] = {}  # A word of an answer may have an arrow key.


class Script(Protocol):
    """What the host says in one game. Subclass this protocol to get the defaults."""

    title: str
    blurb: str = ""  # This is the game in one sentence, for the set-up and for a newcomer.
    introduction: Sequence[str] = ()  # These sentences come before a warm-up.
    warm_up_cards: Sequence[str] = ()
    needs_lesson: bool = False  # A game too hard to pick up by playing is taught unasked the first time.
    rules: str
    variants: Mapping[str, str]
    hints: Mapping[str, str]  # The screen shows one of these at each question.
    taps: Mapping[str, Tap] = {}  # A question has one where a phone needs more than the hint and the choices.
    open_taps: Mapping[str, Tap] = {}  # These replace `taps` when a question that may be secret is not.
    commands: Mapping[str, str] = {}  # `help` lists these, which can be typed in this game alone.
    topics: Sequence[Sequence[str]] = ()  # One item from each list makes a topic. A game may have none.
    tie_break: str = "lost the tie-break"  # This says why one of two equal scores won.
    reach: int  # One good turn usually pays this many points.
    rest: int = 1  # After a remark on something that it has noticed, the host lets this many turns go by.
    vocabulary: Vocabulary = Vocabulary()
    wordings: Mapping[str, Mapping[str, str]] = {}  # At a question, these templates are further ways to give an answer.
    other_words: Mapping[str, str] = {}  # These templates stand for an answer wherever it may stand.
    rule_topics: Mapping[str, str] = {}  # A question about a rule has one of its topic's templates in it.
    gestures: Mapping[str, str] = {}  # After a show of hands, these templates stand for an answer.
    written_down: tuple[str, ...] = ()  # The answers to these questions were fixed before the host asked.
    voting: tuple[str, ...] = ()  # Votes are cast at these questions.
    remarks: Mapping[str, Sequence[str]] = {}  # Each kind of observation has wordings with its fields as slots.
    variant_titles: Mapping[str, str] = {}  # A variant has a title here if its key is not its plain name.
    # The set-up asks about each of these house rules, with a question and its values, the best first.
    menus: Mapping[str, tuple[str, Mapping[str, Choice]]] = {}

    def lesson_for(self, options: Options, players: int) -> Sequence[str]: ...

    def rules_for(self, options: Options, players: int) -> str:
        return self.rules + "".join(f"\n{name}: {self.variants[name]}" for name in options.variants)

    @property
    def rule_words(self) -> str:
        return "\n".join(self.rule_topics.values())

    def rule(self, topic: str, options: Options, players: int) -> str:
        """Return one of `rule_topics` in a sentence."""
        return ""

    def lengths(self, players: int) -> Mapping[str, int]:
        """Return the targets to offer in the set-up, beside the game's own."""
        return {}

    def minutes(self, options: Options, players: int) -> float | None:
        """Estimate how long a game takes."""
        return None

    def opening(self, view: View) -> str:
        return ""

    def announce(self, wording: Wording, view: View) -> str: ...

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str: ...

    def hint(self, ask: Ask, view: View) -> str:
        return self.hints[ask.about]

    def floor(self, view: View) -> tuple[str, ...]:
        """Return who speaks in timed talk, in order. After two speakers, anyone may."""
        return ()

    def call_for_votes(self, wording: Wording, options: Options) -> str:
        """Return the line that is said once a turn, before the first voter's name."""
        return ""

    def declared(self, options: Options) -> bool:
        """Say whether all the votes can be seen at once, so that anyone may call them out."""
        return False

    def tally(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        """Say how the vote went, if the table is to know before this question."""
        return ""

    def topic(self, wording: Wording, cases: Sequence[str]) -> str:
        """Return an idea for a stuck table. `cases` are those that came with the card."""
        parts = [wording.vary(f"topic {number}", *kind) for number, kind in enumerate(self.topics)]
        return f"Try this: {', '.join(parts)}." if parts else ""

    def observations(self, played: Played, past: Sequence[Played]) -> Iterable[Observation]:
        """Return observations of the last turn, the most remarkable first. `past` has the latest game first."""
        return ()

    def case(self, played: Played, cases: Mapping[str, Sequence[str]]) -> Observation | None:
        """Return the case that the last turn's card could be given, by the cards' folded text."""
        return None

    def most_points(self, state: State, name: str) -> int:
        """Return the most that the turn in play could pay this player, with no stakes raised."""
        return self.reach

    def most_in(self, turns: Sequence[State], name: str) -> int:
        """Return the most that these turns could pay this player, with any stakes raised."""
        return sum(self.most_points(state, name) for state in turns if name in state.table.present)

    def warm_up_payout(self, turn: Any, points: Mapping[str, int]) -> str:
        """Say what the warm-up would have paid, and why."""
        return awards(points)

    def awards(self, played: Played) -> Iterable[Award]:
        """Return the game's awards, the most worth having first."""
        return ()

    def echo(self, answered: Answered) -> str: ...

    def reveal(self, wording: Wording, options: Options, turn: Any, points: Mapping[str, int]) -> list[Part]:
        """Return the result, a step at a time. The last step is the payout."""

    def private(self, shown: Shown) -> str:
        """Return the note for the viewer's eyes only, if they have one."""
        return ""

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        """List the ways to say an answer that Vosk should listen for all the time."""
        return ()

    def parts(self, ask: Ask, so_far: str | None) -> Sequence[Phrase]:
        """List the ways to say part of an answer, or the rest of one. In a value, ? stands for a part not yet heard."""
        return ()

    def meaning(self, words: tuple[str, ...], about: str, so_far: str | None, own: str | None) -> Meaning | None:
        """Read a sentence at a question whose answer is more than one word. Return None to leave it to the host.

        `own` is what the same player has already answered in this turn.
        """
        return None

    def answer_within(self, words: tuple[str, ...], about: str, own: str | None) -> str:
        """Return a whole answer that `meaning` would have found but for stray words, or else nothing."""
        return ""

    def about_within(self, words: tuple[str, ...]) -> str:
        """Return the kind of answer that a mend is about, if the words name one that is not the usual kind."""
        return ""

    def part_within(self, words: tuple[str, ...]) -> str:
        """Return as much of such an answer as stands among other words, with ? for the rest, or else nothing."""
        return ""

    def examples(self, about: str) -> Sequence[str]:
        """List sentences that `meaning` takes, for Vosk to expect."""
        return ()

    def missing(self, so_far: str) -> str:
        return ""
