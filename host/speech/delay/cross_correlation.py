"""The cross-correlation of the sound that was played and the sound that was captured, at each possible delay.

Both are whitened, so that every moment and pitch counts alike. A "place" is where, in what was played, the
microphone's window lines up.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..blocks import RATE, SAMPLES, SECONDS
from ..devices.resample import Samples

# These lengths are in blocks.
WINDOW = 80  # This much of the microphone's sound is searched.
HISTORY = WINDOW + round(2.5 / SECONDS)  # Enough of what was played is kept to allow for the longest delay.
_SLACK = 6  # The two streams' callbacks do not keep step, so an echo may seem to come first.
_LEAD_IN = 4
# These are shares of the strongest pitch that was played lately.
_FAINT = 0.025  # Nothing fainter than this survives a room.
_VOICED = 0.15  # Anything below this is a hiss or a click, which two synthetic voices may share exactly.
_FADE = 0.995  # The strongest pitch fades to this share with each block.

HOP = SAMPLES // 2  # The whitened wave has half the rate, so its blocks have this many samples.
_TAPER = np.sqrt(np.hanning(2 * SAMPLES + 1)[:-1])
_HERTZ = np.fft.rfftfreq(2 * SAMPLES, 1 / RATE)[: HOP + 1]
_USED, _VOWELS = (_HERTZ >= 150) & (_HERTZ < 3900), _HERTZ < 1000
_BAND_EDGES = np.searchsorted(_HERTZ, np.geomspace(200, 3200, 12))
_POWER = _USED.sum() / (2 * HOP**2)  # Whitened noise has this power.
_SCRAP = 2 * HOP * _POWER  # An overlap with less energy than this must not look like a fine match.
_SPEECH = 0.03 * _POWER
_FFT_SIZE = 40960


class Recent:
    """The last few blocks of a stream, a row for each."""

    def __init__(self, blocks: int, vowels_only: bool) -> None:
        self.wave = np.zeros((blocks, HOP), np.float32)
        self.struck_out = np.zeros((blocks, HOP), np.float32)  # The parts of the wave that have been found move here.
        self.shape = np.zeros((blocks, len(_BAND_EDGES)), np.float32)  # The shape is the loudness of each band.
        self.power = np.zeros(blocks, np.float32)
        self.began = 0.0  # The newest block began at this moment.
        self._vowels_only, self._strongest = vowels_only, 0.0
        self._previous = np.zeros(SAMPLES, np.float32)
        self._silent_blocks = 0

    @property
    def is_silent(self) -> bool:
        """Say whether every row is zero."""
        return self._silent_blocks > len(self.wave)

    def add(self, block: Samples, began: float) -> None:
        frame = np.concatenate([self._previous, block])
        self._previous, self.began = block, began
        self._silent_blocks = 0 if frame.any() else self._silent_blocks + 1
        if self.is_silent:
            return
        for rows in (self.wave, self.struck_out, self.shape, self.power):
            rows[:-1] = rows[1:]
            rows[-1] = 0
        if self._silent_blocks:
            return
        spectrum = np.fft.rfft(frame * _TAPER)[: HOP + 1]
        strength = abs(spectrum) + 1e-9
        self.power[-1] = np.sum(strength[_USED] ** 2)
        self.shape[-1] = np.add.reduceat(strength**2, _BAND_EDGES) ** 0.3
        self.wave[-2:] += (np.fft.irfft(self._whitening(strength) * spectrum) * _TAPER[::2]).reshape(2, HOP)

    def _whitening(self, strength: np.ndarray) -> np.ndarray:
        weight: np.ndarray = _USED / strength
        if self._vowels_only:
            self._strongest = max(strength.max(), self._strongest * _FADE)
            voiced = min(1.0, strength[_VOWELS].max() / (_VOICED * self._strongest)) ** 2
            weight *= voiced * strength**2 / (strength**2 + (_FAINT * self._strongest) ** 2)
        return weight

    def strike_out(self, until: float) -> None:
        kept = round((self.began - until) / SECONDS)
        rows = slice(max(0, len(self.wave) - kept))
        self.struck_out[rows] += self.wave[rows]
        self.wave[rows] = 0


def is_speech(wave: Samples) -> np.ndarray:
    return np.asarray((wave**2).mean(axis=-1) > _SPEECH)


def worth_seeking(wave: Samples) -> bool:
    return bool(np.sum(wave**2) > _SCRAP)


def at_each_place(played: np.ndarray) -> np.ndarray:
    """Return, for each block's place, the rows that the microphone's window lines up with, along the last axis."""
    padding = [(0, _SLACK)] + [(0, 0)] * (played.ndim - 1)
    return sliding_window_view(np.pad(played, padding), WINDOW, axis=0)


def wave_matches(played_rows: Samples, heard_rows: Samples, counted: np.ndarray | None = None) -> np.ndarray:
    """Return, at each sample's place, the match in standard deviations above chance. `counted` picks heard rows."""
    counted = np.ones(WINDOW, bool) if counted is None else counted
    heard = (heard_rows * counted[:, None]).ravel()
    played = np.pad(played_rows.ravel(), (0, _SLACK * HOP))
    places = len(played) - len(heard) + 1
    spectrum = np.fft.rfft(played, _FFT_SIZE) * np.fft.rfft(heard, _FFT_SIZE).conj()
    matches = np.fft.irfft(spectrum)[:places]
    overlap = at_each_place((played_rows**2).sum(axis=1)) @ counted
    chance = np.sqrt(_POWER * (overlap + _SCRAP))
    return np.asarray(abs(matches) / np.interp(np.arange(places) / HOP, np.arange(len(chance)), chance))


def shape_matches(played: Recent, heard: Recent) -> np.ndarray:
    """Return the correlation of the bands' rises at each block's place."""
    speech = at_each_place(is_speech(played.wave))
    # What the room did before the host began, or after it ended, is no evidence.
    begun = np.cumsum(np.pad(speech, ((0, 0), (0, _LEAD_IN))), axis=1)[:, _LEAD_IN:] > 0
    unfinished = np.cumsum(speech[:, ::-1], axis=1)[:, ::-1] > 0
    during = (begun & unfinished)[:, None, 2:]
    ours, theirs = _rises(at_each_place(played.shape), during), _rises(heard.shape.T[None], during)
    together = (ours * theirs).sum(axis=(1, 2))
    apart = np.sqrt((ours**2).sum(axis=(1, 2)) * (theirs**2).sum(axis=(1, 2)))
    return np.asarray(together / (apart + 1e-12))


def _rises(shape: np.ndarray, during: np.ndarray) -> np.ndarray:
    """Return each band's rise over two blocks, since a room smears the ends of sounds but leaves their starts sharp."""
    rises = np.maximum(0, shape[..., 2:] - shape[..., :-2]) * during
    mean = rises.sum(axis=2, keepdims=True) / np.maximum(1, during.sum(axis=2, keepdims=True))
    return np.asarray((rises - mean) * during)
