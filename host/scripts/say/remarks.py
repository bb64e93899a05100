"""What the host notices. Each remark is true of the record, and no wording comes twice in a game."""

from collections.abc import Iterator
from dataclasses import replace

from host.engine.record import Played

from ..registry import SCRIPTS
from ..script import Observation, streak
from .wording import Wording, named

_LONGEST_GAME = 80  # After this many turns, the wordings have run out.
_REST = 2  # Remarks are at least this many turns apart.
_NEVER_MISSED = ("near", "comeback", "reign")
_RUNS = (4, 7, 10)  # A run of this many scoring turns earns a remark.
_LATE_START = 5  # A player's first points earn a remark from this turn on.
_WORDINGS = {
    "near": ("{who}: {n} more to win.", "Watch {who}. Only {n} to go.", "Just {n} more, {who}."),
    "comeback": ("From last to first: {who}!", "What a comeback, {who}!", "{who} was last once. Not any more!"),
    "lead": (
        "{who} leads, on {n}.",
        "{who} goes ahead, with {n}.",
        "New leader: {who}, on {n}.",
        "That puts {who} on top.",
        "And {who} is out in front.",
    ),
    "run": (
        "{who}: points {n} turns running.",
        "{n} scoring turns in a row for {who}.",
        "No stopping {who}. That's {n} in a row.",
    ),
    "first points": ("And {who} is on the board!", "First points for {who}!"),
}


def remark(wording: Wording, played: Played, game: int) -> str:
    """Return at most one remark on the turn just scored. `game` counts the night's games."""
    state, turn = played.state, len(played.turns)
    if not wording.lively or not 0 < turn <= _LONGEST_GAME:
        return ""
    wordings = {**_WORDINGS, **SCRIPTS[state.options.game].remarks}
    rested = not any(f"remark {game} {turn - ago}" in wording.uses for ago in range(1, _REST))
    for seen in noticed(played):
        is_due = rested or seen.kind in _NEVER_MISSED
        if is_due and (line := wording.fresh(f"remarks {game} {seen.kind}", *wordings[seen.kind])):
            wording.count(f"remark {game} {turn}")
            return line.format(who=named(seen.names) if seen.names else "", n=seen.number, word=seen.word)
    return ""


def recall(wording: Wording, played: Played, game: int) -> None:
    """After a resume, use up the wordings that the table has had."""
    for count, standing in enumerate(played.standings[:_LONGEST_GAME], 1):
        remark(
            wording,
            replace(played, state=standing, turns=played.turns[:count], standings=played.standings[:count]),
            game,
        )


def noticed(played: Played) -> Iterator[Observation]:
    """Yield everything that could be said of the last turn, the most pressing first."""
    own = SCRIPTS[played.state.options.game].observations(played)
    lead = list(_lead(played))
    comeback = [seen for seen in lead if seen.kind == "comeback"]
    here = set(played.state.table.here)
    for seen in (*_near(played), *comeback, *own, *lead, *_runs(played)):
        if here.issuperset(seen.names):
            yield seen


def _before(played: Played) -> dict[str, int]:
    table, points = played.state.table, played.turns[-1].points
    return {name: table.scores[name] - points.get(name, 0) for name in table.here}


def _near(played: Played) -> Iterator[Observation]:
    scores, options = played.state.table.scores, played.state.options
    brink = options.target - SCRIPTS[options.game].reach
    before, leaders = _before(played), played.state.table.leaders()
    if any(before[name] < brink <= scores[name] for name in leaders):
        yield Observation("near", tuple(leaders), options.target - scores[leaders[0]])


def _lead(played: Played) -> Iterator[Observation]:
    table, before = played.state.table, _before(played)
    leader, *level = table.leaders()
    led = [name for name in before if before[name] == max(before.values())]
    if level or led == [leader] or len(played.turns) < 2:
        return
    if _was_far_behind(played, leader):
        yield Observation("comeback", (leader,), table.scores[leader])
    yield Observation("lead", (leader,), table.scores[leader])


def _was_far_behind(played: Played, name: str) -> bool:
    """Say whether the player was once last, by more than a good turn, and has not led since."""
    reach = SCRIPTS[played.state.options.game].reach
    for standing in reversed(played.standings[:-1]):
        table = standing.table
        others = [table.scores[other] for other in table.here if other != name]
        if name not in table.here or not others or table.scores[name] > max(others):
            return False
        if table.scores[name] <= min(others) and table.scores[name] + reach < max(others):
            return True
    return False


def _runs(played: Played) -> Iterator[Observation]:
    points = played.turns[-1].points
    runs = {name: streak([name in turn.points for turn in played.turns]) for name in points}
    longest = max(runs.values(), default=0)
    holders = tuple(name for name in runs if runs[name] == longest)
    if longest in _RUNS and len(holders) <= 2:
        yield Observation("run", holders, longest)
    for name, before in _before(played).items():
        never_scored = not any(name in turn.points for turn in played.turns[:-1])
        if name in points and not before and never_scored and len(played.turns) >= _LATE_START:
            yield Observation("first points", (name,))
