"""What the table says, typed at the laptop or spoken."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from host.engine import play
from host.engine.moves import IllegalMove
from host.intent import ANSWER, DECLARATION, NO, YES, Intent, Meaning, Risk, Sense
from host.scripts import table
from host.scripts.phrases import LIKE_YES
from host.scripts.refusals import refusal
from host.scripts.understand import typed
from host.scripts.understand.commands import risk
from host.scripts.understand.typed import NotUnderstood

from . import checks, inputs, intents, pairing, waiting
from .dialogue import Dialogue
from .effects import Hush
from .narrator import Narrator
from .roll_call import Pending

CROSSED = 0.4  # seconds. An answer this soon after another source has closed a question was meant for that one.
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
    talk.teaching = False
    pending = talk.check or _withdraw_offer(talk)
    line = event.line.strip() or ("vote" if waiting.may_move_on(talk) else "")
    if line.lower() == "yes" and not pending and "yes" not in talk.ask.choices:
        line = "allow" if talk.now < talk.claimed_at + pairing.CLAIM_SECONDS else line
    with _refusing(talk, out, "keys"):
        meaning = typed.meaning(line, talk.question, talk.state, pending.intent if pending else None, talk.paused)
        if meaning.intent and _crossed(talk, event, meaning.intent):
            out.refuse(_TOO_LATE, aloud=False)
        elif pending and not talk.check and meaning.intent == YES:
            intents.carry_out(talk, out, pending.intent, "keys")
        else:
            _act(talk, out, meaning, "keys")


def _crossed(talk: Dialogue, event: inputs.Typed, intent: Intent) -> bool:
    """Whether this is an answer to a question that someone else, or the clock, has just closed."""
    if event.live and intent.kind == "vote" and waiting.is_sealed(talk):
        return not waiting.may_move_on(talk)
    moved_on = event.live and event.asked not in (None, talk.roll.called_id) and intent.kind in (ANSWER, DECLARATION)
    return moved_on or _is_too_late(talk, intent, "keys")


def _is_too_late(talk: Dialogue, intent: Intent, via: str) -> bool:
    source, closed_at = talk.closed
    return intent.kind in (ANSWER, DECLARATION, "vote") and source != via and talk.now < closed_at + CROSSED


def heard(talk: Dialogue, out: Narrator, said: Intent) -> None:
    asked, token, steps = talk.ask, talk.token, len(talk.record.steps)
    talk.token += 1
    if _is_too_late(talk, said, "voice"):
        out.refuse(_TOO_LATE, aloud=False)
        return
    talk.teaching = False
    out.add(Hush())
    if not (intent := _after_an_offer(talk, out, said)):
        return
    if asked == play.TOO_FEW and intent.own_answer == "end":
        intent = Intent("end")
    if "?" in intent.own_answer:
        talk.roll = talk.roll.with_called(replace(talk.roll.called, so_far=intent.value))
        out.say(talk.script.missing(intent.value))
        return
    with _refusing(talk, out, "voice"):
        _act(talk, out, Meaning(Sense.UNSURE if risk(intent) is Risk.ENDS else Sense.CLEAR, intent), "voice")
    if intent.own_answer in asked.choices and not asked.kind.talk and len(talk.record.steps) > steps:
        talk.last_heard = (token, len(talk.record.steps))


def _act(talk: Dialogue, out: Narrator, meaning: Meaning, via: str) -> None:
    """Anything but a reply closes a check, and is taken as if that had never been asked."""
    intent = meaning.intent
    if talk.check and intent in (YES, NO, Intent("undo")):  # The last thing done was the check itself.
        if meaning.sense is Sense.UNSURE:
            raise NotUnderstood("Nothing has changed.")
        return checks.answer(talk, out, intent in (YES, talk.check.intent), via)
    checks.withdraw(talk, out)
    if intent is None:
        return out.refuse("All right.") if via == "keys" else out.say("All right.")
    if meaning.sense is Sense.UNSURE:
        return checks.ask(talk, out, intent, via)
    return intents.carry_out(talk, out, intent, via)


def missed(talk: Dialogue, out: Narrator, why: str, intent: Intent | None = None) -> None:
    offer = talk.roll.called.offer
    if offer and intent not in (None, offer.intent):  # it sounded like something else
        _withdraw_offer(talk)
        talk.token += 1
    if why == "unsure" and intent and intent.own_answer and talk.ask.player and not talk.ask.kind.talk:
        _offer(talk, out, intent)
    elif why in ("unsure", "refusal"):
        out.add(Hush())
        with _refusing(talk, out, "voice"):
            _act(talk, out, Meaning(Sense(why), intent), "voice")
    elif why == "baffling":
        out.say(table.baffled(talk.wording, talk.ask, talk.paused))
    elif why in table.MISSES and talk.ask.player and not talk.paused:
        _ask_again(talk, out, why, intent)


def _ask_again(talk: Dialogue, out: Narrator, why: str, nearest: Intent | None) -> None:
    called, side = talk.roll.called, nearest.own_answer if nearest else ""
    misses, is_the_same = called.misses + 1, side == called.nearest and side in talk.ask.choices
    talk.roll = talk.roll.with_called(replace(called, misses=misses, nearest=side))
    if misses > _MISSES_SPOKEN:
        return
    out.refuse(table.MISSES[why], aloud=False)
    if nearest and is_the_same:
        _offer(talk, out, nearest)
    else:
        out.say(table.miss(why, talk.ask, misses))


def _offer(talk: Dialogue, out: Narrator, intent: Intent) -> None:
    """Some accents are never taken, however often they try, and "yes" is easier to hear."""
    talk.roll = talk.roll.with_called(replace(talk.roll.called, offer=Pending(intent, talk.now + checks.SECONDS)))
    talk.token += 1
    out.say(table.offer(talk.wording, intent.value, talk.ask))


def _withdraw_offer(talk: Dialogue) -> Pending | None:
    if offer := talk.roll.called.offer:
        talk.roll = talk.roll.with_called(replace(talk.roll.called, offer=None))
    return offer


def _after_an_offer(talk: Dialogue, out: Narrator, said: Intent) -> Intent | None:
    """The intent to act on, if any. An offer holds only for the next thing heard."""
    offer = _withdraw_offer(talk)
    if not offer:
        return said
    if talk.now > offer.lapses_at:
        return None if said in (YES, NO) else said
    if said == NO or (said.own_answer in LIKE_YES and said != offer.intent):
        out.say(table.miss("unclear", talk.ask, misses=1))
        return None
    return offer.intent if said == YES else said
