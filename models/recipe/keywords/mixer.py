"""Labelled scenes as a microphone at a party might get them. The mixing here is done on mel energies."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from host.speech.listen.keywords import BANDS, BANK, FRAMES, Probabilities, features

from .. import vocabulary
from ..corpus import Floats
from ..lexicon import Phones, distance
from .takes import Backgrounds, Take

EAST, WEST, OTHER, BOTH = map(Probabilities._fields.index, ("east", "west", "other", "both"))
# These are each source's shares of the sides and of the other words.
SIDE_SHARES = {"spliced": 56, "kokoro": 18, "piper": 8, "flite": 5, "espeak": 13, "cut": 1.5}
OTHER_SHARES = SIDE_SHARES | {"cut": 14, "alone": 8, "talk": 9}
# Hardly any real recording is a side. They weigh little in the loss, or a real voice would mean "another word".
_RECORDED, _RECORDED_WEIGHT = ("cut", "alone", "talk"), 0.15
_OFTEN_BY_DISTANCE = {1: 4.0, 2: 2.0}  # A word this many phones from a side is drawn this much more often.
_BANDS, _FRAMES = np.arange(BANDS, dtype=np.float32), np.arange(FRAMES)
_STOCK = 2048  # This many random curves of each kind are made in advance.


@dataclass(frozen=True)
class Batch:
    pictures: Floats
    labels: list[int]
    weights: list[float]  # Each label has its own weight in the loss.
    spellings: list[Phones]  # A spelling is empty unless there is one voice, and all of it is in view.


@dataclass(frozen=True)
class _Voice:
    take: Take
    power: Floats
    length: int


class _Speech(NamedTuple):
    scene: Floats
    start: int  # The speech begins at this frame.
    label: int
    only: Take | None = None  # The take is given only if nobody else speaks.


@cache
def _how_often(words: tuple[Phones, ...]) -> float:
    """Vosk rules out most words by itself, so the keyword classifier practises those nearest to a side."""
    apart = min(distance(sum(words, ()), side) for side in (vocabulary.EAST, vocabulary.WEST))
    return _OFTEN_BY_DISTANCE.get(apart, 1.0)


class _Pool:
    def __init__(self, takes: Sequence[Take], shares: dict[str, float], rng: Random) -> None:
        totals = defaultdict[str, float](float)
        for take in takes:
            totals[take.source] += _how_often(take.words)
        self._takes, self._rng = takes, rng
        probabilities = [shares.get(take.source, 0) * _how_often(take.words) / totals[take.source] for take in takes]
        self._probabilities = np.cumsum(probabilities).tolist()

    def draw(self) -> Take:
        return self._rng.choices(self._takes, cum_weights=self._probabilities)[0]


def _curves(rng: np.random.Generator, knots: int, length: int) -> Floats:
    places = np.linspace(0, length - 1, knots)
    return np.array([np.interp(np.arange(length), places, rng.normal(size=knots)) for _ in range(_STOCK)], np.float32)


def _decay(frames: float) -> Floats:
    """Return a matrix that smears energy forward in time, as a long, faint reverberation does."""
    lag = _FRAMES[:, None] - _FRAMES - 4
    decay: Floats = (np.exp(-np.maximum(lag, 0) / frames) * (lag >= 0) / frames).astype(np.float32)
    return decay


class Mixer:
    def __init__(self, takes: Sequence[Take], duets: Sequence[Take], backgrounds: Backgrounds, seed: int) -> None:
        self._rng = rng = Random(seed)
        self._backgrounds = backgrounds
        sides = (vocabulary.EAST, vocabulary.WEST)
        self._sides = [_Pool([take for take in takes if take.words == (side,)], SIDE_SHARES, rng) for side in sides]
        self._others = _Pool([take for take in takes if all(map(vocabulary.is_other, take.words))], OTHER_SHARES, rng)
        self._rivals = _Pool([take for take in duets if len(set(take.words)) > 1], SIDE_SHARES, rng)
        self._allies = [
            _Pool([take for take in duets if set(take.words) == {side}], SIDE_SHARES, rng) for side in sides
        ]
        stock = np.random.default_rng(seed)
        self._tilts = _curves(stock, 7, BANDS)
        self._throats = _curves(stock, 5, BANDS)
        self._paces = _curves(stock, 24, 3 * FRAMES)
        self._decays = [_decay(frames) for frames in np.geomspace(8, 45, 12)]
        # Two sounds add or cancel by their phases. A wide band holds several bins, whose phases average out.
        bins = np.maximum(1, BANK.sum(axis=0) / 1.5)
        self._beats = (2 * np.cos(stock.uniform(0, np.pi, (4 * _STOCK, BANDS))) / np.sqrt(bins)).astype(np.float32)
        self._beats *= 0.98
        self._hiss = (stock.gamma(bins, 1 / bins, (4 * _STOCK, BANDS)) / BANDS).astype(np.float32)

    def _stretch(self, power: Floats) -> Floats:
        return power.take(_FRAMES + self._rng.randrange(len(power)), axis=0, mode="wrap")

    def _tilt(self, decibels: float) -> Floats:
        tilt: Floats = np.exp(self._tilts[self._rng.randrange(_STOCK)] * (decibels * 0.23))
        return tilt

    def _added(self, first: Floats, second: Floats) -> Floats:
        total: Floats = first + second + np.sqrt(first * second) * self._stretch(self._beats)
        return total

    def _voice(self, pool: _Pool) -> _Voice:
        """Draw a take, change its pace and timbre, and scale it to a mean power of 1."""
        rng, take = self._rng, pool.draw()
        # Sounds cut from running speech are quicker than a word said alone.
        pace = rng.uniform(0.55, 1.1) if take.source in ("spliced", "cut") else rng.uniform(0.78, 1.25)
        if take.source != "talk":
            pace = max(pace, take.length / 90)
        steps = pace * np.exp(0.2 * self._paces[rng.randrange(_STOCK)])
        times = (np.cumsum(steps) - steps[0] + 0.5).astype(int)
        length = max(1, int(times.searchsorted(take.length)))
        levels = take.levels[times[times < len(take.levels)]].astype(np.float32)
        bands = np.clip(_BANDS + 0.8 * self._throats[rng.randrange(_STOCK)], 0, BANDS - 1)
        power = np.exp(levels[:, (bands + 0.5).astype(int)]) * self._tilt(3)
        # Some speakers stress the vowel, and some the hiss.
        power *= np.exp(0.6 * self._paces[rng.randrange(_STOCK), : len(power), None])
        # With a soft "s", a turned head or a cushioned room, the voice loses its treble and the noise does not.
        if (chance := rng.random()) < 0.4:
            power *= 10 ** -np.clip((_BANDS - rng.uniform(14, 46)) / rng.uniform(12, 34), 0, rng.uniform(0.8, 2.5))
        elif chance < 0.46:
            power[:, rng.randint(46, 56) :] *= 1e-4
        elif chance < 0.6:
            power *= 10 ** np.clip((_BANDS - rng.uniform(25, 48)) / 14, 0, rng.uniform(0.3, 1.2))
        power *= length / (float(power[:length].sum()) + 1e-12)
        return _Voice(take, power, length)

    def _placed(self, voice: _Voice, start: int, decibels: float = 0) -> Floats:
        scene = np.zeros((FRAMES, BANDS), np.float32)
        part = voice.power[max(0, -start) : max(0, FRAMES - start)]
        scene[max(0, start) :][: len(part)] = part * 10 ** (decibels / 10)
        return scene

    def _start(self, length: int) -> int:
        """Pick a first frame, so that 0.15 to 0.6 s follow the speech and its first sound is still in view."""
        latest = FRAMES - length - 13
        return self._rng.randint(min(latest, max(0, latest - 49)), latest)

    def _alone(self, voice: _Voice) -> tuple[Floats, int]:
        start = self._start(voice.length)
        return self._placed(voice, start), start

    def _speech(self) -> _Speech:
        rng = self._rng
        side, kind, chance = rng.choice((EAST, WEST)), rng.random(), rng.random()
        if kind < 0.2:
            return _Speech(*self._alone(self._voice(self._rivals)), BOTH)
        if kind < 0.215:
            event = self._stretch(rng.choice(self._backgrounds.noises + self._backgrounds.crowds[:30]))
            swell = np.exp(2 * self._paces[rng.randrange(_STOCK), :FRAMES, None] - 2)
            return _Speech(event * swell, 0, OTHER)
        label, pool = (OTHER, self._others) if kind < 0.62 else (side, self._sides[side])
        if label != OTHER and chance < 0.07:
            return _Speech(*self._alone(self._voice(self._allies[side])), label)
        voice = self._voice(pool)
        scene, start = self._alone(voice)
        if chance > 0.9:
            quieter = self._voice(rng.choice([*self._sides, self._others]))
            scene = self._added(scene, self._placed(quieter, start + rng.randint(-35, 35), -rng.uniform(12, 24)))
        elif chance > 0.84:  # The end of the question, or of someone's remark, comes first.
            before = self._voice(self._others)
            scene += self._placed(before, start - rng.randint(25, 60) - before.length, -rng.uniform(0, 15))
        else:
            return _Speech(scene, start, label, voice.take)
        return _Speech(scene, start, label)

    def _noise(self) -> Floats:
        rng, backgrounds = self._rng, self._backgrounds
        pool = rng.choices([backgrounds.crowds, backgrounds.noises, [self._hiss]], [76, 16, 8])[0]
        noise = self._stretch(rng.choice(pool)) * self._tilt(4)
        if rng.random() < 0.3:
            noise += self._stretch(self._hiss) * self._tilt(5) * 10 ** -rng.uniform(0.7, 2.5)
        below = rng.uniform(2, 19) if rng.random() < 0.68 else rng.uniform(19, 38 if rng.random() < 0.85 else 60)
        return noise * (FRAMES / (float(noise.sum()) + 1e-9) * 10 ** (-below / 10))

    def _heard(self, speech: Floats, start: int) -> Floats:
        rng = self._rng
        if rng.random() < 0.25:
            tail = rng.choice(self._decays) @ speech * self._stretch(self._hiss)
            speech = speech + tail * self._tilt(3) * (BANDS * 10 ** -rng.uniform(0.6, 1.8))
        colour = self._tilt(3)
        if rng.random() < 0.2:
            colour[: rng.randint(1, 7)] *= 0.03
        if rng.random() < 0.1:
            colour[rng.randint(46, BANDS - 1) :] *= 10 ** -rng.uniform(1, 4)
        if rng.random() < 0.2:  # A few bands are muted, so that no one band decides.
            first = rng.randrange(BANDS)
            colour[first : first + rng.randint(1, 5)] *= 0.02
        power = self._added(speech, self._noise()) * colour
        if rng.random() < 0.08:  # The keyword classifier pads a short sound at the front.
            power[: rng.randint(0, max(0, start - 4))] = 0
        return power

    def batch(self, size: int) -> Batch:
        batch = Batch(np.empty((size, FRAMES, BANDS, 2), np.float32), [], [], [])
        for at in range(size):
            scene, start, label, only = self._speech()
            batch.pictures[at] = features(self._heard(scene, start))
            batch.labels.append(label)
            is_recorded = only is not None and only.source in _RECORDED and label == OTHER
            batch.weights.append(_RECORDED_WEIGHT if is_recorded else 1.0)
            batch.spellings.append(sum(only.words, ()) if only and start >= 0 else ())
        return batch
