"""What to listen for. The scripts write a grammar, and the listener follows it without knowing any game."""

from collections.abc import Hashable, Sequence
from enum import Enum
from typing import Protocol

from msgspec import Struct

UNKNOWN = "[unk]"


class Phrase(Struct, frozen=True):
    words: str
    meaning: str  # the line that someone would have typed
    weight: int = 1  # its prior. At 0 it is still taken if heard, but gets no help
    unfinished: bool = False  # more may follow after a pause, so wait before taking it
    sure: float = 0.6  # the least confidence that will do


class Sense(Enum):
    """What kind of thing a sentence is."""

    CLEAR = "clear"
    UNSURE = "unsure"  # it would change the game, so ask first
    UNFINISHED = "unfinished"  # part of an answer
    NAME_ALONE = "name alone"
    BAFFLING = "baffling"  # addressed to the host, and not understood
    MIXED = "mixed"  # more than one answer
    BOTH = "both"  # two answers at once, which only the sound can show
    UNCLEAR = "unclear"  # probably meant as an answer
    DENIAL = "denial"  # it opens with an answer, and goes on to question or deny it
    CHATTER = "chatter"


class Meaning(Struct, frozen=True):
    sense: Sense
    line: str = ""  # what someone would have typed


class NameIn(Struct, frozen=True):
    """Where a sentence names a player."""

    before: str
    after: str
    forms: tuple[str, ...]  # of that player's name, as it is spoken


class Sentences(Hashable, Protocol):
    """Whole sentences at one question. It is sent to the listener's worker, so it must be plain data."""

    @property
    def name(self) -> str:
        """The host's."""

    @property
    def like_names(self) -> Sequence[str]:
        """Words that scribes take for the host's name."""

    @property
    def players(self) -> Sequence[str]:
        """As they are spoken."""

    def examples(self) -> Sequence[str]:
        """Sentences to expect, a likelier one more often."""

    def meaning(self, text: str) -> Meaning: ...

    def is_listed(self, text: str) -> bool:
        """Whether it is a request that the host's table has word for word."""

    def to_the_letter(self) -> "Sentences":
        """The same, for a scribe that pieces sentences together, and whose new wordings are therefore noise."""

    def is_weighty(self, line: str) -> bool:
        """Whether it is a request that changes the game."""

    def only_tells(self, line: str) -> bool:
        """Whether it is a request that changes nothing, not even the clock."""

    def is_about_a_player(self, line: str) -> bool: ...

    def name_in(self, text: str, line: str) -> NameIn | None:
        """None unless the line is about just one player, and the text names them."""

    def is_a_long_answer(self, line: str) -> bool:
        """Whether it is one of the choices, and has several words."""


class Grammar(Struct, frozen=True):
    phrases: tuple[Phrase, ...]
    decoys: tuple[str, ...]  # wrong words that give a near miss somewhere else to land
    answers: tuple[str, ...] = ()  # one-word answers, a pair of opposites first
    second_thoughts: tuple[str, ...] = ()  # one of these and another answer takes an answer back
    fillers: tuple[str, ...] = ()  # words that carry no meaning, so that doubt about them does not matter
    wake: str | None = None  # if set, people are talking freely, and a phrase must open with this word
    near_misses: tuple[tuple[str, str], ...] = ()  # (word, wrong word), for words that must beat theirs outright
    sentences: Sentences | None = None  # without it, only the phrases are taken
