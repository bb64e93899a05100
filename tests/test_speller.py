"""Weighing texts against the speller's odds."""

import math
from itertools import groupby, product

import numpy as np
import pytest

from host.intent import DECLARATION, Intent, answer
from host.margins import PLAIN_NAME
from host.scripts.samples import sample_grammar
from host.speech.proofreader import doubt_of_the_name, reweighed
from host.speech.protocol import Reading
from host.speech.speller import LETTERS, fits


def spelling(text):
    """A speller that is fairly sure of each letter, with a gap after it."""
    odds = np.full((2 * len(text), len(LETTERS)), 0.002, np.float32)
    odds[1::2, 0] = 0.946
    odds[range(0, len(odds), 2), [LETTERS.index(letter) for letter in text]] = 0.946
    return odds.tobytes()


@pytest.mark.parametrize("seed", range(5))
def test_a_fit_sums_every_timing(seed):
    odds = np.zeros((6, len(LETTERS)), np.float32)
    odds[:, [LETTERS.index(letter) for letter in "_abd"]] = np.random.default_rng(seed).dirichlet(np.ones(4), 6)
    totals = dict.fromkeys(["", "a", "ab", "bad", "abab"], 0.0)
    for path in product("_abd", repeat=6):
        text = "".join(letter for letter, _ in groupby(path)).replace("_", "")
        if text in totals:
            totals[text] += math.prod(odds[step, LETTERS.index(letter)] for step, letter in enumerate(path))
    assert np.exp(fits(odds.tobytes(), list(totals))) == pytest.approx(list(totals.values()), rel=1e-3)


def test_spellings_that_sound_alike_fit_alike():
    kerry, ceri, gerry, anyone = fits(spelling("keri is out"), [f"{n} is out" for n in ("Kerry", "Ceri", "Gerry", "*")])
    assert kerry == ceri
    assert gerry < kerry - 4
    assert anyone >= kerry - 1


def test_a_reading_that_repeats_itself_loses_its_odds_to_one_that_fits():
    texts = {"west west": 0.6, "west": 0.2}
    written = [Reading(tuple((w, 1.0) for w in text.split()), texts[text], False, spelling("west")) for text in texts]
    twice, once = reweighed(written)
    assert once.odds > 10 * twice.odds
    assert once.odds + twice.odds == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("text", "intent", "frame"),
    [
        ("hey Kipling Niamh's back", Intent("join", "Niamh"), ("hey Kipling ", "'s back")),
        ("put Neev down for east", answer("east", "Niamh"), ("put ", " down for east")),
        ("Mary Jane says west", answer("west", "Mary Jane"), (" ", " says west")),
        ("west for Tomm", answer("west", "Tom"), ("west for ", " ")),
        ("Tom says west", answer("west", "Niamh"), None),
        ("Tom and Niamh west", Intent(DECLARATION, votes=(("Tom", "west"), ("Niamh", "west"))), None),
    ],
)
def test_the_name_is_found_in_the_sentence(text, intent, frame):
    found = sample_grammar("vote", players=("Niamh", "Tom", "Mary Jane")).sentences.name_in(text, intent)
    assert (found and (found.before, found.after)) == frame


def test_a_reading_too_long_for_the_sound_is_only_very_doubtful():
    sentences = sample_grammar("vote").sentences
    written = [
        Reading(tuple((w, 1.0) for w in text.split()), 0.4, False, spelling("we")) for text in ("we", "Bo says west")
    ]
    impossible = reweighed(written)[1]
    assert doubt_of_the_name(impossible, impossible.odds, answer("west", "Bo"), sentences) > PLAIN_NAME
