"""What a game must provide. A game knows one turn; `play` strings turns together."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol, TypeVar

from msgspec import Struct

from .moves import Answer, Options
from .table import Table


class Ask(Struct, frozen=True):
    about: str
    player: str | None  # None asks the table
    choices: tuple[str, ...]
    talk: bool = False  # people are debating or performing: every choice just moves on
    timed: bool = False
    secret: bool = False  # the answer is neither spoken nor shown
    private: bool = False  # only the player may look at the screen
    anyone: bool = False  # others may answer for themselves out of turn, or together

    @property
    def keys_only(self) -> bool:
        return self.secret or self.private or self.about == "peek"


class Cell(Struct, frozen=True):
    cubes: tuple[str, ...]
    true: bool


class Shown(Struct, frozen=True):
    """One turn as one viewer may see it."""

    roles: dict[str, str]
    card: str | None
    answers: dict[str, str]
    stakes: int = 1
    grid: dict[str, dict[str, Cell]] | None = None
    hand: dict[str, str] | None = None  # for its holder, or for all after the reveal
    offer: tuple[str, tuple[str, ...]] | None = None  # a choice that is for its holder's eyes only


class Verdict(Struct, frozen=True):
    """How a scored turn went, in terms that every game shares."""

    points: dict[str, int]
    split: tuple[int, int]  # the sizes of the two camps, larger first
    swayed: dict[str, int]  # how many others each player brought round


T = TypeVar("T")


class Game(Protocol[T]):
    name: str
    fewest: int
    variants: tuple[str, ...]
    secrets: str
    uses_deck: bool
    amendable: Mapping[str, tuple[str, ...]]  # what `NAME VALUE` answers, and its values

    def options(self, options: Options) -> Options:
        """Fill in what the variants imply, or refuse a combination."""

    def target(self, players: int) -> int: ...

    def lowest_target(self, players: int) -> int:
        """Below this the game may end before everyone has had the lead role."""

    def first(self, options: Options, table: Table, leader: str) -> T: ...

    def following(self, options: Options, table: Table, turn: T) -> T:
        """The turn after a scored one."""

    def recast(self, options: Options, table: Table, turn: T) -> T:
        """The same turn from its start, undrawn, with absent players' roles handed on."""

    def roles(self, turn: T) -> dict[str, str]:
        """Role to player, the lead role first."""

    def pile(self, turn: T) -> str:
        """Names the run of draws that this turn takes from."""

    def draw(self, deck: Sequence[str], earlier: Sequence[tuple[str, ...]], rng: Random) -> tuple[str, ...]: ...

    def cards(self, turn: T) -> tuple[str, ...] | None:
        """What was drawn for this turn; None until then."""

    def dealt(self, turn: T, cards: tuple[str, ...]) -> T: ...

    def asks(self, options: Options, table: Table, turn: T) -> list[Ask]:
        """Who must answer what, in order. Empty once the turn can be scored."""

    def answered(self, options: Options, table: Table, turn: T, answer: Answer) -> T: ...

    def may_skip(self, turn: T) -> bool: ...

    def without(self, turn: T, name: str) -> T:
        """Drop the answers of someone who has left."""

    def mended(self, turn: T, player: str, value: str) -> T: ...

    def verdict(self, options: Options, turn: T) -> Verdict: ...

    def winners(self, tied: Sequence[str], turn: T) -> list[str]: ...

    def shown(self, options: Options, turn: T, viewer: str | None, scored: bool) -> Shown: ...
