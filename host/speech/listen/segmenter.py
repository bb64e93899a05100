"""Says when speech starts and stops, by its loudness and by the first pass's words. It hears no decision."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ..blocks import RATE, SECONDS
from ..vosk.first_pass import FirstPass, Word
from ..vosk.phrasebook import Phrasebook
from . import keywords, loudness
from .loudness import Moments
from .tape import VOWELS, Tape

# Each pause ends an utterance. A shorter one gives a quicker reply, and cuts more speakers off. All are in seconds.
WORD_PAUSE = 0.24  # This one follows an answer of one word.
_STILL_PAUSE = 0.15  # This one follows a clear side in a still room. Less is a gap that "East coast" can have in it.
_SENTENCE_PAUSE = 0.48
_LONG_PAUSE = 0.8  # This one allows for soft last words. Speech with shorter gaps in it is one utterance.
_AFTER_THE_NAME = 3.4  # A request this long after the name alone is joined to it. More joins unrelated talk.
_LONGEST = 5.0  # A longer limit takes longer requests, and gives the recogniser more idle talk.
_LONGEST_LIST = 7.5  # The same for a show of hands. It must be less than is remembered.
_GAP_BEFORE_NAME = 0.39  # The host's name starts a new utterance after this. Less cuts "ask Kipling" in two.
_SOFT_START = 0.42  # This much earlier sound goes to the recogniser. More saves a soft "I", and lets other talk in.
_LAG = 0.12  # Vosk's times can be this far out. Allowing less takes the start of "Western" for "West".
ECHO_TAIL = 0.2  # The host's voice lingers this long after a question opens. More loses the quickest answers.
_AMID_TALK = 3.0  # Speech this soon after other speech is trusted less. More also distrusts a player who thought aloud.

_ONE_WORD = _LONG_PAUSE + _LAG
_REMEMBERED = _LONGEST + _AFTER_THE_NAME + _LONG_PAUSE


class State(Enum):
    SILENCE = auto()  # Nobody has spoken since the last utterance.
    SPEECH = auto()
    PAUSE = auto()  # The speaker has stopped, and may go on.
    AWAITING_MORE = auto()  # The last utterance was only the host's name, or part of an answer.


class Utterance(NamedTuple):
    """Speech that goes on after a short gap is cut out again from its start, so two utterances can overlap."""

    sound: bytes
    start: float
    end: float
    words: tuple[Word, ...]  # These are the first pass's.
    is_one_word: bool  # The first pass heard an answer, with no other speech near it.
    amid_talk: bool
    began_early: bool  # It began before the question had been asked.
    is_too_long: bool
    room: float  # This is the room's level.

    @property
    def is_short(self) -> bool:
        return self.end - self.start < _ONE_WORD

    @property
    def level(self) -> float:
        return max((word.level for word in self.words), default=self.room)

    @property
    def over_room(self) -> float:
        return self.level - self.room


class _Awaited(NamedTuple):
    """Speech that begins by `until` is joined to that which began at `start`."""

    start: float
    until: float


class Segmenter:
    """Make one as each question opens, and feed it each block once that is on the tape."""

    def __init__(self, book: Phrasebook, first_pass: FirstPass, tape: Tape) -> None:
        self._book, self._first_pass, self._tape, self._name = book, first_pass, tape, book.grammar.name
        self.opened = self._state_since = tape.now
        self.state = State.SILENCE
        self._after_the_prompt = self._cut_at = self.opened + ECHO_TAIL
        self._prompt_is_over = False
        self._words: list[Word] = []
        self._key_words: list[Word] = []  # These are the name and the answers among them.
        self._awaited: _Awaited | None = None

    @property
    def named(self) -> bool:
        """The host's name is in the speech that is under way."""
        since = self._awaited.start if self._awaited else self._cut_at
        said = [*(word.text for word in self._words if word.end > since), *self._first_pass.partial]
        return self.state is not State.SILENCE and self._name in said

    @property
    def is_mid_sentence(self) -> bool:
        return self.state is State.SPEECH and self._tape.now > self._state_since + _ONE_WORD

    @property
    def has_talk(self) -> bool:
        """Speech has gone on for longer than a clink or a cough would."""
        return self.state is State.SPEECH and self._tape.now > self._state_since + _SENTENCE_PAUSE

    def may_go_on(self, utterance: Utterance) -> bool:
        """Say whether speech that began now would still be part of it."""
        return self._tape.now <= utterance.end + _LONG_PAUSE + 2 * SECONDS

    def feed(self, block: bytes) -> Utterance | None:
        if self._keep(self._decoded(block)) and (answer := self._lone_answer()):
            return self._cut(answer)
        speech = self._speech()
        if self._is_over(speech) and self._first_pass.partial:
            self._keep(self._first_pass.flush())  # A soft last word may show that the speech ended later.
            speech = self._speech()
        if self._is_over(speech):
            return self.finish()
        self._follow(speech)
        return None

    def finish(self) -> Utterance | None:
        """Cut out any speech that is under way."""
        if self._first_pass.partial:
            self._keep(self._first_pass.flush())
        answer = self._lone_answer()
        return self._cut(answer) if answer or self._is_under_way(self._speech()) else None

    def _decoded(self, block: bytes) -> list[Word]:
        """Vosk is slow to finish with a word by itself, so it is flushed as soon as one may be whole."""
        words = self._first_pass.feed(block)
        is_due = not words and (self._prompt_has_died_away() or self._an_answer_has_ended())
        return self._first_pass.flush() if is_due else words

    def _follow(self, speech: Moments) -> None:
        now = self._tape.now
        if self._is_under_way(speech):
            state = State.SPEECH if now - speech[-1] < WORD_PAUSE else State.PAUSE
        elif self._awaited and now <= self._awaited.until:
            state = State.AWAITING_MORE
        else:
            state, self._awaited = State.SILENCE, None
        if state is not self.state:
            self.state, self._state_since = state, now

    def _keep(self, words: Sequence[Word]) -> bool:
        """Say whether any were a player's, and not the end of the prompt."""
        words = [word for word in words if word.end > self._after_the_prompt]
        if words:
            self._words = [*(word for word in self._words if word.end > self._tape.now - _REMEMBERED), *words]
            self._key_words = list(filter(self._is_a_key_word, self._words))
        return bool(words)

    def _is_a_key_word(self, word: Word) -> bool:
        return (word.text == self._name or self._book.match([word.text]) is not None) and not word.is_stretched

    def _audible(self, words: Sequence[Word]) -> list[Word]:
        least = float(self._tape.room[VOWELS]) + loudness.OVER_ROOM
        return [word for word in words if word.level > least]

    def _speech(self) -> Moments:
        """The name and the sides can be far softer than their sentence, so they count where Vosk heard them."""
        now = self._tape.now
        moments, voiced = loudness.voiced(self._tape, max(self._after_the_prompt, now - _REMEMBERED), now - _LONGEST)
        for word in self._audible(self._key_words):
            voiced |= (moments > word.start + SECONDS) & (moments < word.end - _LAG)
        return moments[voiced]

    def _is_under_way(self, speech: Moments) -> bool:
        return bool(len(speech) and speech[-1] > self._cut_at)

    def _is_over(self, speech: Moments) -> bool:
        if not self._is_under_way(speech):
            return False
        now = self._tape.now
        if now - speech[-1] < _SENTENCE_PAUSE:  # Talk may never pause, and a request in it must not wait for ever.
            names = [word.start for word in self._words if word.text == self._name and word.end > self._cut_at]
            return bool(names) and now > names[-1] + _LONGEST - _LONG_PAUSE
        return now - speech[-1] >= _LONG_PAUSE or not loudness.has_a_murmur(self._tape, now - _LONGEST, WORD_PAUSE)

    def _prompt_has_died_away(self) -> bool:
        """Unless it starts afresh then, Vosk may join the prompt to the answer, and make "easy" of "please, East"."""
        tape, gap = self._tape, ECHO_TAIL / 2
        if self._prompt_is_over or not gap - SECONDS < tape.now - self.opened <= ECHO_TAIL:
            return False
        prompt = tape.peak(self.opened - _SOFT_START, self.opened)
        self._prompt_is_over = bool(tape.levels(tape.now - gap, tape.now).max() < prompt - loudness.ECHO_DEPTH)
        return self._prompt_is_over

    def _an_answer_has_ended(self) -> bool:
        tape, now, partial = self._tape, self._tape.now, self._first_pass.partial
        steady_for, since = now - self._first_pass.changed_at, max(now - _ONE_WORD, self._after_the_prompt)
        if not (partial and self._book.is_an_answer(partial[-1])) or now - since < WORD_PAUSE:
            return False
        if self._is_plainly_whole(partial[-1], since):
            return True
        if steady_for < _LAG:
            return False
        if steady_for >= _SENTENCE_PAUSE:  # A loud room shows no pause, so the speaker need only not have gone on.
            return not loudness.rivals(tape, now - WORD_PAUSE, now, tape.peak(since, now))
        return loudness.has_dropped(tape, since, WORD_PAUSE)

    def _is_plainly_whole(self, word: str, since: float) -> bool:
        """A doubtful side gets the longer pause, since its last sound may be yet to come."""
        tape = self._tape
        if not (word in self._book.grammar.said_alone and loudness.has_died_away(tape, since, _STILL_PAUSE)):
            return False
        sound = tape.sound(max(tape.now - keywords.SPAN, self._after_the_prompt), tape.now)
        return bool(keywords.shipped().classify(sound)._asdict().get(word, 0.0) >= keywords.CLEAR)

    def _lone_answer(self) -> Word | None:
        """Return the loudest new word, if it is an answer and no other voice came near it."""
        tape, new = self._tape, [word for word in self._words if word.end > self._cut_at]
        word = max(new, key=lambda word: word.level, default=None)
        if not (word and self._book.is_an_answer(word.text)):
            return None
        start, earliest = word.start, max(word.end - _LONG_PAUSE, self.opened)
        while start > earliest and loudness.rivals(tape, start - 2 * SECONDS, start, word.level):
            start -= SECONDS  # Vosk is late to start a word.
        since = max(start - _LONG_PAUSE, self._after_the_prompt)
        others = [other.level for other in self._audible(self._words) if other is not word and other.end > since]
        if any(level >= word.level - loudness.STANDS_OUT for level in others):
            return None
        around = ((since, start - _LAG), (word.end + WORD_PAUSE, tape.now))
        return None if any(loudness.rivals(tape, *span, word.level) for span in around) else word._replace(start=start)

    def _start(self, speech: Moments) -> float:
        """Go back to a long pause, or to a shorter one before a request that opens with the host's name."""
        if self._awaited:
            return self._awaited.start
        starts, gaps = speech - 2 * SECONDS, np.diff(speech, prepend=-np.inf) - SECONDS
        is_a_start = gaps > _LONG_PAUSE
        for name in (word for word in self._words if word.text == self._name and word.end + WORD_PAUSE < speech[-1]):
            is_at_the_name = (starts > name.start - _LONG_PAUSE) & (starts < name.start + WORD_PAUSE)
            is_a_start |= is_at_the_name & (gaps > _GAP_BEFORE_NAME)
        return float(starts[is_a_start][-1])

    def _cut(self, answer: Word | None) -> Utterance:
        tape, speech = self._tape, self._speech()
        start, end = (answer.start, answer.end) if answer else (self._start(speech), float(speech[-1]))
        words = (answer,) if answer else tuple(word for word in self._audible(self._words) if word.end > start)
        sound = self._sound(max(start - _SOFT_START, self.opened), speech[speech > start], end)
        longest = _LONGEST_LIST if self._book.grammar.takes_a_list else _LONGEST
        self._awaited = self._awaited_after(start, words, speech)
        self._cut_at = tape.now
        self._follow(speech)
        return Utterance(
            sound,
            start,
            end,
            words,
            is_one_word=answer is not None,
            amid_talk=bool(((speech > start - _AMID_TALK) & (speech < start - WORD_PAUSE)).any()),
            began_early=bool(words) and words[0].start < self.opened - 2 * SECONDS,
            is_too_long=len(sound) / 2 / RATE > longest + 2 * _LONG_PAUSE,
            room=float(tape.room[VOWELS]),
        )

    def _awaited_after(self, start: float, words: Sequence[Word], speech: Moments) -> _Awaited | None:
        now, said = self._tape.now, [word.text for word in words]
        if said[-1:] == [self._name] and len(said) <= 2:
            return _Awaited(start, words[-1].end + _AFTER_THE_NAME)
        if any(map(self._book.is_part_of_an_answer, said)) and now < start + _LONGEST:
            return _Awaited(start, now + _LONG_PAUSE + WORD_PAUSE)
        is_only_a_noise = (speech > self._cut_at).sum() * SECONDS < WORD_PAUSE
        return self._awaited if is_only_a_noise else None

    def _sound(self, start: float, speech: Moments, end: float) -> bytes:
        """The middle of each long silence is left out, since the recogniser's work grows with the length."""
        sound = b""
        for gap in np.flatnonzero(np.diff(speech) > _LONG_PAUSE + _SOFT_START):
            sound += self._tape.sound(start, speech[gap] + _SENTENCE_PAUSE)
            start = speech[gap + 1] - _SOFT_START
        return sound + self._tape.sound(start, end + _LONG_PAUSE)
