"""What the table says, typed at the laptop or spoken."""

from collections.abc import Iterator
from contextlib import contextmanager

from host.engine import play
from host.engine.moves import IllegalMove
from host.intent import ANSWER, DECLARATION, DETAIL, NO, YES, Intent, Meaning, Risk, Sense
from host.scripts.say import questions, table
from host.scripts.say.refusals import refusal
from host.scripts.understand import details, typed
from host.scripts.understand.commands import COMMANDS, risk
from host.scripts.understand.typed import NotUnderstood

from . import checks, follow_ups, inputs, intents, messages, moves, waiting
from .dialogue import CONFIRM, Dialogue
from .effects import Silence
from .narrator import Narrator

_TOO_LATE = "That was meant for the question before, so it was not taken."
_REPLY_OR_SECRET = "That could be your reply or a secret answer, so I took it as neither."
_NO_REPLY_HELPS = ("full", "agreed", "revealed", "locked", "unsealed")  # These rules refuse any reply alike.
_YES_OR_NO = "Yes or no?"
_MISSES_SPOKEN = 2


@contextmanager
def _refusing(talk: Dialogue, out: Narrator, via: str) -> Iterator[None]:
    """A follow-up question stays open after a reply that cannot be taken."""
    follow_up = talk.follow_up
    try:
        yield
    except (IllegalMove, NotUnderstood) as error:
        is_a_rule = isinstance(error, IllegalMove)
        checks.withdraw(talk, out)
        out.refuse(refusal(error) if isinstance(error, IllegalMove) else str(error), aloud=is_a_rule or via == "voice")
        if follow_up and not (isinstance(error, IllegalMove) and error.rule in _NO_REPLY_HELPS):
            follow_ups.again(talk, out, follow_up)


def typed_line(talk: Dialogue, out: Narrator, event: inputs.Typed) -> None:
    talk.lesson = talk.lesson.interrupted()
    is_ambiguous = bool(talk.follow_up and talk.ask.kind.secret)
    if is_ambiguous:  # What is typed here may be a secret, and must not be said as the reply.
        checks.withdraw(talk, out)
    line = event.line.strip() or ("vote" if waiting.may_move_on(talk) else "")
    if line.lower() == "yes" and not talk.check and "yes" not in talk.ask.choices:
        line = "allow" if talk.phones.has_a_claim(talk.now) else line
    with _refusing(talk, out, "keys"):
        meaning = typed.meaning(line, talk.question, talk.state, talk.moment)
        if meaning.intent and _crossed(talk, event, meaning.intent):
            out.refuse(_TOO_LATE, aloud=False)
        elif is_ambiguous and meaning.own_answer:
            out.refuse(_REPLY_OR_SECRET)
            checks.go_back(talk, out)
        else:
            _act(talk, out, meaning, "keys")


def _crossed(talk: Dialogue, event: inputs.Typed, intent: Intent) -> bool:
    """Say whether the line answers a question that someone else, or the clock, has just closed."""
    if event.live and intent.kind == "vote" and waiting.is_sealed(talk):
        return not waiting.may_move_on(talk)
    moved_on = event.live and event.asked not in (None, talk.roll.called_id) and intent.kind in (ANSWER, DECLARATION)
    return moved_on or _is_too_late(talk, intent, "keys")


def _is_too_late(talk: Dialogue, intent: Intent, via: str) -> bool:
    return intent.kind in (ANSWER, DECLARATION, "vote") and talk.roll.was_just_closed(via, talk.now)


def heard(talk: Dialogue, out: Narrator, intent: Intent) -> None:
    asked, token, steps = talk.ask, talk.roll.token, talk.record.progress
    talk.roll = talk.roll.listening_afresh()
    if _is_too_late(talk, intent, "voice"):
        out.refuse(_TOO_LATE, aloud=False)
        return
    if checks.has_lapsed(talk):
        was_in_front = checks.is_in_front(talk)
        checks.withdraw(talk, out)
        if intent in (YES, NO):
            return checks.go_back(talk, out) if was_in_front else None
    meant = talk.check.intent if talk.check and intent == YES else follow_ups.completed(talk, intent) or intent
    talk.lesson = talk.lesson.interrupted()
    out.add(Silence())
    if asked == play.TOO_FEW and intent.own_answer == "end":
        intent = Intent("end")
    with _refusing(talk, out, "voice"):
        _act(talk, out, Meaning(Sense.UNSURE if risk(intent) is Risk.ENDS else Sense.CLEAR, intent), "voice")
    if meant.own_answer in asked.choices and not asked.kind.talk and talk.record.progress > steps:
        talk.roll = talk.roll.heard(token, talk.record.progress)


def _act(talk: Dialogue, out: Narrator, meaning: Meaning, via: str) -> None:
    """Act on a meaning. Anything but a reply closes the host's own question, and is taken as if it was never asked."""
    intent, unsure, follow_up = meaning.intent, meaning.sense is Sense.UNSURE, talk.follow_up
    if (yes := checks.reply(talk, intent, via)) is not None:
        if unsure:
            raise NotUnderstood("Nothing has changed.")
        return _checked(talk, out, yes, via)
    if follow_up and (fuller := follow_ups.completed(talk, intent)):
        intent, unsure = fuller, unsure or follow_up.unsure or (via == "voice" and follow_up.wants in details.NEW_NAMES)
    checks.withdraw(talk, out)
    if follow_up and intent in (NO, Intent("undo")):  # The last thing done was the question, so "undo" only closes it.
        out.say("All right.")
        return checks.go_back(talk, out)
    if intent is None or intent.kind == DETAIL:
        return out.refuse("All right.") if via == "keys" else out.say("All right.")
    if intent.instead:
        intent = _declared_again(talk, out, intent, unsure, via)
    intent = follow_ups.filled(talk, intent)
    if lack := follow_ups.lack(talk, intent):
        return follow_ups.ask(talk, out, intent, lack, via, unsure)
    return checks.ask(talk, out, intent, via) if unsure else intents.carry_out(talk, out, intent, via)


def _declared_again(talk: Dialogue, out: Narrator, intent: Intent, unsure: bool, via: str) -> Intent:
    """The old declaration stands if the new one would be refused. A follow-up question needs the vote reopened."""
    trial, unheard = checks.rehearsal(talk)
    if details.is_whole(tried := follow_ups.filled(trial, intents.made_room_for(trial, unheard, intent))):
        intents.attempt(trial, unheard, tried, via)
    if details.is_whole(intent):
        return intent
    return Intent("undo") if unsure else intents.made_room_for(talk, out, intent)


def _checked(talk: Dialogue, out: Narrator, yes: bool, via: str) -> None:
    """A new name that was said back wrongly is asked for again."""
    assert talk.check
    intent = talk.check.intent
    if yes or via != "voice" or intent.kind != "join" or intent.player in talk.state.table.seats:
        return checks.answer(talk, out, yes, via)
    out.add(messages.Answer(CONFIRM.about, None, "no", via))
    checks.withdraw(talk, out)
    out.say("If I keep missing it, try a nickname, or type it.")
    return _act(talk, out, Meaning(Sense.CLEAR, Intent("join")), via)


def doubted(talk: Dialogue, out: Narrator, intent: Intent) -> None:
    out.add(Silence())
    if checks.has_lapsed(talk):
        checks.withdraw(talk, out)
    if talk.check and intent in (YES, NO):
        out.say(_YES_OR_NO)
        return
    if talk.check:
        checks.withdraw(talk, out)
    with _refusing(talk, out, "voice"):
        _act(talk, out, Meaning(Sense.UNSURE, intent), "voice")


def missed(talk: Dialogue, out: Narrator, reason: str, nearest: str) -> None:
    if reason == "refusal":
        out.add(Silence())
        _act(talk, out, Meaning(Sense.REFUSAL), "voice")
    elif reason == "not_understood":
        out.say(questions.nearest(talk.wording, nearest, talk.ask, talk.paused))
    elif reason == "needs_spelling":
        checks.withdraw(talk, out)
        out.say(questions.needs_spelling(COMMANDS[nearest]))
    elif reason in table.MISSES and talk.follow_up and not talk.follow_up.intent.own_answer:
        out.say(talk.follow_up.question)
    elif reason in table.MISSES and talk.is_confirming:
        talk.roll = talk.roll.missed()
        out.say(_YES_OR_NO * (talk.roll.called.misses == 1))
    elif reason in table.MISSES and talk.ask.player and not talk.paused:
        if talk.check:
            checks.withdraw(talk, out)
        if talk.moment.said_back:  # From now on, "I meant" is likelier to be about the answer that was missed.
            talk.roll = talk.roll.listening_afresh()
        talk.roll = talk.roll.missed()
        if (misses := talk.roll.called.misses) <= _MISSES_SPOKEN:
            out.refuse(table.MISSES[reason], aloud=False)
            out.say(table.miss(reason, talk.ask, misses))


def taken_back(talk: Dialogue, out: Narrator, meant: Intent | None) -> None:
    """Mend the answer if it is plain what was `meant`, check a sentence about others, and otherwise ask again."""
    said_back = talk.moment.said_back
    out.add(Silence())
    checks.withdraw(talk, out)
    if meant and meant.players:
        moves.retract(talk, out)
        doubted(talk, out, meant)
    elif meant and said_back:
        heard(talk, out, Intent("change", said_back[0], meant.value))
    else:
        moves.undo(talk, out, table.MISSES["two_answers"])
