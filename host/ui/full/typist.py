"""Turns key presses into the lines that the conductor reads."""

from collections import deque
from collections.abc import Callable

from host.conductor import inputs
from host.scripts.typed import LONGEST_LINE

from .keys import Spelling, answer_keys, command_keys
from .model import Model

ENTER, ESCAPE, BACKSPACE = "enter", "escape", "backspace"


class Typist:
    """A key means something only beside the open question, so keys wait while a line is being answered."""

    def __init__(self, model: Model, post: Callable[[inputs.Input], None]) -> None:
        self._model, self._post = model, post
        self._keys: deque[tuple[str, float | None]] = deque()  # with no time once past the spelling check
        self._spelling, self._waiting = Spelling(), True

    def press(self, key: str, now: float) -> None:
        self._keys.append((key, now))
        self._work()

    def asked(self) -> None:
        self._waiting = False
        self._work()

    def idle(self, now: float) -> bool:
        """Lets go of a key that was held back. True if there was one."""
        held = self._spelling.overdue(now)
        self._keys += [(key, None) for key in held]
        self._work()
        return bool(held)

    def _work(self) -> None:
        model = self._model
        while self._keys and not self._waiting:
            key, at = self._keys.popleft()
            if model.line is not None:
                self._edit(model.line, key)
            elif model.page:
                model.page, model.lesson = "", False
                self._post(inputs.Key())
                self._keys.extendleft([(key, at)] * (key == "/"))
            elif at is not None:
                self._keys.extendleft((each, None) for each in reversed(self._spelling.press(key.lower(), at)))
            else:
                self._single(key)

    def _send(self, line: str) -> None:
        self._waiting = True
        self._post(inputs.Typed(line, live=True))

    def _edit(self, line: str, key: str) -> None:
        if key in (ENTER, ESCAPE):
            self._model.line = None
            if key == ENTER and line.strip():
                self._send(line)
        elif key == BACKSPACE:
            self._model.line = line[:-1]
        elif len(key) == 1 and len(line) <= LONGEST_LINE:
            self._model.line = line + key

    def _single(self, key: str) -> None:
        model, ask = self._model, self._model.ask
        assert ask
        assert model.board
        if word := answer_keys(ask, model.so_far).get(key):
            self._spelling.began(word)
            model.so_far.append(word)
            if (line := " ".join(model.so_far)) in ask.choices:
                model.so_far = []
                return self._send(line)
        elif command := command_keys(ask, bool(str(model.countdown)), model.board.paused).get(key):
            self._spelling.began(command)
            return self._send(command)
        elif key == ENTER and ask.talk:
            return self._send("")
        elif key == "/":
            model.line = ""
        elif key in (ESCAPE, BACKSPACE):
            model.so_far = []
        return self._post(inputs.Key())
