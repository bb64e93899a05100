"""The process that owns PortAudio.

A lost device raises nothing: its callbacks just stop, and closing it may hang. So when one stalls, this
process says so and exits, and the host starts another.
"""

import os
import time
from contextlib import suppress
from queue import Empty
from typing import Any

import numpy as np
import soundfile

from .blocks import SECONDS
from .echo import Canceller
from .playback import GAP, Playlist, chime, decoded
from .protocol import Block, Choices, Devices, Finish, Play, Played, Silence
from .resample import Blocks, Samples, pcm
from .worker import Parent

HEARTBEAT, STALLED, LOOK_AGAIN = 0.2, 1.0, 1.5  # seconds


class Sound:
    def __init__(self, parent: Parent, choices: Choices, sounddevice: Any) -> None:
        self.parent, self.choices, self.sd = parent, choices, sounddevice
        self.playlist, self.canceller = Playlist(), None
        self.streams: dict[str, Any] = {}
        self.blocks: dict[str, Blocks] = {}
        self.called: dict[str, float] = {}
        self.status = {"input": "off", "output": "off"}
        self.names: tuple[str, ...] = ()
        self.looked = self.busy_until = 0.0
        if choices.early and choices.speak:
            with suppress(ImportError):
                self.canceller = Canceller()

    def open(self) -> None:
        if self.choices.speak:
            self._open("output", self.choices.speaker, self.sd.OutputStream, self._play)
        if self.choices.listen:
            self._open("input", self.choices.microphone, self.sd.InputStream, self._capture)
        self.looked, self.names = time.monotonic(), self._names()

    def _open(self, kind: str, wanted: str | None, stream: Any, callback: Any) -> None:
        try:
            able = [each for each in self.sd.query_devices() if each[f"max_{kind}_channels"]]
            named = [each for each in able if wanted and wanted.lower() in each["name"].lower()]
            device = named[0] if named else self.sd.query_devices(kind=kind)
            rate = device["default_samplerate"]
            self.blocks[kind] = Blocks(rate)
            self.streams[kind] = stream(
                rate, int(rate * SECONDS), device["index"], 1, "float32", "low", callback=callback
            )
            self.streams[kind].start()
            self.called[kind] = time.monotonic() + 1  # Bluetooth is slow to start
            self.status[kind] = "default" if wanted and not named else "ok"
        except (self.sd.PortAudioError, ValueError):
            self.streams.pop(kind, None)
            self.status[kind] = "none"

    def _capture(self, samples: Samples, frames: int, times: Any, status: Any) -> None:
        self.called["input"] = now = time.monotonic()
        self.parent.inbox.put(("input", samples[:, 0].copy(), now - self.streams["input"].latency))

    def _play(self, out: Samples, frames: int, times: Any, status: Any) -> None:
        self.called["output"] = now = time.monotonic()
        stream = self.streams["output"]
        if self.playlist:
            self.busy_until = now + 0.5
        for serial, place in self.playlist.fill(out[:, 0]):
            self.parent.inbox.put(Played(serial, now + stream.latency + place / stream.samplerate))
        if self.canceller:
            self.parent.inbox.put(("output", out[:, 0].copy(), now))

    def handle(self, message: Any) -> None:
        speaker, volume = self.streams.get("output"), np.float32(self.choices.volume / 100)
        match message:
            case ("input", samples, at):
                for block in self.blocks["input"].push(samples):
                    block = self.canceller.cleaned(block) if self.canceller else block
                    began = at - self.blocks["input"].behind - SECONDS
                    self.parent.send(Block(pcm(block), began, float(10 * np.log10(np.mean(block**2) + 1e-10))))
            case ("output", samples, _) if self.canceller:
                for block in self.blocks["output"].push(samples):
                    self.canceller.played(block)
            case Play(sound) if speaker:
                with suppress(soundfile.SoundFileError):
                    gap = np.zeros(int(GAP * speaker.samplerate) if self.playlist else 0, np.float32)
                    self.playlist.add(gap, decoded(sound, speaker.samplerate) * volume)
            case Finish(serial, ring) if speaker:
                self.playlist.add(serial, *([chime(speaker.samplerate) * volume] if ring else []))
            case Finish(serial):
                self.parent.send(Played(serial, time.monotonic()))
            case Silence():
                self.playlist.clear()
            case Played():
                self.parent.send(message)

    def watch(self, now: float) -> None:
        stalled = [kind for kind in self.streams if now - self.called[kind] > STALLED]
        self.status |= dict.fromkeys(stalled, "lost")
        self.parent.send(Devices(self.status["input"], self.status["output"], self.names, bool(self.canceller)))
        if stalled:
            os._exit(0)
        if (
            "none" in self.status.values()
            and now > max(self.looked + LOOK_AGAIN, self.busy_until)
            and not self.playlist
        ):
            if self.status["input"] == "ok" and now < self.looked + 20 * LOOK_AGAIN:
                return  # looking again interrupts the microphone, so do it seldom while that works
            for stream in self.streams.values():
                stream.close()
            # PortAudio lists devices once, and has no public way to look again.
            self.sd._terminate()
            self.sd._initialize()
            self.open()

    def _names(self) -> tuple[str, ...]:
        return tuple(
            f"{role}: {device['name']}"
            for kind, role in (("input", "microphone"), ("output", "speaker"))
            for device in self.sd.query_devices()
            if device[f"max_{kind}_channels"]
        )


def main() -> None:
    parent = Parent()
    choices: Choices = parent.inbox.get()
    try:
        import sounddevice
    except OSError:
        return parent.send(Devices("portaudio" if choices.listen else "off", "portaudio" if choices.speak else "off"))
    sound, watched = Sound(parent, choices, sounddevice), 0.0
    sound.open()
    while True:
        if (now := time.monotonic()) - watched > HEARTBEAT:
            sound.watch(watched := now)
        with suppress(Empty):
            sound.handle(parent.inbox.get(timeout=HEARTBEAT))


if __name__ == "__main__":
    main()
