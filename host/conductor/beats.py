"""The engine settles a turn at once, and the table learns it a beat at a time."""

from collections.abc import Mapping

from msgspec import Struct

from host.scripts.wording import spoken, written

from . import messages

# The seconds of silence after a scene.
_PAUSES = {"payout": 1.0}


class Beat(Struct, frozen=True):
    scene: messages.Scene | None  # None goes on with the scene before
    sentences: tuple[str, ...]
    shows: tuple[messages.Message, ...]  # on a screen that follows the voice
    pause: float = 0.0

    @property
    def asks(self) -> bool:
        return any(isinstance(message, messages.Ask) for message in self.shows)

    @property
    def reveals(self) -> bool:
        return self.scene in self.shows


class _Draft:
    def __init__(self, scene: messages.Scene | None) -> None:
        self.scene = scene
        self.sentences: list[str] = []
        self.shows: list[messages.Message] = []


class Programme:
    """Cuts one reply into beats."""

    def __init__(self) -> None:
        self._speaking = self._showing = _Draft(None)
        self._drafts = [self._speaking]
        self._line: list[str] = []

    def open(self, scene: messages.Scene, reveals: bool) -> None:
        """Unless it reveals something, a screen does not wait for it."""
        self._speaking = _Draft(scene)
        self._drafts.append(self._speaking)
        if reveals:
            self.show()
            self._showing = self._speaking
            self.show(scene)

    @property
    def ends_on_a_pause(self) -> bool:
        return _pause_after(self._showing.scene) > 0

    def say(self, line: str, sounds_like: Mapping[str, str], subtitled: bool = True) -> None:
        words = line.split()
        self._speaking.sentences += spoken(" ".join(words), sounds_like)
        self._line += words if subtitled else []

    def show(self, *shown: messages.Message) -> None:
        if self._line:
            self._showing.shows.append(messages.Say(written(" ".join(self._line))))
            self._line = []
        self._showing.shows += shown

    def beats(self) -> tuple[Beat, ...]:
        self.show()
        first = self._drafts[0]
        if self._showing is not first and not any(isinstance(each, messages.Interlude) for each in first.shows):
            first.shows.insert(0, messages.Interlude())
        return tuple(
            Beat(draft.scene, tuple(draft.sentences), tuple(draft.shows), _pause_after(draft.scene))
            for draft in self._drafts
            if draft.scene or draft.sentences or draft.shows
        )


def _pause_after(scene: messages.Scene | None) -> float:
    return _PAUSES.get(scene.name, 0.0) if scene else 0.0
