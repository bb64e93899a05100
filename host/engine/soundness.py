"""Checking that a record makes sense. Saves of format 1 have no checksums, so nothing else shows damage in one."""

from . import play, setup
from .record import Record
from .state import State
from .view import view


def check_sound(record: Record) -> None:
    """Raise `ValueError`, `LookupError` or `IllegalMove` if the record does not make sense."""
    standings = [step.standing for step in record.steps if step.standing]
    for state in (record.start, *standings, record.state):
        _check_state(state)
    if not record.state.table.scores.keys() <= record.seat_keys.keys():
        raise ValueError("someone never joined")


def _check_state(state: State) -> None:
    rules, options, table = play.rules_of(state), state.options, state.table
    setup.options(options.game, len(table.scores), options.variants)
    public = view(state)
    turns = [turn for turn in (public.turn, public.last) if turn]
    named = {name for turn in turns for name in (*turn.roles.values(), *turn.answers)}
    if not {*named, *public.paid, *state.winners, *table.absent, *table.waiting} <= table.scores.keys():
        raise ValueError("someone has no seat")
    legal = {value for values in rules.amendable.values() for value in values}
    if legal and public.last and not set(public.last.answers.values()) <= legal:
        raise ValueError("an answer is none of the choices")
    if options.target < 1 or not table.here or not (play.asks(state) or play.needs_draw(state)):
        raise ValueError("the game cannot go on")
    for name in public.turn.roles.values():
        view(state, name)
    if state.last:
        rules.verdict(options, state.last.turn)
