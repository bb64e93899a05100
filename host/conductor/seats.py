"""What one seat sends from its phone. It is taken whole, or refused with no trace."""

from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.moves import IllegalMove
from host.intent import ANSWER, Intent
from host.scripts import phones
from host.scripts.refusals import refusal
from host.scripts.understand.commands import COMMANDS
from host.scripts.understand.typed import NotUnderstood
from host.scripts.wording import mark, written

from . import checks, inputs, intents, messages, privacy, question, snapshot
from .dialogue import CONFIRM, Dialogue
from .narrator import Narrator
from .roll_call import is_for_seats

Sent = inputs.Reply | inputs.Command | inputs.Arrival
_SAME_SLIP = 2.0  # seconds. Two who press undo within this mean the same thing
_BAD_VALUES = ("not-offered", "name-length")


class Refused(Exception):
    def __init__(self, reason: str, why: str = "not now") -> None:
        super().__init__(reason)
        self.reason, self.why = reason, why


def sender(event: Sent) -> str | None:
    return event.name if isinstance(event, inputs.Arrival) else event.sender


def take(talk: Dialogue, out: Narrator, event: Sent) -> None:
    try:
        match event:
            case inputs.Reply():
                _reply(talk, out, event)
            case inputs.Command():
                _command(talk, out, event)
            case inputs.Arrival(name):
                intents.carry_out(talk, out, Intent("join", name), "phone")
    except IllegalMove as error:
        raise Refused(refusal(error), "no such thing" if error.rule in _BAD_VALUES else "not now") from error
    except NotUnderstood as error:
        raise Refused(str(error)) from error


def _reply(talk: Dialogue, out: Narrator, reply: inputs.Reply) -> None:
    """A sealed vote sent twice is taken twice, or the room could tell a repeat from a change."""
    ask = _asked(talk, reply)
    intent = Intent(ANSWER, ask.player, reply.value, about=ask.about)
    if ask == CONFIRM:
        return checks.answer(talk, out, reply.value == "yes", reply.via)
    checks.withdraw(talk, out)
    if reply.sender and ask.kind.private:
        _off_the_laptop(talk)
    called = talk.ask
    if ask.kind is not Kind.SEALED and ask != called:
        talk.call(talk.roll.without(ask))  # the next may look just the same, and must not take a doubled reply
    if reply.sender and ask.player is None:
        out.say(phones.answered_for_all(reply.sender, ask))
    was_teaching, talk.teaching = talk.teaching, False
    intents.carry_out(talk, out, intent, reply.via)
    changes_nothing_heard = ask.kind.secret and not out.began_turn and talk.ask.about == called.about
    if ask.kind is Kind.SECRET or not changes_nothing_heard:
        out.interrupt()
    else:
        talk.teaching = was_teaching


def _off_the_laptop(talk: Dialogue) -> None:
    """The room will look back once the player turns to a phone."""
    talk.peeked_at, talk.at_laptop = None, False
    privacy.warn_afresh(talk)


def _asked(talk: Dialogue, reply: inputs.Reply) -> Ask:
    found = talk.roll.find(reply.question)
    is_seated = found and reply.sender in talk.state.table.here and found.ask.player in (reply.sender, None)
    # One reason for both, or trying ids would show how another's private draw is going.
    if not found or (reply.sender is not None and not (is_seated and is_for_seats(found.ask))):
        raise Refused("That question is over, or is not yours.")
    if reply.value not in found.ask.choices:
        raise Refused("That is not one of the choices.", "no such thing")
    return found.ask


def _command(talk: Dialogue, out: Narrator, command: inputs.Command) -> None:
    if command.name not in COMMANDS or not COMMANDS[command.name].button:
        raise Refused("Only the laptop can do that.", "not allowed")
    if command.sender not in talk.state.table.here:
        raise Refused("Join the table first.", "not allowed")
    if command.question not in (None, snapshot.called(talk).id):
        raise Refused("The game has moved on since you pressed that.")
    if command.name == "undo":
        if command.question is not None and talk.now < talk.undone_at + _SAME_SLIP:
            raise Refused("Someone has just undone it.")
        talk.undone_at = talk.now
    checks.withdraw(talk, out)
    if command.name == "vote" and talk.ask.kind.timed:
        out.say(phones.answered_for_all(command.sender, talk.ask))
    else:
        out.say(COMMANDS[command.name].pressed.format(name=mark(command.sender)))
    talk.teaching = False
    intents.carry_out(talk, out, Intent(command.name), "phone")
    out.interrupt()


def paired(talk: Dialogue, out: Narrator, keys: frozenset[str]) -> None:
    had, was_on_phones = talk.phones, talk.on_phones
    talk.paired = keys
    for name in (name for name in talk.phones if name not in had):
        line = f"{mark(name)} has a phone."
        if snapshot.holds_a_secret(talk, name):  # so nobody can look at it unnoticed
            out.say(line)
        else:
            out.add(messages.Say(written(line)))
    if talk.ask.kind.private and talk.ask.player in set(talk.phones) - set(had):
        _off_the_laptop(talk)
        question.begin(talk, out)
    elif talk.ask.keys_only and bool(talk.on_phones) != bool(was_on_phones) and not talk.on_break:
        privacy.warn_afresh(talk)
        question.prompt(talk, out)
