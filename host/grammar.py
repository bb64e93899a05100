"""What to listen for. The scripts write a grammar, and the listener follows it without knowing any game."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from msgspec import Struct

from .intent import Intent, Meaning, Risk

UNKNOWN = "[unk]"


class Phrase(Struct, frozen=True):
    words: str
    intent: Intent
    weight: int = 1  # This is its prior. At 0 it is still taken if heard, but gets no help.
    unfinished: bool = False  # It is only part of an answer.


class Sentences(Hashable, Protocol):
    """Whole sentences at one question. It is sent to the listener's worker, so it must be plain data."""

    @property
    def name(self) -> str:
        """This is the host's name."""

    @property
    def players(self) -> Sequence[str]:
        """These are their names, as they are spoken."""

    @property
    def spellings(self) -> Sequence[Sequence[str]]:
        """These are the same names, with each player's forms together: "niamh" and "neev"."""

    def examples(self) -> tuple[str, ...]:
        """Return sentences to expect, a likelier one more often."""

    def meaning(self, text: str) -> Meaning: ...

    def is_listed(self, text: str) -> bool:
        """Say whether the host's tables hold it as a whole."""

    def risk(self, intent: Intent) -> Risk: ...

    def needs_spelling(self, intent: Intent) -> bool:
        """Say whether it holds or calls for a new name, which no grammar can list."""


class Grammar(Struct, frozen=True):
    name: str  # This is the host's.
    phrases: tuple[Phrase, ...]
    decoys: tuple[str, ...]  # These wrong words give a near miss somewhere else to land.
    answers: tuple[str, ...] = ()  # These are the answers of one word.
    second_thoughts: tuple[str, ...] = ()  # One of these and another answer takes an answer back.
    needs_name: bool = False  # People are talking freely, so only words that are addressed to the host count.
    near_misses: tuple[tuple[str, str], ...] = ()  # Each pair is an answer, and a word that it is often heard as.
    said_alone: tuple[str, ...] = ()  # These answers seldom open a sentence here, so a short pause ends them.
    takes_a_list: bool = False  # Somebody may read out everyone's votes, which is slow and has pauses in it.
    awaits_a_reply: bool = False  # The host has asked a question of its own, for a name, a number or a yes.
    sentences: Sentences | None = None  # Without it, only the phrases are taken.
