"""Takes the host's own voice out of the microphone, so that players may answer over a prompt."""

from collections import deque
from statistics import median

import numpy as np

from .blocks import RATE, SAMPLES, SECONDS
from .resample import Samples

BACKLOG = 4  # blocks. With more, the echo would arrive before the sound that caused it
ALL_ECHO = 16  # a block that the canceller weakens by this factor had no player in it
FLOOR_RISE, ECHO_FALL = 1.02, 0.85  # a block
OVER_FLOOR = 30
WORD = 15  # blocks. Once a player shows through, the softer rest of their word is let by too
_HEAD_START = 0.09  # seconds by which the canceller learns of a sound before its echo
_MOVED = 0.1  # seconds of change in the delay that make the canceller start afresh
_LEARNING = 60  # blocks of the host's voice
_TOO_LOUD = 10 ** (-25 / 10)  # power. No player can talk over an echo like this, and its remains pass for words


class Canceller:
    def __init__(self) -> None:
        self._delay, self._settled = 0.0, False
        self._floor, self._loudest, self._player_for = 1.0, 0.0, 0
        self._echoes: deque[float] = deque(maxlen=9)
        self._start()

    def _start(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(RATE)
        self._on_the_way: deque[Samples] = deque()
        self._played: deque[Samples] = deque(maxlen=BACKLOG)
        self._learnt = 0

    @property
    def trusted(self) -> bool:
        """Whether what comes out of `cleaned` may be listened to while the host talks."""
        too_loud = bool(self._echoes) and median(self._echoes) > _TOO_LOUD
        return self._settled and self._learnt >= _LEARNING and not too_loud

    def follow(self, delay: float | None, settled: bool, echoing: bool) -> None:
        """WebRTC finds only a short delay by itself. `echoing` means that the microphone holds the host just now."""
        self._settled = settled
        if echoing:
            self._echoes.append(self._loudest)
        if delay is None:
            self._echoes.clear()
        elif abs(delay - self._delay) > _MOVED:
            self._delay = delay
            self._start()

    def played(self, block: Samples) -> None:
        self._on_the_way.append(block)
        if len(self._on_the_way) * SECONDS > self._delay - _HEAD_START:
            self._played.append(self._on_the_way.popleft())
            self._learnt += bool(self._played[-1].any())

    def cleaned(self, block: Samples) -> Samples:
        far = self._played.popleft() if self._played else np.zeros(SAMPLES, np.float32)
        cleaned = np.asarray(self._canceller.process(block, far), dtype=np.float32)
        power, before = float(np.mean(cleaned**2)) + 1e-10, float(np.mean(block**2))
        self._floor, self._loudest = min(power, self._floor * FLOOR_RISE), max(before, self._loudest * ECHO_FALL)
        player = power > max(self._loudest / ALL_ECHO, self._floor * OVER_FLOOR)
        self._player_for = WORD if player else self._player_for - 1
        if self._player_for > 0 or power * ALL_ECHO >= before:
            return cleaned
        # In a quiet room the rest of an echo can pass for a soft word, so bring it down to the room's level.
        return cleaned * np.float32(np.sqrt(self._floor / power))
