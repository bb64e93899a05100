"""Every transition of a game.

Invariants, after any move:
- The game is over, or it needs a draw, or `asks` is not empty.
- A turn is paid once, when its last question is answered. `Mend` takes that payment back before making another.
- Nobody absent holds a role, unless the table is too small to play.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from . import ending, guests
from .arrangements import arranged
from .events import Answered, Event, GameOver, Joined, ScoreSet, TurnBegan, TurnScored
from .game import HIDDEN, Ask, Game
from .kinds import Kind
from .moves import (
    Answer,
    Change,
    Draw,
    End,
    Expire,
    IllegalMove,
    Join,
    Leave,
    Lock,
    Mend,
    Move,
    Redeal,
    Rematch,
    Rename,
    SetEnding,
    SetScore,
    Skip,
    TimeUp,
    Together,
)
from .registry import GAMES
from .setup import opening
from .state import Scored, State

REMATCH = Ask("rematch", None, ("yes", "no", "change"))
TOO_FEW = Ask("players", None, ("wait", "end"))


def rules_of(state: State) -> Game[Any]:
    return GAMES[state.options.game]


def too_few(state: State) -> bool:
    return len(state.table.here) < rules_of(state).fewest


def needs_draw(state: State) -> bool:
    return not state.over and not too_few(state) and rules_of(state).cards(state.turn) is None


def asks(state: State) -> list[Ask]:
    """List who must answer what, in order."""
    if state.over:
        return [REMATCH]
    if too_few(state):
        return [TOO_FEW]
    return [] if needs_draw(state) else rules_of(state).asks(state.options, state.table, state.turn)


def open_asks(state: State) -> list[Ask]:
    """List the questions that may be answered now."""
    due = asks(state)
    if due and due[0].kind.any_order:
        return [ask for ask in due if ask.about == due[0].about]
    return due[:1]


def changeable(state: State) -> list[Ask]:
    """List the sealed questions that have their answer, and may be given another until the last is in."""
    waiting = open_asks(state)
    if not waiting or waiting[0].kind is not Kind.SEALED:
        return []
    others = [replace(waiting[0], player=name) for name in state.table.present]
    return [
        ask for ask in others if ask not in waiting and allows(state, Answer(ask.about, ask.player, ask.choices[0]))
    ]


def allows(state: State, move: Move) -> bool:
    try:
        _moved(state, move, [])
    except IllegalMove:
        return False
    return True


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    events: list[Event] = []
    after = _moved(state, move, events)
    if not (state.over and after.over):  # Whoever joins after the win waits for the next game.
        after = _settled(after, events)
    if after.over and (after.winners != state.winners or not state.over) and not isinstance(move, Rename):
        events.append(GameOver())
    elif (state.over or too_few(state)) and not (after.over or too_few(after) or needs_draw(after)):
        events += [] if TurnBegan() in events else [TurnBegan()]
    return after, events


def _moved(state: State, move: Move, events: list[Event]) -> State:
    rules, table = rules_of(state), state.table
    match move:
        case Draw():
            if not needs_draw(state):
                raise IllegalMove("not-now")
            events.append(TurnBegan())
            turn = rules.dealt(state.turn, move.cards)
            turn = turn if move.author is None else rules.credited(turn, move.author)
            return replace(state, turn=turn, draws={**state.draws, move.pile: move.place + 1})
        case Answer():
            return _answered(state, move, events)
        case Together():
            for answer in move.answers:
                state = _answered(state, answer, events)
            return state
        case Expire():
            ask = _open(state)[0]
            if not ask.kind.timed:
                raise IllegalMove("not-now")
            return _answered(state, Answer(ask.about, ask.player, ask.choices[0]), [])
        case Lock():
            if _open(state)[0].kind is not Kind.SEALED:
                raise IllegalMove("not-now")
            return replace(state, turn=rules.locked(state.turn))
        case Skip():
            _open(state)
            if state.is_warming_up:
                return _from_the_start(state, warm_up=False)
            if not rules.may_skip(state.turn):
                raise IllegalMove("skip" if rules.uses_deck else "no-card")
            return replace(state, turn=rules.recast(state.options, table, state.turn))
        case Redeal():
            if _open(state)[0].kind.timed or not rules.may_redeal(state.options, state.turn):
                raise IllegalMove("not-now")
            return replace(state, turn=rules.recast(state.options, table, state.turn))
        case Change(player, value):
            _open(state)
            about, turn = rules.mended(state.turn, player, value)
            secret = rules.shown(state.options, turn, None, False).answers[player] == HIDDEN
            events.append(Answered(about, player, None if secret else value, True))
            return replace(state, turn=turn)
        case Mend():
            return _mended(state, move, events)
        case Join():
            events.append(Joined(move.name, is_new=move.name not in table.seats))
            return replace(state, table=table.joined(move.name, move.after, move.points))
        case Leave():
            events.append(move)
            return replace(state, table=table.left(move.name), turn=rules.without(state.turn, move.name))
        case SetScore():
            events.append(ScoreSet(move.name, table.scores.get(move.name, 0)))
            state = replace(state, table=table.scored(move.name, move.points))
            return _judged(state) if state.over else state  # In play, a win waits for the end of the turn.
        case SetEnding():
            events.append(move)
            return ending.with_an_ending(state, move)
        case TimeUp():
            return ending.out_of_time(state, move)
        case End():
            if state.over:
                raise IllegalMove("over")
            return _judged(replace(state, ended_early=True))
        case Rematch():
            return _rematch(state, move, events)
        case _:
            events.append(move)
            return arranged(state, move)


def _open(state: State) -> list[Ask]:
    if state.over:
        raise IllegalMove("over")
    if too_few(state) or needs_draw(state):
        raise IllegalMove("not-now")
    return asks(state)


def _answered(state: State, answer: Answer, events: list[Event]) -> State:
    rules = rules_of(state)
    same_matter = [ask for ask in _open(state) if ask.about == answer.about]
    asked = next((ask for ask in open_asks(state) if ask in same_matter and ask.player == answer.player), None)
    amendments = rules.amendable.get(answer.about, ()) if answer.player else ()
    if answer.value not in (asked.choices if asked else amendments):
        raise IllegalMove("not-now")
    changed = not asked and answer.player in rules.shown(state.options, state.turn, None, False).answers
    turn = rules.answered(state.options, state.table, state.turn, answer)
    secret = any(ask.kind.secret for ask in same_matter)
    events.append(Answered(answer.about, answer.player, None if secret else answer.value, changed))
    return replace(state, turn=turn)


def _settled(state: State, events: list[Event]) -> State:
    """Do what follows without anyone's say: fill seats and roles, and score a finished turn."""
    rules, options = rules_of(state), state.options
    if state.over or len(state.table.present) < rules.fewest or rules.cards(state.turn) is None:
        state = replace(state, table=state.table.seated())
    if state.over or too_few(state):
        return state
    if any(name not in state.table.present for name in rules.roles(state.turn).values()):
        table = state.table.seated()
        state = replace(state, table=table, turn=rules.recast(options, table, state.turn), draws=_put_back(state))
        if state.is_warming_up and not needs_draw(state := _from_the_start(state, warm_up=True)):
            events.append(TurnBegan())
        return state
    state = replace(state, turn=rules.settled(options, state.table, state.turn))
    if needs_draw(state) or asks(state):
        return state
    if state.is_warming_up:
        events.append(TurnScored(Scored(state.number, state.turn, {}), state))
        return _from_the_start(state, warm_up=False)
    scored = Scored(state.number, state.turn, rules.verdict(options, state.turn).points)
    events.append(TurnScored(scored, state))
    table = state.table.paid(scored.points).seated()
    turn = rules.following(options, table, state.turn)
    return _judged(replace(state, table=table, number=state.number + 1, turn=turn, last=scored))


def _from_the_start(state: State, warm_up: bool) -> State:
    """Begin the game again with whoever has the lead role."""
    leader = next(iter(rules_of(state).roles(state.turn).values()))
    fresh = opening(state.options, state.table.seated(), leader, warm_up)
    return replace(state, table=fresh.table, number=fresh.number, turn=fresh.turn)


def _judged(state: State, late: Sequence[str] = ()) -> State:
    """Decide who has won, if anyone. Players who are `late` came after the deciding turn, and cannot win."""
    late = (*late, *state.table.waiting) if state.over else late
    runners = replace(state.table, absent=(*state.table.absent, *late))
    leaders = runners.leaders(also=state.winners)  # Going home does not undo a win.
    is_unplayed = not state.last and not any(state.table.scores.values())
    has_ended = state.ended_early or ending.has_come(state) or state.table.scores[leaders[0]] >= state.options.target
    if is_unplayed or not has_ended:
        return replace(state, winners=())
    deciding = state.turn if state.ended_early or not state.last else state.last.turn
    return replace(state, winners=tuple(rules_of(state).winners(leaders, deciding)))


def _mended(state: State, move: Mend, events: list[Event]) -> State:
    rules, options, old = rules_of(state), state.options, state.last
    if old is None:
        raise IllegalMove("nothing-scored")
    about, turn = rules.mended(old.turn, move.player, move.value)
    new = Scored(old.number, turn, rules.verdict(options, turn).points)
    events += [Answered(about, move.player, move.value, True), TurnScored(new, state, True)]
    change = {name: new.points.get(name, 0) - old.points.get(name, 0) for name in state.table.scores}
    before, state = state.table.scores, replace(state, table=state.table.paid(change), last=new)
    if state.over or any(before[name] < options.target <= total for name, total in state.table.scores.items()):
        played = rules.shown(options, turn, None, True).answers
        late = [name for name in state.table.seats if name not in played]
        state = _judged(state, late if set(state.table.here) - set(late) else ())
    # Another result may hand the roles or the stakes on differently. The new card stays.
    table = replace(state.table, absent=(), waiting=()) if too_few(state) else state.table.seated()
    was, now = (rules.recast(options, table, rules.following(options, table, each)) for each in (old.turn, turn))
    if rules.roles(was) == rules.roles(now) or state.ended_early:
        return replace(state, turn=rules.restaked(state.turn, now))
    if (cards := rules.cards(state.turn)) is not None:
        now, card = rules.dealt(now, cards), rules.shown(options, state.turn, None, True)
        now = rules.credited(now, card.author or "") if card.by_a_guest else now
        events += [] if state.over or too_few(state) else [TurnBegan()]
    return replace(state, table=state.table if state.over else state.table.seated(), turn=now)


def _rematch(state: State, move: Rematch, events: list[Event]) -> State:
    rules = GAMES[move.options.game]
    if not state.over:
        raise IllegalMove("not-now")
    if len(state.table.here) < rules.fewest:
        raise IllegalMove("players", rules.name)
    leader = next(iter(rules_of(state).roles(state.turn).values()))
    table = state.table.seated()
    table = replace(table, scores=dict.fromkeys(table.scores, 0))
    first = leader if leader in table.present else table.after(leader)[0]
    events.append(move)
    ends_at = ending.deadline(move.options.minutes, move.at)
    return replace(opening(move.options, table, first, move.warm_up), draws=_put_back(state), ends_at=ends_at)


def _put_back(state: State) -> dict[str, int]:
    """Return the draws without that of a guest's card in play, which will now not be played."""
    by_a_guest = rules_of(state).shown(state.options, state.turn, None, False).by_a_guest
    return {**state.draws, guests.PILE: state.draws[guests.PILE] - 1} if by_a_guest else state.draws
