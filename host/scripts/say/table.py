"""What the host says at any table: scores, comings and goings, remarks and misses."""

from collections import defaultdict
from collections.abc import Sequence

from host.engine.game import Ask
from host.engine.moves import Arrangement, Join, Leave, Rename, Reseat, SetClock, SetScore, SetTarget
from host.engine.play import rules_of
from host.engine.state import State
from host.engine.table import Table
from host.intent import DECLARATION, Intent

from ..registry import SCRIPTS
from ..understand.commands import COMMANDS, MORE
from .wording import Wording, duration, listed, mark, named

HINTS = {
    "peek": "Everyone else, look away. Then press Enter.",
    "rematch": "Play again? Yes, no or change.",
    "players": "Too few players. Type join NAME, or end.",
    "confirm": "Yes or no?",
    "game": "Which game?",
    "variant": "Which variant? Several may be typed.",
}


def prompt(wording: Wording, ask: Ask) -> str:
    match ask.about:
        case "peek":
            return f"Look away, everyone. {mark(ask.player)}, press Enter."
        case "rematch":
            return wording.once("rematch", "Play again? Yes, no, or change.", "Play again?")
        case "players":
            return "We are too few. Wait for someone to join, or end?"
        case "game":
            return f"Which game: {listed((SCRIPTS[game].title for game in ask.choices), 'or')}?"
        case "variant":
            return "Which variant?"
    return ""


def scores(table: Table) -> str:
    ranked = sorted(table.here, key=lambda name: -table.scores[name])
    return " ".join(f"{mark(name)} {table.scores[name]}." for name in ranked)


def opening(state: State) -> str:
    script, options, players = SCRIPTS[state.options.game], state.options, len(state.table.here)
    low = options.target < min(rules_of(state).lowest_target(players), rules_of(state).target(players))
    return f"{script.title}, first to {options.target}. {'That is too low for everyone to be sure of a turn.' * low}"


def seating(event: Join | Leave | SetScore, table: Table, over: bool = False) -> str:
    name, points = mark(event.name), table.scores[event.name]
    match event:
        case Join():
            when = f"You play from the next {'game' if over else 'turn'}." if event.name in table.waiting else ""
            return f"Welcome, {name}, on {points}. {when}" if points else f"Welcome, {name}. {when}"
        case Leave():
            return f"Goodbye, {name}."
        case SetScore():
            return f"{name} has {points}."


def arrangement(move: Arrangement, table: Table) -> str:
    match move:
        case Rename(old, new):
            return f"{mark(old)} is now {mark(new)}."
        case Reseat(name, after):
            return f"{mark(name)} sits after {mark(after)}{', from the next turn' * bool(table.moving)}."
        case SetTarget(points):
            return f"First to {points}."
        case SetClock(seconds):
            return f"The clock is {duration(seconds) if seconds else 'off'}, from the next time."


def floor(wording: Wording, speakers: Sequence[str], part: int) -> str:
    """Say whose turn it is to argue, in a debate between two."""
    opener, answerer = map(mark, speakers)
    if part == 0:
        return wording.once("floor", f"{opener} opens, {answerer} answers, then anyone may speak.", f"{opener} opens.")
    return f"{answerer}, your answer." if part == 1 else "Open floor."


def recap(state: State) -> str:
    table = state.table
    leaders = table.leaders()
    total = table.scores[leaders[0]]
    if len(leaders) == len(table.here):
        race = f"All level, on {total}."
    else:
        race = f"{named(leaders)} {'leads' if len(leaders) == 1 else 'lead'}, on {total}."
    return f"{race} First to {state.options.target}."


def check(intent: Intent, ask: Ask) -> str:
    """Return what the host asks before it carries out an intent that it is unsure of."""
    if command := COMMANDS.get(intent.kind):
        length = duration(intent.amount or MORE)
        value = intent.value.title() if intent.kind == "change" else intent.value
        return command.check.format(player=mark(intent.player), value=mark(value), amount=intent.amount, length=length)
    if intent.kind == DECLARATION:
        camps = defaultdict(list)
        for name, value in intent.votes:
            camps[value].append(mark(name) if name else "the rest" if intent.players else "everyone")
        return f"{', '.join(f'{value.title()} for {listed(names)}' for value, names in camps.items())}?"
    if ask.kind.talk and not intent.player:
        return COMMANDS["vote"].check if ask.choices[0] == "vote" else "Move on?"
    name = intent.player or ask.player
    if name and intent.value not in ("yes", "no"):
        return f"{intent.value.capitalize()} for {mark(name)}?"
    return f"Final answer: {intent.value}, then?"


def baffled(wording: Wording, ask: Ask, paused: bool) -> str:
    """Suggest words that fit the moment, when the host was spoken to and did not follow."""
    if paused:
        words = "continue"
    elif ask.kind.talk and not ask.kind.keys_only:
        words = "let's vote" if ask.choices[0] == "vote" else ask.choices[0]
    else:
        words = wording.vary("suggestion", "undo", "who's winning", "say that again")
    sorry = wording.vary("baffled", "Sorry, I missed that.", "That was beyond me.", "I did not follow.")
    return f"{sorry} Try: Kipling, {words}."


def miss(reason: str, ask: Ask, misses: int) -> str:
    """Return what the host says when an answer was not caught."""
    name = f", {mark(ask.player)}" if ask.player else ""
    if misses > 1:
        return f"Again{name}, or type it."
    if reason == "two_voices":
        return f"Both at once. {mark(ask.player) if ask.player else 'Again'}?"
    if reason == "too_quiet":
        return f"A little louder{name}?"
    return f"One word{name}?" if reason == "two_answers" and " " not in ask.choices[0] else again(ask)


def again(ask: Ask) -> str:
    return f"Again, {mark(ask.player)}?" if ask.player else "Again?"


def offer(wording: Wording, answer: str, ask: Ask) -> str:
    name = f", {mark(ask.player)}" if ask.player else ""
    return f"Was that {answer.title()}{name}?{wording.once('offer', ' Say yes, or type it.')}"


MISSES = {
    "too_quiet": "Too quiet to be sure.",
    "two_answers": "More than one answer was heard.",
    "two_voices": "Two answers came at once.",
    "unclear": "That was not a clear answer.",
}
