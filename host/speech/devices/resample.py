"""Turns the sound of a microphone or a recording, at any rate, into blocks."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from ..blocks import RATE, SAMPLES

Samples = NDArray[np.float32]


class Blocks:
    def __init__(self, rate: float) -> None:
        # Higher qualities hold the sound back for longer.
        self._stream = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._held: Samples = np.zeros(0, np.float32)

    @property
    def behind(self) -> float:
        """Return the seconds of sound that have gone in and not yet come out."""
        return float(len(self._held) + self._stream.delay()) / RATE

    def push(self, samples: Samples) -> Iterator[Samples]:
        self._held = np.concatenate([self._held, self._stream.resample_chunk(samples)])
        while len(self._held) >= SAMPLES:
            block, self._held = self._held[:SAMPLES], self._held[SAMPLES:]
            yield block


def pcm(block: Samples) -> bytes:
    numbers = np.where(np.isnan(block), np.float32(0), block)
    return bytes((numbers.clip(-1, 1) * 32767).astype(np.int16).tobytes())


def recording(path: Path, silence: float = 0.0) -> Iterator[bytes]:
    """Yield a sound file in blocks, and then some seconds of silence."""
    # Given a name, libsndfile would go by its ending, and fail on one that it cannot encode.
    with (
        open(path, "rb") as named,
        open(named.fileno(), "rb", closefd=False) as data,
        soundfile.SoundFile(data) as file,
    ):
        blocks = Blocks(file.samplerate)
        while len(piece := file.read(file.samplerate, dtype="float32", always_2d=True)):
            yield from map(pcm, blocks.push(piece.mean(axis=1)))
        yield from map(pcm, blocks.push(np.zeros(int(silence * file.samplerate), np.float32)))
