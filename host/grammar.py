"""What to listen for. The scripts write a grammar, and the listener follows it without knowing any game."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from msgspec import Struct

from .intent import Intent, Meaning, Risk

UNKNOWN = "[unk]"


class Phrase(Struct, frozen=True):
    words: str
    intent: Intent
    weight: int = 1  # its prior. At 0 it is still taken if heard, but gets no help
    unfinished: bool = False  # more may follow after a pause, so wait before taking it
    sure: float = 0.6  # the least confidence that will do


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
        """Whether the host's tables have it as a whole."""

    def risk(self, intent: Intent) -> Risk: ...

    def name_in(self, text: str, intent: Intent) -> NameIn | None:
        """None unless the intent is about just one player, and the text names them."""


class Grammar(Struct, frozen=True):
    phrases: tuple[Phrase, ...]
    decoys: tuple[str, ...]  # wrong words that give a near miss somewhere else to land
    answers: tuple[str, ...] = ()  # one-word answers, a pair of opposites first
    second_thoughts: tuple[str, ...] = ()  # one of these and another answer takes an answer back
    fillers: tuple[str, ...] = ()  # words that carry no meaning, so that doubt about them does not matter
    wake: str | None = None  # if set, people are talking freely, and a phrase must open with this word
    near_misses: tuple[tuple[str, str], ...] = ()  # (word, wrong word), for words that must beat theirs outright
    sentences: Sentences | None = None  # without it, only the phrases are taken
