"""The full screen's keys. A page may cover the question, and the first key closes it."""

import time
from collections.abc import Callable

from host.conductor import inputs

from ..answering import Answering
from .model import Model

ENTER, BACKSPACE = "enter", "backspace"
_SAME_KEYS = {"ctrl+j": ENTER, "ctrl+h": BACKSPACE}  # The keypad's Enter may arrive as a line feed.


class Typist:
    def __init__(self, model: Model, post: Callable[[inputs.Input], None]) -> None:
        self._model, self._answering = model, Answering(post, self._close_page)

    def press(self, key: str, now: float) -> None:
        self._answering.press(_SAME_KEYS.get(key, key), now)
        self._show()

    def paste(self, text: str) -> None:
        self._answering.paste(text)
        self._show()

    def asked(self) -> None:
        assert self._model.ask
        self._answering.asked(self._model.ask, time.monotonic())
        self._show()

    def in_scene(self) -> None:
        self._answering.in_scene()
        self._show()

    def _close_page(self, key: str) -> bool:
        was_open = bool(self._model.page) or self._model.inviting
        self._model.page, self._model.lesson, self._model.inviting = "", False, False
        return was_open

    def _show(self) -> None:
        model, (before, after) = self._model, self._answering.shown
        model.line, model.cursor = before + after, len(before)
        model.so_far, model.note = self._answering.so_far, self._answering.note
