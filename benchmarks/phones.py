"""Eight phones and two televisions on loopback, with the real program in the virtual room. Run it on an idle machine.

The televisions are Chromium. The phones are plain clients with open streams, or ten browsers would share the cores.
"""

import os
import socket
import statistics
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import click
import numpy as np
import psutil
import requests

from tests.phones import QUIET, TELEVISION, Party, chromium, open_page
from tests.process import Host
from tests.room import Room

from .home import new_home
from .speed import Loudspeaker

_NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
_PLAYERS = ",".join(_NAMES)
_OPTIONS = ("--target", 9999, "--seconds", 600)
_TURNS, _BETWEEN_TAPS, _DEBATE_SECONDS = 12, 0.4, 30
_NOTE_CHANGES = """() => {
  const drawn = page.drawn;
  window.changes = [];
  page.drawn = () => { drawn(); requestAnimationFrame(() => changes.push(Date.now())); };
}"""
_SIZE = """() => performance.getEntries().filter(each => each.name.startsWith("http") && !each.name.includes("/stream"))
  .reduce((sum, each) => sum + each.transferSize, 0)"""


def _follow(phone: Any, **query: str) -> None:
    def read() -> None:
        with suppress(requests.RequestException):
            for _ in stream.draws():
                pass

    stream = phone.stream(**query)
    threading.Thread(target=read, daemon=True).start()


def _seated(party: Any) -> list[Any]:
    phones = [party.phone(name) for name in _NAMES]
    for phone in phones:
        _follow(phone)
    return phones


def _turn(number: int) -> Iterator[tuple[int, str]]:
    """Yield the seat and value of each tap in a turn."""
    dealer = number % len(_NAMES)
    yield dealer, "east"
    yield dealer, "vote"
    yield from ((seat, "east" if seat % 3 else "west") for seat in range(len(_NAMES)) if seat != dealer)


def _taps(room: Any) -> None:
    with chromium() as browser, Party.play(*_OPTIONS, players=_PLAYERS, sound=(), env=room.env) as party:
        for name, path in (("television", "/tv"), ("phone", "/")):
            page = open_page(browser, party, path)
            page.evaluate("document.fonts.ready")
            click.echo(f"The {name}'s page: {page.evaluate(_SIZE) / 1000:.0f} kB")
            page.close()
        phones, delays = _seated(party), []
        televisions = [open_page(browser, party, "/tv", TELEVISION) for _ in range(2)]
        for page in televisions:
            page.evaluate(_NOTE_CHANGES)
        for number in range(_TURNS):
            party.type("time")  # Typing skips what is left of the show.
            for seat, value in _turn(number):
                question = phones[seat].ask["id"]
                time.sleep(_BETWEEN_TAPS)
                tapped = time.time() * 1000
                assert phones[seat].post("answer", id=question, value=value).ok
                time.sleep(_BETWEEN_TAPS)
                shown = [min(at for at in page.evaluate("changes") if at > tapped) for page in televisions]
                delays.append(max(shown) - tapped)
    median, most = np.percentile(delays, [50, 95])
    click.echo(f"A tap shows on both televisions: median {median:.0f} ms, 95% {most:.0f} ms, of {len(delays)}")


def _usage(host: Any, taps: Sequence[Any]) -> tuple[float, float]:
    """Return the main process's share of a core and its megabytes, over one turn with a timed debate."""
    process, began = psutil.Process(host.process.pid), time.monotonic()
    before = sum(process.cpu_times()[:2])
    for seat, value in _turn(0):
        time.sleep(_DEBATE_SECONDS if value == "vote" else 1)
        if taps:
            taps[seat].answer(value)
        else:
            host.type(value)
    time.sleep(10)
    return (sum(process.cpu_times()[:2]) - before) / (time.monotonic() - began), process.memory_info().rss / 1e6


def _footprint(room: Any) -> None:
    same_game = ("--players", _PLAYERS, "--first", "Ann", "--votes", "sealed", "--secrets", "screen", *_OPTIONS)
    with Host("play", *same_game, env=room.env) as host:
        host.until("ask")
        plain = _usage(host, ())
    with Party.play(*_OPTIONS, players=_PLAYERS, sound=(), env=room.env) as party:
        phones = _seated(party)
        for _ in range(2):
            _follow(party.phone(), code=party.code, page="tv")
        served = _usage(party, phones)
        click.echo(f"The server adds {served[0] - plain[0]:.1%} of a core and {served[1] - plain[1]:.1f} MB")
        memory = []
        for count in range(1200):
            stream = phones[count % len(phones)].stream()
            next(stream.draws())
            stream.response.close()
            memory.append(psutil.Process(party.process.pid).memory_info().rss / 1e6)
        click.echo(f"After 200 reconnections, {memory[199]:.1f} MB; after 1,000 more, {memory[-1]:.1f} MB")


def _flood(port: int, stop: threading.Event) -> None:
    while not stop.is_set():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1) as connection:
            while not stop.is_set():
                connection.sendall(b"GET /api/view HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                if not connection.recv(4096):
                    break


def _under_a_flood(room: Any) -> None:
    speaker, stop = Loudspeaker(room), threading.Event()
    with Party.play(sound=(), env=room.env) as party:
        for what in ("with no flood", "while two clients flood"):
            delays = []
            for _ in range(8):
                party.until("listening")
                time.sleep(0.6)
                began = time.monotonic()
                party.type("repeat")
                delays.append(1000 * speaker.delay(began))
            click.echo(f"Sound after a typed line, {what}: {statistics.median(delays):.0f}, {max(delays):.0f} ms")
            for _ in range(2):
                threading.Thread(target=_flood, args=(party.port, stop), daemon=True).start()
    stop.set()
    speaker.process.kill()


def _launch() -> None:
    for what, options in (("without", ()), ("with", ("--phones", "--bind", "127.0.0.1", "--port", 0))):
        times = []
        for _ in range(9):
            began = time.monotonic()
            with Host("play", "--players", _PLAYERS, *QUIET, *options) as host:
                times.append(host.until("ask")["seen"] - began)
        click.echo(f"Launch to the first question, {what} --phones: median {statistics.median(times):.2f} s")


@click.command(help=__doc__)
def main() -> None:
    room = Room().start()
    try:
        with new_home(None) as os.environ["KIPLING_HOME"]:
            for measure in (_taps, _footprint, _under_a_flood):
                measure(room)
            _launch()
    finally:
        room.close()


if __name__ == "__main__":
    main()
