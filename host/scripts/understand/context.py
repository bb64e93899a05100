"""One question, as far as it bears on what a sentence means."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from host.engine import play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.state import State
from host.intent import Intent

from ..registry import SCRIPTS
from ..script import Script
from .names import spoken_forms
from .phrases import FILLERS, SECOND_THOUGHTS
from .wordings import WAKE


class Context(Struct, frozen=True):
    game: str
    about: str
    choices: tuple[str, ...]  # There are no choices if no answer may be spoken now.
    names: tuple[tuple[str, str], ...]  # Each pair is a spoken form and its name.
    away: tuple[str, ...]
    values: tuple[str, ...]  # These answers may be given in a player's name.
    open_to: tuple[str, ...]  # Answers may be given now in these players' names.
    talk: bool  # People are talking, so even an answer must be addressed to the host.
    several: bool  # Several answers may be given at once.
    hands_out: bool  # All can see the votes, so anyone may call them without addressing the host.
    typed: bool = False
    paused: bool = False
    so_far: str | None = None  # Part of the answer has been heard.
    pending: Intent | None = None  # The host has asked whether this intent was meant.

    @property
    def script(self) -> Script:
        return SCRIPTS[self.game]

    @property
    def sides(self) -> tuple[str, ...]:
        return self.script.vocabulary.contested


@cache
def reserved() -> frozenset[str]:
    """Return the words that keep a name from being spoken. A table may change games, so every game's words count."""
    own = (word for script in SCRIPTS.values() for word in (*script.vocabulary.weights, *script.vocabulary.reserved))
    return frozenset((*FILLERS, *SECOND_THOUGHTS, WAKE, "yes", "all", "not", "the", "i", *own))


def context(
    ask: Ask,
    state: State,
    sounds_like: Mapping[str, str],
    *,
    typed: bool = False,
    paused: bool = False,
    commands_only: bool = False,
    so_far: str | None = None,
    pending: Intent | None = None,
) -> Context:
    rules, game = play.rules_of(state), state.options.game
    keys_only = ask.kind.keys_only and not typed
    about, values = next(iter(rules.amendable.items()), ("", ()))
    answered = () if ask.kind.timed else rules.shown(state.options, state.turn, None, False).answers
    asked = [ask.player] if ask.player and not (keys_only or ask.kind.talk) and values[:1] == ask.choices[:1] else []
    open_to = state.table.here if ask.about == about else [*answered, *asked]
    return Context(
        game,
        ask.about,
        choices=() if keys_only or (commands_only and not ask.kind.talk) else ask.choices,
        names=tuple(spoken_forms(state.table.seats, sounds_like, () if typed else reserved()).items()),
        away=state.table.absent,
        values=values,
        open_to=() if ask.kind is Kind.SEALED and not typed else tuple(open_to),
        talk=ask.kind.talk or keys_only or commands_only,
        several=ask.kind.any_order and not keys_only,
        hands_out=ask.kind is Kind.ANY_ORDER and SCRIPTS[game].declared(state.options),
        typed=typed,
        paused=paused,
        so_far=so_far,
        pending=pending,
    )
