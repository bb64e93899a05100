"""Two answers at once, added as waves.

Adding them as energies leaves a speckle that real voices lack, which a network learns to rely on.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from random import Random

import numpy as np
from scipy.signal import fftconvolve
from tqdm import tqdm

from ..corpus import RATE, Floats
from ..lexicon import Phones, pronounce
from ..vocabulary import EAST, NO_SIDE, WEST
from .mixer import SIDE_SHARES
from .sources import Utterance
from .takes import Take, at_another_pitch, levels

_DUETS_A_WORD = 0.45
_LONGEST_LAG, _MOST_APART = 0.4, 8.0  # The two voices differ by at most this many seconds and decibels.
_Duet = tuple[Utterance, Utterance]


def _drawn(utterances: Sequence[Utterance], words: Sequence[Phones], count: int, rng: Random) -> list[Utterance]:
    own = [each for each in utterances if len(each.words) == 1 and each.words[0] in words]
    counts = Counter(each.source for each in own)
    probabilities = [SIDE_SHARES.get(each.source, 0) / counts[each.source] for each in own]
    return rng.choices(own, probabilities, k=count)


def _pairs(utterances: Sequence[Utterance], rng: Random) -> list[_Duet]:
    no_side = [pronounce(word) for word in NO_SIDE]
    kinds = [([EAST], [WEST], 0.72), ([EAST, WEST], no_side, 0.1), ([EAST], [EAST], 0.09), ([WEST], [WEST], 0.09)]
    pairs: list[_Duet] = []
    for one, other, share in kinds:
        count = round(share * _DUETS_A_WORD * len(utterances))
        pairs += zip(_drawn(utterances, one, count, rng), _drawn(utterances, other, count, rng), strict=True)
    return pairs


def _take(rooms: Sequence[Floats], numbered: tuple[int, _Duet]) -> Take:
    rng = np.random.default_rng(numbered[0])
    first, second = numbered[1][:: rng.choice((1, -1))]
    room = rooms[int(rng.integers(len(rooms)))] if rng.random() < 0.75 else np.ones(1, np.float32)
    lag = int(rng.triangular(0, 0, _LONGEST_LAG) * RATE)
    gain = 10 ** (rng.triangular(-_MOST_APART, 0, _MOST_APART) / 20)
    one, other = (at_another_pitch(each.samples(), rng) for each in (first, second))
    both = np.zeros(max(len(one), lag + len(other)), np.float32)
    both[: len(one)] += one / one.std()
    both[lag : lag + len(other)] += other * (gain / other.std())
    return Take(first.source, first.words + second.words, *levels(fftconvolve(both, room), len(both)))


def duets(utterances: Sequence[Utterance], rooms: Sequence[Floats]) -> list[Take]:
    pairs = _pairs(utterances, Random(0))
    with Pool() as pool:
        made = pool.imap(partial(_take, rooms), enumerate(pairs), 1024)
        return list(tqdm(made, desc="duets", total=len(pairs), mininterval=5))
