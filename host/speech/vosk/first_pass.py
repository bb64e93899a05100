"""Vosk's running decode of everything that is heard, against one question's short phrases."""

import json
from typing import Any, NamedTuple

from ..blocks import RATE
from ..listen.tape import Tape

# Vosk misses a word at the very start of a stream, so each stream begins with this much earlier sound. More also
# shows better whether a word began before the question, and takes longer.
_LEAD_IN = 0.18
# Vosk fits a phrase to other speech by drawing a word out beyond this many seconds, and so many more for each letter.
# Less loses slow speakers.
_LONGEST_WORD, _A_LETTER = 0.55, 0.07


class Word(NamedTuple):
    text: str
    start: float
    end: float
    confidence: float
    level: float = 0.0

    @property
    def is_stretched(self) -> bool:
        return self.end - self.start > _LONGEST_WORD + _A_LETTER * len(self.text)


def words_in(result: str, origin: float = 0.0) -> list[Word]:
    found = json.loads(result).get("result", ())
    return [Word(word["word"], origin + word["start"], origin + word["end"], word["conf"]) for word in found]


class FirstPass:
    def __init__(self, decoder: Any, tape: Tape) -> None:
        self._decoder, self._tape = decoder, tape
        self._origin = self._flushed = tape.now  # The origin turns the decoder's times into the tape's.
        self.partial: list[str] = []  # These words have no times yet, and may still change.
        self.changed_at = tape.now
        self._lead_in(2 * _LEAD_IN)

    def feed(self, block: bytes) -> list[Word]:
        """Return the words that Vosk has finished with by itself, which is half a second late or more."""
        if self._decoder.AcceptWaveform(block):
            return self._finished(self._decoder.Result())
        partial = json.loads(self._decoder.PartialResult()).get("partial", "").split()
        if partial != self.partial:
            self.partial, self.changed_at = partial, self._tape.now
        return []

    def flush(self) -> list[Word]:
        """Finish with the words so far, and start a new stream."""
        words = self._finished(self._decoder.FinalResult())
        self._flushed = self._tape.now
        self._lead_in(_LEAD_IN)
        return words

    def _lead_in(self, seconds: float) -> None:
        sound = self._tape.sound(self._tape.now - seconds, self._tape.now)
        self._origin -= len(sound) / 2 / RATE
        if sound and self._decoder.AcceptWaveform(sound):
            self._decoder.Result()

    def _finished(self, result: str) -> list[Word]:
        self.partial = []
        words = [word for word in words_in(result, self._origin) if word.end > self._flushed]
        return [word._replace(level=self._tape.peak(word.start - _LEAD_IN / 3, word.end)) for word in words]
