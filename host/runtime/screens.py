"""Everything that shows the game, and what each is sent."""

from collections.abc import Callable, Sequence
from typing import Protocol

from host.conductor import messages
from host.conductor.beats import Beat
from host.conductor.snapshot import Snapshot


class Screen(Protocol):
    """One of the laptop's own screens, which is sent messages.

    Messages come as soon as the game has settled, and each scene as the host begins it. If the screen has a true
    `follows_voice`, they all wait for their beat.
    """

    def show(self, batch: Sequence[messages.Message]) -> None: ...

    def sound(self, state: str, level: float) -> None:
        """Take the sound's state on every tick: listening, named, talking, waiting or off. `level` is in decibels."""


class Watcher(Protocol):
    """A screen for one viewer, which is sent whole snapshots and so may come and go."""

    @property
    def viewer(self) -> str | None:
        """Return the viewer's seat, or None for the room."""

    def draw(self, snapshot: Snapshot) -> None: ...


class Screens:
    def __init__(self) -> None:
        self._prompt: list[Screen] = []
        self._paced: list[Screen] = []
        self._drawn: dict[Watcher, Snapshot | None] = {}

    @property
    def paced(self) -> bool:
        return bool(self._paced or self._drawn)

    def add(self, screen: Screen) -> None:
        (self._paced if getattr(screen, "follows_voice", False) else self._prompt).append(screen)

    def watch(self, watcher: Watcher) -> None:
        self._drawn[watcher] = None

    def drop(self, watcher: Watcher) -> None:
        self._drawn.pop(watcher, None)

    def settled(self, batch: Sequence[messages.Message]) -> None:
        for screen in self._prompt if batch else ():
            screen.show(batch)

    def cue(self, beat: Beat) -> None:
        self.settled([beat.scene] if beat.scene else [])
        for screen in self._paced if beat.shows else ():
            screen.show(beat.shows)

    def tell_all(self, message: messages.Message) -> None:
        for screen in (*self._prompt, *self._paced):
            screen.show([message])

    def sound(self, state: str, level: float) -> None:
        for screen in (*self._prompt, *self._paced):
            screen.sound(state, level)

    def redraw(self, snapshot_for: Callable[[str | None], Snapshot]) -> None:
        """Redraw a watcher only on a change, so that even the timing tells nothing of another player's secret."""
        for watcher, drawn in self._drawn.items():
            if (snapshot := snapshot_for(watcher.viewer)) != drawn:
                self._drawn[watcher] = snapshot
                watcher.draw(snapshot)
