"""One question, as far as it bears on what a sentence means."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from host.engine import play
from host.engine.game import HIDDEN, Ask
from host.engine.kinds import Kind
from host.engine.state import State
from host.engine.view import view
from host.intent import Intent

from ..registry import SCRIPTS
from ..script import Script
from .names import spoken_forms
from .phrases import FILLERS, SECOND_THOUGHTS
from .wordings import WAKE

Answers = tuple[tuple[str, str], ...]  # Each pair is a player and their answer.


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
    pending: Intent | None = None  # The host has asked whether this intent was meant, or for what it lacks.
    wants: str = ""  # The host has asked for this slot of the pending intent.
    due: tuple[str, ...] = ()  # These players have yet to answer.
    given: Answers = ()  # The room knows these answers of the turn in play.
    scored: Answers = ()  # These are the answers of the turn just scored.
    roles: tuple[tuple[str, str], ...] = ()  # Each pair is a role, and the player who last answered in it.
    said_back: tuple[str, str] | None = None  # The last thing done was this player's answer.
    cast: Answers = ()  # These are the votes for a side among `given`.
    has_a_deadline: bool = False  # The game has a limit in minutes, so "the time limit" is that.
    just_declared: Answers = ()  # The last thing done was to give these answers at once.

    @property
    def so_far(self) -> str | None:
        """Return the part of an answer that has been heard."""
        return self.pending.value if self.pending and self.pending.is_part_of_an_answer else None

    @property
    def own(self) -> str | None:
        """Return the answer already given by the player who is being asked."""
        return dict(self.given).get(self.due[0]) if self.due else None

    @property
    def is_checking(self) -> bool:
        return bool(self.pending and not self.wants)

    def latest(self, name: str, of_last_turn: bool = False) -> str | None:
        """Return the answer that a change would mend."""
        return dict((*self.scored, *(() if of_last_turn else self.given))).get(name)

    @property
    def script(self) -> Script:
        return SCRIPTS[self.game]

    @property
    def sides(self) -> tuple[str, ...]:
        return self.script.vocabulary.contested


def other_side(side: str, sides: Sequence[str]) -> str:
    return sides[1] if side == sides[0] else sides[0]


@cache
def reserved() -> frozenset[str]:
    """Return the words that keep a name from being spoken. A table may change games, so every game's words count."""
    own = (word for script in SCRIPTS.values() for word in (*script.vocabulary.weights, *script.vocabulary.reserved))
    return frozenset((*FILLERS, *SECOND_THOUGHTS, WAKE, "yes", "all", "not", "the", "i", *own))


class Moment(Struct, frozen=True):
    """What the conversation adds to the game's own question."""

    paused: bool = False
    pending: Intent | None = None
    wants: str = ""
    said_back: tuple[str, str] | None = None
    just_declared: Answers = ()


def context(
    ask: Ask,
    state: State,
    sounds_like: Mapping[str, str],
    moment: Moment,
    *,
    typed: bool = False,
    commands_only: bool = False,
) -> Context:
    rules, game, public = play.rules_of(state), state.options.game, view(state)
    about, values = next(iter(rules.amendable.items()), ("", ()))
    if moment.pending and moment.wants == "answer":
        about = moment.pending.about or about
        values = rules.amendable[about]
        ask, commands_only = Ask(about, moment.pending.player, values), False
    keys_only = ask.kind.keys_only and not typed
    answered = () if ask.kind.timed else public.turn.answers
    asked = [ask.player] if ask.player and not (keys_only or ask.kind.talk) and values[:1] == ask.choices[:1] else []
    open_to = state.table.here if ask.about == about else [*answered, *asked]
    turns = [turn for turn in (public.last, None if state.over else public.turn) if turn]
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
        paused=moment.paused,
        pending=moment.pending,
        wants=moment.wants,
        due=tuple(each.player for each in play.open_asks(state) if each.player and not keys_only),
        given=tuple((name, value) for name, value in public.turn.answers.items() if value != HIDDEN),
        scored=tuple(public.last.answers.items()) if public.last else (),
        roles=tuple(
            {role: name for turn in turns for role, name in turn.roles.items() if name in turn.answers}.items()
        ),
        said_back=moment.said_back,
        cast=tuple((name, side) for side, names in public.turn.camps.items() for name in names),
        has_a_deadline=state.ends_at is not None,
        just_declared=moment.just_declared,
    )
