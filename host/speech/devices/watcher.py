"""The device watcher, a process that looks for a new default device.

A stream stays on the device that it opened on, and PortAudio cannot look for others without closing its streams.
"""

import time

from ..workers.process import Parent
from ..workers.protocol import Choices, Sighted
from . import catalogue

_LOOK_EVERY = 3.0  # This many seconds pass between looks.


def main() -> None:
    parent = Parent()
    choices: Choices = parent.inbox.get()
    import sounddevice

    while True:
        microphone = catalogue.best(sounddevice, "input", choices.microphone) if choices.listen else None
        speaker = catalogue.best(sounddevice, "output", choices.speaker) if choices.speak else None
        parent.send(Sighted(tuple(device["name"] for device in (speaker, microphone) if device)))
        time.sleep(_LOOK_EVERY)
        catalogue.refresh(sounddevice)


if __name__ == "__main__":
    main()
