"""Whisper and Vosk as recognisers: what they write, and what happens when one fails."""

import json
import signal
from contextlib import closing

import psutil
import pytest
import soundfile

from host.scripts.samples import sample_grammar
from host.speech.devices.resample import pcm
from host.speech.listen.listener import Listener
from host.speech.listen.recogniser import Hypothesis
from host.speech.vosk.first_pass import Word
from host.speech.vosk.recogniser import VoskRecogniser, hypothesis
from host.speech.whisper.client import WhisperClient
from host.speech.whisper.recogniser import RemoteWhisper
from host.speech.workers.protocol import Ready, Recognise, Recognised, WhisperReady

from .process import Host, eventually, run
from .sounds import listen, scene

pytestmark = pytest.mark.slow
PLAY = ("play", "--players", "Priya,Tom,Kenji", "--first", "Priya", "--seed", 1, "--rate", 260)
SENTENCES = sample_grammar("debate", None, ("Priya", "Tom", "Kenji")).sentences


def written(recogniser, sound, *suggested):
    return recogniser.recognise(pcm(sound), SENTENCES, suggested).result()


def test_whisper_gives_its_likeliest_hypothesis_first(whisper):
    found = written(whisper, scene("Kipling, Kenji is back", tail=0.4))
    probabilities = [each.probability for each in found]
    assert (found[0].text, found[0].addresses) == ("Kipling Kenji is back", True)
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1


def test_whisper_gives_up_on_what_it_cannot_make_out(whisper):
    backwards = scene("The committee postponed its quarterly inspection of the aqueduct", tail=0.4)[::-1]
    assert written(whisper, backwards) == []


def test_vosk_finds_that_a_request_fits_its_own_sound_better_than_a_likeness(model):
    said = ("Kipling, what's the score?", "Caitlin, what's the store?")
    (own,), (like,) = (written(VoskRecogniser(model), scene(text)) for text in said)
    assert (own.text, own.addresses) == ("kipling what's the score", True)
    assert like.text != own.text or like.misfit > own.misfit + 0.3


@pytest.mark.parametrize(
    ("words", "confidence", "addresses"),
    [
        ([("kipling", 0.5, 1.0), ("the", 0.1, 0.7), ("totals", 0.5, 1.0)], 0.7, True),
        ([("kipling", 0.5, 1.0), ("the", 0.1, 1.0), ("totals", 1.5, 1.0)], 0.0, True),
        ([("kipling", 0.5, 1.0), ("skipped", 0.4, 1.0), ("school", 0.4, 1.0)], 1.0, False),
        ([("tom", 0.3, 1.0), ("and", 0.1, 0.3), ("kenji", 0.4, 0.9), ("east", 0.4, 1.0)], 0.9, True),
    ],
    ids=["its worst word", "stretched over a remark", "runs on from the name", "a join between names"],
)
def test_vosks_confidence(words, confidence, addresses):
    timed, at = [], 0.0
    for text, seconds, own in words:
        timed.append(Word(text, at, at := at + seconds, own))
    found = hypothesis(timed, SENTENCES)
    assert (found.confidence, found.addresses) == (confidence, addresses)


def test_a_clear_word_waits_for_no_recogniser(model):
    remote = RemoteWhisper(lambda order: pytest.fail("Whisper was asked"))
    remote.handle(WhisperReady(True))
    assert listen(Listener(model, remote), "vote", scene("West")) == ["take west"]


@pytest.mark.parametrize("dies", [True, False], ids=["dies", "hangs"])
def test_vosk_takes_over_from_a_whisper_that_never_answers(model, dies):
    orders = []

    def send(order):
        orders.append(order)
        if dies:
            remote.handle(WhisperReady(False))

    remote = RemoteWhisper(send)
    remote.handle(WhisperReady(True))
    listener = Listener(model, remote)
    assert listen(listener, "debate", scene("Kipling, let's vote", tail=4.0)) == ["take vote"]
    remote.handle(Recognised(orders[0].serial, [Hypothesis("Kipling undo", 1.0, 1.0, True)]))
    assert listen(listener, "debate", scene()) == []


def test_hear_takes_players_and_goes_on_with_a_damaged_model(tmp_path, with_sentences):
    for name, words in (("named.wav", "Priya says East"), ("word.wav", "West")):
        soundfile.write(tmp_path / name, scene(words), 16000)
    result = run("hear", "--players", "Tom,Priya", "named.wav", cwd=tmp_path)
    assert json.loads(result.stdout)["answer"] == "Priya east"
    (with_sentences / "model.safetensors").write_bytes(b"cut short")
    result = run("hear", "word.wav", cwd=tmp_path)
    assert (json.loads(result.stdout)["answer"], "model download sentences" in result.stderr) == ("west", True)


def test_hear_refuses_names_that_a_game_would():
    result = run("hear", "--players", "Ann,ann", "a.wav")
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)


def test_a_turn_in_ordinary_words(room, with_sentences):
    with Host(*PLAY, env=room.env) as host:
        eventually(lambda: len(psutil.Process(host.process.pid).children()) > 3)
        assert "0" in host.speak(room, "Hey Kipling, who's winning?")["text"]
        host.speak(room, "OK Kipling, let's vote", "Kenji says East", "I'd go West", "East, obviously")
    given = [(event["player"], event["value"], event["via"]) for event in host.of("answer")]
    assert given[1:] == [("Kenji", "east", "voice"), ("Tom", "west", "voice"), ("Priya", "east", "voice")]


@pytest.mark.parametrize("how", ["SIGSEGV", "SIGSTOP"], ids=["crash", "hang"])
def test_the_game_goes_on_if_whisper_dies(room, with_sentences, how):
    with Host(*PLAY, env=room.env) as host:
        host.speak(room, "Kipling, what's the score?")
        (victim := host.worker("whisper")).send_signal(getattr(signal, how))
        assert host.speak(room, "Kipling, let's vote")["value"] == "vote"
        psutil.wait_procs([victim], timeout=30)
        assert host.worker("whisper").pid != victim.pid
    assert host.notices == []


def test_steady_talk_does_not_hide_a_whisper_that_hangs():
    sent = []
    with closing(WhisperClient(None, lambda *_: None, sent.append, sent.append)) as whisper:
        whisper.handle(Ready(), 0)
        for second in range(0, 24, 8):
            whisper.write(Recognise(second, b"", (), ()), second)
            whisper.watch(second)
        assert sent == [WhisperReady(True), WhisperReady(False)]


def test_a_damaged_sentence_model_is_reported_once(room, with_sentences):
    (with_sentences / "vocab.json").write_text("{")
    with Host(*PLAY, env=room.env) as host:
        host.until("say", containing="model download sentences")
        assert host.speak(room, "Kipling, let's vote")["value"] == "vote"
    assert len(host.notices) == 1
