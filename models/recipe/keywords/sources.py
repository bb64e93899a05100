"""Which clips the keyword classifier hears, and the phones of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..corpus import Clip, Floats
from ..lexicon import Phones, plain, pronounce

_CLIPS_A_RECORDED_WORD = 120
_ONE_WORD = ("spliced", "cut", "kokoro", "piper", "flite", "espeak")


@dataclass(frozen=True)
class Utterance:
    source: str
    words: tuple[Phones, ...]
    clip: Clip

    def samples(self) -> Floats:
        return _trimmed(self.clip.read()) if self.source == "alone" else self.clip.read()


def _trimmed(samples: Floats) -> Floats:
    power = (samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    floor = np.clip(np.percentile(power, 10) * 10, power.max() * 3e-4, power.max() * 1e-2)
    loud = np.flatnonzero(power >= floor)
    return samples[max(0, loud[0] - 2) * 160 : (loud[-1] + 2) * 160]


def _source(clip: Clip, words: int) -> str | None:
    if clip.source == "cut" and 1 < words <= 6:
        return "talk"
    if words != 1:
        return None
    if clip.source in ("speech-commands", "wake-words"):
        return "alone"
    maker = clip.speaker.split("-")[0] if clip.source == "synthetic" else clip.source
    return maker if maker in _ONE_WORD else None


def utterances(clips: Sequence[Clip]) -> Iterator[Utterance]:
    """Yield the clips that hold a single word or a scrap of talk."""
    recorded = Counter[str]()
    for clip in clips:
        words = plain(clip.text).split()
        source = _source(clip, len(words))
        recorded[clip.text] += source == "alone"
        if source and (source != "alone" or recorded[clip.text] <= _CLIPS_A_RECORDED_WORD):
            yield Utterance(source, tuple(map(pronounce, words)), clip)
