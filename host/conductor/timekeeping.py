"""What time does to a debate: starts its clock, calls it, ends it, and saves it."""

from host.engine import record
from host.engine.moves import Expire
from host.scripts.wording import duration

from . import moves, question
from .dialogue import Dialogue
from .effects import Hush
from .narrator import Narrator

SAVE_CLOCK_EVERY = 3.0  # seconds


def announced(talk: Dialogue) -> None:
    if talk.clock and talk.clock.primed:
        talk.clock = talk.clock.started(talk.now)


def tick(talk: Dialogue, out: Narrator) -> None:
    clock = talk.clock
    if not (clock and clock.running):
        return
    if not clock.left(talk.now):
        out.add(Hush())
        out.say("Time.")
        moves.make(talk, out, Expire(), "clock")
    elif warning := clock.warning(talk.ticked, talk.now):
        out.say(f"{duration(warning)}.")
    talk.ticked = talk.now


def woke(talk: Dialogue, out: Narrator, slept_at: float) -> None:
    if talk.clock and not talk.paused:
        talk.clock, talk.paused = talk.clock.paused(slept_at), True
        question.prompt(talk, out)


def save(talk: Dialogue, out: Narrator, changed: bool) -> None:
    if not talk.clock:
        return
    is_stale = talk.clock.running and talk.now - talk.clock_saved > SAVE_CLOCK_EVERY
    if changed or is_stale or out.entries:
        out.entries.append(record.Clock(talk.left or 0))
        talk.clock_saved = talk.now
