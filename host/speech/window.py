"""One open question: decides whether what was said is an answer.

An answer stands alone, is louder than the room, and began after the question was asked.
"""

from itertools import pairwise

from host.grammar import UNKNOWN, Phrase

from .levels import Levels
from .outcomes import Heard, Missed, Outcome, TakenBack
from .phrasebook import Phrasebook
from .second_opinion import SecondOpinion
from .transcriber import CHATTER, ECHO_TAIL, Transcriber, Word

# Seconds.
GRACE = 0.05  # a word may seem to start this much before the question ends
LULL = 0.7  # words closer than this belong together
PATIENCE = 1.6  # the same, in the middle of a phrase
WARY = 3.0  # after running talk, a word is taken only once a whole lull has followed it
BEFORE_WAKE = 0.2
ALONE, ALONE_TO_WAKE = 1.0, 0.6  # no other voice in this time before an answer, or before the wake word
DRAWL, LETTER = 0.55, 0.07  # a word longer than this, plus so much a letter, was stretched over other speech
SECOND_THOUGHTS = 2.4
AT_ONCE = 0.5  # a "no" this soon after an answer was taken cannot be the host saying the next name
# Decibels.
OVER_ROOM = 5.0
BACKGROUND = 8.0  # a word this far below the loudest is someone else's,
UNSTRESSED = 16.0  # unless it fits into the phrase
RIVAL = 5.0  # a sound this close to the answer's level, just before or after it, is another voice
OVER_TALK = 2.0  # the wake word must stand this far above what came just before it
PLAIN = 0.9  # a confidence


class Window:
    def __init__(
        self, token: int, book: Phrasebook, transcriber: Transcriber, levels: Levels, opinion: SecondOpinion
    ) -> None:
        self._token, self._book, self._transcriber = token, book, transcriber
        self._levels, self._opinion, self._opened = levels, opinion, levels.now
        self._refuted: list[Word] = []
        self._words: list[Word] = []
        self._wary_until = 0.0
        self._taken: tuple[str, float, float] | None = None  # meaning, when, how loud

    @property
    def answered(self) -> bool:
        return self._taken is not None

    @property
    def spent(self) -> bool:
        if not self._taken:
            return False
        return self._taken[0] not in self._book.grammar.answers or self._levels.now > self._taken[1] + SECOND_THOUGHTS

    def feed(self, block: bytes) -> Outcome | None:
        fresh = [word for word in self._transcriber.feed(block) if not self._from_before(word)]
        self._words = [*self._words, *fresh][-40:]
        if self._taken:
            return self._second_thought(*self._taken)
        return self._judge(bool(fresh)) if self._words else None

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

    def _judge(self, fresh: bool) -> Outcome | None:
        now = self._levels.now
        for depth in (UNSTRESSED, BACKGROUND):
            words = self._foreground(depth)
            texts = [word.text for word in words]
            if phrase := self._book.match(texts):
                break
        if phrase and not phrase.unfinished and fresh and now > self._wary_until and not self._doubt(words, phrase):
            return self._take(phrase, words)
        wait = PATIENCE if self._book.may_go_on(texts) and set(texts) != {UNKNOWN} else LULL
        if now - (words or self._words)[-1].end < wait or self._transcriber.partial:
            return None
        if phrase and not self._doubt(words, phrase):
            return self._take(phrase, words)
        if len(words) > 2 and not self._book.grammar.wake:
            self._wary_until = now + WARY
        why, self._words = self._why(words, phrase), []
        return Missed(self._token, why) if why and not self._book.grammar.wake else None

    def _doubt(self, words: list[Word], phrase: Phrase) -> str | None:
        if words[0].start < self._opened - GRACE or any(
            word.end - word.start > DRAWL + LETTER * len(word.text) for word in words
        ):
            return "unclear"
        if (
            min((word.confidence for word in words if word.text not in self._book.grammar.fillers), default=0)
            < phrase.sure
        ):
            return "unclear"
        if self._crowded(words):
            return "crowd"
        if words == self._refuted or not self._opinion.agrees(words, self._book):
            self._refuted = words
            return "unclear"
        return None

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

    def _take(self, phrase: Phrase, words: list[Word]) -> Heard:
        self._taken, self._words = (phrase.meaning, self._levels.now, max(word.level for word in words)), []
        return Heard(self._token, phrase.meaning)

    def _second_thought(self, meaning: str, when: float, level: float) -> TakenBack | None:
        grammar = self._book.grammar
        for first, second in pairwise(word for word in self._words if word.level >= level - UNSTRESSED):
            if second.text == meaning or second.text not in grammar.answers:
                continue
            # Later it must be plain, or the host calling "Bo?" and Bo's own vote would pass for "no, East".
            plain = first.confidence >= PLAIN and abs(first.level - second.level) < BACKGROUND
            if first.text in grammar.second_thoughts and (plain or first.start < when + AT_ONCE):
                self._taken = ("", when, level)
                return TakenBack(self._token)
        return None
