"""Stand-ins for Cocoa and SAPI, on which pyttsx3's real drivers run. They follow the documented behaviour only.

Their sound is not speech. Each sample is one byte of a JSON record of what was said and how, so that a test can tell
whether a file is whole, and whose it is.
"""

import io
import json
import os
from pathlib import Path

import soundfile

HERE = Path(__file__).parent


def pretend(monkeypatch, platform, quirk=""):
    """From now on, each voice worker believes that it is on "darwin" or "win32"."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(HERE), str(HERE / platform)]), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_PLATFORM", platform)
    monkeypatch.setenv("STAND_IN_QUIRK", quirk)


def record(sound):
    samples, _ = soundfile.read(io.BytesIO(sound), dtype="int16")
    return json.loads(bytes(samples.tolist()))
