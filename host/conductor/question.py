"""Putting a question: starting it, saying it, and showing it."""

from host.engine import play
from host.engine.view import view
from host.scripts import table
from host.scripts.phrases import CONFIRMED
from host.scripts.registry import SCRIPTS
from host.scripts.wording import duration

from . import messages
from .clock import Clock
from .dialogue import Dialogue
from .effects import Effect
from .narrator import Narrator

LOOK_AWAY = 1.0  # seconds that the room needs to turn from the screen


def begin(talk: Dialogue, out: Narrator, left: float | None = None, returned: bool = False) -> None:
    """`returned` means by undo or resume, after which a clock comes back paused."""
    seconds = talk.state.options.seconds
    talk.ask_id, talk.token, talk.misses, talk.so_far = talk.ask_id + 1, talk.token + 1, 0, None
    if not talk.ask.private:
        talk.peeked_at = None
    talk.warned, talk.look_from = False, talk.now + LOOK_AWAY * (2 if out.gave_result else 1)
    if not play.asks(talk.state)[0].timed:
        talk.clock = None
    elif returned and (left := seconds if left is None else left) is not None:
        talk.clock, talk.paused = Clock(max(left, 1)), True
    elif seconds and not talk.clock:
        talk.clock = Clock(seconds, primed=True)
    prompt(talk, out)


def prompt(talk: Dialogue, out: Narrator) -> None:
    ask = talk.ask
    if talk.aside and ask.about == "confirm":
        out.say(CONFIRMED[talk.aside.subject])
    elif ask.about in table.HINTS:
        out.say(table.prompt(talk.wording, ask))
    else:
        out.say(SCRIPTS[talk.state.options.game].prompt(talk.wording, ask, view(talk.state), talk.state.options))
    if ask.timed and talk.clock and talk.paused:
        out.say(f"Paused, with {duration(talk.clock.left(talk.now))} left. To go on, {talk.wording.way('continue')}.")
    elif ask.timed:
        out.say(f"{duration(talk.clock.left(talk.now))}. Go." if talk.clock else "Go.")


def shown(talk: Dialogue) -> list[Effect]:
    ask, script = talk.ask, SCRIPTS[talk.state.options.game]
    hint = table.HINTS.get(ask.about) or script.hints[ask.about]
    if talk.aside and ask.about == "confirm":
        hint = f"{CONFIRMED[talk.aside.subject]} {hint}"
    question = messages.Ask(talk.ask_id, ask.about, ask.player, ask.choices, hint, ask.talk, ask.secret, ask.private)
    if not (ask.private and ask.player):
        return [question]
    own = view(talk.state, ask.player).turn
    return [messages.Private(ask.player, script.private(own), own.offer[1] if own.offer else ()), question]
