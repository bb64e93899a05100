"""Plays beats, so that the screens move with the voice."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from host.conductor import messages
from host.conductor.beats import Beat
from host.conductor.effects import Listen
from host.engine.view import View
from host.grammar import Grammar
from host.scripts.say.wording import reading_time


class Speaking(Protocol):
    """The part of `Audio` that a show needs."""

    delay: float | None

    @property
    def speaks(self) -> bool: ...

    def say(self, sentences: Iterable[str]) -> None: ...

    def play(self, sound: str) -> None: ...

    def played_for(self, now: float) -> float: ...

    def listen(self, token: int, grammar: Grammar) -> None: ...

    def withdraw(self) -> None: ...


class Show:
    def __init__(self, audio: Speaking, cue: Callable[[Beat], None], is_read: Callable[[], bool]) -> None:
        """`is_read` tells whether any screen waits for the beats. If none does, a muted host need not either."""
        self._audio, self._cue, self._is_read = audio, cue, is_read
        self._unspoken: deque[Beat] = deque()
        self._unshown: deque[tuple[float, Beat]] = deque()  # Each beat comes with the moment at which it will be heard.
        self._playing: Beat | None = None  # A beat is kept here only while another waits for it.
        self._read_by = 0.0
        self._listen: Listen | None = None
        self._view: View | None = None

    @property
    def under_way(self) -> bool:
        """Say whether the host has yet to get to its question."""
        if self._audio.speaks:
            return bool(self._unspoken)
        return self._is_read() and any(beat.asks for beat in self._unspoken)

    @property
    def told(self) -> View | None:
        """Return the view that the room has been shown, or None if the room is not behind the game."""
        to_come = (*self._unspoken, *(beat for _, beat in self._unshown))
        return self._view if any(beat.asks for beat in to_come) else None

    @property
    def to_say(self) -> list[str]:
        return [sentence for beat in self._unspoken for sentence in beat.sentences]

    def add(self, beats: Sequence[Beat], listen: Listen | None, now: float) -> None:
        if len(beats) == 1 and not beats[0].scene and self.told is None:  # A notice or the clock need not queue.
            self._show(beats[0])
            beats = [replace(beats[0], shows=())] if beats[0].sentences or beats[0].sound else []
        self._unspoken += beats
        if listen:
            self._listen = listen
            self._audio.withdraw()
        self.attend(now)

    def skip(self) -> None:
        """Show the rest at once, and say none of it."""
        rest = [*(beat for _, beat in self._unshown), *self._unspoken]
        self._unshown.clear()
        self._unspoken.clear()
        self._playing = None
        for beat in rest:
            self._show(beat)

    def attend(self, now: float) -> None:
        while self._unspoken and self._is_over(now):
            self._begin(self._unspoken.popleft(), now)
        while self._unshown and self._unshown[0][0] <= now:
            self._show(self._unshown.popleft()[1])
        if self._listen and not self.under_way:
            self._audio.listen(self._listen.token, self._listen.grammar)
            self._listen = None

    def _is_over(self, now: float) -> bool:
        if self._playing is None:
            return True
        since = self._audio.played_for(now) if self._audio.speaks else now - self._read_by
        return since >= self._playing.pause

    def _begin(self, beat: Beat, now: float) -> None:
        self._playing = beat if self._unspoken else None
        self._read_by = now + reading_time(" ".join(beat.sentences))
        if beat.sound and self._audio.speaks:
            self._audio.play(beat.sound)
        if beat.sentences and self._audio.speaks:
            self._audio.say(beat.sentences)
        lateness = (self._audio.delay or 0.0) if beat.reveals and self._audio.speaks else 0.0
        self._unshown.append((now + lateness, beat))

    def _show(self, beat: Beat) -> None:
        for message in beat.shows:
            if isinstance(message, messages.Scene | messages.Board):
                self._view = message.view
        self._cue(beat)
