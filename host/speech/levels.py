"""How loud the last few seconds were. An answer is louder than the room, and the room comes back after it."""

import numpy as np
from numpy.typing import NDArray

from .blocks import RATE, SAMPLES, SECONDS

KEPT = 400  # blocks
ROOM_BLOCKS, ROOM_SHARE = 133, 0.25
_FLOOR_SHARE = 0.12
_HERTZ = np.fft.rfftfreq(SAMPLES, 1 / RATE)
# Vowels, and the hiss of an "s", which goes on after the vowel has gone.
_BANDS = np.array([(_HERTZ >= 130) & (_HERTZ < 3500), (_HERTZ >= 3800) & (_HERTZ < 7500)], dtype=float)
# Above the boom of a room, which would hide the softer words of a sentence.
_SPEECH_BAND = ((_HERTZ >= 400) & (_HERTZ < 5000)).astype(float)
_TAPER = np.hanning(SAMPLES) / SAMPLES

Decibels = NDArray[np.float64]


class Levels:
    def __init__(self) -> None:
        self._history = np.zeros((KEPT, 2))
        self._speech = np.zeros(0)
        self._undisturbed = np.zeros((0, 2))
        self._count = 0

    @property
    def now(self) -> float:
        return self._count * SECONDS

    def add(self, block: bytes, undisturbed: bool) -> None:
        power = abs(np.fft.rfft(np.frombuffer(block, np.int16) * _TAPER)) ** 2
        self._history[:-1] = self._history[1:]
        self._history[-1] = 10 * np.log10(_BANDS @ power + 0.05)
        self._speech = np.append(self._speech[1 - KEPT :], 10 * np.log10(_SPEECH_BAND @ power + 0.05))
        self._count += 1
        if undisturbed:
            self._undisturbed = np.concatenate([self._undisturbed[1 - ROOM_BLOCKS :], self._history[-1:]])

    def between(self, start: float, end: float) -> Decibels:
        """A row for each block: the level of the voice band, and of the hiss band."""
        oldest = max(0, KEPT - self._count)
        first, last = (KEPT - self._count + round(moment / SECONDS) for moment in (start, end))
        return self._history[max(oldest, first) : max(oldest, last)]

    def peak(self, start: float, end: float) -> float:
        """The loudest 60 ms in either band, so that a click does not count."""
        voice = self.between(start, end).max(axis=1)
        return float(np.minimum(voice[1:], voice[:-1]).max(initial=-20))

    def speech(self, since: float) -> Decibels:
        """The level of each block since then, in the band that best shows where a sentence runs."""
        return self._speech[max(0, len(self._speech) - round((self.now - since) / SECONDS)) :]

    def floor(self) -> float:
        """That band's level between words. Unlike `room`, it holds through a long sentence."""
        span = self._speech[-2 * ROOM_BLOCKS :]
        return float(np.sort(span)[int(len(span) * _FLOOR_SHARE)])

    def room(self) -> Decibels:
        """A long prompt would pass for a loud room, so the times when the host was quiet count too."""
        spans = (self._history[-min(self._count, ROOM_BLOCKS) :], self._undisturbed)
        levels = [np.sort(span, axis=0)[int(len(span) * ROOM_SHARE)] for span in spans if len(span)]
        lowest: Decibels = np.min(levels, axis=0)
        return lowest
