"""Turns key presses into the lines that the conductor reads, for the full screen and plain lines alike.

Letters only ever go into the line, and Enter sends it. With the line empty, Enter and the arrows answer at one press.
"""

import unicodedata
from collections import deque
from collections.abc import Callable

from host.conductor import inputs
from host.conductor.messages import Ask

from .line import Line
from .one_key import SIGNS, HeldKey, arrows

_TOO_SOON = "Too quick: that counted once."
_OTHER_ALPHABET = "Unknown key? Answers take Latin letters, or the arrows."


class Answering:
    """A key means something only beside the open question, so keys wait while a line is being answered.

    `covered` is given each key, and returns True if it was spent on closing something that hid the question.
    Without `asks`, nobody says which question is open, and every line is sent as it is.
    """

    def __init__(
        self, post: Callable[[inputs.Input], None], covered: Callable[[str], bool] = lambda _: False, asks: bool = True
    ) -> None:
        self._post, self._covered, self._asks = post, covered, asks
        self._keys: deque[tuple[str, float]] = deque()
        self._line, self._held = Line(), HeldKey()
        self._ask: Ask | None = None
        self._begun_at: Ask | None = None  # This question was open when the line's first letter was typed.
        self._waiting = asks
        self._too_soon = self._in_scene = False
        self.so_far: list[str] = []  # These are the words of an answer that is given arrow by arrow.

    @property
    def empty(self) -> bool:
        return not self._line.text and not self.so_far

    @property
    def shown(self) -> tuple[str, str]:
        """Return what the room may see of the line, before the cursor and after it."""
        text, cursor = self._line.text, self._line.cursor
        if self._masked:
            return "*" * (not self.empty), ""  # Even the line's length would tell which answer it is.
        return "".join(f"{word} " for word in self.so_far) + text[:cursor], text[cursor:]

    @property
    def note(self) -> str:
        """Return a note that says why a key seems to have done nothing."""
        first = self._line.text[:1]
        if first.isalpha() and "LATIN" not in unicodedata.name(first, ""):
            return _OTHER_ALPHABET
        return _TOO_SOON if self._too_soon else ""

    def press(self, key: str, now: float) -> None:
        """Take a key, which is one character or a name such as "enter"."""
        self._keys.append((key, now))
        self._work()

    def paste(self, text: str) -> None:
        self._type(text)

    def asked(self, ask: Ask, now: float) -> None:
        if not self._ask:
            self._held.may_be_down("enter", now)  # The Enter that started the game may still be held.
        elif ask.id != self._ask.id:
            self.so_far = []
        if ask.secret or (self._ask and self._ask.secret):
            self._held.hide_which()
        self._ask, self._waiting, self._in_scene = ask, False, False
        self._work()

    def in_scene(self) -> None:
        """Note that the host is giving a result, during which a key skips to the next question."""
        if not self._in_scene:
            self._waiting, self._in_scene = False, True
            self._work()

    @property
    def _masked(self) -> bool:
        return any(ask and ask.secret for ask in (self._ask, self._begun_at))

    def _work(self) -> None:
        while self._keys and not self._waiting:
            key, now = self._keys.popleft()
            self._too_soon = self._asks and self._held.repeats(key, now)
            if not self._too_soon:
                self._take(key, now)

    def _take(self, key: str, now: float) -> None:
        if self._in_scene:
            return self._skip(key, now)
        if self._covered(key) and len(key) > 1:
            self._held.answered(key, now)
        elif key == "enter":
            return self._send(" ".join([*self.so_far, self._line.text]).strip(), key, now)
        elif len(key) == 1:
            self._held.released()
            self._type(key)
        elif self._line.text and not (self._masked and key in SIGNS):
            self._line.edit(key)
            self._begun_at = self._begun_at if self._line.text else None
        elif self._ask and (word := arrows(self._ask, self.so_far).get(key)):
            self._line.clear()  # A masked line has no cursor to move, so the arrow replaces it.
            self._held.began_answer(key, now)
            self.so_far.append(word)
            if " ".join(self.so_far) in self._ask.choices:
                return self._send(" ".join(self.so_far), key, now)
        elif key in ("backspace", "escape"):
            self.so_far = self.so_far[:-1] if key == "backspace" else []
        return self._post(inputs.Key())

    def _skip(self, key: str, now: float) -> None:
        """Skip the scene. A letter waits for the question, which may mask it, and no other key answers it unseen."""
        if len(key) == 1 or not self.empty:
            self._keys.appendleft((key, now))
        else:
            self._held.answered(key, now)
        self._waiting = True
        self._post(inputs.Key())

    def _type(self, text: str) -> None:
        if not self._line.text:
            text = text.lstrip()
            self._begun_at = self._ask if text else None
        self._line.insert(text)

    def _send(self, line: str, key: str, now: float) -> None:
        meant_for = self._begun_at or self._ask
        self._line.clear()
        self._held.answered(key, now)
        self.so_far, self._begun_at, self._waiting = [], None, self._asks
        self._post(inputs.Typed(line, live=True, asked=meant_for.id if meant_for else None))
