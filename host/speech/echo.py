"""Takes the host's own voice out of the microphone, so that players may answer over a prompt."""

from collections import deque

import numpy as np

from .blocks import RATE, SAMPLES
from .resample import Samples

BACKLOG = 4  # blocks. With more, the echo would arrive before the sound that caused it


class Canceller:
    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(RATE)
        self._played: deque[Samples] = deque(maxlen=BACKLOG)

    def played(self, block: Samples) -> None:
        self._played.append(block)

    def cleaned(self, block: Samples) -> Samples:
        far = self._played.popleft() if self._played else np.zeros(SAMPLES, np.float32)
        return np.asarray(self._canceller.process(block, far), dtype=np.float32)
