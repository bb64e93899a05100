"""The actions that carry out a phone's requests, in the lobby before a game and then in the game."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from host.conductor import effects, inputs, messages
from host.engine.moves import IllegalMove
from host.engine.table import MOST_PLAYERS, check_new_name
from host.runtime import Runtime
from host.scripts.say.refusals import refusal
from host.scripts.say.wording import written

from .view_state import Captioner, Latest, Picture

T = TypeVar("T")
_STATUS = {"not now": 409, "no such thing": 422, "not allowed": 403, "unsaved": 503}


class Refusal(Exception):
    def __init__(self, status: int, reason: str, waiting: bool = False) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason
        self.waiting = waiting  # The laptop has been asked, and may still agree.


class Actions(Protocol):
    def call(self, work: Callable[[], T]) -> Future[T]:
        """Run `work`, from any thread. Every other method must be called from within such work."""

    @property
    def keys(self) -> Mapping[str, str]:
        """Map each name to its seat key."""

    @property
    def here(self) -> Sequence[str]: ...

    def seat(self, name: str) -> None:
        """Seat a player at the table, unless they are there already."""

    def is_guarded(self, name: str) -> bool:
        """Say whether a phone in this seat would learn a secret that was there before it."""

    def claimed(self, name: str) -> None:
        """Tell the laptop that a phone wants this seat."""

    def gave_up(self, name: str, added_it: bool) -> None: ...

    def pair(self, keys: frozenset[str]) -> None: ...

    def send(self, event: inputs.Reply | inputs.Command) -> None: ...

    def announce(self, serving: messages.Serving) -> None: ...

    def notice(self, text: str) -> None:
        """Show a notice on the laptop."""

    def picture(self, serving: messages.Serving, paired: frozenset[str]) -> Picture: ...


class Lobby:
    def __init__(
        self,
        names: Sequence[str],
        publish: Callable[[], None],
        notice: Callable[[str], None],
        announce: Callable[[messages.Serving], None],
    ) -> None:
        self.names = list(names)  # The names are in clockwise order.
        self._is_open = True
        self._publish, self._notice, self._announce = publish, notice, announce
        self._paired: frozenset[str] = frozenset()
        self._lock = threading.Lock()

    def call(self, work: Callable[[], T]) -> Future[T]:
        done: Future[T] = Future()
        with self._lock:
            if self._is_open:
                done.set_result(work())
                self._publish()
            else:
                done.cancel()
        return done

    def close(self) -> None:
        with self._lock:
            self._is_open = False

    @property
    def keys(self) -> Mapping[str, str]:
        return {name: name for name in self.names}

    @property
    def here(self) -> Sequence[str]:
        return self.names

    def seat(self, name: str) -> None:
        if name in self.names:
            return
        try:
            check_new_name(name, self.names)
        except IllegalMove as error:
            raise Refusal(422, written(refusal(error))) from error
        if len(self.names) >= MOST_PLAYERS:
            raise Refusal(409, refusal(IllegalMove("full")))
        self.names.append(name)

    def is_guarded(self, name: str) -> bool:
        return False

    def claimed(self, name: str) -> None:
        self._notice(f"Another phone wants the seat of {name}. If it is {name}'s own, type: allow")

    def gave_up(self, name: str, added_it: bool) -> None:
        if added_it:
            self.names.remove(name)
            self._notice(f"{name} has left.")

    def pair(self, keys: frozenset[str]) -> None:
        for seat, name in enumerate(self.names, 1):
            if name in keys - self._paired:
                self._notice(f"{seat}. {name} has a phone.")
        self._paired = keys

    def send(self, event: inputs.Reply | inputs.Command) -> None:
        raise Refusal(409, "The game has not begun.")

    def announce(self, serving: messages.Serving) -> None:
        self._announce(serving)

    def notice(self, text: str) -> None:
        self._notice(text)

    def picture(self, serving: messages.Serving, paired: frozenset[str]) -> Picture:
        return Picture(serving, self.keys, paired, order=tuple(self.names))


class GameActions:
    def __init__(self, runtime: Runtime, paired: frozenset[str], publish: Callable[[], None]) -> None:
        self._runtime = runtime
        self._captioner, self._room = Captioner(publish), Latest(lambda: None)
        self._seats: dict[str, Latest] = {}
        runtime.screens.add(self._captioner)
        runtime.screens.watch(self._room)
        self._watch(paired)

    def call(self, work: Callable[[], T]) -> Future[T]:
        return self._runtime.call(work)

    @property
    def keys(self) -> Mapping[str, str]:
        return self._runtime.conductor.talk.record.seat_keys

    @property
    def here(self) -> Sequence[str]:
        return self._runtime.conductor.talk.state.table.here

    def seat(self, name: str) -> None:
        if name not in self.here:
            self._act(inputs.Arrival(name))

    def is_guarded(self, name: str) -> bool:
        return self._runtime.conductor.is_guarded(name)

    def claimed(self, name: str) -> None:
        self._act(inputs.Claimed(name))

    def gave_up(self, name: str, added_it: bool) -> None:
        self._act(inputs.GaveUp(name, added_it))

    def pair(self, keys: frozenset[str]) -> None:
        self._watch(keys)
        self._act(inputs.Paired(keys))

    def send(self, event: inputs.Reply | inputs.Command) -> None:
        self._act(event)

    def announce(self, serving: messages.Serving) -> None:
        self._act(inputs.Moved(serving))

    def notice(self, text: str) -> None:
        self._runtime.post(inputs.Notice("", text))

    def picture(self, serving: messages.Serving, paired: frozenset[str]) -> Picture:
        seats = {key: seat.snapshot for key, seat in self._seats.items() if seat.snapshot and seat.snapshot.seat}
        room = self._room
        return Picture(serving, self.keys, paired, room.snapshot, seats, self._captioner.caption, room.drawn_at)

    def _watch(self, keys: frozenset[str]) -> None:
        for key in self._seats.keys() - keys:
            self._runtime.screens.drop(self._seats.pop(key))
        for key in keys - self._seats.keys():
            self._seats[key] = self._watcher(key)
            self._runtime.screens.watch(self._seats[key])

    def _watcher(self, key: str) -> Latest:
        return Latest(lambda: next((name for name, own in self.keys.items() if own == key), None))

    def _act(self, event: inputs.Input) -> None:
        for effect in self._runtime.act(event):
            if isinstance(effect, effects.ToSeat) and isinstance(effect.message, messages.Rejected):
                raise Refusal(_STATUS[effect.why], effect.message.reason)
