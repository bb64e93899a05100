"""The end of a game."""

from collections.abc import Mapping

from msgspec.structs import replace

from host.engine.play import rules_of
from host.engine.record import Played

from ..registry import SCRIPTS
from .table import scores
from .wording import mark, named, with_breaths

_MOST_AWARDS, _MOST_SHARING = 3, 2


def winners(played: Played) -> str:
    state = played.state
    if not state.winners:
        return "Nobody has scored, so nobody wins."
    points = state.table.scores[state.winners[0]]
    win = "wins" if len(state.winners) == 1 else "share the win"
    if sum(state.table.scores[name] == points for name in state.table.present) > len(state.winners):
        win += " on the tie-break"
    return f"{named(state.winners)} {win}, with {points}!" if points else f"{named(state.winners)} {win}!"


def honours(played: Played) -> list[str]:
    """Return the most divisive turn and the awards. An award that more than two would share goes to nobody."""
    rules, options = rules_of(played.state), played.state.options
    verdicts = [(scored.turn, rules.verdict(options, scored.turn)) for scored in played.turns]
    lines = []
    if divided := [(turn, verdict.split) for turn, verdict in verdicts if verdict.split[1]]:
        turn, (more, fewer) = max(divided, key=lambda each: (each[1][1] / each[1][0], each[1][1]))
        shown = rules.shown(options, turn, None, True)
        what = f"card: {mark(shown.card)}" if shown.card else f"turn: {mark(next(iter(shown.roles.values())))}'s"
        lines.append(f"Most divisive {what}, {more} to {fewer}.")
    return lines + _awards(played)


def _awards(played: Played) -> list[str]:
    given = {}
    for award in SCRIPTS[played.state.options.game].awards(played):
        most = max(award.counts.values(), default=0)
        holders = [holder for holder, count in award.counts.items() if count == most]
        names = tuple(name for holder in holders for name in holder)
        if most >= award.least and len(names) <= _MOST_SHARING and frozenset(names) not in given:
            each = " each" * (len(holders) > 1)
            given[frozenset(names)] = f"{award.title}: {named(names)}, for {award.reason.format(n=most)}{each}."
    return list(given.values())[:_MOST_AWARDS]


def tonight(wins: Mapping[str, int]) -> str:
    ranked = sorted(wins, key=lambda name: -wins[name])
    return f"Wins tonight: {', '.join(f'{mark(name)} {wins[name]}' for name in ranked)}." if ranked else ""


def finale(played: Played) -> str:
    table = played.state.table
    runners = replace(table, absent=(*table.absent, *table.waiting))
    return with_breaths(winners(played), scores(runners) * bool(played.state.winners), *honours(played))
