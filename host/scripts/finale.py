"""The end of a game."""

from collections import Counter

from msgspec.structs import replace

from host.engine.play import rules_of
from host.engine.record import Played

from .table import scores
from .wording import mark, named


def winners(played: Played) -> str:
    state = played.state
    points = state.table.scores[state.winners[0]]
    win = "wins" if len(state.winners) == 1 else "share the win"
    if sum(state.table.scores[name] == points for name in state.table.present) > len(state.winners):
        win += " on the tie-break"
    return f"{named(state.winners)} {win}, with {points}!" if points else f"{named(state.winners)} {win}!"


def honours(played: Played) -> list[str]:
    """The most divisive turn and the best persuader, where the game had them."""
    rules, options = rules_of(played.state), played.state.options
    verdicts = [(scored.turn, rules.verdict(options, scored.turn)) for scored in played.turns]
    lines = []
    if divided := [(turn, verdict.split) for turn, verdict in verdicts if verdict.split[1]]:
        turn, (more, fewer) = max(divided, key=lambda each: (each[1][1] / each[1][0], each[1][1]))
        shown = rules.shown(options, turn, None, True)
        what = f"card: {mark(shown.card)}" if shown.card else f"turn: {mark(next(iter(shown.roles.values())))}'s"
        lines.append(f"Most divisive {what}, {more} to {fewer}.")
    swayed: Counter[str] = Counter()
    for _, verdict in verdicts:
        swayed.update(verdict.swayed)
    if most := max(swayed.values(), default=0):
        lines.append(f"Best persuader: {named(name for name, count in swayed.items() if count == most)}.")
    return lines


def finale(played: Played) -> str:
    table = played.state.table
    runners = replace(table, absent=(*table.absent, *table.waiting))
    return " ".join([winners(played), scores(runners), *honours(played)])
