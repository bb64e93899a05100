"""What is known of a stretch of speech before it is written down: by Vosk's first pass, and by the referee."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from host import margins
from host.grammar import Sentences
from host.intent import Intent, Meaning, Sense, answer

from .phrasebook import Phrasebook
from .referee import SIDES, Call
from .second_opinion import SecondOpinion
from .transcriber import Word
from .window import Proposed

ACTS = (Sense.CLEAR, Sense.UNSURE, Sense.UNFINISHED, Sense.NAME_ALONE)
_HALF_A_WORD = ("ah", "eh", "er", "uh", "ugh")
_GREETINGS = {"hey", "hi", "hello", "oi", "yo", "okay", "ok"}


def is_a_long_answer(meaning: Meaning) -> bool:
    """Whether it is a whole answer of several words, such as a guess."""
    return " " in meaning.own_answer and "?" not in meaning.own_answer


class Cut(NamedTuple):
    """One stretch of speech."""

    sound: bytes
    start: float
    end: float
    first_pass: list[str]
    proposed: Proposed | None
    named: bool  # by the first pass, in this or in the sound held before it
    opened: float  # its question
    amid_talk: bool = False  # somebody spoke just before it, so its first or last words may be lost
    breath: float = math.inf  # seconds between the host's name and the next word, by the first pass
    side: Word | None = None  # the first pass heard this one, and not the other
    in_a_din: bool = False  # the room was nearly as loud as that side

    @property
    def is_short(self) -> bool:
        return self.end - self.start < margins.ONE_WORD

    def proposes(self, meaning: Meaning) -> bool:
        return bool(self.proposed and self.proposed.intent == meaning.intent)


class Evidence:
    def __init__(self, sentences: Sentences, book: Phrasebook, opinion: SecondOpinion) -> None:
        self._sentences, self._book, self._opinion = sentences, book, opinion

    def is_a_word(self, meaning: Meaning, said: Sequence[str]) -> bool:
        """Whether it is for the referee to judge, who knows no other name for a side, such as "fist"."""
        is_another_name = meaning.own_answer in SIDES and meaning.own_answer not in said
        return meaning.own_answer in self._book.grammar.answers and len(said) == 1 and not is_another_name

    def may_be_part_of_a_remark(self, cut: Cut, said: Sequence[str]) -> bool:
        """Only the loudest of a soft voice stands out, so "Kipling skipped school" is cut down to "Kipling, skip".

        A first word that was half lost, as in "ask Kipling how long is left", is written as a hesitation.
        """
        if not (self._book.grammar.wake and cut.amid_talk):
            return False
        return cut.end - cut.start < margins.SHORTEST_REQUEST or said[0] in _HALF_A_WORD

    def runs_straight_on(self, cut: Cut, said: Sequence[str]) -> bool:
        """As talk of the host does: "Kipling skipped the last one". A listed request may, and so may a greeted name."""
        if not (self._book.grammar.wake and cut.amid_talk) or cut.breath >= margins.BREATH_AMID_TALK:
            return False
        is_greeted = not _GREETINGS.isdisjoint(said[:1])
        return self._sentences.name in said[:2] and not (is_greeted or self._sentences.is_listed(" ".join(said)))

    def is_hailed(self, cut: Cut, said: Sequence[str]) -> bool:
        """It opens with "Hey Kipling", and the first pass heard the name too. That always gets a reply."""
        return cut.named and list(said[1:2]) == [self._sentences.name] and said[0] in _GREETINGS

    def long_answer(self, cut: Cut) -> Meaning | None:
        """An answer of several words, if the first pass has it. It hears those well."""
        meaning = Meaning(Sense.CLEAR, cut.proposed.intent) if cut.proposed else None
        return meaning if meaning and is_a_long_answer(meaning) else None

    def referee_allows(self, cut: Cut, value: str, least: float) -> bool:
        return self._call(cut).allows(value, least)

    def referee_allows_the_side(self, cut: Cut, least: float) -> bool:
        """By Vosk's timing of it, since in a loud room the cut runs on into the babble."""
        assert cut.side
        call = self._opinion.call(cut.side.start, cut.side.end, cut.opened)
        return call.allows(cut.side.text, least, cut.in_a_din)

    def two_at_once(self, cut: Cut, words: int) -> Meaning | None:
        """The referee takes any sentence with two vowels in it for two voices, so this is for a word or two."""
        if set(SIDES) <= set(self._book.answers) and cut.is_short and words < 3:
            return Meaning(Sense.BOTH) if self._call(cut).both >= margins.BOTH_ODDS else None
        return None

    def _call(self, cut: Cut) -> Call:
        return self._opinion.call(cut.proposed.start if cut.proposed else cut.start, cut.end, cut.opened)

    def two_answers(self, cut: Cut) -> bool:
        return len(set(cut.first_pass) & set(self._book.answers)) > 1

    def has_an_answer(self, cut: Cut) -> bool:
        return bool(cut.proposed) or not set(cut.first_pass).isdisjoint(self._book.answers)

    def nearest_side(self, cut: Cut) -> Intent | None:
        """For one word that was not taken, by Vosk, unless the referee hears the other side in it."""
        if not cut.is_short or len(cut.first_pass) != 1:
            return None
        word = cut.first_pass[0]
        for side, other in (SIDES, SIDES[::-1]):
            if word == side or (side, word) in self._book.near_misses:
                call = self._call(cut)
                is_disputed = getattr(call, other) > max(getattr(call, side), margins.OTHER_SIDE_ODDS)
                return None if is_disputed or call.both >= margins.BOTH_ODDS else answer(side)
        return None

    def sounds_like_an_answer(self, cut: Cut) -> bool:
        near = {*self._book.answers, *(wrong for _, wrong in self._book.near_misses)}
        return not self._book.grammar.wake and cut.is_short and len(cut.first_pass) == 1 and cut.first_pass[0] in near
