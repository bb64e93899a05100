"""Standard input: whole lines from a pipe, or key by key from a terminal."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TextIO

from host.scripts.typed import LONGEST_LINE

_ESCAPES = re.compile(r"\x1b(\[[0-9;]*[~A-Za-z]|O.)?")


@cache
def _stdin() -> TextIO:
    # Not sys.stdin: Python aborts at exit if a thread is still reading that one.
    return open(0, encoding="utf-8-sig", errors="replace", closefd=False)


def line() -> str | None:
    """The next line, or None at the end of input. One that is too long is cut, though still too long to take."""
    with suppress(OSError):
        first = rest = _stdin().readline(LONGEST_LINE + 2)
        while rest and not rest.endswith("\n"):
            rest = _stdin().readline(1 << 16)
        return first.rstrip("\n") if first else None
    return None


def is_terminal() -> bool:
    return os.isatty(0)


@contextmanager
def key_by_key() -> Iterator[None]:
    """The terminal neither echoes nor waits for Enter."""
    if sys.platform == "win32" or not is_terminal():
        yield
        return
    import termios
    import tty

    saved = termios.tcgetattr(0)
    try:
        tty.setcbreak(0, termios.TCSANOW)
        yield
    finally:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, saved)


def presses() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        while True:
            if (key := msvcrt.getwch()) in "\0\xe0":  # an arrow or function key, in two parts
                msvcrt.getwch()
            else:
                yield key
    decode = codecs.getincrementaldecoder("utf-8")("replace").decode
    with suppress(OSError):
        while data := os.read(0, 1024):
            yield from _ESCAPES.sub("\x1b", decode(data))
