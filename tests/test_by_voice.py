"""Games in the virtual room: synthesised players, PortAudio, libvosk, and the host leaking into its microphone."""

from contextlib import closing

import pytest

from host.speech.devices.playback import decoded

from .espeak import voice
from .process import Host

PLAY = ("play", "--players", "Ann,Bo,Cy", "--first", "Ann", "--seed", 1, "--rate", 260)


def answers(host):
    assert {event["via"] for event in host.of("answer")} == {"voice"}
    return [event["value"] for event in host.of("answer")]


@pytest.mark.parametrize("late", [0.03, 0.6])
def test_east_and_west(empty_room, late):
    empty_room.late = late
    room = empty_room.start()
    with Host(*PLAY, "--variant", "contender", "--target", 30, env=room.env) as host:
        host.process.stdin.close()
        host.speak(room, "East", "East", "East", "West")
        host.until("listening")
        room.say("East? It is in every pub in the West!", then_silence=1)
        room.say("Kipling, call the vote")
        host.until("listening")
        room.say("West, no, East")
        host.speak(room, "East", "Kipling, undo", "West")
        assert host.until("game_over")["winners"] == ["Ann"]
        host.speak(room, "No")
        assert host.process.wait(30) == 0
    assert answers(host) == ["east", "east", "east", "west", "vote", "east", "west", "no"]
    assert host.of("scores")[-1]["scores"] == {"Ann": 30, "Bo": 0, "Cy": 20}


def test_a_doubtful_word_is_offered(room):
    with Host(*PLAY, "--variant", "contender", env=room.env) as host:
        assert "Was that West" in host.speak(room, "Best")["text"]
        host.speak(room, "Yes")
    assert answers(host) == ["west"]


def test_six_honest_serving_men(room):
    with Host(*PLAY, "--game", "six-men", "--secrets", "paper", "--target", 8, env=room.env) as host:
        host.until("ask")
        host.type("skip")  # the lesson
        host.speak(room, "Yes")
        host.until("listening")
        room.say("Good. That was a bad, bad, good cake in the kitchen last night.", then_silence=1)
        room.say("Kipling, done")
        host.speak(room, "No", "Bad, neutral, good", "Why bad", "Good, neutral", "Bad", "Bad, neutral, good")
        assert host.until("game_over")["winners"] == ["Ann"]
    hand = "bad neutral good"
    assert answers(host) == ["yes", "done", "no", hand, "why bad", "good neutral bad", hand]
    assert host.of("scores")[-1]["scores"] == {"Ann": 8, "Bo": 8, "Cy": 1}


def test_the_host_never_answers_itself_as_its_loudspeaker_changes(empty_room):
    from .loudspeaker import Loudspeaker

    empty_room.leak = 0
    room = empty_room.start()
    play = ("play", "--players", "Ann,West,East", "--first", "Ann")
    with closing(Loudspeaker(room, 0.35)) as speaker, Host(*play, env=room.env) as host:
        for line, delay, leak in [("", 0.35, 0.25), ("e", 1.2, 1.0), ("undo", 0, 1.0), ("w", 0.6, 0.25)]:
            host.until("listening")
            speaker.wait(2)  # long enough, in the room's own time, to take its voice for an answer
            speaker.set(delay, leak)
            host.type(line)
        host.until("listening")
        speaker.wait(2)
        room.say("West")
        host.until("answer")
    assert [(event["player"], event["value"], event["via"]) for event in host.of("answer")[1:]] == [
        ("West", "east", "keys"),
        ("West", "west", "keys"),
        ("East", "west", "voice"),
    ]


def test_an_answer_counts_as_a_late_prompt_is_heard_to_end(empty_room):
    from .loudspeaker import RATE, Loudspeaker

    empty_room.leak = 0
    room = empty_room.start()
    with closing(Loudspeaker(room, 0.6)) as speaker, Host(*PLAY, "--secrets", "paper", env=room.env) as host:
        host.until("listening")
        speaker.answer_as_the_prompt_ends(0.4 * decoded(voice("East"), RATE))
        host.type("")
        assert host.until("answer", "rejected")["value"] == "east"


def test_a_show_of_hands_is_called_by_its_gestures(room):
    with Host(*PLAY, "--votes", "together", env=room.env) as host:
        host.speak(room, "Kipling, call the vote", "Fist", "Open hand", "I wrote West")
    assert answers(host) == ["vote", "west", "east", "west"]
