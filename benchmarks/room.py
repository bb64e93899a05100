"""Puts speech in a room with babble: recorded ones if there is a folder of them, and otherwise made-up ones."""

import random
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from host import decks
from models.recipe import voices
from models.recipe.corpus import RATE, Floats

OVER_BABBLE = {"quiet": 30, "table": 15, "party": 5}  # Speech is this many decibels above the babble.
_LOUDNESS = 0.05
_BEFORE, _AFTER = 0.6, 2.0  # This many seconds of babble come before and after the speech.


def power(samples: Floats) -> float:
    return float(np.sqrt(np.mean(samples**2)))


def _made_up_room(rng: np.random.Generator, seconds: float) -> Floats:
    """Return an impulse response with a direct sound, and an equally loud tail that falls by 60 dB in `seconds`."""
    tail = rng.normal(size=RATE) * 1000 ** (-np.arange(RATE) / RATE / seconds)
    tail = np.convolve(tail, np.hanning(5), "same")
    response = tail / np.linalg.norm(tail)
    response[0] = 1
    return np.asarray(response, np.float32)


def _made_up_babble(seed: int, room: Floats) -> Floats:
    rng, cards = random.Random(seed), decks.read(decks.BUILT_IN).cards
    speak = voices.espeak(voices.ESPEAK_TRAINING)
    talkers = [speak(rng, " and ".join(rng.sample(cards, 30)))[1] for _ in range(10)]
    crowd = np.sum([np.resize(talker, 30 * RATE) / power(talker) for talker in talkers], axis=0)
    return np.asarray(fftconvolve(crowd, room)[: len(crowd)], np.float32)


class Room:
    def __init__(self, shared: Path | None) -> None:
        if shared:
            self.rooms = [soundfile.read(shared / f"audio/rir/{n}.flac")[0] for n in ("DomesticLivingRoom", "Basement")]
            self.babbles = [soundfile.read(shared / f"audio/noise/{n}.flac")[0] for n in ("coffee-shop", "partynoise")]
        else:
            self.rooms = [_made_up_room(np.random.default_rng(0), seconds) for seconds in (0.35, 0.6)]
            self.babbles = [_made_up_babble(seed, room) for seed, room in enumerate(self.rooms)]

    def mix(self, speech: Floats, condition: str, seed: int) -> tuple[Floats, float]:
        """Return the scene, and the second at which the speech ends."""
        rng, start = np.random.default_rng(seed), int(_BEFORE * RATE)
        scene = np.pad(speech, (start, int(_AFTER * RATE)))
        if condition != "quiet":
            scene = fftconvolve(scene, self.rooms[rng.integers(len(self.rooms))])[: len(scene)]
        spoken = scene[start : start + len(speech)][speech != 0]  # A pause does not count toward the loudness.
        babble = self.babbles[rng.integers(len(self.babbles))]
        babble = babble.take(rng.integers(len(babble)) + np.arange(len(scene)), mode="wrap")
        mixed = scene / power(spoken) + babble / power(babble) * 10 ** (-OVER_BABBLE[condition] / 20)
        return np.clip(_LOUDNESS * mixed, -1, 1).astype(np.float32), (start + len(speech)) / RATE

    def trim(self, speech: Floats) -> Floats:
        """Trim speech to the first and last 10 ms that come within 35 dB of the loudest."""
        frames = speech[: len(speech) // 160 * 160].reshape(-1, 160)
        powers = (frames**2).mean(axis=1)
        loud = np.flatnonzero(powers > max(powers.max() * 10**-3.5, min(np.quantile(powers, 0.1), powers.max() / 100)))
        return frames[max(0, loud[0] - 2) : loud[-1] + 1].ravel()
