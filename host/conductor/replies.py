"""What the table says, typed at the laptop or spoken."""

from collections.abc import Iterator
from contextlib import contextmanager

from host.engine import play
from host.engine.moves import IllegalMove
from host.intent import ANSWER, DECLARATION, NO, YES, Intent, Meaning, Risk, Sense
from host.scripts.say import table
from host.scripts.say.refusals import refusal
from host.scripts.understand import typed
from host.scripts.understand.commands import risk
from host.scripts.understand.typed import NotUnderstood

from . import checks, inputs, intents, waiting
from .dialogue import Dialogue
from .effects import Silence
from .narrator import Narrator

_TOO_LATE = "That was meant for the question before, so it was not taken."
_MISSES_SPOKEN = 2


@contextmanager
def _refusing(talk: Dialogue, out: Narrator, via: str) -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        checks.withdraw(talk, out)
        out.refuse(refusal(error))
    except NotUnderstood as error:
        checks.withdraw(talk, out)
        out.refuse(str(error), aloud=via == "voice")


def typed_line(talk: Dialogue, out: Narrator, event: inputs.Typed) -> None:
    talk.lesson = talk.lesson.interrupted()
    pending = talk.check.intent if talk.check else None
    line = event.line.strip() or ("vote" if waiting.may_move_on(talk) else "")
    if line.lower() == "yes" and not pending and "yes" not in talk.ask.choices:
        line = "allow" if talk.phones.has_a_claim(talk.now) else line
    with _refusing(talk, out, "keys"):
        meaning = typed.meaning(line, talk.question, talk.state, pending, talk.paused)
        if meaning.intent and _crossed(talk, event, meaning.intent):
            out.refuse(_TOO_LATE, aloud=False)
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
    asked, token, steps = talk.ask, talk.roll.token, len(talk.record.steps)
    talk.roll = talk.roll.listening_afresh()
    if _is_too_late(talk, intent, "voice"):
        out.refuse(_TOO_LATE, aloud=False)
        return
    if checks.has_lapsed(talk):
        checks.withdraw(talk, out)
        if intent in (YES, NO):
            return
    meant = talk.check.intent if talk.check and intent == YES else intent
    talk.lesson = talk.lesson.interrupted()
    out.add(Silence())
    if asked == play.TOO_FEW and intent.own_answer == "end":
        intent = Intent("end")
    if "?" in intent.own_answer:
        checks.withdraw(talk, out)
        talk.roll = talk.roll.partly_answered(intent.value)
        out.say(talk.script.missing(intent.value))
        return
    with _refusing(talk, out, "voice"):
        _act(talk, out, Meaning(Sense.UNSURE if risk(intent) is Risk.ENDS else Sense.CLEAR, intent), "voice")
    if meant.own_answer in asked.choices and not asked.kind.talk and len(talk.record.steps) > steps:
        talk.roll = talk.roll.heard(token, len(talk.record.steps))


def _act(talk: Dialogue, out: Narrator, meaning: Meaning, via: str) -> None:
    """Act on a meaning. Anything but a reply closes a check, and is taken as if that had never been asked."""
    intent = meaning.intent
    if (yes := checks.reply(talk, intent, via)) is not None:
        if meaning.sense is Sense.UNSURE:
            raise NotUnderstood("Nothing has changed.")
        return checks.answer(talk, out, yes, via)
    checks.withdraw(talk, out)
    if intent is None:
        return out.refuse("All right.") if via == "keys" else out.say("All right.")
    if meaning.sense is Sense.UNSURE:
        return checks.ask(talk, out, intent, via)
    return intents.carry_out(talk, out, intent, via)


def doubted(talk: Dialogue, out: Narrator, intent: Intent) -> None:
    out.add(Silence())
    if talk.check and not checks.has_lapsed(talk) and intent in (YES, NO):
        out.say("Yes or no?")
        return
    checks.withdraw(talk, out)
    with _refusing(talk, out, "voice"):
        checks.ask(talk, out, intent, "voice")


def missed(talk: Dialogue, out: Narrator, reason: str) -> None:
    if reason == "refusal":
        out.add(Silence())
        _act(talk, out, Meaning(Sense.REFUSAL), "voice")
    elif reason == "not_understood":
        out.say(table.baffled(talk.wording, talk.ask, talk.paused))
    elif reason in table.MISSES and talk.ask.player and not talk.paused:
        checks.withdraw(talk, out)
        talk.roll = talk.roll.missed()
        if (misses := talk.roll.called.misses) <= _MISSES_SPOKEN:
            out.refuse(table.MISSES[reason], aloud=False)
            out.say(table.miss(reason, talk.ask, misses))
