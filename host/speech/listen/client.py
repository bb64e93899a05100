"""Keeps the listener's worker alive, from the host's process."""

from collections.abc import Callable
from pathlib import Path

from .. import faults
from ..workers.process import Post
from ..workers.protocol import Broken, Ready
from ..workers.supervisor import Supervised

LOAD_SECONDS = 90.0
HUNG_BLOCKS = 100
CRASHES, CRASH_SECONDS = 4, 60.0  # The listener is given up after this many crashes in this time.


class ListenerClient(Supervised):
    def __init__(self, model: Path, post: Post, tell: Callable[[faults.Fault], None]) -> None:
        super().__init__("listen.worker", post)
        self._model, self._tell = model, tell
        self._unanswered, self._has_worked = 0, False
        self.ready = False

    def start(self, now: float) -> None:
        self.ready, self._unanswered = False, 0
        self._supervisor.start(self._model, answer_by=now + LOAD_SECONDS)

    def send(self, message: object) -> None:
        if self.ready:
            self._unanswered += isinstance(message, bytes)
            self._supervisor.send(message)

    def handle(self, message: object, now: float) -> None:
        match message:
            case Ready():
                self.ready, self._has_worked, self._unanswered = True, True, 0
                self._supervisor.expect(None)
            case Broken(why, library):
                self._give_up(faults.no_listener(why) if library else faults.bad_model(why))
            case None:
                self._failed(now)

    def watch(self, now: float) -> None:
        if self._supervisor.overdue(now) or (self.ready and self._unanswered > HUNG_BLOCKS):
            self._failed(now)

    def _failed(self, now: float) -> None:
        if not self._has_worked:
            self._give_up(faults.no_listener(f"Vosk stopped while loading the model in {self._model}."))
        elif self._supervisor.failed(now, within=CRASH_SECONDS) >= CRASHES:
            self._give_up(faults.no_listener(f"Vosk has stopped {CRASHES} times in a minute."))
        else:
            self.start(now)

    def _give_up(self, fault: faults.Fault) -> None:
        self.close()
        self._tell(fault)

    def close(self) -> None:
        self._supervisor.stop()
        self.ready = False
