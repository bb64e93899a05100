"""Runs uvicorn on a thread of its own, with limits on idle connections."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from .routes import application
from .sessions import Sessions
from .streams import Streams

_ROUND = 2.0  # This many seconds pass between checks of the connections and the network.
_PATIENCE = 10.0  # A request's head must arrive within this many seconds.
_MOST_IDLE = 64  # On macOS, a program may have only 256 open files.
_TO_FINISH = 1


class _Connection(H11Protocol):
    since = 0.0

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.since = time.monotonic()
        others = [each for each in self.connections if isinstance(each, _Connection)]
        idle = [each for each in others if each.is_idle and not each.transport.is_closing()]
        for each in sorted(idle, key=lambda each: each.since)[:-_MOST_IDLE]:
            each.transport.abort()

    def on_response_complete(self) -> None:
        self.since = time.monotonic()
        super().on_response_complete()

    def drop_if_stuck(self) -> None:
        if self.flow.write_paused or (self.is_idle and time.monotonic() > self.since + _PATIENCE):
            self.transport.abort()


class Server:
    def __init__(self, sessions: Sessions, listening: socket.socket, each_round: Callable[[], None]) -> None:
        for name in ("uvicorn", "asyncio"):  # What these log about a bad client would land on the game's screen.
            logging.getLogger(name).propagate = False
            logging.getLogger(name).addHandler(logging.NullHandler())
        self._streams, self._socket, self._each_round = Streams(sessions), listening, each_round
        config = uvicorn.Config(
            application(sessions, self._streams),
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            date_header=False,
            proxy_headers=False,
            backlog=_MOST_IDLE,
            timeout_graceful_shutdown=_TO_FINISH,
        )
        self._uvicorn = uvicorn.Server(config)
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        sessions.changed = lambda: self._soon(self._streams.wake)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Close the streams first, or uvicorn would wait for them."""
        self._soon(self._streams.close)
        self._uvicorn.should_exit = True
        if self._thread.is_alive():
            self._thread.join(_TO_FINISH + 1)
        self._socket.close()

    def _soon(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop may already have closed.
            self._loop.call_soon_threadsafe(work)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._loop.call_later(_ROUND, self._round)
            runner.run(self._uvicorn.serve([self._socket]))

    def _round(self) -> None:
        self._loop.call_later(_ROUND, self._round)
        for connection in list(self._uvicorn.server_state.connections):
            if isinstance(connection, _Connection):
                connection.drop_if_stuck()
        self._each_round()
