"""Making a move, taking one back, and stopping."""

from collections.abc import Sequence

from host.engine import dealing, events, play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.moves import Answer, Change, Expire, Join, Leave, Lock, Move, Rematch, Rename, Skip, TimeUp, Together
from host.engine.record import Closed, Step
from host.engine.state import State
from host.engine.view import view
from host.scripts.say import phones, table
from host.scripts.say.wording import named
from host.text import fold

from . import question
from .dialogue import Dialogue
from .effects import KeepCard, WriteRecap
from .lesson import Lesson
from .narrator import Narrator


def make(talk: Dialogue, out: Narrator, move: Move, via: str) -> None:
    asked, was_warming_up = talk.ask, talk.state.is_warming_up
    for_a_phone = asked.kind is Kind.SEALED and talk.on_phones  # If so, the host says whose answer a key gave.
    if isinstance(move, Skip) and play.allows(talk.state, move):
        _keep_the_card(talk, out, kept=False)
    happened = _step(talk, out, move, None if for_a_phone else asked, via)
    if not (via == "phone" and isinstance(move, Join)):  # A newcomer knows nothing of the host's question.
        talk.own = talk.own.after_a_move()
    if isinstance(move, Rematch):
        _teach_if_new(talk, out)
    out.say(table.FOR_REAL * (isinstance(move, Skip) and was_warming_up))
    new_turn = draw(talk, out) or any(isinstance(event, events.TurnBegan) for event in happened)
    out.back_to(talk.state)
    lock_if_due(talk, out)
    still_sealed = asked.kind is talk.ask.kind is Kind.SEALED and not new_turn
    if via == "phone" and isinstance(move, Answer) and still_sealed:
        return  # The screens show who has voted, so the host need not say it.
    if new_turn:
        talk.timing, talk.look = talk.timing.untimed(), talk.look.covered(talk.now)
    # A private choice may be followed by another that looks just the same.
    chose_privately = asked.kind.private and isinstance(move, Answer)
    moved_on = new_turn or chose_privately or talk.ask != asked
    if (moved_on and not isinstance(move, Rename)) or isinstance(move, Answer | Together | Skip | Expire):
        talk.timing = talk.timing.going_on(talk.now)
    if moved_on:
        question.begin(talk, out)
    elif not (asked.kind.talk or talk.on_break):
        out.say(question.tally(talk) if isinstance(move, Answer | Change | Leave) else "")
        question.prompt(talk, out)


def lock_if_due(talk: Dialogue, out: Narrator) -> bool:
    """Lock the sealed answers once every phone has answered, and say whether they were locked."""
    due = (
        bool(talk.with_phones)
        and not (talk.aside or talk.is_confirming)
        and play.allows(talk.state, Lock())
        and not talk.on_phones
    )
    if due:
        _step(talk, out, Lock())
    return due


def time_up_if_due(talk: Dialogue, out: Narrator, undone: Sequence[Step] = ()) -> None:
    """Make the next turn the last. The host says so only then, so that it never talks over anyone."""
    if talk.state.ends_at is not None and talk.evening.seconds >= talk.state.ends_at and not talk.state.over:
        as_before = (step.move for step in undone if isinstance(step.move, TimeUp))
        _step(talk, out, next(as_before, TimeUp(talk.state.number + 1)))


def _keep_the_card(talk: Dialogue, out: Narrator, kept: bool) -> None:
    if (turn := view(talk.state).turn).by_a_guest and turn.card:
        out.add(KeepCard(turn.card, kept))


def draw(talk: Dialogue, out: Narrator) -> bool:
    """Draw a card if one is due, and say whether one was."""
    due = play.needs_draw(talk.state)
    if due:
        deck = talk.night.deck
        if talk.state.is_warming_up:
            in_the_game = set(map(fold, deck))
            deck = [
                card for card in talk.script.warm_up_cards if fold(card) not in in_the_game
            ] or talk.script.warm_up_cards
        _step(talk, out, dealing.next_draw(talk.record, deck, talk.wording.seed))
    return due


def _step(talk: Dialogue, out: Narrator, move: Move, asked: Ask | None = None, via: str = "keys") -> list[events.Event]:
    talk.record, step, happened = talk.record.after(move, talk.left)
    out.entries.append(step)
    out.tell(happened, talk.record, asked, via)
    return happened


def teach(talk: Dialogue, out: Narrator) -> None:
    page = " ".join(talk.script.lesson_for(talk.state.options, len(talk.state.table.here)))
    talk.lesson = Lesson.of(page, talk.now, skippable=True)
    out.lesson(talk.state)


def _teach_if_new(talk: Dialogue, out: Narrator) -> None:
    game = talk.state.options.game
    if talk.state.is_warming_up or any(played.state.options.game == game for played in talk.record.games()[:-1]):
        return
    if talk.script.needs_lesson and talk.night.taught is not None and game not in talk.night.taught:
        teach(talk, out)
    else:
        out.say(f"To learn it, {talk.wording.way('rules')}.")


def undo(talk: Dialogue, out: Narrator, because: str = "") -> None:
    was = talk.state
    if talk.aside or talk.look.step == talk.record.progress:  # The last thing done was not a move.
        talk.own, talk.look = talk.own.with_aside(None), talk.look.covered(talk.now)
        out.scores(was)
        return question.begin(talk, out)
    step = _step_back(talk, out)
    if because:
        out.refuse(because, aloud=False)
    out.say("I heard two answers." if because else talk.wording.vary("undo", "Undone.", "Taken back."))
    out.say(_whose(step.move, talk.state))
    out.say(phones.undone(step.move, play.asks(talk.state)[0]) if talk.phones.serving else "")
    _show_where(talk, out, was)
    return question.begin(talk, out, talk.left or step.clock, returned=True)


def retract(talk: Dialogue, out: Narrator) -> None:
    """Take back the last answers without asking for them again, since what was meant is known or will be checked."""
    was = talk.state
    _step_back(talk, out)
    _show_where(talk, out, was)
    question.start(talk, out, None, returned=True)


def _step_back(talk: Dialogue, out: Narrator) -> Step:
    steps = talk.record.steps
    talk.record, entry, step = talk.record.undone()
    out.entries.append(entry)
    draw(talk, out)  # Only a damaged save can lack a draw here.
    lock_if_due(talk, out)
    time_up_if_due(talk, out, steps[entry.keep :])
    if isinstance(step.move, Skip):
        _keep_the_card(talk, out, kept=True)
    talk.roll, talk.timing = talk.roll.undone(), talk.timing.going_on(talk.now)
    return step


def _whose(undone: Move, state: State) -> str:
    """Return a line that says whose sealed answer was undone, since nobody saw it."""
    ask = play.asks(state)[0]
    if ask.kind is not Kind.SEALED or not isinstance(undone, Answer | Together):
        return ""
    answers = undone.answers if isinstance(undone, Together) else (undone,)
    names = [answer.player for answer in answers if answer.player]
    if not set(names) <= {each.player for each in play.open_asks(state)}:
        return f"The earlier {ask.about} from {named(names)} stands."
    return f"I need the {ask.about} from {named(names)} again."


def _show_where(talk: Dialogue, out: Narrator, was: State) -> None:
    state = talk.state
    if state.over and (state.winners != was.winners or not was.over):
        out.tell([events.GameOver()], talk.record, None, "keys")
    else:
        out.scores(state)
    same_card = (state.number, state.draws) == (was.number, was.draws)
    if same_card and not was.over and view(state).turn.roles == view(was).turn.roles:
        return
    talk.timing, talk.look = talk.timing.untimed(), talk.look.covered(talk.now)
    if not state.over and not play.too_few(state):
        out.turn(state)


def stop(talk: Dialogue, out: Narrator, for_good: bool = True) -> None:
    talk.timing = talk.timing.stopped(talk.now)
    out.leaving = True
    talk.farewell = "Good night" if talk.state.over else "The game is saved"
    if not talk.state.over:
        return out.show("line", "Saved. To go on later, run: kipling-host resume", "Saved.")
    if for_good:
        out.entries.append(Closed())
    if for_good and any(played.turns for played in talk.record.games()):
        out.add(WriteRecap())
        out.aloud("There is a recap of tonight beside the saved games. The screen says where.")
    return out.say("Good night.")
