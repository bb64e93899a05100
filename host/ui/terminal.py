"""Line-by-line output with one line at the bottom for typing, which can be masked."""

import os
import shutil
import threading
from collections.abc import Callable
from typing import TextIO

from host.conductor import inputs
from host.scripts.typed import LONGEST_LINE

from . import keyboard

CLEAR_LINE = "\r\x1b[K"
# The alternate screen has no scrollback. It is cleared before leaving for terminals that lack it.
OPEN_CURTAIN, CLOSE_CURTAIN = "\x1b[?1049h\x1b[2J\x1b[H", "\x1b[H\x1b[J\x1b[?1049l"


class Terminal:
    def __init__(self, out: TextIO, post: Callable[[inputs.Input], None], echo: bool = True) -> None:
        self._out, self._post, self._lock = out, post, threading.RLock()
        self._live = echo and keyboard.is_terminal() and out.isatty()
        self._prompt = self._typed = ""
        self._masked = self._private = self._broken = False

    def write(self, text: str) -> None:
        self._put(f"{CLEAR_LINE * self._live}{text}\n")
        self._redraw()

    def prompt(self, text: str, masked: bool) -> None:
        if (text, masked) != (self._prompt, self._masked):
            if self._masked and not masked:
                self._typed = ""  # half a secret must not come into view
            self._prompt, self._masked = text, masked
            self._redraw()

    def private(self, on: bool) -> None:
        if on != self._private and self._out.isatty():
            self._put(CLEAR_LINE + (OPEN_CURTAIN if on else CLOSE_CURTAIN))
        self._private = on

    def close(self) -> None:
        self.private(False)
        self._put(CLEAR_LINE * self._live)
        self._live = False

    def read(self) -> None:
        """Post what is typed, until the input ends."""
        if not keyboard.is_terminal():
            while (line := keyboard.line()) is not None:
                self._post(inputs.Typed(line))
            return
        for key in keyboard.presses():
            if key == "\x04" and not self._typed:
                return
            with self._lock:
                self._key(key)

    def _key(self, key: str) -> None:
        if key in "\r\n":
            line = self._typed
            self._put("\n" * self._live)
            self._typed = ""
            self._post(inputs.Typed(line, live=True))
            return
        if key == "\x03":  # Windows hands Ctrl-C over as a key
            self._post(inputs.Stop())
        elif key in "\x7f\b":
            self._typed = self._typed[:-1]
        elif key in "\x15\x1b":
            self._typed = ""
        elif key.isprintable() and len(self._typed) <= LONGEST_LINE:
            self._typed += key
        self._post(inputs.Key())
        self._redraw()

    def _redraw(self) -> None:
        if self._live:
            with self._lock:
                # Even the length of a secret answer would tell which it is.
                line = self._prompt + ("*" * bool(self._typed) if self._masked else self._typed)
                self._put(CLEAR_LINE + line[-(shutil.get_terminal_size().columns - 1) :])

    def _put(self, text: str) -> None:
        with self._lock:
            try:
                self._out.write(text)
                self._out.flush()
            except OSError:  # whoever was reading has gone
                if not self._broken:
                    self._broken = True
                    os.dup2(os.open(os.devnull, os.O_WRONLY), self._out.fileno())
                    self._post(inputs.Stop())
