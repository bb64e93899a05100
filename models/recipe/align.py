"""Finds where each phone lies in a recording, by PocketSphinx's forced alignment."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .corpus import Clip, Floats

FRAME = 160


@dataclass(frozen=True)
class Sound:
    phone: str
    start: int
    end: int
    opens_word: bool
    closes_word: bool


@dataclass(frozen=True)
class Aligned:
    samples: Floats
    sounds: list[Sound]


@cache
def _decoder() -> Any:
    from pocketsphinx import Decoder

    return Decoder(lm=None, bestpath=False, topn=2, loglevel="FATAL")


def align(clip: Clip) -> Aligned | None:
    """Align a clip with its text, or return None if the text does not fit the recording."""
    decoder, samples = _decoder(), clip.read()
    pcm = (samples * 32767).astype(np.int16).tobytes()
    try:
        for prepare in (lambda: decoder.set_align_text(clip.text), decoder.set_alignment):
            prepare()
            decoder.start_utt()
            decoder.process_raw(pcm, full_utt=True)
            decoder.end_utt()
    except RuntimeError:
        return None
    sounds = []
    for word in decoder.get_alignment() or ():
        phones = [(phone.name, phone.start, phone.start + phone.duration) for phone in word]
        for place, (name, start, end) in enumerate(phones):
            sounds.append(Sound(name, start * FRAME, end * FRAME, place == 0, place == len(phones) - 1))
    return Aligned(samples, sounds)
