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
_ARRIVING, _RINGING = 9, 45  # blocks after the canceller learns of a sound: until its echo is in, and has died away
_ONSET = 2.0  # times the power just before. An echo that is dying away never rises like this
_OVER_ECHO = 5.0  # times its power. An echoing room defeats the canceller, so only this proves a player
_TOO_LOUD = 10 ** (-25 / 10)  # power. No player can talk over an echo like this


class Canceller:
    def __init__(self) -> None:
        self._delay, self._settled = 0.0, False
        self._floor, self._loudest, self._player_for = 1.0, 0.0, 0
        self._recent: deque[float] = deque([0.0], maxlen=WORD)  # the microphone's power
        self._since_played, self._over_echo_for = _RINGING, 0
        self._silent_for, self._line_found = _ARRIVING, True
        self._noise = np.random.default_rng(0)
        self._start()

    def _start(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(RATE)
        self._on_the_way: deque[Samples] = deque()
        self._played: deque[Samples] = deque(maxlen=BACKLOG)
        self._echo_peaks: deque[float] = deque(maxlen=15)
        self._learnt = 0

    @property
    def trusted(self) -> bool:
        """Whether what comes out of `cleaned` may be listened to while the host talks."""
        return self._settled and self._line_found and self._learnt >= _LEARNING and self._echo < _TOO_LOUD

    @property
    def _echo(self) -> float:
        return median(self._echo_peaks) if self._echo_peaks else 0.0

    def follow(self, delay: float | None, settled: bool, echoing: bool) -> None:
        """WebRTC finds only a short delay by itself. `echoing` means that the microphone holds the host just now."""
        self._settled = settled
        if delay is None:
            self._echo_peaks.clear()
            self._line_found = True
        elif abs(delay - self._delay) > _MOVED or (echoing and self._turned_up()):
            self._delay = delay
            self._start()
        if echoing:
            self._echo_peaks.append(max(self._recent))
            self._line_found = True

    def _turned_up(self) -> bool:
        """No player answers at a line's first word, so a louder sound then is a louder echo."""
        return not self._line_found and max(self._recent) > _OVER_ECHO * self._echo > 0

    def played(self, block: Samples) -> None:
        if block.any() and self._silent_for >= _ARRIVING:
            self._line_found = False  # the loudspeaker may have changed since the last one
        self._silent_for = 0 if block.any() else self._silent_for + 1
        self._on_the_way.append(block)
        if len(self._on_the_way) * SECONDS > self._delay - _HEAD_START:
            self._played.append(self._on_the_way.popleft())
            self._learnt += bool(self._played[-1].any())

    def cleaned(self, block: Samples) -> Samples:
        """Until it is trusted, the block as it is: a half-cancelled echo passes for a word more easily than a whole."""
        far = self._played.popleft() if self._played else np.zeros(SAMPLES, np.float32)
        cleaned = np.asarray(self._canceller.process(block, far), dtype=np.float32)
        power, before = float(np.mean(cleaned**2)) + 1e-10, float(np.mean(block**2))
        only_echo = self._is_only_echo(before, bool(far.any()))
        self._floor, self._loudest = min(power, self._floor * FLOOR_RISE), max(before, self._loudest * ECHO_FALL)
        player = power > max(self._loudest / ALL_ECHO, self._floor * OVER_FLOOR)
        self._player_for = WORD if player else self._player_for - 1
        if not self.trusted:
            return block
        if only_echo:
            return self._noise.normal(0, np.sqrt(self._floor), SAMPLES).astype(np.float32)
        if self._since_played >= _RINGING:
            return block
        if self._player_for > 0 or power * ALL_ECHO >= before:
            return cleaned
        # In a quiet room the rest of an echo can pass for a soft word, so bring it down to the room's level.
        return cleaned * np.float32(np.sqrt(self._floor / power))

    def _is_only_echo(self, power: float, playing: bool) -> bool:
        self._since_played = 0 if playing else self._since_played + 1
        just_before = max(list(self._recent)[-_ARRIVING // 2 :])
        if self._since_played > _ARRIVING and power > max(_ONSET * just_before, self._floor * OVER_FLOOR):
            self._since_played = _RINGING
        self._recent.append(power)
        self._over_echo_for = WORD if power > _OVER_ECHO * self._echo else self._over_echo_for - 1
        return self._since_played < _RINGING and self._over_echo_for <= 0
