"""Turn clips into log mel energies and phone labels: each one dry, and again through real rooms."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy.signal import oaconvolve
from tqdm import tqdm

from .corpus import RATE, Clip, Floats
from .features import energies
from .lexicon import WORDS, Phones, plain, spell

Levels = NDArray[np.float16]


@dataclass(frozen=True)
class Example:
    takes: list[Levels]
    phones: Phones
    source: str
    text: str


@dataclass(frozen=True)
class Prepared:
    examples: list[Example]
    noises: list[Levels]


def _levelled(samples: Floats) -> Levels:
    """Return log energies, scaled so that the louder third of the frames has mean power 1."""
    power = energies(samples * 32768)
    total = power.sum(axis=1)
    levels: Levels = np.log(power / (total[total >= np.percentile(total, 67)].mean() + 1e-9) + 1e-12).astype(np.float16)
    return levels


def _example(rooms: Sequence[Floats], clip: Clip) -> Example:
    rng, samples = np.random.default_rng(zlib.crc32(f"{clip.source}{clip.path.name}".encode())), clip.read()
    takes = [_levelled(samples)]
    for _ in range(2 if len(samples) < RATE else 1):
        room = rooms[int(rng.integers(len(rooms)))].copy()
        room *= np.exp(-np.arange(len(room)) / RATE * rng.uniform(0, 12), dtype=np.float32)
        room[64:] *= rng.uniform(0.35, 1.1)
        changed = soxr.resample(samples, RATE, rng.uniform(0.88, 1.12) * RATE, "LQ")
        takes.append(_levelled(oaconvolve(changed, room)[: len(changed) + 4800]))
    return Example(takes, spell(plain(clip.text)), clip.source, plain(clip.text))


def _is_spellable(clip: Clip) -> bool:
    """Say whether the clip's phones are known, since each synthetic voice says a made-up name in its own way."""
    return not clip.source.endswith("-long") or all(word in WORDS for word in plain(clip.text).split())


def prepare(clips: Sequence[Clip]) -> Prepared:
    rooms = [room[max(0, abs(room).argmax() - 16) :][:12000] for room in (c.read() for c in clips if c.source == "rir")]
    spoken = [clip for clip in clips if clip.text and _is_spellable(clip)]
    with Pool() as pool:
        made = pool.imap(partial(_example, rooms), spoken, 256)
        examples = list(tqdm(made, desc="prepare", total=len(spoken), mininterval=2))
    return Prepared(examples, [_levelled(clip.read()) for clip in clips if clip.source == "noise"])
