"""Keeps one worker running: starts it, waits for it by a deadline, and counts its failures."""

from collections import deque

from .process import Post, Worker

_FAILURES_KEPT = 8


class Supervisor:
    def __init__(self, module: str, post: Post) -> None:
        self._module, self._post = module, post
        self._deadline: float | None = None
        self._failures: deque[float] = deque(maxlen=_FAILURES_KEPT)
        self.worker: Worker | None = None

    def start(self, settings: object, answer_by: float | None = None) -> None:
        """Start a worker in place of any before it."""
        self.stop()
        self.worker = Worker(self._module, self._post, settings)
        self.expect(answer_by)

    def stop(self) -> None:
        if self.worker:
            self.worker.kill()
        self.worker, self._deadline = None, None

    def send(self, message: object) -> None:
        if self.worker:
            self.worker.send(message)

    def expect(self, by: float | None) -> None:
        self._deadline = by

    @property
    def expecting(self) -> bool:
        return self._deadline is not None

    def overdue(self, now: float) -> bool:
        return self._deadline is not None and now > self._deadline

    def held_up(self, seconds: float) -> None:
        """Put the deadline back, since the worker's silence means nothing while the host itself was stopped."""
        if self._deadline is not None:
            self._deadline += seconds

    def failed(self, now: float, within: float = float("inf")) -> int:
        """Note a failure, and return how many there have been in the last `within` seconds."""
        self._failures.append(now)
        return sum(now - moment < within for moment in self._failures)

    def forgive(self) -> None:
        self._failures.clear()


class Supervised:
    """The host's side of a worker."""

    def __init__(self, module: str, post: Post) -> None:
        self._supervisor = Supervisor(module, post)

    @property
    def worker(self) -> Worker | None:
        return self._supervisor.worker

    def held_up(self, seconds: float) -> None:
        self._supervisor.held_up(seconds)
