"""The last few seconds of sound, and how loud they were. Times are seconds of sound, and levels are decibels."""

from collections import deque
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..blocks import RATE, SAMPLES, SECONDS

Levels = NDArray[np.float64]

# Vowels are loudest in the first band. The second holds the hiss of an "s", which goes on after the vowel. The third
# is above the boom of a room, which would hide the softer words of a sentence.
VOWELS, HISS, SPEECH = range(3)
_EDGES = ((130, 3500), (3800, 7500), (400, 5000))
_HERTZ = np.fft.rfftfreq(SAMPLES, 1 / RATE)
_BANDS = np.array([(low <= _HERTZ) & (high > _HERTZ) for low, high in _EDGES], dtype=float)
_TAPER = np.hanning(SAMPLES) / SAMPLES
_KEPT = round(12 / SECONDS)
_SILENCE = -20.0

# The room is the level that this share of recent blocks stays under. More follows a noisy room sooner, but rises
# during a long sentence.
_ROOM_SHARE = 0.15
_ROOM_BLOCKS = _KEPT // 2


class Tape:
    def __init__(self) -> None:
        self._blocks: deque[bytes] = deque(maxlen=_KEPT)
        self._levels = np.zeros((0, len(_EDGES)))
        self._while_listening = self._levels
        self._count = 0
        self.room: Levels = np.full(len(_EDGES), _SILENCE)

    @property
    def now(self) -> float:
        return self._count * SECONDS

    def add(self, block: bytes, listening: bool) -> None:
        """A long prompt would pass for a loud room, so the times of `listening` count for longer."""
        power = abs(np.fft.rfft(np.frombuffer(block, np.int16) * _TAPER)) ** 2
        levels = [10 * np.log10(_BANDS @ power + 0.05)]
        self._blocks.append(block)
        self._levels = np.concatenate([self._levels[1 - _KEPT :], levels])
        self._count += 1
        if listening:
            self._while_listening = np.concatenate([self._while_listening[1 - _ROOM_BLOCKS :], levels])
        spans = [span for span in (self._levels[-_ROOM_BLOCKS:], self._while_listening) if len(span)]
        self.room = np.min([np.sort(span, axis=0)[int(len(span) * _ROOM_SHARE)] for span in spans], axis=0)

    def sound(self, start: float, end: float) -> bytes:
        return b"".join(islice(self._blocks, self._place(start), self._place(end)))

    def levels(self, start: float, end: float) -> Levels:
        """There is a row for each block, and a column for each band."""
        return self._levels[self._place(start) : self._place(end)]

    def peak(self, start: float, end: float) -> float:
        """It is the level of the loudest two blocks in a row, so that a click does not count."""
        loudest = self.levels(start, end)[:, [VOWELS, HISS]].max(axis=1)
        return float(np.minimum(loudest[1:], loudest[:-1]).max(initial=_SILENCE))

    def _place(self, moment: float) -> int:
        return min(max(0, round(moment / SECONDS) - self._count + len(self._blocks)), len(self._blocks))
