"""The loudspeaker's delay, found by looking for the host's own sound in the microphone.

One word's wave is usually enough. An echoing room blurs the wave, so there a weaker match counts if the rise and fall
of a few words fits too. Less still will do for a word that has failed to come back on time, since it must be somewhere.

Whatever has been found is struck out of both sounds, so a player who repeats the host's word is no echo, and a new
delay shows at once. A second loudspeaker or a far wall may bring a word back twice, which only a clear match tells.
"""

from collections import deque

import numpy as np

from ..blocks import SECONDS
from ..devices.resample import Samples
from .cross_correlation import (
    HISTORY,
    HOP,
    WINDOW,
    Recent,
    at_each_place,
    is_speech,
    shape_matches,
    wave_matches,
    worth_seeking,
)

# These times are in seconds.
_SAME = 0.05  # Delays closer than this differ only by jitter.
_REFLECTED = 0.25  # Delays closer than this are one echo off different walls.
_UNHEARD = 1.2  # When this much speech has not come back, the loudspeaker is out of earshot.
# These lengths are in blocks.
_EVERY = 4  # The listener waits twice as long after a word, so an echo is found before it is taken for an answer.
_LAST_WORD = 24
_DECIDED = 32  # The listener may take this long to decide on a word.
_FEW_WORDS, _ONE_WORD = 16, 4  # Only the blocks with vowels count.
# These are scores for a match of the wave. At their best delay, people reach 7 and espeak's other voices 11.
_FOUND, _FOUND_FAINT, _FOUND_AGAIN, _BLURRED, _TRACE = 13.0, 8.0, 6.0, 4.5, 3.0
_AS_GOOD = 0.7  # A sentence said twice matches at two delays, and each scores at least this share of the best.
# These are scores for a match of the shape.
_SAME_SHAPE, _LIKE_SHAPE = 0.68, 0.63
# These are ratios of power.
_OVER_ROOM = 5.0  # An echo that is less far above the room's noise could not pass for an answer.
_NEAR_LOUDEST, _AS_LOUD = 0.05, 0.5
_FAINTER = 0.25  # A word off a wall is less clear than the first echo, and has under this share of its power.
_MISSING = 0.2  # An echo is missing if it has under this share of the power that it should have had.


class Delay:
    """`seconds` is the delay that the sound system does not report, or None while the host is not heard at all."""

    def __init__(self) -> None:
        self.seconds: float | None = None
        self._twice_until, self._twice_power = 0, 0.0
        self._played = Recent(HISTORY, vowels_only=True)
        self._captured = Recent(WINDOW, vowels_only=False)
        self._set_aside: deque[tuple[Samples, float]] = deque(maxlen=WINDOW + 1)  # Each row is made from two blocks.
        self._blocks, self._unheard = 0, 0.0
        self._leak = 0.0  # This share of the power that was played came back.

    @property
    def twice(self) -> bool:
        """Say whether the last loud sound was the host's own, coming back a second time."""
        return self._blocks < self._twice_until

    @property
    def idle(self) -> bool:
        """Say whether the host has been silent for so long that no echo is due and more silence changes nothing."""
        return self._played.is_silent

    def played(self, block: Samples, began: float) -> None:
        if is_speech(self._played.wave[0]):  # The oldest block is about to be dropped, and its echo was never found.
            self._unheard += SECONDS
        if self._unheard > _UNHEARD:
            self.seconds = None
        self._played.add(block, began)

    def captured(self, block: Samples, began: float) -> None:
        self._set_aside.append((block, began))
        self._blocks += 1
        if self.idle:  # The host is silent all through a debate, so the work waits until it speaks.
            return
        while self._set_aside:
            self._captured.add(*self._set_aside.popleft())
        if self._blocks % _EVERY:
            return
        self._watch_for_twice()
        found = self._search() if worth_seeking(self._played.wave) else None
        if found is None:
            return
        self.seconds, self._unheard = found, 0.0
        played, captured = self._powers(found)
        self._leak = float(captured.sum() / (played.sum() + 1e-12))
        self._played.strike_out(until=began - found)
        self._captured.strike_out(until=began)

    @property
    def _longest(self) -> float:
        """Return the delay at the first place, which is the longest that is searched."""
        return (HISTORY - WINDOW) * SECONDS + self._captured.began - self._played.began

    def _watch_for_twice(self) -> None:
        if self._captured.power[-_EVERY:].max() > _AS_LOUD * self._twice_power:
            self._twice_until = 0
        if not worth_seeking(self._played.struck_out):
            return
        power = self._captured.power * self._captured.wave.any(axis=1)
        power[:-_LAST_WORD] = 0
        loudest = power > max(_NEAR_LOUDEST * power.max(), _OVER_ROOM * self._captured.power.min())
        if loudest.sum() < _ONE_WORD:
            return
        is_faint = power.max() < _FAINTER * self._leak * self._played.power.max()
        match = wave_matches(self._played.struck_out, self._captured.wave, loudest).max()
        if match >= (_FOUND_FAINT if is_faint else _FOUND):
            self._twice_until, self._twice_power = self._blocks + _DECIDED, float(power.max())

    def _search(self) -> float | None:
        scores = wave_matches(self._played.wave, self._captured.wave)
        delays = self._longest - np.arange(len(scores)) * (SECONDS / HOP)
        enough = _AS_GOOD * float(scores.max())
        if self.seconds is not None:
            known = scores[abs(delays - self.seconds) < _SAME].max(initial=0)
            if known >= max(_FOUND_AGAIN, enough):
                return self.seconds
        if scores.max() >= _FOUND:
            longest = delays[scores >= enough].max()  # Of two delays that fit, the longer is the safer.
            return float(delays[np.where(abs(delays - longest) < _REFLECTED, scores, 0).argmax()])
        return self._blurred_match(delays, scores)

    def _blurred_match(self, delays: np.ndarray, scores: np.ndarray) -> float | None:
        speech = at_each_place(is_speech(self._played.wave))
        if self._overdue():
            power = self._captured.power
            loud = speech & (power > _OVER_ROOM * np.percentile(power, 25))
            possible = loud.sum(axis=1) >= np.maximum(_ONE_WORD, speech.sum(axis=1) / 2)
            least_shape, least_score = _LIKE_SHAPE, _TRACE
        else:
            possible = speech.sum(axis=1) >= _FEW_WORDS
            least_shape, least_score = _SAME_SHAPE, _BLURRED
        if not possible.any():
            return None
        shapes = np.where(possible, shape_matches(self._played, self._captured), 0)
        roughly = self._longest - shapes.argmax() * SECONDS
        nearby = np.where(abs(delays - roughly) < 2 * _SAME, scores, 0)
        if shapes.max() >= least_shape and nearby.max() >= least_score:
            return float(delays[nearby.argmax()])
        return None

    def _overdue(self) -> bool:
        """Say whether the room was quiet when a word should have come back, which noise cannot cause."""
        if self.seconds is None:
            return False
        played, captured = self._powers(self.seconds)
        return bool(np.sum(captured < _MISSING * self._leak * played) >= _ONE_WORD)

    def _powers(self, delay: float) -> tuple[Samples, Samples]:
        """Return the power of each block of speech not yet found, and the microphone's power at that delay."""
        speech, played = at_each_place(is_speech(self._played.wave)), at_each_place(self._played.power)
        place = np.clip(round((self._longest - delay) / SECONDS), 0, len(speech) - 1)
        return played[place][speech[place]], self._captured.power[speech[place]]
