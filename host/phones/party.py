"""The phone service as the commands use it. It is opened once, perhaps for a lobby first, and then for a game."""

import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path

from msgspec.structs import replace

from host.conductor import messages
from host.runtime import Runtime

from . import network
from .desk import GameDesk, Lobby
from .door import Door
from .passes import Passes
from .server import Server

_LONELY = 90.0  # The host gives advice if no phone has connected after this many seconds.
_IDS_A_RUN = 1_000_000
_NO_NETWORK = "This laptop is on no network, so phones cannot reach it. Join a Wi-Fi or a phone's hotspot."


class Party:
    def __init__(self, passes: Passes) -> None:
        """Listen, or raise OSError. No request is answered until the service has a lobby or a game."""
        listening = network.listen(passes.bind, passes.port)
        self._bound, self._port = listening.socket.getsockname()[:2]
        self._address = network.own_address(self._bound)
        self.troubles = [text for text in (listening.trouble, "" if self._address else _NO_NETWORK) if text]
        self.door = Door(replace(passes, port=self._port, address=self._address), self._serving(passes.code))
        if passes.address not in (None, self._address):
            self.door.moved()
        self._server = Server(self.door, listening.socket, self._look_round)
        self._lonely_at: float | None = time.monotonic() + _LONELY
        self._started = False

    def lobby(
        self, names: Sequence[str], notice: Callable[[str], None], announce: Callable[[messages.Serving], None]
    ) -> Lobby:
        lobby = self.door.desk = Lobby(names, self.door.publish, notice, announce)
        self.publish()
        return lobby

    @property
    def in_the_lobby(self) -> Sequence[str]:
        return self.door.picture.order if self.door.picture else ()

    def close_lobby(self) -> None:
        if isinstance(self.door.desk, Lobby):
            self.door.desk.close()

    def attach(self, runtime: Runtime, save: Path) -> None:
        """Attach the service to a game. Call this before the conductor starts."""
        door, runs = self.door, self.door.passes.runs
        door.desk, door.save = GameDesk(runtime, door.paired, door.publish), save
        door.keep(replace(door.passes, runs=runs + 1))
        runtime.conductor.serve(door.serving, door.paired, runs * _IDS_A_RUN)
        runtime.phones = self

    def publish(self) -> None:
        self.door.publish()
        if not self._started:  # Until the server starts, requests wait on the socket.
            self._started = True
            self._server.start()

    def free(self, key: str) -> None:
        if desk := self.door.desk:
            desk.call(lambda: self.door.free(key))

    def allow(self, key: str | None) -> None:
        if desk := self.door.desk:
            desk.call(lambda: self.door.allow(key))

    def open_television(self) -> None:
        """Open the television's page on a thread, since some browsers do not return until they are closed."""
        threading.Thread(target=self._open_browser, daemon=True).start()

    def close(self) -> None:
        self._server.close()

    def _open_browser(self) -> None:
        if not webbrowser.open(self.door.serving.tv) and self.door.desk:
            self.door.desk.notice(f"No browser would open. In any browser, go to {self.door.serving.tv}")

    def _serving(self, code: str) -> messages.Serving:
        host = self._address or network.LOOPBACK
        origin = f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"
        return messages.Serving(f"{origin}/?code={code}", f"{origin}/tv?code={code}", code)

    def _moved(self) -> None:
        assert self.door.desk
        self.door.moved()
        self.door.keep(replace(self.door.passes, address=self._address))
        self.door.desk.announce(self.door.serving)

    def _look_round(self) -> None:
        """Check, on the server's thread, whether the laptop's address has changed and whether a phone has connected."""
        desk, address = self.door.desk, network.own_address(self._bound)
        assert desk
        if address and address != self._address:
            self._address, self._lonely_at = address, time.monotonic() + _LONELY
            self.door.serving = self._serving(self.door.passes.code)
            self.door.reached = False
            desk.call(self._moved)
        if self._lonely_at and time.monotonic() > self._lonely_at:
            self._lonely_at = None
            if address and not self.door.reached and not ip_address(address).is_loopback:
                desk.notice(f"No phone has connected yet. {network.WHY_NOT}")
