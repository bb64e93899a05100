"""The host's side of the listener: keeps its worker alive."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from . import faults
from .protocol import Broken, Ready
from .worker import Post, Worker

LOAD_SECONDS = 90.0
HUNG_BLOCKS = 100
CRASHES, CRASH_SECONDS = 4, 60.0  # this many in this time, and it is given up


class Ears:
    def __init__(self, model: Path, post: Post, tell: Callable[[faults.Fault], None]) -> None:
        self._model, self._post, self._tell = model, post, tell
        self._crashes: deque[float] = deque(maxlen=CRASHES)
        self._started, self._unanswered, self._has_worked = 0.0, 0, False
        self.worker: Worker | None = None
        self.ready = False

    def start(self, now: float) -> None:
        self.close()
        self.worker, self._started, self._unanswered = Worker("listener_worker", self._post, self._model), now, 0

    def send(self, message: object) -> None:
        if self.worker and self.ready:
            self._unanswered += isinstance(message, bytes)
            self.worker.send(message)

    def handle(self, message: object, now: float) -> None:
        match message:
            case Ready():
                self.ready, self._has_worked, self._unanswered = True, True, 0
            case Broken(why, library):
                self._give_up(faults.no_listener(why) if library else faults.bad_model(why))
            case None:
                self._crashes.append(now)
                if not self._has_worked:
                    self._give_up(faults.no_listener(f"Vosk stopped while loading the model in {self._model}."))
                elif len(self._crashes) == CRASHES and now - self._crashes[0] < CRASH_SECONDS:
                    self._give_up(faults.no_listener(f"Vosk has stopped {CRASHES} times in a minute."))
                else:
                    self.start(now)

    def watch(self, now: float) -> None:
        if self.worker and (self._unanswered > HUNG_BLOCKS if self.ready else now - self._started > LOAD_SECONDS):
            self.handle(None, now)

    def _give_up(self, fault: faults.Fault) -> None:
        self.close()
        self._tell(fault)

    def close(self) -> None:
        if self.worker:
            self.worker.kill()
        self.worker, self.ready = None, False
