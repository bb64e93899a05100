"""A stand-in for sounddevice on Windows, where each device is listed by several interfaces and streams never move.

The folder in DEVICES holds `state.json`, which is read when PortAudio starts. Streams leave their marks there.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

FOLDER = Path(os.environ["DEVICES"])
INTERFACES = ("MME", "DirectSound", "WASAPI")
default = SimpleNamespace(hostapi=0)
state = {}


class PortAudioError(Exception):
    pass


def _initialize():
    state.update(json.loads((FOLDER / "state.json").read_text(encoding="utf-8")))


def _terminate():
    state.clear()


def query_devices(kind=None):
    names = [("input", "Microphone Array (Realtek High Definition)"), ("output", "Speakers"), ("output", "Television")]
    devices = [
        {
            "name": name[:31] if interface == "MME" else name,
            "hostapi": place,
            "max_input_channels": 2 * (way == "input"),
            "max_output_channels": 2 * (way == "output"),
            "default_samplerate": 16000.0,
        }
        for place, interface in enumerate(INTERFACES)
        for way, name in names
    ]
    devices = [{**device, "index": index} for index, device in enumerate(devices)]
    if kind == "output":
        return next(device for device in devices if device["name"] == state["speaker"])
    return devices[0] if kind else devices


class _Stream:
    latency = 0.02

    def __init__(self, samplerate, blocksize, device, channels, dtype, latency, callback):
        self.samplerate, self._frames, self._callback = samplerate, blocksize, callback
        self._name, self._closed = query_devices()[device]["name"], False
        if self._name[:10] == state.get("busy"):
            raise PortAudioError("Device unavailable")

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        self._closed = True

    def _run(self):
        time.sleep(state.get("seconds_to_start", 0))
        while not self._closed:
            samples = np.full((self._frames, 1), 0.001, np.float32)
            self._callback(samples, self._frames, None, None)
            if abs(samples).max() > 0.1:
                (FOLDER / self._name).touch()
            time.sleep(self._frames / self.samplerate)


InputStream = OutputStream = _Stream
_initialize()
