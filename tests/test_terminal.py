"""In a real terminal, through tmux: what is on the screen and in the scrollback."""

import shlex
import subprocess
import time

import pytest

from .process import COMMAND, PATIENCE

PLAY = "play --players Ann,Bo,Cy --first Ann --seed 1 --mute --no-mic"


class Pane:
    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout

    def start(self, arguments):
        self.tmux(
            "new", "-d", "-x", "80", "-y", "24", f"{shlex.join(COMMAND)} {arguments}; echo status $?; stty -a; sleep 99"
        )

    def shows(self, text, *keys):
        """Press keys, wait for text, and return the screen with its scrollback."""
        if keys:
            self.tmux("send-keys", *keys)
        deadline = time.monotonic() + PATIENCE
        while text not in (screen := self.tmux("capture-pane", "-p", "-J", "-S", "-")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        return screen


@pytest.fixture
def pane(tmp_path):
    pane = Pane(tmp_path / "tmux")
    yield pane
    pane.tmux("kill-server")


@pytest.mark.parametrize("display", ["--plain", ""])
def test_a_peek_leaves_nothing_behind(pane, display):
    pane.start(f"{PLAY} --game six-men --variant hard {display}")
    pane.shows("three secret cards")
    pane.shows("look away", *["Space"] * (not display))
    pane.shows("Your cards:", "Enter")
    assert "Your cards:" not in pane.shows("Double?", "Enter")
    pane.shows("Your cards:", "peek" if display else "/peek", "Enter")
    assert "Your cards:" not in pane.shows("status 0", "C-c")


def test_a_secret_pick_is_not_echoed_and_the_terminal_is_restored(pane):
    pane.start(f"{PLAY} --secrets screen --plain")
    pane.shows("[Ann]")
    pane.shows("> *", "wes")
    assert "wes" not in pane.shows("Debate!", "Enter")
    pane.shows("> scor", "scor")
    assert " echo " in pane.shows("icanon", "C-c")


def test_the_plain_countdown_shows(pane):
    pane.start(f"{PLAY} --seconds 5 --plain")
    pane.shows("0:03 >")
    assert "Time." in pane.shows("[Bo]")


def test_the_full_screen_is_the_default_and_ends_cleanly(pane):
    pane.start(f"{PLAY} --variant contender --target 10")
    pane.shows("KEYS ONLY")
    pane.shows("▶ Cy", "e")
    pane.shows("Play again?", "e")
    assert "Ann wins on the tie-break, with 10!" in pane.shows("status 0", "n")
