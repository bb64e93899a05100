"""The CTC head, which spells a sentence out letter by letter from Whisper's encoder.

Whisper's decoder expects sense, and is shown the players' names, so it can be sure of words that were never said. This
goes by the sound alone, and can weigh any text against it.
"""

import re
import string
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from .layers import Floats, Layers, softmax, with_neighbours

LETTERS = "_ " + string.ascii_lowercase  # The first is the CTC blank, which stands for no new letter.
REACH = 5  # The CTC head sees this many steps of 20 ms at once.
ANYTHING = "*"  # In a text, this stands for any letters.

# A name may be spelt in many ways, so letters that can sound alike count as one, and so does a doubled letter.
_ALIKE = ("_", " ", "ckq", "sz", "iye", "ou", "vf", *"abdghjlmnprtwx")
_SOUND_OF = {letter: sound for sound, alike in enumerate((*_ALIKE, ANYTHING)) for letter in alike}
_POOLING = np.array([[letter in alike for alike in _ALIKE] for letter in LETTERS], np.float32)
_NEVER = np.float32(-1e4)


def _plain(text: str) -> str:
    return " ".join(re.findall("[a-z*]+", text.lower().replace("'", "")))


def letters(text: str) -> list[int]:
    return [LETTERS.index(letter) for letter in _plain(text.replace(ANYTHING, ""))]


def _sounds(text: str) -> list[int]:
    return [sound for sound, _ in groupby(_SOUND_OF[letter] for letter in _plain(text))]


def letter_probabilities(heard: Floats, layers: Layers) -> Floats:
    """Return the probability of each letter at each step."""
    hidden = np.maximum(0, layers.linear("ctc.hidden", with_neighbours(heard, REACH)))
    return softmax(layers.linear("ctc.letters", hidden))


def misfits(probabilities: Floats, texts: Sequence[str]) -> dict[str, float]:
    """Return how much worse each text fits than any letters at all could, as a log probability."""
    best, *each = fits(probabilities, [ANYTHING, *(text.replace(ANYTHING, "") for text in texts)])
    return {text: float(best - fit) for text, fit in zip(texts, each, strict=True)}


def fits(probabilities: Floats, texts: Sequence[str]) -> Floats:
    """Return the log probability of each text, summed over every way to time its letters."""
    steps = np.log(np.column_stack([probabilities @ _POOLING, probabilities.max(axis=1)]) + np.float32(1e-12))
    wanted = [_sounds(text) for text in texts]
    ends = np.array([2 * len(sounds) for sounds in wanted])
    # Each row is one text, with a gap that may be skipped before and after every letter.
    states = np.zeros((len(texts), ends.max() + 1), int)
    for row, sounds in zip(states, wanted, strict=True):
        row[1 : 2 * len(sounds) : 2] = sounds
    cost_of_skipping = np.where(states, np.float32(0), _NEVER)
    # Two extra columns stand for what comes before the first state.
    reached = np.full((len(texts), 2 + states.shape[1]), _NEVER)
    reached[:, 2] = 0
    for step in steps:
        stayed_or_moved = np.logaddexp(reached[:, 2:], reached[:, 1:-1])
        reached[:, 2:] = np.logaddexp(stayed_or_moved, reached[:, :-2] + cost_of_skipping) + step[states]
    rows = np.arange(len(texts))
    totals: Floats = np.logaddexp(reached[rows, ends + 1], reached[rows, ends + 2])
    return totals
