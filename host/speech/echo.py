"""Takes the host's own voice out of the microphone, so that players may answer over a prompt."""

from collections import deque

import numpy as np

from .blocks import RATE, SAMPLES
from .resample import Samples

BACKLOG = 4  # blocks. With more, the echo would arrive before the sound that caused it
ALL_ECHO = 16  # a block that the canceller weakens by this factor had no player in it
FLOOR_RISE, ECHO_FALL = 1.02, 0.85  # a block
OVER_FLOOR = 30
WORD = 15  # blocks. Once a player shows through, the softer rest of their word is let by too


class Canceller:
    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(RATE)
        self._played: deque[Samples] = deque(maxlen=BACKLOG)
        self._floor, self._loudest, self._player_for = 1.0, 0.0, 0

    def played(self, block: Samples) -> None:
        self._played.append(block)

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
