"""From blocks to timed words, as soon as the speaker has stopped."""

import json
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from host.margins import (
    CHATTER,
    DRAWL,
    ECHO_TAIL,
    HUSH_DROP,
    HUSH_SHARE,
    LETTER,
    LOOK_BACK,
    NEXT_WORD,
    PAUSE,
    PROMPT_DROP,
    PROMPT_GAP,
    SETTLED,
    STEADY,
)

from .blocks import SECONDS
from .levels import Levels
from .phrasebook import Phrasebook

RUN_UP = 5  # blocks fed again after a flush: a word at the very start of a stream is not heard


class Word(NamedTuple):
    text: str
    start: float
    end: float
    confidence: float
    level: float

    @property
    def is_drawn_out(self) -> bool:
        return self.end - self.start > DRAWL + LETTER * len(self.text)


class Transcriber:
    """Vosk's own endpoint comes half a second late or more, so a settled partial result is flushed out."""

    def __init__(self, recogniser: Any, levels: Levels, origin: float, book: Phrasebook) -> None:
        self._recogniser, self._levels, self._origin, self._book = recogniser, levels, origin, book
        self._changed, self._opened = origin, levels.now
        self._recent: deque[bytes] = deque(maxlen=RUN_UP)
        self._flushed = origin
        self.partial = ""

    def lead_in(self, sound: bytes) -> None:
        if sound and self._recogniser.AcceptWaveform(sound):
            self._recogniser.Result()

    def feed(self, block: bytes, flush: bool = False) -> list[Word]:
        self._recent.append(block)
        if self._recogniser.AcceptWaveform(block):
            return self._words(self._recogniser.Result())
        if self._prompt_has_died_away():
            return self._flush()  # or Vosk may join its end to the answer, and make "easy" of "please" and "East"
        partial, now = json.loads(self._recogniser.PartialResult()).get("partial", ""), self._levels.now
        if partial != self.partial:
            self.partial, self._changed = partial, now
        stood = now - self._changed
        settled = stood >= SETTLED and self._book.may_end(partial.split())
        return self._flush() if (flush and partial) or (settled and self._stopped(stood >= STEADY)) else []

    def _flush(self) -> list[Word]:
        words = self._words(self._recogniser.FinalResult())
        self._origin, self._flushed = self._origin - len(self._recent) * SECONDS, self._levels.now
        self.lead_in(b"".join(self._recent))
        return words

    def _prompt_has_died_away(self) -> bool:
        """Once, and only so early that any word which it cuts off would have been dropped as the prompt's."""
        levels, now = self._levels, self._levels.now
        if self._flushed > self._opened or not PROMPT_GAP <= now - self._opened <= ECHO_TAIL:
            return False
        hush = float(levels.between(now - PROMPT_GAP, now).max())
        return hush < levels.peak(self._origin, self._opened) - PROMPT_DROP

    def _stopped(self, steady: bool) -> bool:
        levels, now = self._levels, self._levels.now
        recent = levels.between(since := max(now - LOOK_BACK, self._opened + ECHO_TAIL), now)
        if len(recent) * SECONDS < PAUSE:
            return False
        peak, room = recent.max(axis=0), levels.room()
        if steady:  # the decoder lags, so a loud sound now is a next word that flushing would cut in two
            return levels.peak(now - PAUSE, now) < max(levels.peak(since, now) - NEXT_WORD, room[0] + CHATTER)
        line = peak - np.minimum(HUSH_DROP, HUSH_SHARE * (peak - room))
        loud = levels.between(now - PAUSE, now) > np.maximum(line, room + np.array([3, 6]))
        return not loud.any()

    def _words(self, result: str) -> list[Word]:
        self.partial, words = "", []
        for word in json.loads(result).get("result", ()):
            start, end = self._origin + word["start"], self._origin + word["end"]
            words.append(Word(word["word"], start, end, word["conf"], self._levels.peak(start - 0.06, end + 0.06)))
        return [word for word in words if word.end > self._flushed]
