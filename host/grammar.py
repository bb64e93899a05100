"""What to listen for. The scripts write a grammar, and the listener follows it without knowing any game."""

from msgspec import Struct

UNKNOWN = "[unk]"


class Phrase(Struct, frozen=True):
    words: str
    meaning: str  # the line that someone would have typed
    weight: int = 1  # its prior. At 0 it is still taken if heard, but gets no help
    unfinished: bool = False  # more may follow after a pause, so wait before taking it
    sure: float = 0.6  # the least confidence that will do


class Grammar(Struct, frozen=True):
    phrases: tuple[Phrase, ...]
    decoys: tuple[str, ...]  # wrong words that give a near miss somewhere else to land
    answers: tuple[str, ...] = ()  # one-word answers, a pair of opposites first
    second_thoughts: tuple[str, ...] = ()  # one of these and another answer takes an answer back
    fillers: tuple[str, ...] = ()  # words that carry no meaning, so that doubt about them does not matter
    wake: str | None = None  # if set, people are talking freely, and a phrase must open with this word
    near_misses: tuple[tuple[str, str], ...] = ()  # (word, wrong word), for words that must beat theirs outright
