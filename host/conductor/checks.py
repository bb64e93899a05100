"""Asking whether something was meant, before it is carried out."""

from copy import copy
from dataclasses import replace

from host.engine.kinds import Kind
from host.intent import NO, YES, Intent
from host.scripts.say import questions, table
from host.scripts.understand.phrases import LIKE_YES
from host.scripts.understand.typed import NotUnderstood

from . import intents, messages, question
from .dialogue import CONFIRM, Dialogue
from .narrator import Narrator
from .own_questions import Check
from .requests import Needless


def ask(talk: Dialogue, out: Narrator, intent: Intent, via: str) -> None:
    """Ask whether the intent was meant. One that would be refused, or would change nothing, is answered at once."""
    if via == "voice" and intent.own_answer and talk.ask.player and not talk.ask.kind.talk:
        return _offer(talk, out, intent)
    if intent.kind == "end" and talk.state.over:
        intent = Intent("quit")
    has_new_words = bool(intent.value or intent.votes) or not set(intent.players) <= set(talk.state.table.seats)
    if intents.changes_a_secret(talk, intent) or (talk.ask.kind.keys_only and has_new_words and via == "keys"):
        raise NotUnderstood("I cannot check that aloud, as it may be secret. Type it on its own.")
    try:
        intents.attempt(*rehearsal(talk), intent, via)
    except Needless:
        return intents.carry_out(talk, out, intent, via)
    is_a_mend = intent.kind == "change" and intents.is_for_the_last_turn(talk, intent)
    return put(talk, out, intent, questions.check(intent, talk.question, is_a_mend))


def rehearsal(talk: Dialogue) -> tuple[Dialogue, Narrator]:
    """Return a copy of the dialogue on which to try something, and a narrator whom nobody hears."""
    trial = replace(talk, wording=copy(talk.wording))
    return trial, Narrator(trial.wording, trial.sounds_like, trial.night)


def put(talk: Dialogue, out: Narrator, intent: Intent, words: str) -> None:
    """Put a question to the table, in front of the game's. A yes carries out the intent."""
    talk.own = talk.own.asking(Check.of(intent, words, talk.now, in_front=True))
    question.begin(talk, out)


def _offer(talk: Dialogue, out: Narrator, intent: Intent) -> None:
    """Offer a doubtful answer back. The question stays open, so the player may say yes, or just answer again."""
    words = table.offer(talk.wording, intent.value, talk.ask)
    talk.own = talk.own.asking(Check.of(intent, words, talk.now, in_front=False))
    talk.roll = talk.roll.listening_afresh()
    out.say(words)


def reply(talk: Dialogue, said: Intent | None, via: str) -> bool | None:
    """Return whether `said` confirms the open check, or None if it is no reply to one."""
    check = talk.check
    if not check or not said:
        return None
    if said in (YES, NO):
        return said == YES
    if check.in_front:  # The last thing done was the check itself, so "undo" only closes it.
        return said == check.intent if said == Intent("undo") else None
    may_be_a_yes = via == "voice" and said.own_answer in LIKE_YES and said != check.intent
    return False if may_be_a_yes else None


def answer(talk: Dialogue, out: Narrator, yes: bool, via: str) -> None:
    check = talk.check
    assert check
    if check.in_front:
        out.add(messages.Answer(CONFIRM.about, None, "yes" if yes else "no", via))
    if not yes:
        out.say("All right." if check.in_front else table.again(talk.ask))
    withdraw(talk, out)
    if yes:
        intents.carry_out(talk, out, check.intent, via)
    elif check.in_front:
        go_back(talk, out)


def withdraw(talk: Dialogue, out: Narrator) -> None:
    """Drop any check or follow-up question, as if it had never been asked."""
    if not talk.own.pending:
        return
    talk.own = talk.own.asking(None)
    talk.roll = talk.roll.listening_afresh()
    talk.open_questions()
    if talk.ask.kind is Kind.WARNING:
        talk.look = talk.look.covered(talk.now)
        question.prompt(talk, out)


def lapse(talk: Dialogue, out: Narrator) -> None:
    """An offer is left until something is heard, since listening afresh would cut off an answer that is under way."""
    if is_in_front(talk) and has_lapsed(talk) and talk.now > talk.own.stays_until:
        withdraw(talk, out)
        go_back(talk, out)


def is_in_front(talk: Dialogue) -> bool:
    """Say whether the host's own question has been asked over the game's, which must be asked again after it."""
    return bool(talk.is_confirming or talk.follow_up)


def has_lapsed(talk: Dialogue) -> bool:
    return bool(talk.own.pending and talk.now > talk.own.pending.lapses_at)


def go_back(talk: Dialogue, out: Narrator) -> None:
    if not (talk.ask.kind.talk or talk.on_break):
        question.prompt(talk, out)
