"""Putting a question: starting it, saying it, and showing it."""

from collections.abc import Sequence

from host.engine import play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.moves import Answer, Draw, SetClock
from host.engine.view import view
from host.scripts.say import phones, table
from host.scripts.say.wording import BREATH, duration

from . import snapshot
from .dialogue import Dialogue
from .effects import Effect
from .lull import Lull
from .narrator import Narrator


def begin(talk: Dialogue, out: Narrator, left: float | None = None, returned: bool = False) -> None:
    """Start the question, and put it."""
    follows_talk = all(question.ask.kind.timed for question in talk.roll.questions)
    start(talk, out, left, returned)
    if talk.on_break and not (talk.aside or talk.is_confirming):
        return
    if talk.ask.kind is Kind.SEALED and talk.on_phones and follows_talk:
        out.say(phones.call_for_votes(talk.wording))
    else:
        prompt(talk, out)


def start(talk: Dialogue, out: Narrator, left: float | None, returned: bool) -> None:
    """If the game has `returned` to the question by undo or resume, its clock comes back paused."""
    before = [question.ask for question in talk.roll.questions]
    if not talk.ask.kind.private:
        talk.look = talk.look.covered(talk.now)
    if out.began_turn or not (talk.ask.kind.private or talk.ask.kind is Kind.WARNING):
        talk.look = talk.look.moved(to_laptop=False)
    _renew(talk, before, afresh=out.began_turn, returned=returned)
    talk.roll, talk.lull = talk.roll.listening_afresh(), Lull()
    _set_clock(talk, left, returned)
    if before and before[0].kind.private and not (talk.ask.kind.private or talk.ask.kind is Kind.WARNING):
        out.say("Everyone may look again.")
    _open_scene(talk, out, () if out.began_turn else before, returned)


def _renew(talk: Dialogue, before: Sequence[Ask], afresh: bool, returned: bool) -> None:
    """Give a question that is asked again a new id. Sealed questions keep theirs until all are answered."""
    lasting = talk.ask.kind is Kind.SEALED
    if afresh or (returned and not lasting):
        talk.roll = talk.roll.cleared()
    elif talk.ask in before[:1] and not lasting:
        talk.roll = talk.roll.without(talk.ask)
    talk.open_questions()


def _open_scene(talk: Dialogue, out: Narrator, before: Sequence[Ask], returned: bool) -> None:
    state, voting = talk.state, talk.script.voting
    was_voting = any(ask.about in voting for ask in before)
    if talk.ask.kind.timed:
        out.scene("floor", view(state), reveals=False)
    elif talk.ask.about in voting and not was_voting:
        after_talk = not returned and all(ask.kind.timed for ask in before)
        countdown = talk.script.call_for_votes(talk.wording, state.options) if after_talk else ""
        out.scene("votes", view(state), reveals=bool(countdown))
        out.say(countdown)
    elif (was_voting or returned) and (line := tally(talk)):
        if not (returned or talk.script.declared(state.options)):  # A show of hands leaves no suspense.
            out.play("drum")
        if not returned:
            out.scene("tally", view(state))
        out.say(f"{line} {BREATH}")


def tally(talk: Dialogue) -> str:
    return talk.script.tally(talk.wording, talk.ask, view(talk.state), talk.state.options)


def _set_clock(talk: Dialogue, left: float | None, returned: bool) -> None:
    seconds = talk.state.options.seconds
    left = seconds if left is None else left
    if not play.asks(talk.state)[0].kind.timed:
        talk.timing = talk.timing.untimed()
    elif returned and left is not None:
        talk.timing = talk.timing.back_in_a_debate(left, None if _clock_was_reset(talk) else seconds)
    else:
        talk.timing = talk.timing.for_a_debate(seconds)


def _clock_was_reset(talk: Dialogue) -> bool:
    """Say whether the clock was reset during this debate, so that the debate's length is no longer known."""
    moves = (step.move for step in reversed(talk.record.steps))
    return isinstance(next((move for move in moves if isinstance(move, SetClock | Answer | Draw)), None), SetClock)


def prompt(talk: Dialogue, out: Narrator) -> None:
    ask = talk.ask
    if talk.check and talk.is_confirming:
        out.say(talk.check.question)
    elif ask.kind.keys_only and talk.on_phones:
        out.say(phones.prompt(talk.wording, ask, talk.on_phones))
    elif ask.about in table.HINTS:
        out.say(table.prompt(talk.wording, ask))
    else:
        out.say(talk.script.prompt(talk.wording, ask, view(talk.state), talk.state.options))
    if not ask.kind.timed:
        return
    give_the_floor(talk, out)
    if not talk.clock:
        out.say("Go.")
    elif talk.paused:
        out.say(f"Paused, with {duration(talk.clock.left(talk.now))} left. To go on, {talk.wording.way('continue')}.")
    else:
        out.say(f"{duration(talk.clock.left(talk.now))}. Go.")


def give_the_floor(talk: Dialogue, out: Narrator) -> None:
    speakers = talk.script.floor(view(talk.state))
    if len(speakers) == 2:
        out.say(table.floor(talk.wording, speakers, talk.timing.floor.part))


def shown(talk: Dialogue) -> list[Effect]:
    """Return the question for the laptop, with a player's private note only at their private question."""
    question = snapshot.put(talk, talk.roll.called)
    note = snapshot.private(talk, question.player) if question.private and question.player else None
    return [note, question] if note else [question]
