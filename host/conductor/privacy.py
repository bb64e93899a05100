"""On a screen that the room can see, private cards follow a warning, a pause, and then a key."""

from host.engine.kinds import Kind

from . import question
from .dialogue import Dialogue
from .narrator import Narrator


def unwarned(talk: Dialogue) -> bool:
    """The host has not yet got as far as "look away"."""
    return talk.watched and talk.ask.kind is Kind.WARNING and not (talk.warned or talk.on_break or talk.on_phones)


def too_soon(talk: Dialogue) -> bool:
    return talk.watched and (not talk.warned or talk.now < talk.look_from or talk.on_break)


def warn(talk: Dialogue, out: Narrator) -> None:
    """Straight to the warning. The pause starts again, so that no run of keys gets past it."""
    talk.warned, talk.look_from = True, talk.now + question.LOOK_AWAY
    talk.paused, talk.at_laptop = False, True
    question.prompt(talk, out)


def warn_afresh(talk: Dialogue) -> None:
    talk.warned, talk.look_from = False, talk.now + question.LOOK_AWAY


def off_the_laptop(talk: Dialogue) -> None:
    """The room will look back once the player turns to a phone."""
    talk.peeked_at, talk.at_laptop = None, False
    warn_afresh(talk)


def told(talk: Dialogue, aloud: bool) -> None:
    """The host has got to the end of its lines. Unspoken, the warning has only now come on the screen."""
    if talk.on_phones:  # they held no warning
        return
    if not aloud and not talk.warned:
        talk.look_from = talk.now + question.LOOK_AWAY
    talk.warned = True


def left(talk: Dialogue, out: Narrator) -> None:
    if talk.watched and talk.ask.kind.private:
        cover(talk)
        question.begin(talk, out)


def cover(talk: Dialogue) -> None:
    """Whoever was looking must ask to look again."""
    if talk.watched:
        talk.peeked_at = None
