"""What time does to a debate: starts its clock, calls it, ends it, and saves it."""

from host.engine import record
from host.engine.moves import Expire
from host.scripts.wording import duration

from . import moves, question
from .clock import Clock
from .dialogue import Dialogue
from .effects import Hush, Taught
from .narrator import Narrator

SAVE_CLOCK_EVERY = 3.0  # seconds


def announced(talk: Dialogue) -> None:
    if talk.clock and talk.clock.primed:
        talk.clock = talk.clock.started(talk.now)


def hold_for_the_rules(talk: Dialogue, page: str) -> None:
    talk.give_time_to_read(page)
    if talk.clock and talk.clock.running:
        talk.clock = Clock(talk.clock.left(talk.now), primed=True)


def rules_closed(talk: Dialogue) -> None:
    if talk.read_by is not None:
        talk.read_by, talk.reading = None, False
        announced(talk)


def finished_talking(talk: Dialogue, out: Narrator, aloud: bool) -> None:
    """A muted host has taught the game only once the table has had the time to read it."""
    talk.teaching = False
    if talk.read_by is not None and not aloud:
        talk.reading = True
        return
    if talk.read_by is not None:
        out.add(Taught(talk.state.options.game))
        talk.read_by = None
    announced(talk)


def tick(talk: Dialogue, out: Narrator) -> None:
    if talk.reading and talk.now > (talk.read_by or 0):
        out.add(Taught(talk.state.options.game))
        rules_closed(talk)
    clock = talk.clock
    if not (clock and clock.running):
        return
    if not clock.left(talk.now):
        out.add(Hush())
        out.play("time")
        out.say("Time.")
        moves.make(talk, out, Expire(), "clock")
    else:
        _call(talk, out, clock)
    talk.ticked = talk.now


def _call(talk: Dialogue, out: Narrator, clock: Clock) -> None:
    if warning := clock.warning(talk.ticked, talk.now):
        out.say(f"{duration(warning)}.")
    before, talk.floor = talk.floor, talk.floor.with_left(clock.left(talk.now))
    if talk.floor != before:
        question.give_the_floor(talk, out)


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
