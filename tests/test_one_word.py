"""A lone East or West that Vosk, the referee and Whisper disagree about."""

import pytest

from host.intent import Sense, answer
from host.replay import answers
from host.scripts.samples import sample_grammar
from host.speech.blocks import SECONDS
from host.speech.evidence import Cut
from host.speech.listener import Model
from host.speech.models import BUILT_IN
from host.speech.referee import Call, Referee
from host.speech.transcriber import Word
from host.speech.verdict import Judge
from host.speech.window import Proposed

from .test_listener import blocks, scene
from .test_sentences import Scripted, reading

WEST = Word("west", 5.0, 5.4, 1.0, 60.0)
QUIET, DIN = 0.001, 0.025  # of white noise


@pytest.fixture(scope="module")
def model():
    return Model(BUILT_IN)


def for_west(odds, both=0.0):
    return Call(east=0.0, west=odds, other=1 - odds - both, both=both)


class Opinion:
    def __init__(self, call):
        self.call = lambda *_: call


def is_taken(model, call, readings, proposed, in_a_din, first_pass=("west",)):
    grammar = sample_grammar("vote")
    proposal = Proposed(answer("west"), WEST.start, WEST.end, WEST.level, alone=True, clear=False) if proposed else None
    cut = Cut(b"", WEST.start, WEST.end, list(first_pass), proposal, False, 0.0, side=WEST, in_a_din=in_a_din)
    judge = Judge(grammar.sentences, model.phrasebook(grammar), Opinion(call))
    written = [reading(text, odds, addressed=False) for text, odds in readings.items()]
    return judge.meaning(cut, written).sense is Sense.CLEAR


@pytest.mark.parametrize(
    ("referee", "whisper", "proposed", "in_the_quiet", "in_a_din"),
    [
        (0.45, 0.09, True, True, True),
        (0.1, 0.09, True, False, True),
        (0.02, 0.09, True, False, False),
        (0.45, 0.09, False, False, True),
        (0.1, 0.09, False, False, False),
    ],
)
def test_a_side_that_whisper_outvotes_needs_less_in_a_din(model, referee, whisper, proposed, in_the_quiet, in_a_din):
    readings = {"rest": 0.5, "west": whisper}
    taken = [is_taken(model, for_west(referee), readings, proposed, din) for din in (False, True)]
    assert taken == [in_the_quiet, in_a_din]


@pytest.mark.parametrize(
    "readings",
    [{"not west": 0.5, "west": 0.15}, {"rest": 0.5, "west": 0.15, "east": 0.1}, {"rest": 0.9}],
    ids=["a denial", "the other side too", "no such reading"],
)
def test_a_din_excuses_no_other_meaning(model, readings):
    assert not is_taken(model, for_west(0.6), readings, proposed=True, in_a_din=True)


def test_a_din_excuses_no_second_answer(model):
    readings = {"rest": 0.5, "west": 0.15}
    assert not is_taken(model, for_west(0.6), readings, False, True, first_pass=["west", "abstain"])


@pytest.mark.parametrize(("both", "in_a_din", "allowed"), [(0.3, False, False), (0.3, True, True), (0.45, True, False)])
def test_babble_may_pass_for_a_faint_second_voice(both, in_a_din, allowed):
    assert for_west(0.5, both).allows("west", 0.2, in_a_din) == allowed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("noise", "before", "lines"),
    [(QUIET, [], []), (DIN, [], ["west"]), (DIN, ["I think that the card is not all that good", 1.5], [])],
    ids=["in the quiet", "in a din", "in running talk"],
)
def test_only_in_a_din_is_a_word_that_the_referee_doubts_taken_without_whisper(
    model, monkeypatch, noise, before, lines
):
    monkeypatch.setattr(Referee, "call", lambda *_: for_west(0.55))
    sound = blocks(scene(*before, "West", noise=noise))
    taken = list(answers(model, "vote", sound, Scripted(reading("rest", addressed=False))))
    assert [each.line for each in taken] == lines
    assert all(each.at < len(sound) * SECONDS - 1.5 for each in taken)
