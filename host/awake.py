"""Keeping the laptop from sleeping during a game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


def _hold(until: threading.Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        until.wait()


@contextmanager
def awake() -> Iterator[None]:
    """Stay awake from another thread, since asking the desktop can be slow. If nothing answers, the game goes on."""
    done = threading.Event()
    thread = threading.Thread(target=_hold, args=(done,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)
