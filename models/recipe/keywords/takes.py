"""Each utterance as mel energies, at several pitches and through several rooms; and backgrounds to lay under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool

import numpy as np
import soxr
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.signal import butter, fftconvolve, sosfilt
from tqdm import tqdm

from host.speech.listen.keywords import SHIFT, WINDOW, energies

from ..corpus import RATE, Clip, Floats
from ..lexicon import Phones
from ..vocabulary import is_other
from .sources import Utterance

RING = RATE * 6 // 10  # This many samples of a room's tail are kept.
MADE_UP_ROOMS, CROWDS, CROWD_SECONDS = 80, 120, 15
# Neural voices are dear, and sides are few, so they are used more often.
TAKES = {"kokoro": 6, "piper": 4, "alone": 3}
MORE_OF_A_SIDE = 2


@dataclass(frozen=True)
class Take:
    source: str
    words: tuple[Phones, ...]
    levels: NDArray[np.float16]  # These are log energies, scaled so that the speech has a mean power of 1.
    length: int  # The speech lasts this many frames, before the room's tail.


@dataclass(frozen=True)
class Backgrounds:
    """Mel energies of background sounds, each with a mean power of 1."""

    crowds: list[Floats]
    noises: list[Floats]


def _made_up_room(rng: Generator) -> Floats:
    """Return an impulse response with a direct sound and a tail of noise, whose treble dies away first."""
    seconds, lasts = np.arange(RING) / RATE, rng.uniform(0.2, 0.9)
    noise = rng.normal(size=RING)
    low = sosfilt(butter(2, rng.uniform(800, 4000), fs=RATE, output="sos"), noise)
    tail = low * 1e-3 ** (seconds / lasts) + (noise - low) * 1e-3 ** (seconds / lasts / rng.uniform(0.4, 1))
    tail[: rng.integers(30, 200)] = 0
    room: Floats = (tail / np.linalg.norm(tail) * 10 ** rng.uniform(-0.5, 0.45)).astype(np.float32)
    room[0] = 1
    return room


def rooms(clips: Sequence[Clip]) -> list[Floats]:
    rng = np.random.default_rng(0)
    responses = [clip.read() for clip in clips if clip.source == "rir"]
    real = [response[max(0, abs(response).argmax() - 16) :][:RING] for response in responses]
    softened = [np.concatenate([room[:64], room[64:] * np.float32(0.5)]) for room in real]
    return real + softened + [_made_up_room(rng) for _ in range(MADE_UP_ROOMS)]


def at_another_pitch(samples: Floats, rng: Generator) -> Floats:
    moved: Floats = soxr.resample(samples, RATE, int(rng.integers(86, 115)) * RATE // 100, "LQ")
    return moved


def levels(heard: Floats, spoken: int) -> tuple[NDArray[np.float16], int]:
    """Return a take's levels and length. After `spoken` samples comes only the room's tail."""
    length = max(1, spoken // SHIFT)
    power = energies(np.pad(heard, WINDOW // 2))
    power /= power[:length].sum(axis=1).mean() + 1e-12
    return np.log(power + 1e-10).astype(np.float16), length


def _take(utterance: Utterance, samples: Floats, room: Floats | None, rng: Generator) -> Take:
    samples = at_another_pitch(samples, rng)
    heard = samples if room is None else fftconvolve(samples, room)
    return Take(utterance.source, utterance.words, *levels(heard, len(samples)))


def _takes(all_rooms: Sequence[Floats], numbered: tuple[int, Utterance]) -> list[Take]:
    rng, utterance = np.random.default_rng(numbered[0]), numbered[1]
    count = TAKES.get(utterance.source, 2) * (1 if is_other(utterance.words[0]) else MORE_OF_A_SIDE)
    heard_in = [all_rooms[int(rng.integers(len(all_rooms)))] if rng.random() < 0.7 else None for _ in range(count)]
    samples = utterance.samples()
    return [_take(utterance, samples, room, rng) for room in heard_in]


def takes(utterances: Sequence[Utterance], all_rooms: Sequence[Floats]) -> list[Take]:
    with Pool() as pool:
        made = pool.imap(partial(_takes, all_rooms), enumerate(utterances), 1024)
        return [take for own in tqdm(made, desc="takes", total=len(utterances), mininterval=5) for take in own]


def _crowd(talk: Sequence[Floats], all_rooms: Sequence[Floats], rng: Generator) -> Floats:
    """Mix the talk of anything from a few people to a full room, with the occasional clink of a glass."""
    crowd = np.zeros(CROWD_SECONDS * RATE, np.float32)
    for _ in range(int(np.exp(rng.uniform(np.log(4), np.log(30))))):
        voice = np.concatenate([talk[at] for at in rng.integers(len(talk), size=5)])
        voice = np.resize(np.roll(voice, rng.integers(len(voice))), len(crowd))
        crowd += voice * np.float32(rng.uniform(0.3, 1) / voice.std())
    steps, level = np.arange(RATE // 4), crowd.std()
    for at in rng.integers(len(crowd) - len(steps), size=rng.integers(20)):
        tones = np.sin(steps * rng.uniform(0.5, 2.8, (3, 1))).sum(axis=0) + rng.normal(size=len(steps)) * rng.random()
        crowd[at : at + len(steps)] += tones * np.exp(-steps / rng.uniform(80, 900)) * level * rng.uniform(0.2, 2)
    heard: Floats = fftconvolve(crowd, all_rooms[int(rng.integers(len(all_rooms)))])[: len(crowd)]
    return heard


def _levelled(samples: Floats) -> Floats:
    power = energies(samples)
    levelled: Floats = power / power.sum(axis=1).mean()
    return levelled


def backgrounds(clips: Sequence[Clip], all_rooms: Sequence[Floats]) -> Backgrounds:
    rng = np.random.default_rng(0)
    running = [clip for clip in clips if clip.source in ("librispeech", "common-voice")]
    talk = [running[at].read() for at in rng.permutation(len(running))[:900]]
    crowds = [_levelled(_crowd(talk, all_rooms, rng)) for _ in range(CROWDS)]
    noises = [_levelled(clip.read()) for clip in clips if clip.source == "noise"]
    return Backgrounds(crowds, noises)
