"""Takes the host's own voice out of the microphone, so that players may answer over a prompt."""

from collections import deque

import numpy as np

from .blocks import RATE, SAMPLES
from .resample import Samples

BACKLOG = 4  # blocks. With more, the echo would arrive before the sound that caused it
ALL_ECHO = 16  # a block that the canceller weakens by this factor had no player in it
FLOOR_RISE = 1.02


class Canceller:
    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(RATE)
        self._played: deque[Samples] = deque(maxlen=BACKLOG)
        self._floor = 1.0

    def played(self, block: Samples) -> None:
        self._played.append(block)

    def cleaned(self, block: Samples) -> Samples:
        far = self._played.popleft() if self._played else np.zeros(SAMPLES, np.float32)
        cleaned = np.asarray(self._canceller.process(block, far), dtype=np.float32)
        power = float(np.mean(cleaned**2)) + 1e-10
        self._floor = min(power, self._floor * FLOOR_RISE)
        # In a quiet room the rest of an echo can pass for a soft word, so bring it down to the room's level.
        return cleaned * np.float32(np.sqrt(self._floor / power)) if power * ALL_ECHO < np.mean(block**2) else cleaned
