"""Standard input: whole lines from a pipe, or key by key from a terminal."""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TextIO

from host.scripts.understand.typed import LONGEST_LINE

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace"}  # the keypad's Enter may arrive as a line feed
_FIRST_REPEAT, _NEXT_REPEAT = 1.0, 0.15  # seconds
_REST_OF_A_KEY = 0.1  # seconds. An arrow starts with the code of Escape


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


class Asker:
    """Whole lines at a terminal, where a held or doubled Enter gives one empty line."""

    def __init__(self) -> None:
        self._ahead: list[str | None] = []
        self._answered_at = float("-inf")

    def line(self) -> str | None:
        while True:
            text = self._ahead.pop() if self._ahead else line()
            still_down = time.monotonic() < self._answered_at + _FIRST_REPEAT
            repeated = text == "" and is_terminal() and self._skip_repeats()
            if not (repeated and still_down):
                self._answered_at = time.monotonic()
                return text

    def _skip_repeats(self) -> bool:
        """True if the key came again and again, as it does when held."""
        count = 0
        while not self._ahead and _typed_within(_NEXT_REPEAT):
            if (text := line()) == "":
                count += 1
            else:
                self._ahead.append(text)
        return count > 1


def _typed_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    return bool(select.select([0], [], [], seconds)[0])


def is_terminal() -> bool:
    return _is_console(0)


def is_console(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and _is_console(stream.fileno())


def _is_console(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):  # there the null device passes for one too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def is_dumb() -> bool:
    """The terminal takes no escape codes."""
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


@contextmanager
def key_by_key() -> Iterator[Callable[[], None]]:
    """The terminal neither echoes nor waits for Enter. This gives a function that does what Ctrl-Z would."""
    if not is_terminal():
        yield lambda: None
    elif sys.platform == "win32":
        from prompt_toolkit.input import create_input

        with create_input().raw_mode():
            yield lambda: None
    else:
        with _unbuffered() as suspend:
            yield suspend


@contextmanager
def _unbuffered() -> Iterator[Callable[[], None]]:
    import termios
    import tty

    saved = termios.tcgetattr(0)

    def take(*_: object) -> None:
        with suppress(termios.error):
            tty.setcbreak(0, termios.TCSANOW)

    def give_back() -> None:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, saved)

    def suspend() -> None:
        give_back()
        ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, ours)
        take()

    before = signal.signal(signal.SIGCONT, take)  # a shell turns the echo back on while a job is stopped
    try:
        take()
        yield suspend
    finally:
        signal.signal(signal.SIGCONT, before)
        give_back()


def named_keys() -> Iterator[str]:
    """Each key pressed at the terminal: a character, or a name such as "enter", "left" or "ctrl+u"."""
    from prompt_toolkit.input import create_input

    source = create_input()
    with suppress(OSError):
        while not source.closed:
            for press in source.read_keys() if _has_input() else source.flush_keys():
                name = str(getattr(press.key, "value", press.key))
                if name == "<bracketed-paste>":  # the old Windows console, for any quick run of keys with an Enter
                    yield from ("enter" if letter in "\r\n" else letter for letter in press.data)
                elif len(name) > 1 or name.isprintable():
                    yield _NAMES.get(name, name.replace("c-", "ctrl+"))


def _has_input() -> bool:
    if sys.platform == "win32":
        import msvcrt
        from ctypes.wintypes import HANDLE

        from prompt_toolkit.eventloop.win32 import wait_for_handles

        return wait_for_handles([HANDLE(msvcrt.get_osfhandle(0))], round(1000 * _REST_OF_A_KEY)) is not None
    return bool(select.select([0], [], [], _REST_OF_A_KEY)[0])
