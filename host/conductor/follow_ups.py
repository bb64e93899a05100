"""Asking for what an intent lacks: a name, an answer, a number, or the voters behind a count."""

from typing import NamedTuple

from msgspec.structs import replace

from host.engine import play
from host.engine.moves import IllegalMove
from host.engine.view import view
from host.intent import DECLARATION, UNHEARD, Intent, Voter
from host.scripts.say import questions
from host.scripts.understand import details
from host.scripts.understand.commands import COMMANDS
from host.scripts.understand.typed import NotUnderstood

from . import intents
from .dialogue import Dialogue
from .narrator import Narrator
from .own_questions import FollowUp

_SECRET = "I cannot ask about that here, as the reply may be secret. Type the whole of it on one line."


class Lack(NamedTuple):
    wants: str
    question: str


def completed(talk: Dialogue, said: Intent | None) -> Intent | None:
    """Return the open follow-up's intent with this reply in it, or None if it is no reply to that."""
    if not (said and (follow_up := talk.follow_up)):
        return None
    return details.completed(follow_up.intent, follow_up.wants, said, talk.ask.choices)


def filled(talk: Dialogue, intent: Intent) -> Intent:
    """Fill in whatever can only be one thing."""
    if intent.kind == DECLARATION:
        return _with_the_voters_left(talk, intent)
    if intent.kind == "change" and intent.player and UNHEARD in intent.value:
        was = intents.on_record(talk, intent) or ""
        pairs = zip(intent.value.split(), was.split(), strict=False)
        return replace(intent, value=" ".join(old if new == UNHEARD else new for new, old in pairs))
    return intent


def lack(talk: Dialogue, intent: Intent) -> Lack | None:
    if intent.is_part_of_an_answer:
        return Lack(details.THE_REST, talk.script.missing(intent.value))
    if intent.kind != DECLARATION:
        slot = details.lacking(intent)
        return Lack(slot, questions.for_a_slot(intent, slot)) if slot else None
    if intent.lacks_its_side:
        return Lack("answer", questions.WHICH_SIDE)
    if Voter.SPEAKER in dict(intent.votes):
        return Lack(details.SPEAKER_NAME, questions.SPEAKER)
    groups = details.unnamed(intent, talk.ask.choices)
    return Lack(details.VOTERS, questions.for_voters(intent, groups[0])) if groups else None


def ask(talk: Dialogue, out: Narrator, intent: Intent, lacks: Lack, via: str, unsure: bool) -> None:
    """The game's own question stays open meanwhile."""
    if lacks.wants == "answer" and intent.kind == "change":
        _check_there_is_one(talk, intent)
    if talk.ask.kind.keys_only and via == "keys":
        raise NotUnderstood(_SECRET)
    again(talk, out, FollowUp(intent, *lacks, unsure and not _is_checked_by(intent, lacks.wants)))


def again(talk: Dialogue, out: Narrator, follow_up: FollowUp) -> None:
    talk.own, talk.roll = talk.own.asking(follow_up.asked_at(talk.now)), talk.roll.listening_afresh()
    out.say(follow_up.question)


def _is_checked_by(intent: Intent, wants: str) -> bool:
    """Say whether a reply to this question bears out the whole intent, so that it needs no check as well."""
    if intent.kind == DECLARATION:
        return all(who is Voter.COUNTED for who, _ in intent.votes)
    return intent.kind not in COMMANDS or wants == COMMANDS[intent.kind].needs[-1][0]


def _check_there_is_one(talk: Dialogue, change: Intent) -> None:
    """Refuse at once to mend an answer that was never given, or is secret."""
    if intents.changes_a_secret(talk, change):
        raise NotUnderstood(intents.A_SECRET)
    is_mendable = play.rules_of(talk.state).mendable
    if intents.on_record(talk, change) is None:
        raise IllegalMove("did-not-vote" if talk.state.last and is_mendable else "not-guessed", change.player or "")
    if intents.is_for_the_last_turn(talk, change) and not is_mendable:
        raise IllegalMove("revealed")


def _with_the_voters_left(talk: Dialogue, intent: Intent) -> Intent:
    """Check that a count adds up, and place the speaker or the last group if only one choice is left."""
    due = talk.roll.waiting(talk.ask.about)
    free = [name for name in due if name not in intent.players]
    votes, kinds = list(intent.votes), [who for who, _ in intent.votes]
    if Voter.COUNTED in kinds:
        for name in set(intent.players) - {*due, *view(talk.state).turn.answers}:
            raise IllegalMove("no-vote", name)
        spare = len(free) - kinds.count(Voter.COUNTED) - kinds.count(Voter.SPEAKER)
        if spare < 0 or (spare and Voter.REST not in kinds):
            raise NotUnderstood(questions.expected_votes(len(due)))
    if intent.lacks_its_side:
        return intent
    if Voter.SPEAKER in kinds and len(free) == 1:
        votes = [(free[0] if who is Voter.SPEAKER else who, value) for who, value in votes]
    elif Voter.SPEAKER not in kinds and not details.unnamed(intent, talk.ask.choices):
        votes = [(free.pop(0) if who is Voter.COUNTED else who, value) for who, value in votes]
    return replace(intent, votes=tuple(votes))
