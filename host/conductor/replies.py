"""What the table says, typed at the laptop or spoken. Both end in `act`, as does what a seat sends."""

from contextlib import suppress

from msgspec.structs import replace

from host.engine.moves import Answer, IllegalMove, Lock, Move, Together
from host.scripts import table, typed
from host.scripts.phrases import CONFIRMED, LIKE_YES
from host.scripts.refusals import refusal
from host.scripts.typed import NotUnderstood, Request

from . import asides, inputs, messages, moves, question, requests, waiting
from .dialogue import Dialogue
from .effects import Hush
from .narrator import Narrator
from .roll_call import Offer

CROSSED = 0.4  # seconds. A key this soon after a spoken answer was meant for the same question
_MISSES_SPOKEN = 2
_OFFER_SECONDS = 10.0


def typed_line(talk: Dialogue, out: Narrator, event: inputs.Typed) -> None:
    if _crossed(talk, event):
        out.refuse("That was meant for the question before, so it was not taken.", aloud=False)
        return
    offer = _withdraw_offer(talk)
    is_a_yes = event.line.strip().lower() in ("y", "yes")
    _line(talk, out, offer.answer if offer and is_a_yes else event.line, "keys")


def _crossed(talk: Dialogue, event: inputs.Typed) -> bool:
    """Whether this is an answer to a question that someone else, or the clock, has just closed."""
    if event.live and waiting.moves_on(talk, event.line):
        return not waiting.may_move_on(talk)
    moved_on = event.asked not in (None, talk.roll.called_id)
    if not event.live or not (moved_on or talk.now < talk.heard_at + CROSSED):
        return False
    with suppress(NotUnderstood, IllegalMove):
        return isinstance(typed.read(event.line, talk.ask, talk.state), Answer | Together)
    return False


def heard(talk: Dialogue, out: Narrator, line: str) -> None:
    asked, token, steps = talk.ask, talk.token, len(talk.record.steps)
    talk.token += 1
    out.add(Hush())
    if not (line := _after_an_offer(talk, out, line)):
        return None
    words = set(line.split())
    if "?" in words and words <= {"?", *" ".join(asked.choices).split()}:
        talk.call(talk.roll.with_called(replace(talk.roll.called, so_far=line)))
        return out.say(talk.script.missing(line))
    if line in CONFIRMED:
        return asides.confirm(talk, out, line)
    _line(talk, out, _fitted(talk, line), "voice")
    if line in asked.choices and not asked.kind.talk and len(talk.record.steps) > steps:
        talk.last_heard, talk.heard_at = (token, len(talk.record.steps)), talk.now
    return None


def missed(talk: Dialogue, out: Narrator, why: str, meaning: str = "") -> None:
    offer = talk.roll.called.offer
    if offer and meaning not in ("", offer.answer):  # it sounded like something else
        _withdraw_offer(talk)
        talk.token += 1
    if why == "unsure" and asides.may_check(talk):
        out.add(Hush())
        asides.check(talk, out, meaning)
    elif why in ("unsure", "baffling"):
        out.say(table.baffled(talk.wording, talk.ask, talk.paused))
    elif why in table.MISSES and talk.ask.player and not talk.paused:
        _ask_again(talk, out, why, meaning)


def _ask_again(talk: Dialogue, out: Narrator, why: str, nearest: str) -> None:
    called = talk.roll.called
    misses, is_the_same = called.misses + 1, nearest == called.nearest and nearest in talk.ask.choices
    talk.call(talk.roll.with_called(replace(called, misses=misses, nearest=nearest)))
    if misses > _MISSES_SPOKEN:
        return
    out.refuse(table.MISSES[why], aloud=False)
    if is_the_same:
        _offer(talk, out, nearest)
    else:
        out.say(table.miss(why, talk.ask, misses))


def _offer(talk: Dialogue, out: Narrator, answer: str) -> None:
    """Some accents are never taken, however often they try, and "yes" is easier to hear."""
    talk.call(talk.roll.with_called(replace(talk.roll.called, offer=Offer(answer, talk.now + _OFFER_SECONDS))))
    talk.token += 1
    out.say(table.offer(answer, talk.ask))


def _withdraw_offer(talk: Dialogue) -> Offer | None:
    if offer := talk.roll.called.offer:
        talk.call(talk.roll.with_called(replace(talk.roll.called, offer=None)))
    return offer


def _after_an_offer(talk: Dialogue, out: Narrator, line: str) -> str:
    """The line to act on, if any. An offer holds only for the next thing heard."""
    offer = _withdraw_offer(talk)
    if not offer:
        return line
    if talk.now > offer.lapses_at:  # by now a "yes" may be a reply to anyone
        return "" if line in ("yes", "no") else line
    if line == "no" or (line in LIKE_YES and line != offer.answer):
        out.say(table.miss("unclear", talk.ask, misses=1))
        return ""
    return offer.answer if line == "yes" else line


def _line(talk: Dialogue, out: Narrator, line: str, via: str) -> None:
    talk.teaching = False
    try:
        if asides.is_checking(talk):
            line = _after_a_check(talk, out, line, via)
        act(talk, out, _meaning(talk, line), via)
    except IllegalMove as error:
        out.refuse(refusal(error))
    except NotUnderstood as error:
        out.refuse(str(error), aloud=via == "voice")


def _after_a_check(talk: Dialogue, out: Narrator, line: str, via: str) -> str:
    """The line to act on. Anything but a yes or a no is taken as if the check had never been asked."""
    said = None
    with suppress(NotUnderstood, IllegalMove):
        said = typed.read(line, talk.ask, talk.state)
    if said == Answer("confirm", None, "no"):
        return line
    meant = asides.withdraw(talk)
    if said != Answer("confirm", None, "yes"):
        return line
    out.add(messages.Answer("confirm", None, "yes", via))
    return _fitted(talk, meant)


def _fitted(talk: Dialogue, line: str) -> str:
    """Asked to get on to the voting with no debate to end, the host says where things stand."""
    if waiting.may_move_on(talk):
        return line
    return "repeat" if line == "vote" and not any(line in each.ask.choices for each in talk.roll.questions) else line


def _meaning(talk: Dialogue, line: str) -> Move | Request:
    ask = talk.ask
    if ask.about == "variant" and (chosen := typed.several(line or ask.choices[0], ask.choices)):
        return Answer(ask.about, None, " ".join(chosen))
    if waiting.moves_on(talk, line):
        return Lock(chosen=True)
    return typed.read(line, ask, talk.state)


def act(talk: Dialogue, out: Narrator, meaning: Move | Request, via: str) -> None:
    match meaning:
        case Request("undo"):
            moves.undo(talk, out)
        case Request("quit"):
            moves.stop(talk, out)
        case Request("check", (line,)) if asides.may_check(talk):
            asides.check(talk, out, line)
        case Request("check"):
            raise NotUnderstood("Type the command on its own, or help.")
        case Request():
            _serve(talk, out, meaning, via)
        case Answer() if asides.is_one(talk, meaning):
            asides.take(talk, out, meaning, via)
        case _:
            moves.make(talk, out, meaning, via)


def _serve(talk: Dialogue, out: Narrator, request: Request, via: str) -> None:
    asked = talk.ask
    ask_again = requests.serve(request, talk, out, via)
    if talk.ask != asked:
        question.begin(talk, out)
    elif ask_again:
        question.prompt(talk, out)
