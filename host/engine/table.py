"""What every table has: seats, scores, and people arriving and leaving."""

from collections.abc import Container, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from host.text import fold

from .moves import IllegalMove

MOST_PLAYERS, LONGEST_NAME, MOST_POINTS = 8, 40, 99_999


class Table(Struct, frozen=True):
    scores: dict[str, int]  # everyone who has ever had a seat, clockwise
    absent: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # they play from the next turn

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
        """Those in play, clockwise from `name`'s left and round to `name`."""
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
        seats = self.seats if name in self.scores else [*self.seats, name]
        if after is not None and after != name:
            seats.remove(name)
            seats.insert(seats.index(after) + 1, name)
        table = Table(
            {seat: self.scores.get(seat, 0) for seat in seats},
            tuple(seat for seat in self.absent if seat != name),
            (*self.waiting, name),
        )
        return table if points is None else table.scored(name, points)

    def left(self, name: str) -> "Table":
        if name not in self.here:
            raise IllegalMove("already-gone", name)
        if len(self.here) == 1:
            raise IllegalMove("last-player", name)
        return Table(self.scores, (*self.absent, name), tuple(seat for seat in self.waiting if seat != name))

    def seated(self) -> "Table":
        return replace(self, waiting=())

    def leaders(self, also: Container[str] = ()) -> list[str]:
        """Those on the highest score. Someone absent cannot win, unless named in `also`."""
        running = {name: total for name, total in self.scores.items() if name not in self.absent or name in also}
        return [name for name, total in running.items() if total == max(running.values())]


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME:
            raise IllegalMove("name-length")
        if fold(name) in seen:
            raise IllegalMove("same-name", name)
        seen.add(fold(name))
