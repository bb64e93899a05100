"""Waiting for phones, any of which may be flat, lost or forgotten."""

from host.engine import play
from host.engine.kinds import Kind
from host.engine.moves import Lock
from host.scripts import phones

from .dialogue import Dialogue
from .narrator import Narrator

# Seconds.
_FOR_A_TAP, _FOR_THOUGHT = 25.0, 60.0
_SETTLED, _WITH_NONE_IN = 4.0, 15.0  # until then, a call to move on is only a second call for the vote


def follow(talk: Dialogue) -> None:
    awaited = (talk.roll.called_id, talk.on_phones)
    if awaited != talk.awaited:
        talk.awaited, talk.awaited_since, talk.nudged = awaited, talk.now, False
    elif talk.paused or talk.teaching:
        talk.awaited_since = talk.now


def nudge(talk: Dialogue, out: Narrator) -> None:
    """Once, say who is being waited for, and how else they can answer."""
    names, ask = talk.awaited[1], talk.ask
    patience = _FOR_A_TAP if ask.kind.secret else _FOR_THOUGHT
    if names and not talk.nudged and not talk.paused and talk.now > talk.awaited_since + patience:
        talk.nudged = True
        out.say(phones.nudge(talk.wording, ask, names))


def is_sealed(talk: Dialogue) -> bool:
    return bool(talk.serving) and talk.ask.kind is Kind.SEALED and play.allows(talk.state, Lock())


def may_move_on(talk: Dialogue) -> bool:
    any_in = any(question.answered for question in talk.roll.questions)
    return is_sealed(talk) and talk.now > talk.awaited_since + (_SETTLED if any_in else _WITH_NONE_IN)
