"""Kaldi's mel filter bank energies (before the log), for 16 kHz audio on the int16 scale."""

from typing import Any

import numpy as np
from scipy.fft import rfft

from .corpus import RATE, Floats

BINS, LOW, HIGH, WINDOW, SHIFT = 40, 20, 7600, 400, 160
PRE_EMPHASIS = 0.97
CONF = f"--sample-frequency={RATE}\n--num-mel-bins={BINS}\n--low-freq={LOW}\n--high-freq={HIGH}\n--dither=1\n"


def _mel(hertz: Any) -> Any:
    return 1127 * np.log(1 + hertz / 700)


_edges, _at = np.linspace(_mel(LOW), _mel(HIGH), BINS + 2), _mel(np.arange(257) * RATE / 512)[:, None]
_BANK = np.maximum(0, np.minimum(_at - _edges[:-2], _edges[2:] - _at) / (_edges[1] - _edges[0])).astype(np.float32)
_POVEY = (np.hanning(WINDOW) ** 0.85).astype(np.float32)
_hertz = np.maximum(200, 700 * np.expm1(_edges[1:-1] / 1127))
# These weights undo the pre-emphasis, so that a sum over bins is plain power (less the rumble).
LOUDNESS = (1 / abs(1 - PRE_EMPHASIS * np.exp(2j * np.pi * _hertz / RATE)) ** 2).astype(np.float32)


def energies(samples: Floats) -> Floats:
    frames = np.lib.stride_tricks.sliding_window_view(samples.astype(np.float32), WINDOW)[::SHIFT]
    frames = frames - frames.mean(axis=1, keepdims=True)
    frames = frames - np.float32(PRE_EMPHASIS) * np.concatenate([frames[:, :1], frames[:, :-1]], axis=1)
    spectrum = rfft(frames * _POVEY, 512)
    power: Floats = (spectrum.real**2 + spectrum.imag**2) @ _BANK
    return power
