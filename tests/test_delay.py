"""Finding the host's own sound in the microphone, and telling a muted one from a quiet one."""

import numpy as np
import pytest

from host.speech.blocks import RATE, SAMPLES, SECONDS
from host.speech.delay.tracker import Delay
from host.speech.devices.muting import Muting
from host.speech.devices.playback import decoded

from .espeak import voice

OPENING = "East and West. Ann deals. The card is: karaoke."


def host(text, tail=2.0):
    return np.pad(decoded(voice(text, "en-gb", 175), RATE), (SAMPLES, int(tail * RATE)))


def echoing(direct):
    """A room that rings for half a second. `direct` is the share of the power that arrives straight."""
    ringing = np.random.default_rng(0).normal(0, 1, RATE // 2) * np.geomspace(1, 0.001, RATE // 2)
    return np.concatenate([[direct**0.5], ringing * ((1 - direct) / np.sum(ringing**2)) ** 0.5])


def through(sound, delay, leak=0.25, direct=0.5):
    late = np.pad(np.tanh(1.5 * sound), (int(delay * RATE), 0))
    size = 2 * len(late)
    return leak * np.fft.irfft(np.fft.rfft(late, size) * np.fft.rfft(echoing(direct), size))[: len(sound)]


class Room:
    def __init__(self):
        self.delay, self.now = Delay(), 0.0

    def plays(self, played, captured):
        """After each block, the delay, and whether the host is heard a second time."""
        noisy = captured + np.random.default_rng(1).normal(0, 0.0005, len(captured))
        self.delays, self.twice = [], []
        for at in range(0, len(played) - SAMPLES, SAMPLES):
            self.delay.played(played[at : at + SAMPLES].astype("f"), self.now)
            self.delay.captured(noisy[at : at + SAMPLES].astype("f"), self.now)
            self.delays.append(self.delay.seconds)
            self.twice.append(self.delay.twice)
            self.now += SECONDS
        return self

    def says(self, text, delay, **how):
        return self.plays(sound := host(text), through(sound, delay, **how))


@pytest.mark.parametrize("direct", [1.0, 0.5, 0.0])
@pytest.mark.parametrize(("delay", "leak"), [(0.0, 1.0), (0.35, 0.25), (1.5, 0.05)])
def test_the_first_prompt_gives_the_delay_before_it_ends(delay, leak, direct):
    room = Room().says(OPENING, delay, leak=leak, direct=direct)
    assert room.delays[round((delay + 2) / SECONDS)] == pytest.approx(delay, abs=0.08)


@pytest.mark.parametrize("direct", [1.0, 0.0])
@pytest.mark.parametrize(("old", "new"), [(0.05, 0.6), (0.05, 1.5), (0.6, 0.9)])
def test_one_word_shows_a_new_delay_before_the_listener_could_take_it(old, new, direct):
    room = Room().says(OPENING, old, direct=direct).says("West?", new, direct=direct)
    word = len(host("West?", tail=0)) / RATE
    assert room.delays[round((new + word + 0.24) / SECONDS)] == pytest.approx(new, abs=0.1)


def test_the_host_is_found_again_after_a_long_debate():
    talk = np.tile(decoded(voice("Surely that is a Western thing", "en-us+m3"), RATE) * 0.4, 5)
    room = Room().says(OPENING, 0.05).plays(np.zeros_like(talk), talk).says("West?", 0.6)
    word = len(host("West?", tail=0)) / RATE
    assert room.delays[round((0.6 + word + 0.24) / SECONDS)] == pytest.approx(0.6, abs=0.1)


@pytest.mark.parametrize("leak", [0.0, 0.25])
@pytest.mark.parametrize("name", ["en-us+m3", "en-gb+f2"])
def test_a_player_who_repeats_the_hosts_word_is_no_echo(name, leak):
    played, player = host("West. Bo?"), decoded(voice("West", name), RATE) * 0.4
    captured = through(played, 0.05, leak)
    captured[int(1.3 * RATE) :][: len(player)] += player
    room = Room().plays(played, captured)
    assert (max(delay or 0 for delay in room.delays) < 0.1, any(room.twice)) == (True, False)


def test_a_second_loudspeaker_is_known_for_the_host():
    played = host("Bo, East or West?")
    room = Room().plays(played, through(played, 0.05, direct=1) + through(played, 1.0, direct=1))
    assert room.twice[round((len(played) / RATE - 2 + 1.0 + 0.3) / SECONDS)]


def test_a_shorter_delay_is_followed_too():
    assert Room().says(OPENING, 1.2).says("West?", 0.05).delay.seconds == pytest.approx(0.05, abs=0.05)


def test_headphones_end_the_wait_for_a_late_loudspeaker():
    room = Room().says(OPENING, 1.5).says(OPENING, 0, leak=0).says(OPENING, 0, leak=0)
    assert room.delay.seconds is None


def after(muting, seconds, decibels=-100, wanted=True, speaking=False):
    for _ in range(round(seconds / SECONDS)):
        muting.captured(decibels, wanted=wanted, is_open=not speaking, host_speaking=speaking)
    return muting


def test_zeros_from_the_start_are_a_fault_only_at_a_players_question():
    muting = after(Muting(), 600, wanted=False)
    assert not after(muting, 5).muted
    assert after(muting, 7).muted
    assert not after(muting, 0.1, decibels=-60).muted


@pytest.mark.parametrize("hears_host", [False, True])
def test_a_noise_gate_is_no_fault(hears_host):
    muting = after(Muting(), 1, decibels=-30, speaking=True)
    muting.hears_host = hears_host
    assert not after(muting, 600).muted
    assert after(after(muting, 1, speaking=True), 12).muted == hears_host


@pytest.mark.parametrize("is_muted", [False, True])
def test_a_test_word_that_is_too_short_is_said_again_only_if_it_went_unheard(is_muted):
    muting = after(Muting(), 1, decibels=-30, speaking=True)
    muting.hears_host, tests = True, 0
    for _ in range(5):
        if after(muting, 8).needs_test():
            tests += 1
            after(after(muting, 0.12, decibels=-100 if is_muted else -30, speaking=True), 0.06, speaking=True)
    assert (tests, muting.muted) == (1 + is_muted, is_muted)
