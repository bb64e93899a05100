"""Line-by-line output with one line at the bottom for typing, which can be masked."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from rich.cells import cell_len

from host.conductor import inputs
from host.conductor.messages import Ask

from . import keyboard
from .answering import Answering
from .line import fitted
from .wiper import WIPE_SCREEN, Wiper

CLEAR_LINE = "\r\x1b[K"
# The alternate screen has no scrollback. It is cleared before leaving for terminals that lack it.
OPEN_CURTAIN, CLOSE_CURTAIN = "\x1b[?1049h\x1b[2J\x1b[H", WIPE_SCREEN
_WHEEL_OFF, _WHEEL_ON = "\x1b[?1007l", "\x1b[?1007h"


@contextmanager
def wheel_off() -> Iterator[None]:
    """Turn the mouse wheel off, since on the alternate screen terminals send it as arrows, which would answer."""
    print(end=_WHEEL_OFF, flush=True)
    try:
        yield
    finally:
        with suppress(OSError):
            print(end=_WHEEL_ON, flush=True)


class Terminal:
    """The terminal for plain lines. With `echo` off, as for --json, it shows no prompt and tracks no question."""

    def __init__(self, out: TextIO, post: Callable[[inputs.Input], None], echo: bool = True) -> None:
        self._out, self._post, self._lock = out, post, threading.RLock()
        self._live = echo and keyboard.is_terminal() and keyboard.is_console(out)
        self._dumb = keyboard.is_dumb()
        self._wiper = Wiper(self._clear_line if self._dumb else CLOSE_CURTAIN)
        self._prompt = self._confided = ""
        self._masked = self._private = self._broken = False
        self._suspend: Callable[[], None] | None = None
        self._answering = Answering(post, asks=self._live) if keyboard.is_terminal() else None

    @property
    def live(self) -> bool:
        """Say whether someone is typing at this terminal and watching it."""
        return self._live

    def write(self, text: str) -> None:
        with self._lock:
            self._put(f"{self._clear_line * self._live}{text}\n")
            self._redraw()

    def prompt(self, text: str, masked: bool) -> None:
        if (text, masked) != (self._prompt, self._masked):
            self._prompt, self._masked = text, masked
            self._redraw()

    def asked(self, ask: Ask) -> None:
        if self._answering and self._live:
            with self._lock:
                self._answering.asked(ask, time.monotonic())
                self._redraw()

    def in_scene(self) -> None:
        if self._answering and self._live:
            with self._lock:
                self._answering.in_scene()

    def confide(self, text: str) -> None:
        """Show something that `private(False)` will wipe."""
        self.private(True)
        if self._dumb and self._live:  # A dumb terminal can overwrite only its bottom line.
            self._confided = f"{text.splitlines()[0]} "
            self._redraw()
        else:
            self.write(text)

    def private(self, on: bool) -> None:
        with self._lock:
            if on != self._private and keyboard.is_console(self._out):
                curtain = "" if self._dumb else OPEN_CURTAIN + _WHEEL_OFF if on else CLOSE_CURTAIN + _WHEEL_ON
                self._confided = ""
                self._put(self._clear_line + curtain)
                self._wiper.stand_by(on)
            self._private = on

    def suspend_soon(self, suspend: Callable[[], None]) -> None:
        """Leave the suspending to `attend`, since a signal handler may have interrupted a write."""
        self._suspend = suspend

    def attend(self) -> None:
        with self._lock:
            suspend, self._suspend = self._suspend, None
            if not suspend:
                return
            self.private(False)
            self._put(self._clear_line)
            suspend()
            self._post(inputs.Left())
            self._redraw()

    def close(self) -> None:
        self.private(False)
        self._put(self._clear_line * self._live)
        self._live = False

    def read(self) -> None:
        """Post what is typed, until the input ends."""
        if not self._answering:
            while (line := keyboard.line()) is not None:
                self._post(inputs.Typed(line))
            return
        for key in keyboard.named_keys():
            if key == "ctrl+d" and self._answering.empty:
                return
            if key == "ctrl+c":  # Windows delivers Ctrl-C as a key.
                self._post(inputs.Stop())
                continue
            with self._lock:
                keep_line = key == "enter" and not self._answering.empty and not self._confided
                self._put("\n" * (self._live and keep_line))
                self._answering.press(key, time.monotonic())
                self._redraw()

    @property
    def _width(self) -> int:
        return max(10, shutil.get_terminal_size().columns - 1)

    @property
    def _clear_line(self) -> str:
        return f"\r{' ' * self._width}\r" if self._dumb else CLEAR_LINE

    def _redraw(self) -> None:
        if not (self._live and self._answering):
            return
        with self._lock:
            before, after = self._answering.shown
            if self._masked:
                before, after = "*" * (not self._answering.empty), ""
            note = f"   {self._answering.note}" if self._answering.note else ""
            before, after = fitted(self._confided + self._prompt + before, after + note, self._width)
            self._put(self._clear_line + before + after + "\b" * cell_len(after))

    def _put(self, text: str) -> None:
        with self._lock:
            try:
                self._out.write(text)
                self._out.flush()
            except OSError:  # Whoever was reading the output has gone.
                if not self._broken:
                    self._broken = True
                    os.dup2(os.open(os.devnull, os.O_WRONLY), self._out.fileno())
                    self._post(inputs.Stop())
