"""The host's questions between one game and the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from host.engine import setup
from host.engine.game import Ask
from host.engine.moves import Options, Rematch
from host.engine.registry import GAMES
from host.engine.state import State

from .own_questions import Aside

WHICH_GAME = Aside(Ask("game", None, tuple(GAMES)))


def which_variant(game: str) -> Aside:
    return Aside(Ask("variant", None, GAMES[game].variants), game)


def move(
    state: State, game: str, variants: Sequence[str], earlier: Options | None = None, phones: bool = False
) -> Rematch:
    """Return a rematch. From its `earlier` play, a game keeps secrets, house rules, and any chosen target or clock."""
    old, players = earlier or state.options, len(state.table.here)
    if game != old.game:
        return Rematch(setup.options(game, players, variants, phones=phones))
    seconds = None if old.seconds == setup.options(game, players, old.variants).seconds else old.seconds
    target = old.target if old.own_target else None
    new = setup.options(game, players, variants, target=target, seconds=seconds)
    clock_is_off = old.seconds is None and new.variants == old.variants
    return Rematch(
        replace(old, variants=new.variants, target=new.target, seconds=None if clock_is_off else new.seconds)
    )
