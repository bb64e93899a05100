"""Games in the virtual room: synthesised players, PortAudio, libvosk, and the host leaking into its microphone."""

import subprocess
import time

import pytest

from .process import COMMAND, Host
from .room import Room

PLAY = ("play", "--players", "Ann,Bo,Cy", "--first", "Ann", "--seed", 1, "--rate", 260)


def answers(host):
    assert {event["via"] for event in host.of("answer")} == {"voice"}
    return [event["value"] for event in host.of("answer")]


def test_east_and_west(room):
    with Host(*PLAY, "--variant", "contender", "--target", 30, env=room.env) as host:
        host.process.stdin.close()
        host.speak(room, "East", "East", "East", "West")
        host.until("listening")
        room.say("East? It is in every pub in the West!")
        time.sleep(1)
        room.say("Kipling, call the vote")
        host.until("listening")
        room.say("West, no, East")
        host.speak(room, "East", "Kipling, undo", "West")
        assert host.until("game_over")["winners"] == ["Ann"]
        host.speak(room, "No")
        assert host.process.wait(30) == 0
    assert answers(host) == ["east", "east", "east", "west", "vote", "east", "west", "no"]
    assert host.of("scores")[-1]["scores"] == {"Ann": 30, "Bo": 0, "Cy": 20}


def test_six_honest_serving_men(room):
    with Host(*PLAY, "--game", "six-men", "--secrets", "paper", "--target", 8, env=room.env) as host:
        host.until("ask")
        host.type("skip")  # the lesson
        host.speak(room, "Yes")
        host.until("listening")
        room.say("Good. That was a bad, bad, good cake in the kitchen last night.")
        time.sleep(1)
        room.say("Kipling, done")
        host.speak(room, "No", "Bad, neutral, good", "Why bad", "Good, neutral", "Bad", "Bad, neutral, good")
        assert host.until("game_over")["winners"] == ["Ann"]
    hand = "bad neutral good"
    assert answers(host) == ["yes", "done", "no", hand, "why bad", "good neutral bad", hand]
    assert host.of("scores")[-1]["scores"] == {"Ann": 8, "Bo": 8, "Cy": 1}


@pytest.fixture
def loud_room():
    room = Room(leak=1.0, rate=44100)
    yield room.start()
    room.close()


@pytest.mark.parametrize("early", ["--no-early", "--early"])
def test_the_host_never_answers_itself(loud_room, early):
    with Host("play", "--players", "Ann,West,East", "--first", "Ann", early, env=loud_room.env) as host:
        host.until("ask")
        for line in ("", "repeat", "e", "undo", "w"):
            host.type(line)
            host.until("listening")
            time.sleep(1)
        loud_room.say("West")
        host.until("answer")
    assert [(event["player"], event["via"]) for event in host.of("answer")[1:]] == [
        ("West", "keys"),
        ("West", "keys"),
        ("East", "voice"),
    ]


def test_an_early_answer_counts_and_stops_the_prompt(empty_room):
    empty_room.leak = 0.02  # the canceller also removes a player who is not well above the echo
    room = empty_room.start()
    with Host(*PLAY[:-2], "--variant", "contender", "--early", env=room.env) as host:
        host.until("listening")
        host.type("rules")
        time.sleep(2)
        for _ in range(2):
            room.say("West")
            time.sleep(1.5)
        assert host.until("answer", "listening")["value"] == "west"


def test_doctor_hears_and_compares(room, monkeypatch):
    for name, value in room.env.items():
        monkeypatch.setenv(name, value)
    with subprocess.Popen([*COMMAND, "doctor"], stdout=subprocess.PIPE, text=True) as doctor:
        report = ""
        for line in doctor.stdout:
            report += line
            if line.startswith("Say"):
                room.say(line.split('"')[1])
    assert (doctor.returncode, "took 2 of 2" in report, "microphone: default" in report) == (0, True, True), report
