"""The show's short sounds, computed at the loudspeaker's own rate. All are well under the level of the voice."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from .resample import Samples

_FADE = 0.02  # Each sound fades for this many seconds, so that none ends on a click.


def _times(seconds: float, rate: float) -> Samples:
    return np.arange(int(seconds * rate), dtype=np.float32) / np.float32(rate)


def _hiss(seconds: float, rate: float, highest: float) -> Samples:
    noise = np.random.default_rng(0).normal(size=int(seconds * rate))
    window = np.hanning(max(3, round(2 * rate / highest)))
    smooth = np.convolve(noise, window, "same")
    return np.asarray(smooth / smooth.std(), np.float32)


def _note(hertz: float, seconds: float, rate: float) -> Samples:
    """Make a note that sounds struck, like a bell."""
    time = _times(seconds, rate)
    partials = sum(np.sin(2 * np.pi * hertz * number * time) / number**2 for number in (1, 2, 3))
    return np.asarray(partials * np.minimum(time / 0.004, np.exp(-5 * time / seconds)), np.float32)


def _mixed(parts: Iterable[tuple[float, Samples]], rate: float, peak: float) -> Samples:
    placed = [np.pad(sound, (int(start * rate), 0)) for start, sound in parts]
    whole = np.zeros(max(map(len, placed)), np.float32)
    for sound in placed:
        whole[: len(sound)] += sound
    fade = np.minimum(1, np.arange(len(whole))[::-1] / (_FADE * rate))
    return np.asarray(whole * fade * peak / abs(whole).max(), np.float32)


def _card(rate: float) -> Samples:
    """Make the sound of a card that slides, and snaps as it lands."""
    slide = _hiss(0.12, rate, 6000) * (_times(0.12, rate) / 0.12) ** 2
    snap = _hiss(0.08, rate, 3000) * np.exp(-_times(0.08, rate) / 0.012)
    return _mixed([(0, 0.35 * slide), (0.12, snap)], rate, 0.3)


def _drum(rate: float) -> Samples:
    """Make a drum roll that swells to one stroke."""
    time = _times(0.16, rate)
    stroke = (_hiss(0.16, rate, 5000) / 2 + np.sin(2 * np.pi * 185 * time)) * np.exp(-time / 0.03)
    roll = [(0.04 * number, stroke * (0.12 + 0.035 * number)) for number in range(15)]
    return _mixed([*roll, (0.62, 1.5 * stroke)], rate, 0.45)


def _time_up(rate: float) -> Samples:
    return _mixed([(0.17 * number, _note(880, 0.45, rate)) for number in range(3)], rate, 0.45)


def _win(rate: float) -> Samples:
    rising = [(0.12 * number, _note(hertz, 0.35, rate)) for number, hertz in enumerate((392, 523, 659))]
    chord = [(0.38, _note(hertz, 1.0, rate)) for hertz in (523, 659, 784, 1047)]
    return _mixed([*rising, *chord], rate, 0.5)


JINGLES: dict[str, Callable[[float], Samples]] = {
    "card": cache(_card),
    "drum": cache(_drum),
    "time": cache(_time_up),
    "win": cache(_win),
}
