"""What every table has: seats, scores, and people arriving and leaving."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from host.text import fold, name_key

from .moves import IllegalMove

MOST_PLAYERS, LONGEST_NAME, MOST_POINTS = 8, 40, 99_999
LONGEST_CLOCK = 86_400  # The limit is in seconds.
_V = TypeVar("_V")


class Renaming(Struct, frozen=True):
    old: str
    new: str

    def of(self, name: str) -> str:
        return self.new if name == self.old else name

    def each(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.of, names))

    def keys(self, by_name: Mapping[str, _V]) -> dict[str, _V]:
        return {self.of(name): value for name, value in by_name.items()}


class Table(Struct, frozen=True):
    scores: dict[str, int]  # Everyone who has ever had a seat is here, in clockwise order.
    absent: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # These players play from the next turn.
    moving: tuple[tuple[str, str], ...] = ()  # From the next turn, the first of each pair sits after the second.

    @property
    def seats(self) -> list[str]:
        return list(self.scores)

    @property
    def present(self) -> list[str]:
        return [name for name in self.scores if name not in self.absent and name not in self.waiting]

    @property
    def here(self) -> list[str]:
        return [name for name in self.scores if name not in self.absent]

    def after(self, name: str, skip: Container[str] = ()) -> list[str]:
        """List the players in play, clockwise from `name`'s left and round to `name`."""
        seats, present = self.seats, self.present
        start = seats.index(name) + 1
        return [seat for seat in seats[start:] + seats[:start] if seat in present and seat not in skip]

    def paid(self, points: Mapping[str, int]) -> "Table":
        return replace(self, scores={name: max(0, total + points.get(name, 0)) for name, total in self.scores.items()})

    def scored(self, name: str, points: int) -> "Table":
        if not 0 <= points <= MOST_POINTS:
            raise IllegalMove("points")
        return replace(self, scores={**self.scores, name: points})

    def joined(self, name: str, after: str | None, points: int | None) -> "Table":
        if name in self.here:
            raise IllegalMove("already-here", name)
        if len(self.here) >= MOST_PLAYERS:
            raise IllegalMove("full")
        if name not in self.scores:
            check_names([*self.seats, name])
        table = replace(
            self,
            scores={**self.scores, name: self.scores.get(name, 0)},
            absent=tuple(seat for seat in self.absent if seat != name),
            waiting=(*self.waiting, name),
        )
        if after is not None and after != name:
            table = table._with_seat(name, after)
        return table if points is None else table.scored(name, points)

    def left(self, name: str) -> "Table":
        if name not in self.here:
            raise IllegalMove("already-gone", name)
        if len(self.here) == 1:
            raise IllegalMove("last-player", name)
        waiting = tuple(seat for seat in self.waiting if seat != name)
        moving = tuple((who, after) for who, after in self.moving if who != name)
        return replace(self, absent=(*self.absent, name), waiting=waiting, moving=moving)

    def reseated(self, name: str, after: str) -> "Table":
        if name == after:
            raise IllegalMove("own-neighbour")
        return replace(self, moving=(*self.moving, (name, after)))

    def renamed(self, renaming: Renaming) -> "Table":
        moving = tuple((renaming.of(who), renaming.of(after)) for who, after in self.moving)
        return Table(renaming.keys(self.scores), renaming.each(self.absent), renaming.each(self.waiting), moving)

    def seated(self) -> "Table":
        """Return the table as a new turn finds it, with newcomers seated and changes of seat made."""
        table = replace(self, waiting=(), moving=())
        for name, after in self.moving:
            table = table._with_seat(name, after)
        return table

    def _with_seat(self, name: str, after: str) -> "Table":
        seats = [seat for seat in self.scores if seat != name]
        seats.insert(seats.index(after) + 1, name)
        return replace(self, scores={seat: self.scores[seat] for seat in seats})

    def leaders(self, also: Container[str] = ()) -> list[str]:
        """List the players on the highest score. Someone absent cannot win, unless named in `also`."""
        running = {name: total for name, total in self.scores.items() if name not in self.absent or name in also}
        return [name for name, total in running.items() if total == max(running.values())]


def check_names(names: Sequence[str], same: Callable[[str], str] = fold) -> None:
    """Refuse bad or duplicate names. A saved move is checked by `fold` alone, as an old save may hold Zoe and Zoë."""
    seen = set()
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME:
            raise IllegalMove("name-length")
        if not same(name):
            raise IllegalMove("name-blank")
        if same(name) in seen:
            raise IllegalMove("same-name", name)
        seen.add(same(name))


def check_new_name(name: str, others: Sequence[str]) -> None:
    check_names([name], name_key)
    if name_key(name) in map(name_key, others):
        raise IllegalMove("same-name", name)
