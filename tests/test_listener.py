"""The real listener and the built-in model, on synthesised speech."""

import json
import os
import shutil
import sys

import numpy as np
import pytest
import soundfile
import soxr

from host.scripts.samples import sample_grammar
from host.speech.devices.playback import decoded
from host.speech.devices.resample import pcm
from host.speech.listen.decision import Action
from host.speech.listen.listener import Listener
from host.speech.listen.recogniser import done
from host.speech.models.folders import BUILT_IN
from host.speech.vosk.model import Model

from .espeak import voice
from .process import run
from .sounds import acts, blocks, brief, listen, play, scene
from .table import Table


def outcomes(model, sound, opens):
    listener, at = Listener(model), round(opens / 0.03) * 480
    return play(listener, sound[:at]) + listen(listener, "vote", sound[at:])


def test_a_word_begun_before_the_question_is_dropped(model):
    assert outcomes(model, scene("East"), opens=0.81) == []


@pytest.mark.parametrize("prompt", ["Bo?", "West?"])
def test_a_word_begun_as_the_question_ends_counts(model, prompt):
    asking = scene(prompt, tail=0.0, name="en-gb")
    assert outcomes(model, np.concatenate([asking, scene("East", lead=0.0)]), len(asking) / 16000) == ["take east"]


@pytest.mark.parametrize("name", ["en-us+m3", "en-gb+f2", "en-us+m7"])
@pytest.mark.parametrize("gap", [0.12, 0.2])
@pytest.mark.parametrize("prompt", ["Say East, please.", "Louise?"])
def test_a_prompts_last_sound_is_not_joined_to_a_quick_answer(model, prompt, gap, name):
    asking = scene(prompt, tail=0.0, name="en-gb") / 4
    asking = asking[: np.flatnonzero(abs(asking) > 0.003)[-1]]
    sound = np.concatenate([asking, scene("East", lead=gap, name=name, noise=0.0002)])
    assert outcomes(model, sound, len(asking) / 16000) == ["take east"]


def test_a_soft_answer_counts_after_a_long_loud_prompt(model):
    listener, found = Listener(model), []
    parts = [scene(tail=2.0), np.random.default_rng(1).normal(0, 0.2, 80000).astype("f"), scene("West", lead=0.3) / 4]
    for number, part in enumerate(parts):
        listener.close() if number == 1 else listener.open(number, sample_grammar("vote"))
        found += play(listener, part)
    assert found == ["take west"]


@pytest.mark.parametrize(("rate", "channels", "kind"), [(8000, 1, "wav"), (44100, 2, "wav"), (48000, 1, "flac")])
def test_hear_takes_any_rate_and_needs_no_silence_in_the_file(tmp_path, rate, channels, kind):
    sound = soxr.resample(decoded(voice("West"), 16000), 16000, rate) * 0.5
    soundfile.write(path := tmp_path / f"a.{kind}", np.tile(sound[:, None], channels), rate)
    (tmp_path / "b.wav").write_text("not sound")
    result = run("hear", tmp_path / "b.wav", path)
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, bad["answer"], good["file"], good["answer"]) == (1, None, str(path), "west")
    assert good["at"] > len(sound) / rate


def test_hear_names_the_cause_for_raw_sound_and_goes_by_content_and_not_by_name(tmp_path):
    (tmp_path / "bare.raw").write_bytes(b"".join(blocks(scene("West"))))
    names = ["whole.raw", *([os.fsdecode(b"caf\xe9.wav")] if sys.platform == "linux" else [])]
    for name in names:
        (tmp_path / name).write_bytes(voice("West"))
    result = run("hear", "bare.raw", *names, cwd=tmp_path)
    bare, *whole = map(json.loads, result.stdout.splitlines())
    assert ("no header" in bare["error"], [each["answer"] for each in whole]) == (True, ["west"] * len(names))


def test_a_model_with_other_timing_still_works(tmp_path):
    """Vosk's own models decode in longer steps and wait longer for an endpoint."""
    conf = shutil.copytree(BUILT_IN, tmp_path / "model") / "conf/model.conf"
    kept = [line for line in conf.read_text().splitlines() if "chunk" not in line and "rule" not in line]
    conf.write_text("\n".join(kept) + "\n")
    assert acts(Model(tmp_path / "model"), "vote", scene("West", 3.0, "Not East", 3.0, "East")) == ["west", "east"]


def test_hear_gives_a_reason_for_each_file(tmp_path):
    speech = {"no_speech": 1.0, "clear_word": "West", "doubtful_word": "Best", "two_answers": "West no East"}
    speech |= {"talk": "Does anybody want another drink?", "unlisted_wording": "Kipling, quit"}
    for reason, words in speech.items():
        soundfile.write(tmp_path / f"{reason}.wav", scene(words), 16000)
    result = run("hear", *(f"{reason}.wav" for reason in (*speech, "unreadable")), cwd=tmp_path)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["reason"] for line in lines] == [*speech, "unreadable"]
    assert [line["answer"] or line["asks"] for line in lines] == [None, "west", "west", None, None, "quit", None]


@pytest.fixture(params=["whisper", "vosk"])
def listener(request, model):
    return Listener(model, request.getfixturevalue("whisper") if request.param == "whisper" else None)


class Recorder:
    """A recogniser that hears nothing, and keeps the length of each sound."""

    name, ready = "whisper", True

    def __init__(self):
        self.seconds = []

    def recognise(self, sound, *_):
        self.seconds.append(len(sound) / 32000)
        return done([])


@pytest.mark.parametrize(
    ("question", "soft", "loud"), [("debate", "Kipling", "call the vote"), ("vote", "East", "all the way")]
)
def test_a_first_word_30_decibels_softer_is_part_of_its_sentence(model, question, soft, loud):
    first, rest = (scene(words, lead=0.0, tail=0.0, noise=0.0) for words in (soft, loud))
    speech, recorder = np.concatenate([0.05 * first, np.zeros(2000), 1.5 * rest]), Recorder()
    sound = np.pad(speech, (16000, 40000))
    sound += np.random.default_rng(0).normal(0, 0.0003, len(sound))
    listen(Listener(model, recorder), question, sound.astype(np.float32))
    assert recorder.seconds[-1] > len(speech) / 16000 + 0.6  # It has the lead-in, and the pause that ends it.


def test_soft_last_words_are_waited_for(model):
    speech, lengths = scene("I think it is West", tail=0.0, noise=0.0), []
    for murmur in (1.0, 3.0):
        hiss = np.random.default_rng(0).normal(0, 0.002, len(speech) + 32000).astype(np.float32)
        hiss[len(speech) : len(speech) + 12000] *= murmur
        listen(Listener(model, recorder := Recorder()), "vote", np.pad(speech, (0, 32000)) + hiss)
        lengths.append(recorder.seconds[0])
    assert lengths[1] > lengths[0] + 0.2


@pytest.mark.slow
def test_it_shows_that_it_heard_its_name_until_it_gives_up(listener):
    ends, named, reasons = len(scene("Kipling", tail=0.0)) / 16000, [], []
    listener.open(7, sample_grammar("debate"))
    for block in blocks(scene("Kipling", tail=5.0)):
        reasons += [decision.reason for decision in listener.feed(block)]
        named += [listener.now] * listener.named
    assert reasons == ["name_alone"]
    assert named[0] < ends + 0.4
    assert ends + 3 < named[-1] < ends + 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "words", "may_wait"),
    [
        ("debate", "That is a very odd thing to say", True),
        ("vote", "That is a very odd thing to say", True),
        ("vote", "East", False),
        ("debate", "Kipling, pause", True),
    ],
)
def test_sound_may_come_late_but_never_just_before_an_answer(listener, question, words, may_wait):
    unhurried = []
    listener.open(7, sample_grammar(question))
    for block in blocks(scene(words)):
        if any(decision.intent for decision in listener.feed(block)):
            assert not any(unhurried[-6:])
        unhurried.append(listener.unhurried)
    assert any(unhurried) == may_wait


@pytest.mark.slow
def test_two_answers_at_once_are_asked_for_again(listener):
    east, west = scene("East", tail=4.0), scene("West", name="en-gb+f2", lead=0.7, tail=4.0)
    assert listen(listener, "vote", east[:64000] + west[:64000]) == ["ask again"]


@pytest.mark.slow
@pytest.mark.parametrize(("prompt", "taken_back"), [(0.02, True), (1.0, False)])
def test_the_rest_of_a_sentence_takes_a_word_back_unless_it_may_be_the_hosts_echo(model, whisper, prompt, taken_back):
    listener = Listener(model, whisper)
    play(listener, prompt * scene("Bo?", tail=0.05))
    found = listen(listener, "vote", scene("East", 0.45, "No way, that is silly"))
    assert found == ["take east", *["take back"] * taken_back]


def with_the_hosts_reply(model, players, reply, leak):
    """The host asks, replies over the players as soon as it has a vote, and then opens the next question."""
    listener, sound, grammar = Listener(model), players.copy(), sample_grammar("vote")
    play(listener, leak * scene("Ann?", tail=0, name="en-us"))
    listener.open(1, grammar)
    echo, found, opens = leak * scene(reply, lead=0.1, tail=0, noise=0, name="en-us"), [], None
    for at in range(0, len(sound) - 480, 480):
        if opens and at >= opens > at - 480:
            listener.open(2, grammar)
        found += [
            (each.token, brief(each))
            for each in listener.feed(pcm(sound[at : at + 480]))
            if each.action is not Action.IGNORE
        ]
        if found and not opens:
            listener.close()
            sound[at : at + len(echo)] += echo
            opens = at + len(np.trim_zeros(echo.round(3), "b"))
    return found


@pytest.mark.parametrize("gaps", [(0.3, 0.3), (0.4, 0.6), (0.6, 0.4)])
def test_a_correction_over_the_hosts_reply_comes_before_the_next_players_vote(model, gaps):
    found = with_the_hosts_reply(model, scene("West", gaps[0], "No", gaps[1], "East"), "West. Bo?", leak=0.25)
    assert found[:2] == [(1, "take west"), (1, "take back")]


@pytest.mark.parametrize("leak", [0.15, 0.45])
def test_a_correction_may_stop_for_the_host_after_its_no(model, leak):
    found = with_the_hosts_reply(model, scene("West", 0.7, "No", 1.3, "East"), "West. Cy?", leak)
    assert found[:2] == [(1, "take west"), (1, "take back")]


@pytest.mark.parametrize("talk", ["I have no idea", "There is no more cake"])
def test_talk_full_of_no_does_not_keep_an_answer_open(model, talk):
    assert listen(Listener(model), "vote", scene("East", 1.0, *[talk, 0.6] * 5, "West")) == ["take east"]


@pytest.mark.parametrize("leak", [0.15, 0.5, 1.0])
def test_the_host_calling_noah_does_not_make_his_vote_a_correction(model, leak):
    found = with_the_hosts_reply(model, scene("East", 1.4, "West"), "East. Noah?", leak)
    assert found == [(1, "take east"), (2, "take west")]


@pytest.mark.parametrize("word", ["East", "West"])
def test_the_end_of_the_prompt_is_no_second_voice(model, word):
    prompt = scene("Bo?", lead=1.0, tail=0, name="en-us")
    sound = np.concatenate([prompt, scene(word, lead=0.1)])
    assert outcomes(model, sound, len(prompt) / 16000 - 0.18) == [f"take {word.lower()}"]


@pytest.mark.parametrize("words", ["Kenji?", "West. Kelly?", "Say Kipling"])
def test_the_end_of_the_prompt_is_not_shown_as_the_hosts_name(model, words):
    prompt, lag, listener = scene(words, tail=0), int(0.17 * 16000), Listener(model)
    play(listener, prompt[:-lag])
    listener.open(7, sample_grammar("vote"))
    for block in blocks(np.concatenate([prompt[-lag:], scene()])):
        assert not any(decision.intent for decision in listener.feed(block))
        assert not listener.named


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "line"), [("All East", "all east"), ("Tom and Sam East, the rest West", "Tom east; Sam east; all west")]
)
def test_votes_are_declared_aloud(listener, words, line):
    table = Table(players=["Ann", "Tom", "Lucy", "Sam", "Peter"], house_rules={"votes": "together"}).play("")
    listener.open(7, table.listen.grammar)
    assert play(listener, scene(words)) == [f"take {line}"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "found"),
    [
        (("Tom and Sam East", 0.55, "the rest West"), "take Tom east; Sam east; all west"),
        (("All East", 0.55, "Sorry, I mean all West"), "check all west"),
        (("All East", 0.55, "if you believe what my brother told them yesterday"), "check all east"),
        (("All East", 1.5, "Does anybody want another drink?"), "take all east"),
        (
            ("Tom is voting East", 0.3, "Lucy is voting West", 0.3, "Sam is voting West", 0.3, "Peter is voting East"),
            "take Tom east; Lucy west; Sam west; Peter east",
        ),
    ],
)
def test_a_declaration_is_judged_whole_when_its_speaker_pauses(model, whisper, parts, found):
    table = Table(players=["Ann", "Tom", "Lucy", "Sam", "Peter"], house_rules={"votes": "together"}).play("")
    listener = Listener(model, whisper)
    listener.open(7, table.listen.grammar)
    assert play(listener, scene(*parts)) == [found]


@pytest.mark.parametrize(("words", "found"), [("Six men", ["take six-men"]), ("Is there any more cake?", [])])
def test_a_game_is_chosen_by_its_title(model, words, found):
    table, listener = Table().play("end/change"), Listener(model)
    listener.open(7, table.listen.grammar)
    assert play(listener, scene(words)) == found
