"""The host's side of the microphone and loudspeaker: keeps their worker alive, and says what has changed."""

from collections.abc import Callable

from . import faults
from .protocol import Choices, Devices
from .worker import Post, Worker

START_SECONDS, SILENT_SECONDS, RETRY_SECONDS = 6.0, 1.5, 1.0
WORKING = ("ok", "default")


class Hardware:
    def __init__(self, post: Post, tell: Callable[[faults.Fault], None]) -> None:
        self._post, self._tell = post, tell
        self._choices: Choices | None = None
        self._deadline = 0.0
        self.worker: Worker | None = None
        self.devices: Devices | None = None  # None until the first word from the worker
        self.answering = False

    @property
    def hears(self) -> bool:
        return bool(self.answering and self.devices and self.devices.microphone in WORKING)

    @property
    def silent(self) -> bool:
        return bool(self.devices and self.devices.speaker not in WORKING)

    def start(self, choices: Choices, now: float) -> None:
        self.close()
        self._choices, self._deadline = choices, now + START_SECONDS
        if choices.speak or choices.listen:
            self.worker = Worker("sound_worker", self._post, choices)
        else:
            self.devices = Devices("off", "off")

    def send(self, message: object) -> None:
        if self.worker:
            self.worker.send(message)

    def handle(self, message: object, now: float) -> None:
        if isinstance(message, Devices):
            self.answering, self._deadline = True, now + SILENT_SECONDS
            self._changed(message)
        elif message is None:
            self._gone(now)

    def watch(self, now: float) -> None:
        hopeless = self.devices and "portaudio" in (self.devices.microphone, self.devices.speaker)
        if now < self._deadline or hopeless or not self._choices or not (self._choices.speak or self._choices.listen):
            return
        if self.worker:
            self._gone(now)
        else:
            self.start(self._choices, now)

    def woke(self, now: float) -> None:
        """After a sleep, streams may run on and carry nothing."""
        if self._choices:
            self.start(self._choices, now)

    def _gone(self, now: float) -> None:
        assert self._choices
        self.close()
        self._deadline = now + RETRY_SECONDS
        old = self.devices or Devices("none", "none")
        microphone, speaker = ("lost" if status in WORKING else status for status in (old.microphone, old.speaker))
        self._changed(Devices(microphone if self._choices.listen else "off", speaker if self._choices.speak else "off"))

    def _changed(self, new: Devices) -> None:
        old, self.devices = self.devices or Devices("off", "off"), new
        deaf, dumb = (
            now in faults.MICROPHONE and was != now and (was in (*WORKING, "off") or now == "default")
            for was, now in ((old.microphone, new.microphone), (old.speaker, new.speaker))
        )
        if deaf and dumb and new.microphone == new.speaker == "none":
            self._tell(faults.NO_SOUND)
        elif deaf:
            self._tell(faults.MICROPHONE[new.microphone])
        elif dumb:
            self._tell(faults.SPEAKER[new.speaker])
        if new.microphone in WORKING and old.microphone in ("none", "lost"):
            self._tell(faults.MICROPHONE_BACK)

    def close(self) -> None:
        if self.worker:
            self.worker.kill()
        self.worker, self.answering = None, False
