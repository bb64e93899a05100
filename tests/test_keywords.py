"""The keyword classifier, on voices that it was not trained on."""

import io
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
import soundfile
import soxr

from host.speech.blocks import RATE
from host.speech.listen.keywords import SPAN, KeywordClassifier

from .espeak import voice

VOICES = ["en-us+Andy", "en-gb+Annie", "en-us+linda", "en-gb+Michael"]


@pytest.fixture(scope="module")
def classifier():
    return KeywordClassifier()


def said(text, name):
    samples, rate = soundfile.read(io.BytesIO(voice(text, name)))
    samples = soxr.resample(samples, rate, RATE)
    loud = np.flatnonzero(abs(samples) > abs(samples).max() / 100)
    samples = samples[loud[0] : loud[-1]]
    return samples / samples.std()


def together(first, second, lag=0.1):
    second = np.pad(second, (int(lag * RATE), 0))
    length = max(len(first), len(second))
    return np.pad(first, (0, length - len(first))) + np.pad(second, (0, length - len(second)))


def heard(speech, after=0.3, gain=1500, before=1.0):
    sound = np.pad(speech, (int(before * RATE), int(after * RATE)))
    sound += np.random.default_rng(0).normal(0, 0.02, len(sound))
    return (sound * gain).astype(np.int16).tobytes()


def verdict(classify):
    return classify._fields[np.argmax(classify)]


@pytest.mark.parametrize("name", VOICES)
@pytest.mark.parametrize("side", ["east", "west"])
def test_a_side_is_heard_however_soon_the_sound_ends(classifier, side, name):
    for after in (0.15, 0.35, 0.6):
        assert verdict(classifier.classify(heard(said(side, name), after))) == side


@pytest.mark.parametrize("word", ["best", "rest", "wet", "least", "beast", "yes", "pizza"])
def test_another_word_is_no_side(classifier, word):
    assert [verdict(classifier.classify(heard(said(word, name)))) for name in VOICES] == ["other"] * len(VOICES)


@pytest.mark.parametrize("lag", [0, 0.1, 0.3])
@pytest.mark.parametrize(("first", "second"), [("east", "west"), ("west", "east")])
def test_two_different_answers_are_both(classifier, first, second, lag):
    speech = together(said(first, VOICES[0]), said(second, VOICES[1]), lag)
    assert verdict(classifier.classify(heard(speech))) == "both"


@pytest.mark.parametrize("side", ["east", "west"])
def test_two_people_who_agree_are_that_side(classifier, side):
    assert verdict(classifier.classify(heard(together(said(side, VOICES[0]), said(side, VOICES[1]))))) == side


@pytest.mark.parametrize(("side", "rival"), [("east", "west"), ("west", "east")])
def test_a_much_quieter_voice_does_not_count(classifier, side, rival):
    pairs = [(said(side, one), said(rival, other)) for one, other in permutations(VOICES, 2)]

    def verdicts(quieter):
        return Counter(verdict(classifier.classify(heard(together(loud, soft / quieter)))) for loud, soft in pairs)

    assert verdicts(16) == {side: len(pairs)}
    nearer = verdicts(8)
    assert nearer[side] > len(pairs) / 2
    assert not nearer[rival]


def test_gain_does_not_matter(classifier):
    speech = together(said("east", VOICES[0]), said("west", VOICES[1]) / 3)
    assert classifier.classify(heard(speech, gain=300)) == pytest.approx(
        classifier.classify(heard(speech, gain=3000)), abs=0.02
    )


def test_only_the_last_span_counts_and_a_short_sound_is_padded(classifier):
    sound = heard(said("west", VOICES[0]), before=3)
    assert classifier.classify(sound) == classifier.classify(sound[-2 * round(SPAN * RATE) :])
    assert verdict(classifier.classify(heard(said("west", VOICES[0]), before=0.1))) == "west"


@pytest.mark.parametrize("sound", [b"", b"\x01", bytes(RATE), heard(np.zeros(RATE))], ids=len)
def test_no_speech_is_no_side(classifier, sound):
    classify = classifier.classify(sound)
    assert sum(classify) == pytest.approx(1)
    assert verdict(classify) == "other"
