"""What a game's script must provide. Until a turn is scored it sees only the public view."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from host.engine.events import Answered
from host.engine.game import Ask, Shown
from host.engine.moves import Options
from host.engine.record import Played
from host.engine.view import View
from host.grammar import Phrase
from host.intent import Meaning

from .wording import Wording


class Part(NamedTuple):
    """One step of a turn's result."""

    scene: str
    line: str
    shown: Shown  # the turn, as far as it has been told by now
    suspense: bool = False  # a drum roll comes first
    told: bool = False  # the table has had it already, as a `tally`


class Observation(NamedTuple):
    """Something true of the turn just scored, and worth a remark."""

    kind: str  # a key of `remarks`
    names: tuple[str, ...] = ()
    number: int = 0
    word: str = ""


def streak(history: Sequence[bool]) -> int:
    """How many times running it has been so, up to now."""
    return len(list(takewhile(bool, reversed(history))))


class Award(NamedTuple):
    title: str
    counts: Mapping[Any, int]  # for each holder, which is a tuple of one name or two
    reason: str  # with {n} for the count
    least: int = 2


class Choice(NamedTuple):
    """One line of a menu."""

    title: str
    meaning: str


class Tap(NamedTuple):
    """One question, as phones and the television put it."""

    title: str  # for whoever must answer
    doing: str = "Waiting for {who}"  # for everyone else
    buttons: Mapping[str, str] = {}  # a label for each choice that is offered. Empty offers all, by their own names
    note: str = ""


class Vocabulary(NamedTuple):
    """How the listener should treat a game's own words."""

    weights: Mapping[str, int] = {}  # priors, against 1 for each decoy
    sure: Mapping[str, float] = {}  # the least confidence that will do
    contested: tuple[str, ...] = ()  # their priors are so strong that a second pass must rule out the near misses
    common: tuple[str, ...] = ()  # heard all through the talk, where they mean nothing
    reserved: tuple[str, ...] = ()  # a name with one of these in it cannot be spoken
    arrows: Mapping[str, str] = {}  # the key for each word of an answer


class Script(Protocol):
    """Subclass it to get the defaults."""

    title: str
    blurb: str = ""  # one line, for the set-up
    lesson: Sequence[str]
    needs_lesson: bool = False  # too hard to pick up by playing, so it is taught the first time unasked
    rules: str
    variants: Mapping[str, str]
    hints: Mapping[str, str]  # for each question, what the screen shows
    taps: Mapping[str, Tap] = {}  # where a phone needs more than the hint and the choices
    open_taps: Mapping[str, Tap] = {}  # in their place, when a question that may be secret is not
    commands: Mapping[str, str] = {}  # for help: what can be typed in this game alone
    topics: Sequence[Sequence[str]] = ()  # one from each list makes a topic; empty if the game has none
    reach: int  # the points that one good turn usually pays
    vocabulary: Vocabulary = Vocabulary()
    wordings: Mapping[str, Mapping[str, str]] = {}  # At a question, these templates are further ways to give an answer.
    gestures: Mapping[str, str] = {}  # After a show of hands, these templates stand for an answer.
    written_down: tuple[str, ...] = ()  # The answers to these questions were fixed before the host asked.
    voting: tuple[str, ...] = ()  # the questions at which votes are cast
    remarks: Mapping[str, Sequence[str]] = {}  # wordings for each kind of observation, with {who}, {n} and {word}
    variant_titles: Mapping[str, str] = {}  # where a variant's key is not its plain name
    # The set-up's further questions: for a house rule, the question and its values, the best first.
    menus: Mapping[str, tuple[str, Mapping[str, Choice]]] = {}

    def lesson_for(self, options: Options, players: int) -> Sequence[str]:
        return self.lesson

    def rules_for(self, options: Options, players: int) -> str:
        return self.rules + "".join(f"\n{name}: {self.variants[name]}" for name in options.variants)

    def lengths(self, players: int) -> Mapping[str, int]:
        """The targets to offer in the set-up, beside the game's own."""
        return {}

    def minutes(self, options: Options, players: int) -> float | None:
        """About how long a game takes."""
        return None

    def opening(self, view: View) -> str:
        return ""

    def announce(self, wording: Wording, view: View) -> str: ...

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str: ...

    def hint(self, ask: Ask, view: View) -> str:
        return self.hints[ask.about]

    def floor(self, view: View) -> tuple[str, ...]:
        """Who speaks in timed talk, in order. After two, anyone may."""
        return ()

    def call_for_votes(self, wording: Wording, options: Options) -> str:
        """Said once a turn, before the first voter's name."""
        return ""

    def declared(self, options: Options) -> bool:
        """Whether all the votes can be seen at once, so that anyone may call them out."""
        return False

    def tally(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        """How the vote went, if the table is to know before this question."""
        return ""

    def topic(self, wording: Wording, cases: Sequence[str]) -> str:
        """Help for a stuck table. `cases` are those that came with the card."""
        parts = [wording.vary(f"topic {number}", *kind) for number, kind in enumerate(self.topics)]
        return f"Try this: {', '.join(parts)}." if parts else ""

    def observations(self, played: Played) -> Iterable[Observation]:
        """Of the last turn, the most remarkable first."""
        return ()

    def awards(self, played: Played) -> Iterable[Award]:
        """The most worth having first."""
        return ()

    def echo(self, answered: Answered) -> str: ...

    def reveal(self, wording: Wording, options: Options, turn: Any, points: Mapping[str, int]) -> list[Part]:
        """The result, a step at a time. The last step is the payout."""

    def private(self, shown: Shown) -> str:
        """A note for the viewer's eyes only, if they have one."""
        return ""

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        """Ways to say an answer that Vosk should listen for all the time."""
        return ()

    def parts(self, ask: Ask, so_far: str | None) -> Sequence[Phrase]:
        """Ways to say part of an answer, or the rest of one. In a value, ? stands for a part not yet heard."""
        return ()

    def meaning(self, words: tuple[str, ...], about: str, so_far: str | None) -> Meaning | None:
        """What a sentence means, at a question whose answer is more than one word. None leaves it to the host."""
        return None

    def examples(self, about: str) -> Sequence[str]:
        """Sentences that `meaning` takes, for Vosk to expect."""
        return ()

    def missing(self, so_far: str) -> str:
        return ""
