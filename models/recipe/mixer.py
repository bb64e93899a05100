"""Batches of examples as a microphone at a party might get them. All mixing is done on mel energies."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from .corpus import Floats
from .features import BINS, LOUDNESS
from .network import STRIDE
from .prepare import Example, Prepared

# Each source has this share of the examples. Running speech is long, so it still fills a third of the frames.
SHARES = {
    "spliced": 29, "kokoro": 6, "piper": 3, "flite": 2, "espeak": 8, "synthetic": 5, "speech-commands": 8,
    "wake-words": 1, "common-voice": 8, "librispeech": 2.5, "arctic": 1, "an4": 1, "cathy": 0.4, "cut": 5,
    "espeak-long": 14, "flite-long": 5, "piper-long": 4, "kokoro-long": 3,
}  # fmt: skip
_BINS = np.arange(BINS)
_DITHER = (40 * np.exp(np.linspace(0, 8, BINS))).astype(np.float32)  # This is Kaldi's dither after pre-emphasis.


@dataclass(frozen=True)
class Batch:
    frames: Floats  # The examples' frames are laid end to end.
    lengths: list[int]  # The lengths are in output frames.
    examples: list[Example]


class Mixer:
    def __init__(self, prepared: Prepared, seed: int) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.examples = [e for e in prepared.examples if 0 < len(e.phones) < len(e.takes[0]) / 4.5]
        counts = Counter(example.source for example in self.examples)
        self.probabilities = np.cumsum([SHARES.get(e.source, 1) / counts[e.source] for e in self.examples])
        talk = [e for e in self.examples if len(e.takes[1]) > 300 and not e.source.endswith("-long")]
        self.talk = [example.takes[1] for example in talk or self.examples]
        self.hiss = np.exp(rng.normal(0, 1, (3000, BINS)) * np.linspace(0.7, 0.25, BINS)).astype(np.float32)
        self.jitter = rng.normal(0, 1, (3000, BINS)).clip(-2, 2).astype(np.float32)
        noises = [np.exp(noise.astype(np.float32)) for noise in prepared.noises if len(noise) > 100]
        self.beds = [bed for bed in noises for _ in range(4 if len(bed) > 2000 else 1)] or [self.hiss]
        self.crowds = [self._crowd() for _ in range(min(300, len(self.talk)))]
        for bed in (*self.beds, *self.crowds, self.hiss):
            bed /= bed.sum(axis=1).mean()

    def _looped(self, power: Floats, length: int) -> Floats:
        return power.take(np.arange(length) + self.rng.integers(len(power)), axis=0, mode="wrap")

    def _tilt(self, decibels: float) -> Floats:
        knots = self.rng.normal(0, decibels * 0.23, 6)
        return np.exp(np.interp(_BINS, np.linspace(0, BINS - 1, 6), knots)).astype(np.float32)

    def _crowd(self) -> Floats:
        """Make half a minute of several people talking at once, with a glass put down now and then."""
        rng, crowd = self.rng, np.zeros((3000, BINS), np.float32)
        for _ in range(rng.integers(4, 16)):
            voice = np.concatenate([self.talk[i] for i in rng.integers(len(self.talk), size=8)])
            crowd += np.exp(self._looped(voice.astype(np.float32), len(crowd))) * np.float32(rng.uniform(0.2, 1))
        for at in rng.integers(len(crowd) - 20, size=rng.integers(25)):
            decay = np.exp(-np.arange(20) / rng.uniform(0.6, 4))[:, None]
            crowd[at : at + 20] += crowd.mean() * rng.uniform(1, 20) * decay * self._tilt(7) * (_BINS / BINS)
        return crowd

    def _voice(self, example: Example) -> Floats:
        """Return one take, at another pace and as if from a longer or shorter vocal tract."""
        rng = self.rng
        take = example.takes[rng.integers(len(example.takes))].astype(np.float32)
        # Sounds cut from running speech are quicker than a word said alone.
        pace = rng.uniform(0.65, 1.08) if example.source == "spliced" else rng.uniform(0.82, 1.18)
        steps = pace * np.exp(
            np.interp(np.arange(3 * len(take)), np.linspace(0, 3 * len(take), 12), rng.normal(0, 0.12, 12))
        )
        times = np.cumsum(steps) - steps[0]
        take = take[times[times < len(take) - 1].round().astype(int)]
        at = np.clip(_BINS * rng.uniform(0.97, 1.03) + rng.uniform(-0.4, 0.4), 0, BINS - 1.001)
        low, part = at.astype(int), (at % 1).astype(np.float32)
        power: Floats = np.exp(take[:, low] * (1 - part) + take[:, low + 1] * part)
        # With a soft "s", a head turned away or a cushioned room, the voice loses its top but the noise does not.
        if (chance := rng.random()) < 0.35:
            power *= 10 ** -np.clip((_BINS - rng.uniform(8, 28)) / rng.uniform(8, 22), 0, rng.uniform(1, 2.5))
        elif chance < 0.42:
            power[:, rng.integers(28, 33) :] *= 1e-4
        return power

    def _ringing(self, power: Floats) -> Floats:
        """Return a long, faint tail, since the rooms in the prepared takes die away sooner than many living rooms."""
        kept = np.exp(-1 / self.rng.uniform(8, 45))
        tail = lfilter([0, 0, 0, 0, 1 - kept], [1, -kept], power, axis=0) * self._looped(self.hiss, len(power)) * BINS
        ringing: Floats = (tail * self._tilt(3) * 10 ** -self.rng.uniform(0.6, 1.8)).astype(np.float32)
        return ringing

    def _scene(self, example: Example) -> Floats:
        rng, speech = self.rng, self._voice(example)
        lead, tail = int(rng.integers(3, 45)), int(rng.integers(3, 20)) + (90 if rng.random() < 0.1 else 0)
        power = np.pad(speech, ((lead, tail + -(lead + tail + len(speech)) % STRIDE), (0, 0)))
        if rng.random() < 0.35:
            power += self._ringing(power)
        if rng.random() < 0.9:
            pool = [self.crowds, self.beds, [self.hiss]][rng.choice(3, p=[0.62, 0.28, 0.1])]
            noise = self._looped(pool[rng.integers(len(pool))], len(power)) * self._tilt(3)
            loud = np.sort(speech @ LOUDNESS)[-len(speech) // 3 :].mean()
            below = rng.triangular(3, 15, 38) if len(speech) < 250 else rng.triangular(7, 18, 42)
            noise *= np.float32(loud / ((noise @ LOUDNESS).mean() + 1e-3 * LOUDNESS.min()) * 10 ** (-below / 10))
            power += noise + np.sqrt(power * noise) * 0.5 * self._looped(self.jitter, len(power))
        colour = self._tilt(3.5)
        if rng.random() < 0.2:
            colour[: rng.integers(1, 6)] *= 0.03
        if rng.random() < 0.1:
            colour[rng.integers(29, BINS - 1) :] *= 10 ** -rng.uniform(1, 4)
        gain = np.float32(np.exp(rng.uniform(18.5, 26.5)))
        frames: Floats = np.log(power * colour * gain + self._looped(self.hiss, len(power)) * _DITHER)
        if rng.random() < 0.2:
            start = rng.integers(BINS - 4)
            frames[:, start : start + rng.integers(1, 5)] = frames.mean()
        if rng.random() < 0.15:  # Kaldi starts a stream by repeating its first frame.
            frames = np.concatenate([np.repeat(frames[:1], 10 * STRIDE, axis=0), frames])
        return frames

    def batch(self, size: int) -> Batch:
        examples: list[Example] = []
        scenes: list[Floats] = []
        while sum(map(len, scenes)) < size:
            examples.append(
                self.examples[np.searchsorted(self.probabilities, self.rng.random() * self.probabilities[-1])]
            )
            scenes.append(self._scene(examples[-1]))
        frames = np.concatenate(scenes, dtype=np.float32)
        # Torch compiles bfloat16 kernels for each new length, so keep to a few.
        frames = np.pad(frames, ((0, -len(frames) % (80 * STRIDE)), (0, 0)), "wrap")
        return Batch(frames, [len(scene) // STRIDE for scene in scenes], examples)
