"""The real listener and the built-in model, on synthesised speech."""

import io
import json
import os
import shutil
import sys

import numpy as np
import pytest
import soundfile
import soxr

from host.replay import answers
from host.scripts.samples import sample_grammar
from host.speech.listener import Listener, Model
from host.speech.models import BUILT_IN
from host.speech.outcomes import Heard, Missed
from host.speech.playback import decoded
from host.speech.resample import Blocks, pcm
from host.speech.respelling import sayable
from host.speech.second_opinion import SecondOpinion
from host.speech.transcriber import Word

from .espeak import voice
from .intents import meant
from .process import run
from .table import Table


@pytest.fixture(scope="module")
def model():
    return Model(BUILT_IN)


def scene(*parts, lead=0.6, tail=2.5, noise=0.001, name="en-us+m3"):
    """Words, and seconds of pause, over a little noise."""
    pieces = [
        decoded(voice(p, name), 16000) * 0.3 if isinstance(p, str) else np.zeros(int(p * 16000))
        for p in (lead, *parts, tail)
    ]
    sound = np.concatenate(pieces)
    return (sound + np.random.default_rng(0).normal(0, noise, len(sound))).astype(np.float32)


def blocks(sound):
    return list(map(pcm, Blocks(16000).push(sound)))


def heard(model, question, *parts, **how):
    return [taken.line for taken in answers(model, question, blocks(scene(*parts, **how)))]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["en-us+m3", "en-gb+f2"])
@pytest.mark.parametrize(
    ("question", "words", "line"),
    [
        ("vote", "East", "east"),
        ("vote", "West", "west"),
        ("vote", "Abstain", "abstain"),
        ("vote", "Um, East", "east"),
        ("vote", "I vote West", "west"),
        ("vote", "East, definitely", "east"),
        ("vote", "Kipling, undo", "undo"),
        ("vote", "Kipling, all East", "all east"),
        ("vote", "Kipling, Bo, West", "Bo west"),
        ("debate", "Kipling, call the vote", "vote"),
        ("debate", "Kipling, pause", "pause"),
        ("yes-no", "Yes", "yes"),
        ("yes-no", "No", "no"),
        ("guess", "Bad, neutral, good", "bad neutral good"),
    ],
)
def test_an_answer_is_taken(model, question, words, line, name):
    assert heard(model, question, words, name=name) == [line]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("vote", ["Not East"]),
        ("vote", ["Not", 0.4, "East"]),
        ("vote", ["West, no, East"]),
        ("vote", ["West", 0.6, "no, East"]),
        ("vote", ["East or West"]),
        ("vote", ["It is in every pub in the West"]),
        *(("vote", [word]) for word in ("Best", "Rest", "Least", "Beast", "Western", "Easy", "Wait")),
        ("vote", [20.0]),
        ("debate", ["East", 1.0, "West", 1.0, "Call the vote", 1.0, "Undo"]),
        ("debate", ["Kipling said East is East"]),
        ("debate", ["Killing time"]),
        ("guess", ["Bad, neutral"]),
    ],
    ids=str,
)
def test_nothing_is_taken(model, question, parts):
    assert heard(model, question, *parts) == []


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0.5, 1.2, 3.0])
def test_a_guess_may_have_pauses(model, pause):
    assert heard(model, "guess", "Good", pause, "bad", pause, "neutral") == ["good bad neutral"]


def outcomes(model, sound, opens):
    listener, found = Listener(model), []
    for number, block in enumerate(blocks(sound)):
        if number == round(opens / 0.03):
            listener.open(7, sample_grammar("vote"))
        found += listener.feed(block)
    return found


def test_a_word_begun_before_the_question_is_dropped(model):
    assert outcomes(model, scene("East"), opens=0.81) == []


@pytest.mark.parametrize("prompt", ["Bo?", "West?"])
def test_a_word_begun_as_the_question_ends_counts(model, prompt):
    asking = scene(prompt, tail=0.0, name="en-gb")
    assert outcomes(model, np.concatenate([asking, scene("East", lead=0.0)]), len(asking) / 16000) == [
        Heard(7, meant("east"))
    ]


@pytest.mark.parametrize("name", ["en-us+m3", "en-gb+f2", "en-us+m7"])
@pytest.mark.parametrize("gap", [0.12, 0.2])
@pytest.mark.parametrize("prompt", ["Say East, please.", "Louise?"])
def test_a_prompts_last_sound_is_not_joined_to_a_quick_answer(model, prompt, gap, name):
    asking = scene(prompt, tail=0.0, name="en-gb") / 4
    asking = asking[: np.flatnonzero(abs(asking) > 0.003)[-1]]
    sound = np.concatenate([asking, scene("East", lead=gap, name=name, noise=0.0002)])
    assert outcomes(model, sound, len(asking) / 16000) == [Heard(7, meant("east"))]


def test_a_soft_answer_counts_after_a_long_loud_prompt(model):
    listener, found = Listener(model), []
    parts = [scene(tail=2.0), np.random.default_rng(1).normal(0, 0.2, 80000).astype("f"), scene("West", lead=0.3) / 4]
    for number, part in enumerate(parts):
        listener.close() if number == 1 else listener.open(number, sample_grammar("vote"))
        found += [outcome for block in blocks(part) for outcome in listener.feed(block)]
    assert found == [Heard(2, meant("west"))]


def test_a_miss_says_what_happened(model):
    assert outcomes(model, scene("West, no, East"), 0) == [Missed(7, "mixed")]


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


@pytest.mark.parametrize("card", ["Taking ____ on a picnic", "Taking _ on a picnic", "Taking___on a picnic"])
def test_a_gap_in_a_card_is_spoken(card):
    assert sayable(card) == "Taking blank on a picnic"


def test_a_model_with_other_timing_still_works(tmp_path):
    """Vosk's own models decode in longer steps and wait longer for an endpoint."""
    conf = shutil.copytree(BUILT_IN, tmp_path / "model") / "conf/model.conf"
    kept = [line for line in conf.read_text().splitlines() if "chunk" not in line and "rule" not in line]
    conf.write_text("\n".join(kept) + "\n")
    assert heard(Model(tmp_path / "model"), "vote", "West", 3.0, "Not East", 3.0, "East") == ["west", "east"]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("World War II", "World War 2"),
        ("World War I.", "World War 1."),
        ("Henry VIII", "Henry the 8th"),
        ("Elizabeth II", "Elizabeth the 2nd"),
        ("Rocky Ⅳ", "Rocky 4"),
        ("a £5 note", "a 5 pound note"),
        ("the $100 bill", "the 100 dollar bill"),
        ("finding €20", "finding 20 euros"),
        ("$2.50", "2 dollars 50"),
        ("winning $1.5 million", "winning 1.5 million dollars"),
        ("30°C.", "30 degrees Celsius."),
        ("a 90° turn", "a 90 degrees turn"),
        ("½ price", "half price"),
        ("1½ cups", "1 and a half cups"),
        ("3/4 full", "three quarters full"),
        ("Mia ❤️?", "Mia?"),
        ("pizza 🍕", "pizza"),
        *((same, same) for same in ("Malcolm X", "an IV drip", "Size XL", "24/7", "9/11", "Can I go?", "Ann has 20.")),
    ],
)
def test_numerals_money_degrees_fractions_and_emoji_are_said_as_people_say_them(text, spoken):
    assert sayable(text) == spoken


def test_a_name_of_emoji_alone_is_still_said():
    assert Table(players=["🦊", "Bo", "Cy"]).speech[1] == "fox face deals."


def test_no_markup_reaches_the_voice():
    assert sayable("<b>[[h@l'oU]]\x01 Zoë, 李明?") == "b h@l'oU Zoë, LiMing?"


def test_aiff_is_played_as_wav_is():
    samples, rate = soundfile.read(io.BytesIO(voice("East")), dtype="int16")
    soundfile.write(aiff := io.BytesIO(), samples, rate, format="AIFF")
    assert np.array_equal(decoded(aiff.getvalue(), 48000), decoded(voice("East"), 48000))


@pytest.mark.parametrize(("word", "opposite", "agrees"), [("yes", "no", False), ("east", "west", True)])
def test_a_word_that_the_referee_does_not_know_must_beat_its_opposite_by_more(model, word, opposite, agrees):
    class Close(SecondOpinion):
        def _score(self, phrases, sound):
            return {word: 0.0, opposite: -2.0}.get(phrases[0], -20.0)

    book = model.phrasebook(sample_grammar("vote" if word == "east" else "yes-no"))
    opinion = Close(model.recogniser, lambda moment: (b"", moment))
    assert opinion.agrees([Word(word, 1.0, 1.4, 1.0, 60.0)], book) == agrees
