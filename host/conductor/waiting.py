"""Waiting for phones, any of which may be flat, lost or forgotten."""

from host.engine import play
from host.engine.kinds import Kind
from host.engine.moves import Lock
from host.scripts.say import phones

from .dialogue import Dialogue
from .narrator import Narrator

# The host waits this many seconds before it nudges a phone.
_FOR_A_TAP, _FOR_THOUGHT = 25.0, 60.0
_SETTLED, _WITH_NONE_IN = 4.0, 15.0  # For this many seconds, a call to move on is only a second call for the vote.


def follow(talk: Dialogue) -> None:
    on_hold = talk.paused or talk.lesson.skippable
    talk.phones = talk.phones.awaiting(talk.roll.called_id, talk.on_phones, talk.now, on_hold)


def nudge(talk: Dialogue, out: Narrator) -> None:
    """Say once who is being waited for, and how else they can answer."""
    wait, ask = talk.phones.wait, talk.ask
    patience = _FOR_A_TAP if ask.kind.secret else _FOR_THOUGHT
    if wait.names and not wait.nudged and not talk.paused and talk.now > wait.since + patience:
        talk.phones = talk.phones.nudged()
        out.say(phones.nudge(talk.wording, ask, wait.names))


def is_sealed(talk: Dialogue) -> bool:
    return bool(talk.phones.serving) and talk.ask.kind is Kind.SEALED and play.allows(talk.state, Lock())


def may_move_on(talk: Dialogue) -> bool:
    any_in = any(question.answered for question in talk.roll.questions)
    return is_sealed(talk) and talk.now > talk.phones.wait.since + (_SETTLED if any_in else _WITH_NONE_IN)
