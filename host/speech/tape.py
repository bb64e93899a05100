"""The last few seconds of sound, and how loud they were."""

from collections import deque

from .blocks import SECONDS
from .levels import KEPT, Levels


class Tape:
    def __init__(self) -> None:
        self.levels = Levels()
        self._blocks: deque[bytes] = deque(maxlen=KEPT)

    @property
    def now(self) -> float:
        return self.levels.now

    def add(self, block: bytes, undisturbed: bool) -> None:
        self.levels.add(block, undisturbed)
        self._blocks.append(block)

    def since(self, moment: float) -> tuple[bytes, float]:
        """As much as is kept, and when it starts."""
        count = min(len(self._blocks), round((self.now - moment) / SECONDS))
        return b"".join(list(self._blocks)[len(self._blocks) - count :]), self.now - count * SECONDS
