"""A sentence is heard whole, though some of its words are far softer than the rest."""

import numpy as np
import pytest

from host.intent import CHATTER
from host.speech.listener import Listener, Model
from host.speech.models import BUILT_IN
from host.speech.outcomes import Heard
from host.speech.stand_in import StandIn

from .intents import meant
from .test_listener import scene
from .test_sentences import Scripted, listen, reading

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def model():
    return Model(BUILT_IN)


class InTurn(Scripted):
    """A scribe that gives each reading once, and keeps the length of each sound."""

    def __init__(self, *readings):
        super().__init__(*readings)
        self.seconds = []

    def write(self, sound, *_):
        self.seconds.append(len(sound) / 32000)
        return Scripted(self.readings.pop(0)).write()


def uneven(soft, loud):
    """The first words are 30 dB below the rest."""
    first, rest = (scene(words, lead=0.0, tail=0.0, noise=0.0) for words in (soft, loud))
    return np.concatenate([0.05 * first, np.zeros(2000), 1.5 * rest])


@pytest.mark.parametrize(
    ("question", "soft", "loud"), [("debate", "Kipling", "call the vote"), ("vote", "East", "all the way")]
)
def test_a_soft_first_word_is_part_of_its_sentence(model, question, soft, loud):
    speech, scribe = uneven(soft, loud), InTurn(reading("odd"))
    sound = np.pad(speech, (16000, 40000))
    sound += np.random.default_rng(0).normal(0, 0.0003, len(sound))
    listen(Listener(model, scribe), question, sound.astype(np.float32))
    (seconds,) = scribe.seconds
    assert seconds > len(speech) / 16000 + 0.6  # with the lead-in, and the pause that ends it


def test_a_request_that_was_cut_in_two_is_read_again_from_the_name(model):
    scribe = InTurn(reading("Kipling was"), reading("Kipling what's the score"))
    sound = scene("Kipling, what's", 0.5, "the score?")
    assert listen(Listener(model, scribe), "debate", sound)[0] == [Heard(7, meant("scores"))]
    assert scribe.seconds[1] > scribe.seconds[0]


def test_without_whisper_the_two_halves_are_not_joined(model, monkeypatch):
    cuts = []
    monkeypatch.setattr(StandIn, "meaning", lambda _, cut: cuts.append(cut) or CHATTER)
    listen(Listener(model), "debate", scene("Kipling, what's", 0.5, "the score?"))
    assert len(cuts) == 1
