"""One open question: decides whether what was said is an answer.

An answer stands alone, is louder than the room, and began after the question was asked.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from host.grammar import UNKNOWN, Phrase
from host.intent import Intent
from host.margins import (
    ALONE,
    ALONE_TO_WAKE,
    AT_ONCE,
    AT_ONCE_IN_A_DIN,
    AT_ONCE_ODDS,
    BACKGROUND,
    BEFORE_WAKE,
    CHATTER,
    DIN,
    ECHO_TAIL,
    GRACE,
    LULL,
    NO_WORD_BEFORE_ODDS,
    OVER_ROOM,
    OVER_TALK,
    PATIENCE,
    PLAIN,
    PLAIN_ODDS,
    RIVAL,
    SECOND_THOUGHTS,
    STRAY_WORDS,
    UNSTRESSED,
    WARY,
    WORD_BEFORE,
)

from .levels import Levels
from .outcomes import Heard, Missed, Outcome, TakenBack
from .phrasebook import Phrasebook
from .referee import SIDES
from .second_opinion import SecondOpinion
from .transcriber import Transcriber, Word


class Proposed(NamedTuple):
    """A phrase that has passed every check of the first pass."""

    intent: Intent
    start: float
    end: float
    level: float
    alone: bool  # one word and nothing else
    clear: bool  # and the referee has no doubt of it, so no scribe need be asked


class Window:
    def __init__(
        self, token: int, book: Phrasebook, transcriber: Transcriber, levels: Levels, opinion: SecondOpinion
    ) -> None:
        self._token, self._book, self._transcriber = token, book, transcriber
        self._levels, self._opinion, self._opened = levels, opinion, levels.now
        self._refuted: list[Word] = []
        self._words: list[Word] = []
        self._lately: list[Word] = []  # kept after they have been judged
        self._spanned_opening = 0.0  # the end of a word that began before the question
        self._wary_until = 0.0
        self._taken: tuple[str, float, float] | None = None  # the answer if it was one, when, how loud

    @property
    def answered(self) -> bool:
        return self._taken is not None

    @property
    def spent(self) -> bool:
        if not self._taken:
            return False
        return self._taken[0] not in self._book.grammar.answers or self._levels.now > self._taken[1] + SECOND_THOUGHTS

    @property
    def partial(self) -> str:
        return self._transcriber.partial

    @property
    def only_when_named(self) -> bool:
        return self._book.grammar.wake is not None

    def feed(self, block: bytes) -> Outcome | None:
        if self._taken:
            self._hear(block)
            return self._second_thought(*self._taken)
        found = self.propose(block)
        return self.take(found.intent, found.level) if isinstance(found, Proposed) else found

    def propose(self, block: bytes, flush: bool = False) -> Proposed | Missed | None:
        """As `feed`, but it leaves the taking to its caller."""
        fresh = self._hear(block, flush)
        return self._judge(fresh) if self._words else None

    def take(self, intent: Intent, level: float) -> Heard:
        self._taken, self._words = (intent.own_answer, self._levels.now, level), []
        return Heard(self._token, intent)

    def take_back(self) -> TakenBack | None:
        if not self._taken or not self._taken[0]:
            return None
        self._taken = ("", *self._taken[1:])
        return TakenBack(self._token)

    def words_since(self, moment: float) -> list[Word]:
        return [word for word in self._lately if word.end > moment]

    def holds_an_answer(self, words: Sequence[str]) -> bool:
        """Or a part of one."""
        return any(self._book.match([word]) for word in words)

    def is_in_a_din(self, word: Word) -> bool:
        """The room is nearly as loud as the word, and not because it is part of running talk."""
        before = [other for other in self.words_since(word.start - WARY) if other.start < word.start]
        return len(before) <= STRAY_WORDS and bool(word.level < self._levels.room()[0] + DIN)

    def began_before(self, start: float) -> bool:
        """Whether speech that seems to start then was already under way when the question opened."""
        return start < self._spanned_opening

    def forget(self) -> None:
        """The words so far have been judged elsewhere, unless they are the start of an answer."""
        if (phrase := self._book.match([word.text for word in self._words])) and phrase.unfinished:
            return
        if len(self._words) > 2 and not self._book.grammar.wake:
            self._wary_until = self._levels.now + WARY
        self._words = []

    def _hear(self, block: bytes, flush: bool = False) -> bool:
        fresh = [word for word in self._transcriber.feed(block, flush) if not self._from_before(word)]
        self._words = [*self._words, *fresh][-40:]
        self._lately = [*self._lately, *fresh][-40:]
        if fresh and fresh[0].start < self._opened - GRACE:
            self._spanned_opening = fresh[0].end
        return bool(fresh)

    def _from_before(self, word: Word) -> bool:
        return word.end <= self._opened + ECHO_TAIL

    def _foreground(self, depth: float) -> list[Word]:
        floor = max(self._levels.room()[0] + OVER_ROOM, max(word.level for word in self._words) - depth)
        words = [word for word in self._words if word.level >= floor]
        wake = self._book.grammar.wake
        for at in reversed(range(1, len(words)) if wake else ()):
            if words[at].text == wake and words[at].start - words[at - 1].end >= BEFORE_WAKE:
                return words[at:]
        return words

    def _judge(self, fresh: bool) -> Proposed | Missed | None:
        now = self._levels.now
        for depth in (UNSTRESSED, BACKGROUND):
            words = self._foreground(depth)
            texts = [word.text for word in words]
            if phrase := self._book.match(texts):
                break
        if phrase and not phrase.unfinished and fresh and now > self._wary_until and not self._doubt(words, phrase):
            return self._proposed(phrase, words)
        wait = PATIENCE if self._book.may_go_on(texts) and set(texts) != {UNKNOWN} else LULL
        if now - (words or self._words)[-1].end < wait or self._transcriber.partial:
            return None
        if phrase and not self._doubt(words, phrase):
            return self._proposed(phrase, words)
        if len(words) > 2 and not self._book.grammar.wake:
            self._wary_until = now + WARY
        why, self._words = self._why(words, phrase), []
        return Missed(self._token, why) if why and not self._book.grammar.wake else None

    def _doubt(self, words: list[Word], phrase: Phrase) -> str | None:
        if words[0].start < self._opened - GRACE or any(word.is_drawn_out for word in words):
            return "unclear"
        if (
            min((word.confidence for word in words if word.text not in self._book.grammar.fillers), default=0)
            < phrase.sure
        ):
            return "unclear"
        if self._crowded(words):
            return "crowd"
        if self._is_plainly_a_side(words):
            return None
        if words == self._refuted or not self._opinion.agrees(words, self._book):
            self._refuted = words
            return "unclear"
        return None

    def _is_plainly_a_side(self, words: list[Word]) -> bool:
        """Then the second opinion, which takes a tenth of a second, is not waited for."""
        word = words[0]
        if len(words) > 1 or word.text not in SIDES:
            return False
        return self._opinion.call(word.start, word.end, self._opened).allows(word.text, PLAIN_ODDS)

    def _crowded(self, words: list[Word]) -> bool:
        levels, first = self._levels, words[0]
        woken = first.text == self._book.grammar.wake
        alone, gap = (ALONE_TO_WAKE, BEFORE_WAKE) if woken else (ALONE, 0.25)
        before = levels.peak(max(first.start - alone, self._opened + ECHO_TAIL), first.start - gap)
        after = levels.peak(words[-1].end + 0.35, levels.now)
        if woken and before > first.level - OVER_TALK:
            return True
        return max(before, after) > max(max(word.level for word in words) - RIVAL, levels.room()[0] + CHATTER)

    def _why(self, words: list[Word], phrase: Phrase | None) -> str | None:
        answers = {word.text for word in words} & set(self._book.grammar.answers)
        if not words:
            return "quiet" if self._book.match([word.text for word in self._words]) else None
        if words[0].start < self._opened - GRACE:
            return None  # it was meant for the question before
        if phrase:
            return self._doubt(words, phrase)
        return "mixed" if len(answers) > 1 else "crowd" if len(words) > 4 else "unclear"

    def _proposed(self, phrase: Phrase, words: list[Word]) -> Proposed:
        self._words = []
        first, last, level = words[0], words[-1], max(word.level for word in words)
        if len(words) > 1 or first.text not in self._book.grammar.answers:
            return Proposed(phrase.intent, first.start, last.end, level, alone=False, clear=False)
        call = self._opinion.call(first.start, first.end, self._opened)
        alone = not self._follows_a_word(first) or getattr(call, first.text, 0.0) >= NO_WORD_BEFORE_ODDS
        in_a_din = self.is_in_a_din(first)
        clear = alone and call.allows(first.text, AT_ONCE_IN_A_DIN if in_a_din else AT_ONCE_ODDS, in_a_din)
        return Proposed(phrase.intent, first.start, last.end, level, alone, clear)

    def _follows_a_word(self, word: Word) -> bool:
        before = self._levels.peak(max(word.start - 0.6, self._opened + ECHO_TAIL), word.start - 0.15)
        return before > max(word.level - WORD_BEFORE, self._levels.room()[0] + CHATTER)

    def _second_thought(self, taken: str, when: float, level: float) -> TakenBack | None:
        grammar = self._book.grammar
        for first, second in pairwise(word for word in self._words if word.level >= level - UNSTRESSED):
            if second.text == taken or second.text not in grammar.answers:
                continue
            # Later it must be plain, or the host calling "Bo?" and Bo's own vote would pass for "no, East".
            plain = first.confidence >= PLAIN and abs(first.level - second.level) < BACKGROUND
            if first.text in grammar.second_thoughts and (plain or first.start < when + AT_ONCE):
                return self.take_back()
        return None
