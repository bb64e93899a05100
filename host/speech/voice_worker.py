"""The process that turns one sentence at a time into a sound file. It never plays anything."""

import io
import os
import re
import sys
import tempfile
import threading
import wave
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .protocol import Broken, Choices, Ready, Rendered
from .worker import Parent

# Marks of a good voice on macOS, Windows and espeak-ng, the best first.
PREFERRED = (
    "premium",
    "enhanced",
    "natural",
    "samantha",
    "daniel",
    "karen",
    "hazel",
    "zira",
    "david",
    "(great britain)",
)
_ENGLISH = re.compile(r"\ben[-_]|(?<! as )\benglish")


def _described(voice: Any) -> str:
    return f"{voice.name} {voice.id} {' '.join(map(str, voice.languages or ()))}".lower()


def english(voices: Sequence[Any]) -> list[Any]:
    """The English voices, the best first."""

    def rank(voice: Any) -> int:
        return next((place for place, sign in enumerate(PREFERRED) if sign in _described(voice)), len(PREFERRED))

    return sorted((voice for voice in voices if _ENGLISH.search(_described(voice))), key=rank)


class SystemVoice:
    def __init__(self, choices: Choices) -> None:
        import pyttsx3

        self._engine, self._finished = pyttsx3.init(), threading.Event()
        everyone = self._engine.getProperty("voices")
        good, wanted = english(everyone), (choices.voice or "").lower()
        named = [voice for voice in (*good, *everyone) if wanted and wanted in _described(voice)]
        voice = next(iter(named or good or everyone))
        self._engine.setProperty("voice", voice.id)
        self._engine.setProperty("rate", choices.rate)
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self.ready = Ready(voice.name if named or not wanted else "", tuple(each.name for each in good))
        # The other drivers have been reported to fall silent after one sentence.
        self.reusable = sys.platform not in ("win32", "darwin")

    def render(self, text: str) -> bytes:
        handle, name = tempfile.mkstemp(suffix=".wav")
        os.close(handle)
        try:
            self._finished.clear()
            self._engine.save_to_file(text, name)
            self._engine.runAndWait()
            if self.reusable:  # espeak is still writing when runAndWait returns
                self._finished.wait()
            return Path(name).read_bytes()
        finally:
            os.unlink(name)


class PiperVoice:
    reusable = True

    def __init__(self, choices: Choices) -> None:
        import piper

        self._voice = piper.PiperVoice.load(str(choices.voice))
        self._config = piper.SynthesisConfig(length_scale=Choices(choices.model).rate / choices.rate)
        self.ready = Ready(f"Piper {Path(str(choices.voice)).stem}")

    def render(self, text: str) -> bytes:
        with wave.open(sound := io.BytesIO(), "wb") as file:
            self._voice.synthesize_wav(text, file, self._config)
        return sound.getvalue()


def is_piper(choices: Choices) -> bool:
    return (choices.voice or "").endswith(".onnx")


def main() -> None:
    parent = Parent()
    choices: Choices = parent.inbox.get()
    try:
        voice = PiperVoice(choices) if is_piper(choices) else SystemVoice(choices)
    except Exception as error:  # each driver raises its own kinds
        return parent.send(Broken(str(error)))
    parent.send(voice.ready)
    while True:
        parent.send(Rendered(voice.render(parent.inbox.get()), not voice.reusable))


if __name__ == "__main__":
    main()
