"""Devices as Windows and macOS offer them, through a stand-in for sounddevice and the real workers."""

import json
import os
from pathlib import Path

import pytest

from .process import Host, eventually, run

PLAY = ("play", "--players", "Ann,Bo,Cy", "--rate", 400)
pytestmark = pytest.mark.slow


class Devices:
    def __init__(self, folder):
        self.folder = folder
        path = [str(Path(__file__).with_name("stand_in_devices")), os.environ.get("PYTHONPATH")]
        self.env = {"DEVICES": str(folder), "PYTHONPATH": os.pathsep.join(filter(None, path))}
        self.become()

    def become(self, speaker="Speakers", **state):
        (self.folder / "next").write_text(json.dumps({"speaker": speaker, **state}), encoding="utf-8")
        (self.folder / "next").replace(self.folder / "state.json")


@pytest.fixture
def devices(tmp_path):
    return Devices(tmp_path)


def test_each_device_is_listed_once(devices):
    lines = run("doctor", "--report", env=devices.env).stdout.splitlines()
    assert [line.strip() for line in lines if line.startswith(("  microphone:", "  speaker:"))] == [
        "microphone: Microphone Array (Realtek High",
        "speaker: Speakers",
        "speaker: Television",
    ]


def test_a_name_that_only_another_interface_lists_is_still_found(devices):
    assert "Microphone: ok" in run("doctor", "--report", "--microphone", "High Definition", env=devices.env).stdout


@pytest.mark.linux  # for the voice
def test_the_voice_follows_a_new_default_loudspeaker(devices):
    with Host(*PLAY, env=devices.env) as host:
        host.until("listening")
        devices.become("Television")
        host.until("listening")
        host.type("scores")
        eventually((devices.folder / "Television").exists)
    assert not host.notices


def test_a_slow_device_gets_longer_on_each_try(devices):
    devices.become(seconds_to_start=5)
    with Host(*PLAY, "--mute", env=devices.env) as host:
        host.until("listening")
    assert ["slow to start" in host.notices[0], *host.notices[1:]] == [True, "The microphone is back."]


def test_a_device_in_use_is_not_called_missing(devices, home):
    devices.become(busy="Microphone")
    with Host(*PLAY, "--mute", env=devices.env) as host:
        host.until("say", containing="will not open")
        eventually(lambda: "Device unavailable" in (home / "faults.log").read_text(encoding="utf-8"))
