"""Phones taking seats and giving them up. A seat's secret stays its owner's."""

from host.engine import play
from host.engine.game import HIDDEN
from host.engine.moves import Answer, Leave, Redeal, Together
from host.engine.view import view
from host.scripts.say.wording import mark, written

from . import checks, inputs, messages, moves, privacy, question, snapshot
from .dialogue import Dialogue
from .narrator import Narrator
from .phone_state import Hand


def _hand(talk: Dialogue, name: str) -> Hand:
    return talk.record.seat_keys[name], sum(talk.state.draws.values())


def note_hands_seen(talk: Dialogue, resumed: bool = False) -> None:
    """Count a hand as seen once it is on the laptop or a phone, or after `resume`, when nobody knows."""
    for name in view(talk.state).turn.roles.values():
        if (resumed or talk.ask.kind.private or name in talk.with_phones) and snapshot.private(talk, name):
            talk.phones = talk.phones.having_shown(_hand(talk, name))


def is_guarded(talk: Dialogue, name: str) -> bool:
    """Say whether a phone that took this seat now would learn a secret that somebody has given or looked at."""
    if name not in talk.state.table.seats or talk.state.over:
        return False
    has_seen_a_hand = bool(snapshot.private(talk, name)) and _hand(talk, name) in talk.phones.seen
    return has_seen_a_hand or view(talk.state).turn.answers.get(name) == HIDDEN


def paired(talk: Dialogue, out: Narrator, keys: frozenset[str]) -> None:
    had, was_on_phones = talk.with_phones, talk.on_phones
    talk.phones = talk.phones.paired_with(keys)
    for name in (name for name in talk.with_phones if name not in had):
        if snapshot.holds_a_secret(talk, name):  # This is said aloud so that nobody can look unnoticed.
            out.say(f"A phone has taken {mark(name)}'s seat, and can see {mark(name)}'s secret.")
        else:
            out.add(messages.Say(written(f"{mark(name)} has a phone.")))
    if talk.ask.kind.private and talk.ask.player in set(talk.with_phones) - set(had):
        privacy.off_the_laptop(talk)
        question.begin(talk, out)
    elif talk.ask.kind.keys_only and bool(talk.on_phones) != bool(was_on_phones) and not talk.on_break:
        talk.look = talk.look.rewarned(talk.now)
        question.prompt(talk, out)


def claimed(talk: Dialogue, out: Narrator, name: str) -> None:
    talk.phones = talk.phones.claimed(talk.now)
    secret = ", which holds a secret" * is_guarded(talk, name)
    out.say(f"A phone wants {mark(name)}'s seat{secret}. If it is {mark(name)}'s own, type: allow.")


def gave_up(talk: Dialogue, out: Narrator, event: inputs.GaveUp) -> None:
    name = event.name
    if event.added_it and not _has_played(talk, name) and play.allows(talk.state, Leave(name)):
        checks.withdraw(talk, out)
        moves.make(talk, out, Leave(name), "phone")
    elif is_guarded(talk, name) and snapshot.private(talk, name) and play.allows(talk.state, Redeal()):
        checks.withdraw(talk, out)
        out.say(f"A phone that saw {mark(name)}'s cards has left the seat, so I am dealing again.")
        moves.make(talk, out, Redeal(), "phone")


def _has_played(talk: Dialogue, name: str) -> bool:
    moves_made = (step.move for step in talk.record.steps)
    answers = (each for move in moves_made for each in (move.answers if isinstance(move, Together) else (move,)))
    has_answered = any(isinstance(each, Answer) and each.player == name for each in answers)
    was_renamed = talk.record.seat_keys[name] != name
    return has_answered or was_renamed or bool(talk.state.table.scores[name])
