"""What each page may show, gathered on the game's thread and handed over whole."""

import time
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from host.conductor import messages
from host.conductor.snapshot import Snapshot


class Caption(Struct, frozen=True):
    """What the host is saying, which the whole room hears."""

    scene: str = ""
    line: str = ""
    count: int = 0  # so that a line said twice is shown twice
    lesson: tuple[str, ...] = ()


class Picture(Struct, frozen=True):
    serving: messages.Serving
    keys: Mapping[str, str]  # name to seat key, in order of arrival
    paired: frozenset[str]
    room: Snapshot | None = None  # None in the lobby
    seats: Mapping[str, Snapshot] = {}  # by key
    caption: Caption = Caption()
    taken: float = 0.0
    order: Sequence[str] = ()  # in the lobby, the names clockwise

    def name_of(self, key: str | None) -> str | None:
        return next((name for name, own in self.keys.items() if own == key), None)


class Latest:
    """A watcher that keeps its viewer's last snapshot."""

    def __init__(self, viewer: Callable[[], str | None]) -> None:
        self._viewer = viewer
        self.snapshot: Snapshot | None = None
        self.drawn_at = 0.0

    @property
    def viewer(self) -> str | None:
        return self._viewer()

    def draw(self, snapshot: Snapshot) -> None:
        self.snapshot, self.drawn_at = snapshot, time.monotonic()

    def tell(self, message: messages.Message) -> None:
        """A refusal goes back with the request that caused it."""


class Captioner:
    """A screen that follows the voice. Of all that the laptop's screens get, it takes only scenes and speech."""

    follows_voice = True

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._scene, self._line, self._count = "", "", 0
        self._lesson: tuple[str, ...] = ()
        self._talking = False

    @property
    def caption(self) -> Caption:
        return Caption(self._scene, self._line, self._count, self._lesson if self._talking else ())

    def show(self, batch: Sequence[messages.Message]) -> None:
        said = [message for message in batch if isinstance(message, messages.Say)]
        for message in batch:
            if isinstance(message, messages.Scene):
                self._scene, self._line, self._lesson = message.name, "", ()
            elif isinstance(message, messages.Interlude):
                self._scene, self._lesson = "", ()
        if lines := [say.text for say in said if say.kind == "line"]:
            self._line, self._count = " ".join(lines), self._count + 1
        if lesson := tuple(say.text for say in said if say.kind == "lesson"):
            self._lesson = lesson

    def sound(self, state: str, level: float) -> None:
        was_talking, self._talking = self._talking, state == "talking"
        if self._lesson and was_talking != self._talking:
            self._lesson = self._lesson if self._talking else ()
            self._changed()


def seconds_left(picture: Picture) -> float | None:
    if not picture.room or picture.room.clock.left is None:
        return None
    clock, gone = picture.room.clock, time.monotonic() - picture.taken
    return round(max(0.0, picture.room.clock.left - gone * clock.running), 1)
