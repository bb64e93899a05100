"""A child process that trades messages with this one.

libvosk, PortAudio and the system voices can each crash or hang. In a worker, that costs a restart and not the game.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple


class Report(NamedTuple):
    """A message from a worker. None means that it has gone."""

    worker: "Worker"
    message: Any


Post = Callable[[Report], None]


class Worker:
    def __init__(self, module: str, post: Post, settings: object) -> None:
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"host.speech.{module}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"},
            start_new_session=True,  # so that Ctrl-C reaches the host alone
        )
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self.send(settings)
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(post,), daemon=True).start()

    def send(self, message: object) -> None:
        """Never blocks, even if the worker has hung."""
        self._outbox.put(message)

    def kill(self) -> None:
        self._process.kill()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self, post: Post) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                post(Report(self, pickle.load(pipe)))
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()
        post(Report(self, None))


class Parent:
    """The worker's end. The first message in `inbox` is its settings. It exits as soon as the host has gone."""

    def __init__(self) -> None:
        self.inbox: SimpleQueue[Any] = SimpleQueue()
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        pickle.dump(message, self._pipe)
        self._pipe.flush()

    def _read(self) -> None:
        try:
            with open(0, "rb") as pipe:
                while True:
                    self.inbox.put(pickle.load(pipe))
        finally:
            os._exit(0)
