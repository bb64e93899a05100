"""Server-sent events: the whole page each time that it changes, and a heartbeat between."""

import asyncio
from collections.abc import Callable, Hashable

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from .sessions import Sessions
from .view_state import Picture, seconds_left

_HEARTBEAT = 5.0  # A heartbeat is sent after this many seconds, and the page reconnects after missing two.
_MOST_FOR_A_SEAT, _MOST_FOR_AN_ADDRESS, _MOST = 4, 16, 96

Draw = Callable[[Picture], str | None]  # The result is None once the page's token is void.


class Streams:
    """The open streams, which only the server's thread may use."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._open: list[_Stream] = []

    def response(self, client: Hashable, draw: Draw) -> Response:
        return _Stream(self, self._sessions, client, draw)

    def wake(self) -> None:
        """Wake the televisions first, since the whole room is watching them."""
        for stream in sorted(self._open, key=lambda stream: stream.is_a_seat):
            stream.woken.set()

    def close(self) -> None:
        for stream in self._open:
            stream.end()

    def add(self, stream: "_Stream") -> None:
        """Add a stream, and end the oldest if there are too many, since a locked phone leaves its stream open."""
        self._open.append(stream)
        live = [each for each in self._open if not each.ended]
        own = [each for each in live if each.client == stream.client]
        unseated = [each for each in live if not each.is_a_seat]
        for each in [*own[: -_MOST_FOR_A_SEAT if stream.is_a_seat else -_MOST_FOR_AN_ADDRESS], *unseated[:-_MOST]]:
            each.end()

    def remove(self, stream: "_Stream") -> None:
        self._open.remove(stream)


class _Stream(Response):
    def __init__(self, streams: Streams, sessions: Sessions, client: Hashable, draw: Draw) -> None:
        self._streams, self._sessions, self._draw = streams, sessions, draw
        self.client, self.is_a_seat = client, isinstance(client, str)
        self.woken, self.ended = asyncio.Event(), False

    def end(self) -> None:
        self.ended = True
        self.woken.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        listener = asyncio.create_task(self._until_gone(receive))
        self._streams.add(self)
        try:
            await self._follow(send)
        finally:
            self._streams.remove(self)
            listener.cancel()
        await send({"type": "http.response.body"})

    async def _until_gone(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.end()

    async def _follow(self, send: Send) -> None:
        """Send the latest page on each change. The heartbeat keeps its own time, so that it gives nothing away."""
        loop, shown = asyncio.get_running_loop(), None
        beat_at = loop.time() + _HEARTBEAT
        while True:
            self.woken.clear()
            picture = self._sessions.picture
            html = picture and self._draw(picture)
            if not picture or html is None:
                return
            clock = picture.room.clock if picture.room else None
            if (html, clock) != shown:
                shown = (html, clock)
                page = {"html": html, "left": seconds_left(picture), "running": bool(clock and clock.running)}
                await _send(send, b"draw", msgspec.json.encode(page))
            if self.ended:
                return
            try:
                async with asyncio.timeout_at(beat_at):
                    await self.woken.wait()
            except TimeoutError:
                beat_at = loop.time() + _HEARTBEAT
                await _send(send, b"beat", b"0")


async def _send(send: Send, event: bytes, data: bytes) -> None:
    await send({"type": "http.response.body", "body": b"event: %s\ndata: %s\n\n" % (event, data), "more_body": True})
