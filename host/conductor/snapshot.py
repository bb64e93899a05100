"""Everything that one viewer's screen needs, so that a screen which comes late needs no history."""

from msgspec import Struct

from host.engine import play
from host.engine.kinds import Kind
from host.engine.moves import Lock, Skip
from host.engine.view import View, view
from host.scripts import finale, phones, table
from host.scripts.phrases import ARROWS
from host.scripts.wording import written

from . import messages
from .dialogue import CONFIRM, Dialogue
from .roll_call import Question, is_for_seats


class Snapshot(Struct, frozen=True):
    seat: str | None  # None is the room
    title: str
    view: View
    honours: tuple[str, ...]
    paused: bool
    clock: messages.Clock
    ask: messages.Ask | None  # what this viewer has to answer
    private: messages.Private | None
    on_break: bool = False
    floor: tuple[str, ...] = ()
    behind: bool = False  # the host has yet to get to the question
    called: messages.Ask | None = None  # what the table is waiting for, as the room may know it
    commands: tuple[str, ...] = ()  # those that would do something for a phone now
    rules: str = ""


def snapshot(talk: Dialogue, viewer: str | None = None, told: View | None = None) -> Snapshot:
    """`told` is the view of the scene that the host has got to, while it is still behind the game."""
    question = talk.roll.called if viewer is None else _own_question(talk, viewer)
    return Snapshot(
        viewer,
        talk.script.title,
        told or view(talk.state, viewer),
        () if told else _honours(talk),
        talk.paused,
        clock(talk),
        put(talk, question) if question else None,
        private(talk, viewer) if viewer and not talk.state.winners else None,
        talk.on_break,
        () if told else _floor(talk),
        told is not None,
        called(talk),
        _commands(talk),
        talk.script.rules_for(talk.state.options, len(talk.state.table.here)),
    )


def called(talk: Dialogue) -> messages.Ask:
    """All the steps of a private draw look alike."""
    ask = talk.ask
    if not (ask.player and (ask.kind.private or ask.kind is Kind.WARNING)):
        return put(talk, talk.roll.called)
    return messages.Ask(talk.roll.last_id, phones.DRAW, ask.player, (), "", False, True, True, (ask.player,))


def _commands(talk: Dialogue) -> tuple[str, ...]:
    state = talk.state
    useful = {
        "continue": talk.paused,
        "pause": not talk.paused,
        "repeat": True,
        "topic": not state.winners,
        "more": talk.ask.kind.timed,
        "skip": play.allows(state, Skip()),
        "vote": talk.nudged and play.allows(state, Lock()),
        "undo": True,
    }
    return tuple(name for name, applies in useful.items() if applies)


def _floor(talk: Dialogue) -> tuple[str, ...]:
    return talk.floor.holders(talk.script.floor(view(talk.state))) if talk.ask.kind.timed else ()


def _own_question(talk: Dialogue, seat: str) -> Question | None:
    if seat not in talk.state.table.here:
        return None
    mine = (each for each in talk.roll.questions if each.ask.player in (seat, None))
    return next((each for each in mine if is_for_seats(each.ask)), None)


def _honours(talk: Dialogue) -> tuple[str, ...]:
    if not talk.state.winners:
        return ()
    games = talk.record.games()
    tonight = [finale.tonight(talk.record.wins())] if len(games) > 1 else []
    return tuple(map(written, [*finale.honours(games[-1]), *tonight]))


def board(talk: Dialogue) -> messages.Board:
    room = snapshot(talk)
    return messages.Board(room.title, room.view, room.honours, room.paused, room.on_break, room.floor)


def clock(talk: Dialogue) -> messages.Clock:
    return messages.Clock(talk.left, bool(talk.clock and talk.clock.running))


def put(talk: Dialogue, question: Question) -> messages.Ask:
    ask, kind = question.ask, question.ask.kind
    hint = table.HINTS.get(ask.about) or talk.script.hint(ask, view(talk.state))
    secret = kind.secret
    if talk.check and ask == CONFIRM:
        hint = f"{written(table.check(talk.check.intent, talk.question))} {hint}"
        secret = talk.question.kind.secret  # Somebody may be about to type the answer to that one.
    on_phones = talk.on_phones if ask.about == talk.ask.about else ()
    if on_phones and ask.keys_only:
        hint = phones.hint(ask, on_phones)
    words = {word for choice in ask.choices for word in choice.split()}
    arrows = {word: arrow for word, arrow in {**ARROWS, **talk.script.vocabulary.arrows}.items() if word in words}
    return messages.Ask(
        question.id,
        ask.about,
        ask.player,
        ask.choices,
        hint,
        kind.talk,
        secret,
        kind.private,
        talk.roll.waiting(ask.about),
        arrows,
        on_phones,
    )


def private(talk: Dialogue, seat: str) -> messages.Private | None:
    own = view(talk.state, seat).turn
    text = talk.script.private(own)
    return messages.Private(seat, text, own.offered) if text else None


def holds_a_secret(talk: Dialogue, seat: str) -> bool:
    return view(talk.state, seat) != view(talk.state)
