"""The host's questions between one game and the next."""

import re

from host.engine import setup
from host.engine.game import Ask
from host.engine.moves import Rematch
from host.engine.registry import GAMES
from host.engine.state import State
from host.scripts.typed import choice

from .dialogue import Aside

WHICH_GAME = Aside(Ask("game", None, tuple(GAMES)))


def which_variant(game: str) -> Aside:
    return Aside(Ask("variant", None, GAMES[game].variants), game)


def variants(line: str, choices: tuple[str, ...]) -> str | None:
    """The variants that a line names, or None if it is something else. An empty line takes the first."""
    found = [choice(word, choices) for word in re.findall(r"[^\s,+]+", line)] or [choices[0]]
    return " ".join(filter(None, found)) if all(found) else None


def changed(state: State, game: str, chosen: list[str]) -> Rematch:
    """Within one game the table keeps its target, secrets and tie rule, and any clock that it chose itself."""
    old, players = state.options, len(state.table.here)
    if game != old.game:
        return Rematch(setup.options(game, players, chosen))
    seconds = None if old.seconds == setup.options(game, players, old.variants).seconds else old.seconds
    return Rematch(
        setup.options(game, players, chosen, target=old.target, secrets=old.secrets, seconds=seconds, ties=old.ties)
    )
