"""The keyword classifier, a small network that labels a short utterance as East, West, another word or two answers.

Vosk must pick one phrase, so it hears two voices as the louder one, and a strange word as the nearest that it knows.
The weights come from `models.recipe.keywords`, which trains on the features computed here.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..blocks import RATE
from ..whisper.layers import softmax, with_neighbours

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("keywords.npz")
SIDES = ("east", "west")
CLEAR = 0.7  # At this probability, a side needs no second look. Less is quicker, and takes more near misses.
FRAMES, BANDS = 128, 64
WINDOW, SHIFT = 512, 160  # The window is long enough to separate the harmonics of two voices.
SAMPLES = WINDOW + (FRAMES - 1) * SHIFT
SPAN = SAMPLES / RATE
STRIDES = ((2, 2), (1, 2), (2, 2))  # Each convolution has a stride in time and one in frequency.
BLOCKS, REACH = 4, 5  # After the convolutions come BLOCKS layers, which each see REACH steps of 40 ms.
_LOW, _HIGH = 80, 7600
_FLOOR = 3e-6  # Below this share of the loudest frame, digital silence and a quiet room look alike.


class Probabilities(NamedTuple):
    """The probability of each class. They sum to 1."""

    east: float
    west: float
    other: float
    both: float


def _bank() -> Floats:
    edges = np.linspace(np.log1p(_LOW / 700), np.log1p(_HIGH / 700), BANDS + 2)
    bins = np.log1p(np.fft.rfftfreq(WINDOW, 1 / RATE) / 700)[:, None]
    triangles = np.minimum(bins - edges[:-2], edges[2:] - bins) / (edges[1] - edges[0])
    bank: Floats = np.maximum(0, triangles).astype(np.float32)
    return bank


BANK = _bank()
_TAPER = np.hanning(WINDOW).astype(np.float32)


def energies(samples: Floats) -> Floats:
    """Return the power in each mel band of each frame."""
    frames = sliding_window_view(samples, WINDOW)[::SHIFT]
    spectrum = np.fft.rfft(frames * _TAPER)
    power = spectrum.real**2 + spectrum.imag**2
    bands: Floats = power.astype(np.float32, copy=False) @ BANK
    return bands


def features(power: Floats) -> Floats:
    """Turn (..., FRAMES, BANDS) energies into two channels on a new last axis. Neither depends on the gain."""
    loudest = power.sum(axis=-1, keepdims=True).max(axis=-2, keepdims=True)
    levels = np.log(power / (loudest + np.float32(1e-20)) + np.float32(_FLOOR))
    levels = levels / 3 + 2.5
    # Without each band's mean, the colour of the microphone is gone too.
    changes = levels - levels.mean(axis=-2, keepdims=True)
    return np.stack([levels, changes], axis=-1)


def _convolved(picture: Floats, weight: Floats, stride: tuple[int, int]) -> Floats:
    """`picture` is (time, frequency, channel), and `weight` is (out, channel, time, frequency)."""
    size = weight.shape[-1]
    padded = np.pad(picture, ((size // 2, size // 2), (size // 2, size // 2), (0, 0)))
    patches = sliding_window_view(padded, (size, size, picture.shape[-1]))[:: stride[0], :: stride[1], 0]
    return np.tensordot(patches, weight, axes=((2, 3, 4), (2, 3, 1)))


class KeywordClassifier:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        with np.load(weights) as stored:
            self._weights: dict[str, Floats] = {name: stored[name].astype(np.float32) for name in stored.files}

    def classify(self, sound: bytes) -> Probabilities:
        """Judge the last SPAN seconds of 16 kHz mono int16, which should end 0.15 to 0.6 s after the word."""
        samples = np.frombuffer(sound, np.int16, len(sound) // 2)[-SAMPLES:].astype(np.float32)
        samples = np.pad(samples, (SAMPLES - len(samples), 0))
        return Probabilities(*map(float, softmax(self._scores(features(energies(samples))))))

    def _dense(self, name: str, given: Floats) -> Floats:
        result: Floats = given @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return result

    def _scores(self, picture: Floats) -> Floats:
        for number, stride in enumerate(STRIDES):
            picture = _convolved(picture, self._weights[f"convolution{number}.weight"], stride)
            picture = np.maximum(0, picture + self._weights[f"convolution{number}.bias"])
        steps = np.maximum(0, self._dense("narrow", picture.reshape(len(picture), -1)))
        for number in range(BLOCKS):
            steps = steps + np.maximum(0, self._dense(f"block{number}", with_neighbours(steps, REACH)))
        summary = np.concatenate([steps.max(axis=0), steps.mean(axis=0)])
        hidden = np.maximum(0, self._dense("hidden", summary))
        return self._dense("verdict", hidden)


shipped = cache(KeywordClassifier)
