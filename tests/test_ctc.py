"""Weighing texts against the CTC head's probabilities."""

import math
from itertools import groupby, product

import numpy as np
import pytest

from host.speech.whisper.ctc import LETTERS, fits, misfits


def spelling(text):
    """A CTC head that is fairly sure of each letter, with a gap after it."""
    probabilities = np.full((2 * len(text), len(LETTERS)), 0.002, np.float32)
    probabilities[1::2, 0] = 0.946
    probabilities[range(0, len(probabilities), 2), [LETTERS.index(letter) for letter in text]] = 0.946
    return probabilities


@pytest.mark.parametrize("seed", range(5))
def test_a_fit_sums_every_timing(seed):
    probabilities = np.zeros((6, len(LETTERS)), np.float32)
    probabilities[:, [LETTERS.index(letter) for letter in "_abd"]] = np.random.default_rng(seed).dirichlet(
        np.ones(4), 6
    )
    totals = dict.fromkeys(["", "a", "ab", "bad", "abab"], 0.0)
    for path in product("_abd", repeat=6):
        text = "".join(letter for letter, _ in groupby(path)).replace("_", "")
        if text in totals:
            totals[text] += math.prod(probabilities[step, LETTERS.index(letter)] for step, letter in enumerate(path))
    assert np.exp(fits(probabilities, list(totals))) == pytest.approx(list(totals.values()), rel=1e-3)


def test_spellings_that_sound_alike_fit_alike():
    kerry, ceri, gerry, anyone = fits(spelling("keri is out"), [f"{n} is out" for n in ("Kerry", "Ceri", "Gerry", "*")])
    assert kerry == ceri
    assert gerry < kerry - 4
    assert anyone >= kerry - 1


def test_a_text_with_other_letters_or_too_many_is_a_misfit():
    own, other, too_long = misfits(
        spelling("bo says west"), ["Bo says west", "Di says west", "Bo says west " * 3]
    ).values()
    assert own < 3 < other < too_long
