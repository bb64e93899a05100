"""Whisper's layers in numpy, and its encoder, which turns sound into a row of numbers for each 20 ms.

Ready-made runtimes always work on 30 s of sound. This takes speech as long as it is, which is ten times less work.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..blocks import RATE

Floats = NDArray[np.float32]

LAYERS, HEADS, _BANDS = 4, 6, 80
_WINDOW, _HOP = 400, 160
_LOUDNESS = 0.05
CACHED_ROWS = 128  # This many rows of a matrix fit in the processor's cache.


def _filter_bank() -> tuple[Floats, Floats]:
    """Return the filters and weights of Slaney's mel bands, which are linear to 1 kHz and logarithmic above."""
    ratio = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / ratio, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(ratio * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)[:, None]
    rising = (hertz - edges[:-2]) / np.diff(edges)[:-1]
    falling = (edges[2:] - hertz) / np.diff(edges)[1:]
    triangles = np.maximum(0, np.minimum(rising, falling))
    return triangles.astype(np.float32), (2 / (edges[2:] - edges[:-2])).astype(np.float32)


_BANK, _BAND_WEIGHTS = _filter_bank()
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
_FRAME_POWER = _LOUDNESS**2 * float(np.sum(_TAPER**2)) * _WINDOW / 2


def features(samples: Floats) -> Floats:
    """Return the level of each mel band for each 10 ms. The microphone's gain makes no difference."""
    frames = sliding_window_view(np.pad(samples, _WINDOW // 2, "reflect"), _WINDOW)[::_HOP][:-1]
    power = (abs(np.fft.rfft(frames * _TAPER)) ** 2).astype(np.float32, copy=False) @ _BANK
    gain = _FRAME_POWER / (float(power.sum()) / len(power) + 1e-20)
    levels = np.log10(np.maximum(power * _BAND_WEIGHTS * gain, 1e-10))
    scaled: Floats = ((np.maximum(levels, levels.max() - 8) + 4) / 4).astype(np.float32)
    return scaled


def softmax(scores: Floats) -> Floats:
    probabilities = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = probabilities / probabilities.sum(axis=-1, keepdims=True)
    return shares


def times(matrix: Floats, rows: Floats) -> Floats:
    """Multiply piece by piece, since for a few rows BLAS spends longer rearranging a matrix than using it."""
    pieces = matrix.reshape(-1, 1, CACHED_ROWS, matrix.shape[1]) @ rows[None, :, :, None]
    return pieces.swapaxes(0, 1).reshape(len(rows), -1)


def with_neighbours(steps: Floats, reach: int) -> Floats:
    """Return each row joined to the rows around it."""
    padded = np.pad(steps, ((reach // 2, reach // 2), (0, 0)))
    return np.concatenate([padded[at : at + len(steps)] for at in range(reach)], axis=1)


def _gelu(x: Floats) -> Floats:
    gated: Floats = 0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x)))
    return gated


def _by_head(x: Floats) -> Floats:
    return x.reshape(*x.shape[:-1], HEADS, -1).swapaxes(-3, -2)


class Layers:
    """Whisper's layers, each of which takes one sequence of rows or a batch of sequences."""

    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights

    def encoded(self, frames: Floats) -> Floats:
        x = self._convolved("encoder.conv1", frames, stride=1)
        x = self._convolved("encoder.conv2", x, stride=2)
        x += self.weights["encoder.embed_positions.weight"][: len(x)]
        for layer in range(LAYERS):
            block = f"encoder.layers.{layer}"
            normalised = self.layer_norm(f"{block}.self_attn_layer_norm", x)
            x += self.attend(f"{block}.self_attn", normalised, *self.remember(f"{block}.self_attn", normalised))
            x += self.feed_forward(block, x)
        return self.layer_norm("encoder.layer_norm", x)

    def linear(self, name: str, x: Floats) -> Floats:
        weight = self.weights[f"{name}.weight"]
        is_one_step = x.ndim == 3 and x.shape[1] == 1
        rows = times(weight, x[:, 0]) if is_one_step else x.reshape(-1, x.shape[-1]) @ weight.reshape(len(weight), -1).T
        result: Floats = (rows + self.weights.get(f"{name}.bias", 0)).reshape(*x.shape[:-1], -1)
        return result

    def _convolved(self, name: str, x: Floats, stride: int) -> Floats:
        triples = sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return _gelu(self.linear(name, triples.reshape(len(triples), -1)))

    def layer_norm(self, name: str, x: Floats) -> Floats:
        centred = x - x.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
        normalised: Floats = centred / spread * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]
        return normalised

    def remember(self, name: str, x: Floats) -> tuple[Floats, Floats]:
        """Return an attention block's keys and values."""
        return _by_head(self.linear(f"{name}.k_proj", x)), _by_head(self.linear(f"{name}.v_proj", x))

    def attend(self, name: str, x: Floats, keys: Floats, values: Floats, mask: Floats | float = 0.0) -> Floats:
        queries = _by_head(self.linear(f"{name}.q_proj", x)) * keys.shape[-1] ** -0.5
        found = softmax(queries @ keys.swapaxes(-2, -1) + mask) @ values
        return self.linear(f"{name}.out_proj", found.swapaxes(-3, -2).reshape(x.shape))

    def feed_forward(self, block: str, x: Floats) -> Floats:
        normalised = self.layer_norm(f"{block}.final_layer_norm", x)
        return self.linear(f"{block}.fc2", _gelu(self.linear(f"{block}.fc1", normalised)))
