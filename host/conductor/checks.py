"""Asking whether something was meant, before it is carried out."""

from copy import copy
from dataclasses import replace

from host.engine.kinds import Kind
from host.intent import Intent
from host.scripts.understand.typed import NotUnderstood

from . import intents, messages, privacy, question
from .dialogue import CONFIRM, Dialogue
from .narrator import Narrator
from .requests import Needless
from .roll_call import Pending

SECONDS = 10.0  # After this, a "yes" may be a reply to anyone.


def ask(talk: Dialogue, out: Narrator, intent: Intent, via: str) -> None:
    """Whatever would be refused, or would change nothing, is answered at once."""
    if intent.kind == "end" and talk.state.over:
        intent = Intent("quit")
    has_new_words = bool(intent.value or intent.votes) or not set(intent.players) <= set(talk.state.table.seats)
    if intents.changes_a_secret(talk, intent) or (talk.ask.keys_only and has_new_words):
        raise NotUnderstood("I cannot check that aloud, as it may be secret. Type it on its own.")
    trial = replace(talk, wording=copy(talk.wording))
    try:
        intents.attempt(trial, Narrator(trial.wording, trial.sounds_like), intent, via)
    except Needless:
        return intents.carry_out(talk, out, intent, via)
    talk.check = Pending(intent, talk.now + SECONDS)
    return question.begin(talk, out)


def answer(talk: Dialogue, out: Narrator, yes: bool, via: str) -> None:
    assert talk.check
    intent = talk.check.intent
    out.add(messages.Answer(CONFIRM.about, None, "yes" if yes else "no", via))
    out.say("" if yes else "All right.")
    withdraw(talk, out)
    if yes:
        intents.carry_out(talk, out, intent, via)
    else:
        _go_back(talk, out)


def withdraw(talk: Dialogue, out: Narrator) -> None:
    """Drop any check, as if it had never been asked."""
    if not talk.check:
        return
    talk.check = None
    talk.token += 1
    talk.open_questions()
    if talk.ask.kind is Kind.WARNING:  # The room may have looked back meanwhile.
        privacy.warn_afresh(talk)
        question.prompt(talk, out)


def lapse(talk: Dialogue, out: Narrator) -> None:
    if talk.check and talk.now > talk.check.lapses_at:
        withdraw(talk, out)
        _go_back(talk, out)


def _go_back(talk: Dialogue, out: Narrator) -> None:
    if not (talk.ask.kind.talk or talk.on_break):
        question.prompt(talk, out)
