"""Says when speech starts and stops, by its loudness and by the first pass's words. It hears no decision."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..blocks import RATE, SECONDS
from ..vosk.first_pass import FirstPass, Word
from ..vosk.phrasebook import Phrasebook
from .tape import HISS, SPEECH, VOWELS, Tape

# Each pause ends an utterance. A shorter one gives a quicker reply, and cuts more speakers off. All are in seconds.
WORD_PAUSE = 0.24  # This is after a one-word answer.
_SENTENCE_PAUSE = 0.48
_LONG_PAUSE = 0.8  # This is when soft last words may be hidden by the room. Speech with shorter gaps is one utterance.
_AFTER_THE_NAME = 3.4  # A request this long after the name alone is joined to it. More joins unrelated talk.
LONGEST = 5.0  # A longer limit takes longer requests, and gives the recogniser more idle talk.
_GAP_BEFORE_NAME = 0.39  # The host's name starts a new utterance after this. Less cuts "ask Kipling" in two.
_SOFT_START = 0.42  # This much earlier sound goes to the recogniser. More saves a soft "I", and lets other talk in.
_SETTLED = 0.12  # A partial result names a word before its end is heard. Waiting less takes "Western" for "West".
ECHO_TAIL = 0.2  # The host's voice lingers this long after a question opens. More loses the quickest answers.
_AMID_TALK = 3.0  # Speech this soon after other speech is trusted less. More also distrusts a player who thought aloud.

# These are in decibels. Lower ones hear softer speakers, and more of the room.
STANDS_OUT = 14.0  # A voice is this far over the room, or over the pause that follows it.
OVER_ROOM = 5.0  # A word that the first pass finds needs only this.
_SPEECH_SHARE = 0.45  # Speech is this share of the way from the room up to its own peak.
_SPEECH_DEPTH = 24.0  # Sound this far below the peak is the room's echo.
BACKGROUND = 9.0  # A word this far below the loudest is somebody else's.

_SPAN = LONGEST + _AFTER_THE_NAME + _LONG_PAUSE

Moments = NDArray[np.float64]


class State(Enum):
    SILENCE = auto()  # Nobody has spoken since the last utterance.
    SPEECH = auto()
    PAUSE = auto()  # The speaker has stopped, and may go on.
    AWAITING_MORE = auto()  # The words so far are only the host's name, or part of an answer.


class _Awaited(NamedTuple):
    """Speech that begins by `until` is joined to that which began at `start`."""

    start: float
    until: float


class Utterance(NamedTuple):
    sound: bytes
    start: float
    end: float
    words: tuple[Word, ...]  # These are the first pass's.
    is_one_word: bool  # It is an answer with no speech around it, and was cut without waiting for a whole pause.
    amid_talk: bool
    began_early: bool  # It began before the question had been asked.
    is_too_long: bool
    room: float

    @property
    def is_short(self) -> bool:
        """It is no longer than one word may be."""
        return self.end - self.start < _LONG_PAUSE + _SETTLED

    @property
    def over_room(self) -> float:
        return self.level - self.room

    @property
    def level(self) -> float:
        return max((word.level for word in self.words), default=self.room)


class Segmenter:
    """Make one as each question opens, and feed it each block once that is on the tape."""

    def __init__(self, book: Phrasebook, first_pass: FirstPass, tape: Tape) -> None:
        self._book, self._first_pass, self._tape = book, first_pass, tape
        self._name = book.grammar.name
        self.opened = tape.now
        self.state = State.SILENCE
        self._words: list[Word] = []
        self._cut_at = self.opened + ECHO_TAIL
        self._prompt_is_over = False
        self._speaking_since = tape.now
        self._awaited: _Awaited | None = None

    @property
    def named(self) -> bool:
        """The host's name is in the speech that is under way."""
        since = self._awaited.start if self._awaited else self._cut_at
        said = [*(word.text for word in self._words if word.end > since), *self._first_pass.partial]
        return self.state is not State.SILENCE and self._name in said

    @property
    def can_wait(self) -> bool:
        """Nothing ends before the name in a debate, nor in the middle of a sentence."""
        if self._book.grammar.needs_name:
            return True
        return self.state is State.SPEECH and self._tape.now > self._speaking_since + _LONG_PAUSE + _SETTLED

    def feed(self, block: bytes) -> Utterance | None:
        fresh = self._first_pass.feed(block)
        if not fresh and (self._prompt_has_died_away() or self._an_answer_has_ended()):
            fresh = self._first_pass.flush()
        if self._keep(fresh) and (word := self._lone_answer()):
            return self._cut(word.start, word.end, word)
        speech, now = self._speech(), self._tape.now
        if not self._is_fresh(speech):
            if self._awaited and now > self._awaited.until:
                self._awaited = None
            self.state = State.AWAITING_MORE if self._awaited else State.SILENCE
            return None
        if self.state is not State.SPEECH:
            self._speaking_since = now
        self.state = State.SPEECH if now - speech[-1] < WORD_PAUSE else State.PAUSE
        if self._is_over(speech) and self._first_pass.partial:
            self._keep(self._first_pass.flush())  # A soft last word may show that the speech ended later.
            speech = self._speech()
        return self.finish() if self._is_fresh(speech) and self._is_over(speech) else None

    def _is_fresh(self, speech: Moments) -> bool:
        return bool(len(speech) and speech[-1] > self._cut_at)

    def finish(self) -> Utterance | None:
        """Cut out any speech that is under way."""
        if self._first_pass.partial:
            self._keep(self._first_pass.flush())
        if word := self._lone_answer():
            return self._cut(word.start, word.end, word)
        speech = self._speech()
        return self._cut(self._start(speech), float(speech[-1])) if self._is_fresh(speech) else None

    def _keep(self, fresh: Sequence[Word]) -> bool:
        fresh = [word for word in fresh if word.end > self.opened + ECHO_TAIL]
        self._words = [*(word for word in self._words if word.end > self._tape.now - _SPAN), *fresh]
        return bool(fresh)

    def _prompt_has_died_away(self) -> bool:
        """Unless it starts afresh then, Vosk may join the prompt to the answer, and make "easy" of "please, East"."""
        tape, gap = self._tape, ECHO_TAIL / 2
        if self._prompt_is_over or not gap - SECONDS < tape.now - self.opened <= ECHO_TAIL:
            return False
        prompt = tape.peak(self.opened - _SOFT_START, self.opened)
        self._prompt_is_over = bool(tape.levels(tape.now - gap, tape.now).max() < prompt - _SPEECH_DEPTH)
        return self._prompt_is_over

    def _an_answer_has_ended(self) -> bool:
        tape, now, partial = self._tape, self._tape.now, self._first_pass.partial
        stood = now - self._first_pass.changed_at
        if stood < _SETTLED or not (partial and self._book.is_an_answer(partial[-1])):
            return False
        since = max(now - _LONG_PAUSE - _SETTLED, self.opened + ECHO_TAIL)
        if now - since < WORD_PAUSE:
            return False
        if stood >= _SENTENCE_PAUSE:  # A loud room shows no pause, so it is enough that the speaker has not gone on.
            return tape.peak(now - WORD_PAUSE, now) < self._rival(tape.peak(since, now))
        peak, room = tape.levels(since, now).max(axis=0), tape.room
        line = np.maximum(np.maximum(peak - STANDS_OUT, room + _SPEECH_SHARE * (peak - room)), room + OVER_ROOM)
        return not (tape.levels(now - WORD_PAUSE, now) > line)[:, [VOWELS, HISS]].any()

    def _rival(self, level: float) -> float:
        """A sound over this is as much in the foreground as a word at that level."""
        return max(level - BACKGROUND, float(self._tape.room[VOWELS]) + STANDS_OUT)

    def _lone_answer(self) -> Word | None:
        """Return the one word just said, if it is an answer, and no other voice came near it."""
        tape, fresh = self._tape, [word for word in self._words if word.end > self._cut_at]
        word = max(fresh, key=lambda word: word.level, default=None)
        if not word or not self._book.is_an_answer(word.text) or self._awaited:
            return None
        start = word.start  # Vosk is late to start a word, so it goes back to where the sound began.
        while start > max(word.end - _LONG_PAUSE, self.opened) and tape.peak(start - 2 * SECONDS, start) > self._rival(
            word.level
        ):
            start -= SECONDS
        since = max(start - _LONG_PAUSE, self.opened + ECHO_TAIL)
        others = [other for other in self._audible() if other is not word and other.end > since]
        sounds = (tape.peak(since, start - _SETTLED), tape.peak(word.end + WORD_PAUSE, tape.now))
        is_alone = all(other.level < word.level - STANDS_OUT for other in others)
        return word._replace(start=start) if is_alone and max(sounds) < self._rival(word.level) else None

    def _audible(self) -> list[Word]:
        return [word for word in self._words if word.level > self._tape.room[VOWELS] + OVER_ROOM]

    def _speech(self) -> Moments:
        """Return the end of each recent block in which somebody spoke."""
        tape, now = self._tape, self._tape.now
        levels = tape.levels(max(self.opened + ECHO_TAIL, now - _SPAN), now)[:, SPEECH]
        levels = np.minimum(levels[1:], levels[:-1])  # A click does not count.
        room = tape.room[SPEECH]
        peak = levels[-round(LONGEST / SECONDS) :].max(initial=room)
        line = max(room + min(_SPEECH_SHARE * (peak - room), STANDS_OUT), peak - _SPEECH_DEPTH)
        is_speech = (levels > line) & (peak > room + STANDS_OUT)
        ends = now - np.arange(len(levels))[::-1] * SECONDS
        # "Kipling" and "East" have no open vowel, so they can be far softer than the rest of their sentence.
        for word in self._audible():
            if (word.text == self._name or self._book.match([word.text])) and not word.is_stretched:
                is_speech |= (ends > word.start + SECONDS) & (ends < word.end - _SETTLED)
        moments: Moments = ends[is_speech]
        return moments

    def _is_over(self, speech: Moments) -> bool:
        tape, now = self._tape, self._tape.now
        silence = now - speech[-1]
        if silence < _SENTENCE_PAUSE:  # Talk may never pause, and a request in it must not wait for ever.
            names = [word.start for word in self._words if word.text == self._name and word.end > self._cut_at]
            return bool(names) and now > names[-1] + LONGEST - _LONG_PAUSE
        levels = tape.levels(now - LONGEST, now)[:, SPEECH]
        murmur = max(tape.room[SPEECH] + OVER_ROOM, levels.max() - _SPEECH_DEPTH)
        return bool(silence >= _LONG_PAUSE or levels[-round(WORD_PAUSE / SECONDS) :].mean() < murmur)

    def _start(self, speech: Moments) -> float:
        if self._awaited:
            return self._awaited.start
        starts = speech - 2 * SECONDS
        gaps = np.diff(speech, prepend=-np.inf) - SECONDS
        start = float(starts[gaps > _LONG_PAUSE][-1])
        for name in (word for word in self._words if word.text == self._name and word.end + WORD_PAUSE < speech[-1]):
            is_before_it = (starts > name.start - _LONG_PAUSE) & (starts < name.start + WORD_PAUSE)
            start = max(start, float(starts[is_before_it & (gaps > _GAP_BEFORE_NAME)].max(initial=start)))
        return start

    def _awaits_more(self, start: float, words: Sequence[Word]) -> _Awaited | None:
        said = [word.text for word in words]
        if said[-1:] == [self._name] and len(said) <= 2:
            return _Awaited(start, words[-1].end + _AFTER_THE_NAME)
        is_a_part = any(map(self._book.is_part_of_an_answer, said)) and self._tape.now < start + LONGEST
        return _Awaited(start, self._tape.now + _LONG_PAUSE + WORD_PAUSE) if is_a_part else None

    def _cut(self, start: float, end: float, lone_answer: Word | None = None) -> Utterance:
        tape, speech = self._tape, self._speech()
        words = [lone_answer] if lone_answer else [word for word in self._audible() if word.end > start]
        amid_talk = bool(((speech > start - _AMID_TALK) & (speech < start - WORD_PAUSE)).any())
        began_early = any(word.start < self.opened - 2 * SECONDS for word in words[:1])
        sound = self._sound(max(start - _SOFT_START, self.opened), speech[speech > start])
        is_too_long, room = len(sound) / 2 / RATE > LONGEST + 2 * _LONG_PAUSE, float(tape.room[VOWELS])
        is_a_noise = (speech > self._cut_at).sum() * SECONDS < WORD_PAUSE  # That does not end the wait for more.
        self._cut_at, self._awaited = (
            tape.now,
            self._awaits_more(start, words) or (self._awaited if is_a_noise else None),
        )
        self.state = State.AWAITING_MORE if self._awaited else State.SILENCE
        return Utterance(sound, start, end, tuple(words), bool(lone_answer), amid_talk, began_early, is_too_long, room)

    def _sound(self, start: float, speech: Moments) -> bytes:
        """The middle of each long silence is left out, since the recogniser's work grows with the length."""
        sound = b""
        for gap in np.flatnonzero(np.diff(speech) > _LONG_PAUSE + _SOFT_START):
            sound += self._tape.sound(start, speech[gap] + _SENTENCE_PAUSE)
            start = speech[gap + 1] - _SOFT_START
        return sound + self._tape.sound(
            start, min(self._tape.now, (speech[-1] if len(speech) else self._tape.now) + _LONG_PAUSE)
        )
