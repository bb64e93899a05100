"""When the laptop may show private cards."""

from host.engine.kinds import Kind

from . import question
from .dialogue import Dialogue
from .look import Stage
from .narrator import Narrator


def unwarned(talk: Dialogue) -> bool:
    """Say whether a warning is due, and the host has not yet got as far as "look away"."""
    is_due = talk.night.watched and talk.ask.kind is Kind.WARNING and not (talk.on_break or talk.on_phones)
    return is_due and talk.look.stage is Stage.UNWARNED


def too_soon(talk: Dialogue) -> bool:
    return talk.night.watched and (talk.on_break or not talk.look.is_safe(talk.now))


def warn(talk: Dialogue, out: Narrator) -> None:
    """Go straight to the warning."""
    talk.look, talk.timing = talk.look.warned_by_a_key(talk.now), talk.timing.going_on(talk.now)
    question.prompt(talk, out)


def off_the_laptop(talk: Dialogue) -> None:
    """Move the look to a phone. The room will look back once the player turns to it."""
    talk.look = talk.look.covered(talk.now).moved(to_laptop=False)


def told(talk: Dialogue, aloud: bool) -> None:
    """Count the room as warned once the host has finished, unless the player is on a phone and needed no warning."""
    if not talk.on_phones:
        talk.look = talk.look.warned_by_the_host(talk.now, aloud)


def left(talk: Dialogue, out: Narrator) -> None:
    if talk.night.watched and talk.ask.kind.private:
        cover(talk)
        question.begin(talk, out)


def cover(talk: Dialogue) -> None:
    """Hide the cards, so that whoever was looking must ask to look again."""
    if talk.night.watched and talk.look.is_open:
        talk.look = talk.look.covered(talk.now)
