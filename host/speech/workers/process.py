"""A child process that trades messages with this one.

libvosk, PortAudio and the system voices can each crash or hang. In a worker, that costs a restart and not the game.
"""

import faulthandler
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

from host import log

# Both numpy and libvosk would take every core for sums that are too small to share out. On macOS they use Accelerate.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
_NO_CTRL_C = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # This is Windows' form of a new session.


class Report(NamedTuple):
    """A message from a worker. A message of None means that the worker has gone."""

    worker: "Worker"
    message: Any


Post = Callable[[Report], None]
_Process = subprocess.Popen[bytes]


def _launch(module: str) -> _Process:
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[3])]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"host.speech.{module}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": path, **ONE_THREAD, "ORT_DISABLE_TELEMETRY": "1"},
        start_new_session=True,  # Ctrl-C must reach the host alone.
        creationflags=_NO_CTRL_C,
    )


class Worker:
    """A worker process. If the system refuses to start it, as when memory is short, it is reported as gone."""

    def __init__(self, module: str, post: Post, settings: object) -> None:
        self._module, self._killed = module, False
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._process: _Process | None = None
        try:
            process = self._process = _launch(module)
        except OSError as error:
            log.note(module, f"did not start: {error.strerror}")
            post(Report(self, None))
            return
        self.send(settings)
        threading.Thread(target=self._write, args=(process,), daemon=True).start()
        threading.Thread(target=self._read, args=(process, post), daemon=True).start()
        threading.Thread(target=self._log_errors, args=(process,), daemon=True).start()

    def send(self, message: object) -> None:
        """Send a message without blocking, even if the worker has hung."""
        self._outbox.put(message)

    def kill(self) -> None:
        self._killed = True
        if self._process:
            self._process.kill()

    def _write(self, process: _Process) -> None:
        assert process.stdin
        with suppress(OSError), process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self, process: _Process, post: Post) -> None:
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError), process.stdout as pipe:
            while True:
                post(Report(self, pickle.load(pipe)))
        self._outbox.put(None)
        process.kill()
        status = process.wait()
        if not self._killed:
            log.note(self._module, f"ended with status {status}")
        post(Report(self, None))

    def _log_errors(self, process: _Process) -> None:
        assert process.stderr
        with process.stderr as pipe:
            for line in pipe:
                log.note(self._module, line.decode("utf-8", "replace"))


class Parent:
    """The worker's end of the pipes. Settings come first in `inbox`, and the worker exits once the host has gone."""

    def __init__(self) -> None:
        self.inbox: SimpleQueue[Any] = SimpleQueue()
        self._orders, self._pipe, self._errors = os.dup(0), os.fdopen(os.dup(1), "wb"), os.dup(2)
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._nowhere, 0)  # On Windows, loading numpy hangs while standard input is being read.
        os.dup2(self._nowhere, 1)  # What libraries print must stay out of the pipe to the host.
        faulthandler.enable(self._errors)
        sys.excepthook = lambda _kind, error, _trace: self._report(error)
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        pickle.dump(message, self._pipe)
        self._pipe.flush()

    def keep_quiet(self) -> None:
        """Call this before handling names or cards. From then on, what libraries print stays out of the log."""
        os.dup2(self._nowhere, 2)

    def _report(self, error: BaseException) -> None:
        os.write(self._errors, f"{log.described(error)}\n".encode())
        os._exit(1)  # A library's threads could keep a broken worker alive.

    def _read(self) -> None:
        try:
            with open(self._orders, "rb") as pipe:
                while True:
                    self.inbox.put(pickle.load(pipe))
        finally:
            os._exit(0)
