"""This module is deprecated, since `stock` makes the synthetic speech."""

import random
import re
from collections.abc import Iterator

from tqdm import trange

from . import words
from .corpus import Floats
from .voices import Speak


def takes(speak: Speak, count: int, seed: str, long: bool = False) -> Iterator[tuple[str, str, Floats]]:
    rng = random.Random(seed)
    for _ in trange(count, desc=seed, mininterval=2):
        text = words.long_phrase(rng) if long else words.phrase(rng)
        said = re.sub(r"\b(kipling|um|uh|good|bad|neutral) ", r"\1, ", text) if rng.random() < 0.6 else text
        speaker, samples = speak(rng, said + rng.choice("...!?"))
        yield speaker, text, samples
