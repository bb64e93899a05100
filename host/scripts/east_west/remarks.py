"""What is worth noticing in East and West, during a game and at its end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from host.engine.east_west import EastWestTurn
from host.engine.east_west.turn import SIDES
from host.engine.record import Played

from ..script import Award, Observation, streak

REMARKS = {
    "reign": (
        "{who} reigns. That's {n} in a row.",
        "{n} straight wins. Can anyone stop {who}?",
        "Still champion, after {n}: {who}.",
    ),
    "reads the room": (
        "{who} reads this room. {n} deals running.",
        "{n} deals in a row called right, {who}.",
        "Mind reader! That's {n} running, {who}.",
    ),
    "alone again": ("{who}, alone again. Splendid.", "Once more, {who} against the world.", "{who} goes solo again."),
    "alone": ("{who} stands alone. Respect.", "A brave lone vote from {who}.", "One against the room: {who}."),
    "backer": ("One loyal vote, from {who}.", "Only {who} voted the other way."),
    "agree": (
        "{who} have agreed {n} times out of {n}.",
        "{who} still have not disagreed.",
        "Are {who} comparing notes?",
    ),
    "differ": ("{who} have yet to agree on anything.", "{who}: opposite sides, all {n} times."),
    "side": ("That's {n} in a row for {word}.", "{word} again! {n} running."),
}
_REIGNS, _READINGS, _AGREEMENTS, _DIFFERENCES, _SIDE_RUNS = (3, 5, 7), (2, 3, 4), (4, 7), (4,), (4, 6)


def _turns(played: Played) -> list[EastWestTurn]:
    return [scored.turn for scored in played.turns if isinstance(scored.turn, EastWestTurn)]


def _lone_voter(turn: EastWestTurn) -> str | None:
    few, many = sorted((turn.voters(side) for side in SIDES), key=len)
    return few[0] if len(few) == 1 and len(many) >= 2 else None


def _dissenter(turn: EastWestTurn) -> str | None:
    """Return the lone voter, if not even the dealer or contender took their side."""
    name = _lone_voter(turn)
    return name if name and turn.votes[name] not in turn.picks.values() else None


def _meetings(turns: Sequence[EastWestTurn], pair: Sequence[str]) -> list[bool]:
    """Say, for each turn in which both players took a side, whether it was the same one."""
    taken = ([(turn.picks | turn.votes).get(name) for name in pair] for turn in turns)
    return [one == other for one, other in taken if one in SIDES and other in SIDES]


def observations(played: Played) -> Iterator[Observation]:
    turns = _turns(played)
    last, winner = turns[-1], turns[-1].winner
    if winner and "ken-jennings" in played.state.options.variants:
        reign = streak([turn.winner == winner for turn in turns])
        if reign in _REIGNS:
            yield Observation("reign", (winner,), reign)
    if winner and not last.contender:
        readings = streak([turn.winner == winner for turn in turns if turn.dealer == winner])
        if readings in _READINGS:
            yield Observation("reads the room", (winner,), readings)
    yield from _pairs(turns)
    if dissenter := _dissenter(last):
        if len(turns) > 1 and _dissenter(turns[-2]) == dissenter:
            yield Observation("alone again", (dissenter,))
        elif len(last.voters(last.majority)) >= 3:
            yield Observation("alone", (dissenter,))
    elif last.contender and (backer := _lone_voter(last)) and len(last.voters(last.majority)) >= 3:
        yield Observation("backer", (backer,))
    run = streak([turn.majority == last.majority for turn in turns])
    if last.majority and run in _SIDE_RUNS:
        yield Observation("side", (), run, last.majority.title())


def _pairs(turns: Sequence[EastWestTurn]) -> Iterator[Observation]:
    took_a_side = [name for name, side in (turns[-1].picks | turns[-1].votes).items() if side in SIDES]
    for pair in combinations(took_a_side, 2):
        meetings = _meetings(turns, pair)
        if all(meetings) and len(meetings) in _AGREEMENTS:
            yield Observation("agree", pair, len(meetings))
        elif not any(meetings) and len(meetings) in _DIFFERENCES:
            yield Observation("differ", pair, len(meetings))


def awards(played: Played) -> Iterator[Award]:
    turns, names = _turns(played), played.state.table.seats
    debates = Counter((turn.winner,) for turn in turns if turn.winner and turn.contender)
    readings = Counter((turn.winner,) for turn in turns if turn.winner and not turn.contender)
    alone = Counter((name,) for name in map(_dissenter, turns) if name)
    agreements = {pair: sum(_meetings(turns, pair)) for pair in combinations(names, 2)}
    with_the_room = Counter((name,) for turn in turns if turn.majority for name in turn.voters(turn.majority))
    yield Award("Best persuader", debates, "winning {n} debates")
    yield Award("Mind reader", readings, "calling the room {n} times")
    yield Award("Free spirit", alone, "standing alone {n} times")
    yield Award("Kindred spirits", agreements, "agreeing {n} times", least=4)
    yield Award("Voice of the table", with_the_room, "{n} winning votes", least=3)
