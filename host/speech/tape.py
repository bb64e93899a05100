"""The last few seconds of sound, and how loud they were."""

from collections import deque

from .blocks import SECONDS
from .levels import KEPT, Levels

_PROMPT_SECONDS = 2.0
_PROMPTS_KEPT = 3  # since a question may be opened again without a word


class Tape:
    def __init__(self) -> None:
        self.levels = Levels()
        self._blocks: deque[bytes] = deque(maxlen=KEPT)
        self._prompts: deque[float] = deque(maxlen=_PROMPTS_KEPT)

    @property
    def now(self) -> float:
        return self.levels.now

    @property
    def host_level(self) -> float:
        """How loud the host's own voice may be, going by the sound before each question."""
        return max(self._prompts, default=-20.0)

    def asked(self) -> None:
        self._prompts.append(self.levels.peak(self.now - _PROMPT_SECONDS, self.now))

    def add(self, block: bytes, undisturbed: bool) -> None:
        self.levels.add(block, undisturbed)
        self._blocks.append(block)

    def since(self, moment: float) -> tuple[bytes, float]:
        """As much as is kept, and when it starts."""
        count = min(len(self._blocks), round((self.now - moment) / SECONDS))
        return b"".join(list(self._blocks)[len(self._blocks) - count :]), self.now - count * SECONDS
