"""Carrying out an intent, whoever it came from. Each command in the table has its handler here or in `requests`."""

from msgspec.structs import replace

from host.engine import play
from host.engine.game import HIDDEN
from host.engine.moves import (
    Answer,
    Change,
    End,
    IllegalMove,
    Join,
    Leave,
    Lock,
    Mend,
    Move,
    Rename,
    Reseat,
    SetClock,
    SetEnding,
    SetScore,
    SetTarget,
    Skip,
    Together,
)
from host.engine.table import check_new_name
from host.engine.view import view
from host.intent import ANSWER, DECLARATION, Intent, Voter
from host.scripts.say import ending
from host.scripts.say.wording import mark
from host.scripts.understand.typed import NotUnderstood

from . import asides, moves, question, requests, waiting
from .dialogue import Dialogue
from .narrator import Narrator
from .requests import Needless

A_SECRET = "That answer is secret, so only a key or its own phone can change it."


def carry_out(talk: Dialogue, out: Narrator, intent: Intent, via: str) -> None:
    """Carry out the intent, or raise `IllegalMove` or `NotUnderstood` if that cannot be done now."""
    try:
        attempt(talk, out, intent, via)
    except Needless as needless:
        out.say(str(needless))
        if not talk.ask.kind.talk:
            question.prompt(talk, out)


def attempt(talk: Dialogue, out: Narrator, intent: Intent, via: str) -> None:
    """Do what `carry_out` does, but raise `Needless` if the intent would change nothing."""
    if intent.instead:
        intent = made_room_for(talk, out, intent)
    move = _move(talk, intent, via)
    if isinstance(move, Answer) and asides.is_one(talk, move):
        asides.take(talk, out, move, via)
    elif isinstance(move, Mend) and (meant := _reopening_its_turn(talk, move)):
        made_room_for(talk, out, intent)
        moves.make(talk, out, meant, via)
    elif move:
        moves.make(talk, out, move, via)
    elif intent.kind == "undo" and talk.timing.was_just_extended(talk.record.progress, talk.now):
        requests.take_back_time(talk, out)
    elif intent.kind == "undo":
        moves.undo(talk, out)
    elif intent.kind == "quit":
        moves.stop(talk, out)
    else:
        _serve(talk, out, intent, via)


def made_room_for(talk: Dialogue, out: Narrator, intent: Intent) -> Intent:
    """Take back the answers that the intent replaces, and return it as if they had never been given."""
    moves.retract(talk, out)
    out.say("Taken back.")
    return replace(intent, instead=False)


def _reopening_its_turn(talk: Dialogue, mend: Mend) -> Answer | None:
    """Return the answer that was meant, if this corrects one that has just ended a turn that would have gone on."""
    said_back = talk.moment.said_back
    if not said_back or said_back[0] != mend.player or play.allows(talk.state, mend):
        return None
    before, _, step = talk.record.undone()
    if not isinstance(step.move, Answer) or before.state.last == talk.state.last:
        return None
    meant = replace(step.move, value=mend.value)
    return meant if play.allows(before.state, meant) else None


def _serve(talk: Dialogue, out: Narrator, request: Intent, via: str) -> None:
    asked = talk.ask
    ask_again = requests.serve(request, talk, out, via)
    if talk.ask != asked:
        question.begin(talk, out)
    elif ask_again:
        question.prompt(talk, out)


def _move(talk: Dialogue, intent: Intent, via: str) -> Move | None:
    if intent.kind == ANSWER:
        return _answer(talk, intent)
    if intent.kind == DECLARATION:
        return _declaration(talk, intent)
    match intent:
        case Intent("vote"):
            return _call_the_vote(talk, via)
        case Intent("skip"):
            return Skip()
        case Intent("end"):
            return End()
        case Intent("change") if via != "keys" and changes_a_secret(talk, intent):
            raise NotUnderstood(A_SECRET)
        case Intent("change", str(name)):
            return _change(talk, name, intent)
        case Intent("join", str(name), after, None) if after and name in talk.state.table.here:
            return Reseat(name, after)
        case Intent("join", str(name), after, points):
            if name not in talk.state.table.seats:
                check_new_name(name, talk.state.table.seats)
            return Join(name, after or None, points)
        case Intent("leave", str(name)):
            return Leave(name)
        case Intent("score", str(name), amount=int(points)):
            return SetScore(name, points)
        case Intent("give" | "take", str(name), amount=int(points)):
            return SetScore(name, talk.state.table.scores[name] + (points if intent.kind == "give" else -points))
        case Intent("rename", str(name), new):
            check_new_name(new, [other for other in talk.state.table.seats if other != name])
            return Rename(name, new)
        case Intent("target", amount=int(points)):
            return SetTarget(points)
        case Intent("seconds", amount=seconds):
            return SetClock(seconds or None)
        case Intent("last round"):
            return _in_turns(talk, len(talk.state.table.here))
        case Intent("last card"):
            return _in_turns(talk, 1)
        case Intent("minutes", amount=int(minutes)):
            return _in_minutes(talk, minutes)
    return None


def _in_turns(talk: Dialogue, turns: int) -> SetEnding:
    """To call the last round again is only to speak of it, and does not start another."""
    if 0 < (view(talk.state).turns_left or 0) <= turns:
        raise Needless(ending.minutes_left(talk.state, talk.evening.seconds))
    return SetEnding(turns)


def _in_minutes(talk: Dialogue, minutes: int) -> SetEnding:
    if minutes and not talk.night.keeps_time:
        raise NotUnderstood("There is no clock here. Use last round, or last card.")
    if not minutes and talk.state.ends_at is None and talk.state.last_turn is None:
        raise Needless(f"There is no limit but the target: first to {talk.state.options.target}.")
    return SetEnding(minutes=minutes, at=round(talk.evening.seconds, 1))


def _answer(talk: Dialogue, intent: Intent) -> Answer:
    ask = talk.ask
    if intent.about:
        return Answer(intent.about, intent.player, intent.value)
    if intent.player is None:
        return Answer(ask.about, ask.player, intent.value)
    is_asked = intent.player in talk.roll.waiting(ask.about) and intent.value in ask.choices
    amendable = (about for about, values in play.rules_of(talk.state).amendable.items() if intent.value in values)
    return Answer(ask.about if is_asked else next(amendable, ask.about), intent.player, intent.value)


def _declaration(talk: Dialogue, intent: Intent) -> Together:
    about = talk.ask.about
    votes = {who: value for who, value in intent.votes if isinstance(who, str)}
    if rest := dict(intent.votes).get(Voter.REST):
        votes |= {name: rest for name in talk.roll.waiting(about) if name not in votes}
    return Together(tuple(Answer(about, name, value) for name, value in votes.items()))


def _call_the_vote(talk: Dialogue, via: str) -> Move:
    """Return the move that ends any timed talk, or that gives up on the phones at a sealed vote."""
    ask = talk.ask
    if ask.kind.timed:
        return Answer(ask.about, ask.player, "vote" if "vote" in ask.choices and via != "phone" else ask.choices[0])
    if waiting.may_move_on(talk) or (via == "keys" and waiting.is_sealed(talk)):
        return Lock(chosen=True)
    if ask.about not in talk.script.voting:
        raise NotUnderstood("Nobody has the floor just now.")
    raise (Needless if via == "voice" else NotUnderstood)("We are voting.")


def changes_a_secret(talk: Dialogue, intent: Intent) -> bool:
    return intent.kind == "change" and on_record(talk, intent) == HIDDEN


def on_record(talk: Dialogue, change: Intent) -> str | None:
    """Return the answer that a change would mend, as the room knows it."""
    public = view(talk.state)
    turn = public.last if is_for_the_last_turn(talk, change) else public.turn
    return turn.answers.get(change.player or "") if turn else None


def is_for_the_last_turn(talk: Dialogue, change: Intent) -> bool:
    """A player's latest answer is in the turn in play if they have given one, and otherwise in the turn just scored."""
    return change.of_last_turn or talk.state.over or change.player not in view(talk.state).turn.answers


def _change(talk: Dialogue, name: str, change: Intent) -> Move:
    state, value = talk.state, change.value
    is_a_mend = is_for_the_last_turn(talk, change)
    owes_a_secret = any(ask.player == name and ask.kind.secret for ask in play.asks(state))
    if is_a_mend and not change.of_last_turn and state.last and talk.question.kind.secret and owes_a_secret:
        raise IllegalMove("sealed")  # It may have been meant as that secret, and a mend is said aloud.
    if on_record(talk, change) == value:
        raise Needless(f"That is what I have for {mark(name)}.")
    if is_a_mend:
        return Mend(name, value)
    return Change(name, value) if play.rules_of(state).mendable else _answer(talk, Intent(ANSWER, name, value))
