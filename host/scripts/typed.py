"""From a typed line, or the meaning of a spoken one, to a move or a request.

A line is read as an exact word first, then as a prefix of this question's answers, then as a command of
three letters or more, and last as a sentence. No message repeats what was typed, since it may have been a secret.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anyascii import anyascii

from host.engine import play
from host.engine.game import Ask
from host.engine.moves import (
    Answer,
    End,
    IllegalMove,
    Join,
    Leave,
    Mend,
    Move,
    Rename,
    Reseat,
    SetClock,
    SetScore,
    SetTarget,
    Skip,
    Together,
)
from host.engine.state import State
from host.engine.table import MOST_PLAYERS, Table
from host.grammar import Sense
from host.text import clean, fold

from . import spoken
from .phrases import COMMANDS, CONFIRMED, SYNONYMS, WAKE
from .registry import SCRIPTS
from .wording import listed

LONGEST_LINE = 500
_USAGE = {command.name: command.takes for command in COMMANDS}


class NotUnderstood(Exception):
    """The line means nothing here, or more than one thing."""


class Request(NamedTuple):
    """A command that is not a move."""

    name: str
    details: tuple[str, ...] = ()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;.!?/]+", fold(text))


def choice(text: str, choices: Sequence[str], exact: bool = False) -> str | None:
    """The choice that `text` names, in full, by the start of each word, or by initials."""
    words = _words(text)
    forms = {form: value for value in choices for form in (value, *SYNONYMS.get(value, ()))}
    if exact or not words or " ".join(words) in forms:
        return forms.get(" ".join(words))
    found = set()
    for form, value in forms.items():
        parts = form.split()
        by_prefix = len(parts) == len(words) and all(map(str.startswith, parts, words))
        if (by_prefix or (len(parts) > 1 and words == ["".join(part[0] for part in parts)])) and (
            form == value or len(parts) == 1
        ):
            found.add(value)
    if len(found) > 1:
        raise NotUnderstood(f"That could be {listed(sorted(found), 'or')}. Type more of it.")
    return next(iter(found), None)


def several(text: str, choices: Sequence[str]) -> list[str]:
    """The choices in a list such as "Speed Debate, ken". Empty if any part of it is something else."""
    words, found = _words(text.replace("+", " ")), []
    while words:
        length = 2 if choice(" ".join(words[:2]), choices, exact=True) else 1
        if value := choice(" ".join(words[:length]), choices):
            found.append(value)
        elif words[0] != "and":
            return []
        del words[:length]
    return found


def player(text: str, names: Sequence[str], loosely: bool = True) -> str | None:
    """Accents may be left off, as long as that leaves no doubt."""
    wanted = fold(text.strip(" ,:"))
    exact = [name for name in names if fold(name) == wanted]
    plain = [name for name in names if loosely and wanted and fold(anyascii(name)) == fold(anyascii(wanted))]
    return next(iter(exact or (plain if len(plain) == 1 else ())), None)


def seconds(text: str) -> int | None:
    """A length of time, such as 90, 1:30 or 2 min. 0 for no clock, and None if it is something else."""
    if text.lower() in ("none", "no", "n", "off"):
        return 0
    found = re.fullmatch(r"(?i)(?:(\d{1,2}):)?(\d{1,5}) ?(s|secs?|seconds?)?|(\d{1,2}) ?m(in(ute)?s?)?", text)
    return 60 * int(found[1] or found[4] or 0) + int(found[2] or 0) if found else None


def _named(text: str, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to read the text as a name and a remainder, the longest name first."""
    words = text.split()
    for cut in range(len(words) - 1, 0, -1):
        if name := player(" ".join(words[:cut]), names):
            yield name, " ".join(words[cut:])


def read(line: str, ask: Ask, state: State) -> Move | Request:
    if len(line) > LONGEST_LINE:
        raise NotUnderstood(f"That line is over {LONGEST_LINE} characters.")
    line = clean(line)
    try:
        return _read(line, ask, state)
    except (NotUnderstood, IllegalMove):
        meaning = spoken.situation(ask, state, {}, typed=True).meaning(line)
        if meaning.sense is Sense.UNSURE or meaning.line in CONFIRMED:
            return Request("check", (meaning.line,))
        if meaning.sense is not Sense.CLEAR:
            raise
    return _read(meaning.line, ask, state)


def _read(line: str, ask: Ask, state: State) -> Move | Request:
    if line == "?":
        return Request("help")
    if not line and ask.kind.talk:
        return Answer(ask.about, ask.player, ask.choices[0])
    head, _, rest = line.partition(" ")
    if _words(head) == [WAKE] and rest and not player(head, state.table.seats):
        return _read(rest, ask, state)
    word, script = "".join(_words(head)), SCRIPTS[state.options.game]
    ways = {phrase.words: value for value in ask.choices for phrase in script.phrases(ask.about, value)}
    value = choice(line, ask.choices, exact=word in _USAGE and not rest) or ways.get(" ".join(_words(line)))
    if value:
        return Answer(ask.about, ask.player, value)
    if move := _for_others(line, ask, state):
        return move
    names = [word] if word in _USAGE else [name for name in _USAGE if len(word) >= 3 and name.startswith(word)]
    names = [name for name in names if bool(_USAGE[name]) == bool(rest)] or names
    if names:
        return _command(names[0], rest, state)
    if word == "rematch" and state.winners:
        return Answer(ask.about, None, ask.choices[0])
    raise NotUnderstood(_expected(ask))


def _expected(ask: Ask) -> str:
    if ask.kind.talk:
        return "Press Enter to move on, or type help."
    if len(ask.choices) > 6:
        return f'Answer like "{ask.choices[len(ask.choices) * 7 // 9]}", or type help.'
    return f"Type {listed(ask.choices, 'or')}, or help."


def _for_others(line: str, ask: Ask, state: State) -> Move | None:
    """`all east`, `NAME east` and `e w a`."""
    words = _words(line)
    queue = play.open_asks(state) if ask.kind.any_order else []
    if queue and (declared := _declared(line, ask, state)):
        return declared
    if queue and words[:1] == ["all"] and (value := choice(" ".join(words[1:]), ask.choices)):
        return Together(tuple(Answer(each.about, each.player, value) for each in queue))
    for name, rest in _named(line, state.table.seats):
        is_asked = name in (ask.player, *(each.player for each in queue))
        if is_asked and not ask.kind.talk and (value := choice(rest, ask.choices)):
            return Answer(ask.about, name, value)
        for about, values in play.rules_of(state).amendable.items():
            if value := choice(rest, values):
                return Answer(about, name, value)
    if not queue or len(words) < 2:
        return None
    given = [value for word in words if (value := choice(word, ask.choices))]
    if len(given) < len(words):
        return None
    if len(given) > len(queue):
        raise NotUnderstood(f"That is {len(given)} votes, with only {len(queue)} to come.")
    return Together(tuple(Answer(each.about, each.player, value) for each, value in zip(queue, given, strict=False)))


def _declared(line: str, ask: Ask, state: State) -> Together | None:
    """`Bo east; Di east; all west`, where `all` is everyone else who has yet to answer."""
    if ";" not in line:
        return None
    moves = [_for_others(part.strip(), ask, state) for part in line.split(";")]
    by_name = {move.player: move for move in moves if isinstance(move, Answer)}
    rest = moves[-1].answers if isinstance(moves[-1], Together) else ()
    if len(by_name) + bool(rest) < len(moves):
        return None
    return Together((*by_name.values(), *(answer for answer in rest if answer.player not in by_name)))


def _command(name: str, rest: str, state: State) -> Move | Request:
    seats = state.table.seats
    named, whole = next(_named(rest, seats), None), player(rest, seats)
    match name:
        case "mic" if fold(rest) in ("on", "off"):
            return Request(name, (fold(rest),))
        case "join" if rest:
            return _join(rest, state.table)
        case "rename" if " to " in fold(rest):
            return _rename(rest, seats)
        case "target" if found := re.fullmatch(r"(?i)(?:to )?(\d+)(?: points?)?", rest):
            return SetTarget(int(found[1]))
        case "seconds" if (length := seconds(rest.removeprefix("to "))) is not None:
            return SetClock(length or None)
        case "leave" if whole:
            return Leave(whole)
        case "free" if whole:
            return Request(name, (whole,))
        case "score" if not rest:
            return Request("scores")
        case "score" if named and re.fullmatch(r"-?\d+", named[1]):
            return SetScore(named[0], int(named[1]))
        case "pronounce" if named:
            return Request(name, (named[0], re.sub(r"(?i)^as ", "", named[1])))
        case "change" if named:
            for values in play.rules_of(state).amendable.values():
                if value := choice(named[1], values):
                    return Mend(named[0], value)
        case _ if not _USAGE[name] and (not rest or any(f"{name} {fold(rest)}" in c.spoken for c in COMMANDS)):
            return End() if name == "end" else Skip() if name == "skip" else Request(name)
    if rest and _USAGE[name].startswith("NAME") and not (named or whole):
        raise IllegalMove("nobody")
    raise NotUnderstood(f"Type: {name} {_USAGE[name]}".strip() + ".")


def _rename(text: str, seats: Sequence[str]) -> Rename:
    for word in re.finditer(r"(?i) to (?=.)", text):
        new = text[word.end() :]
        if old := player(text[: word.start()], seats):
            if re.search("[,;]", new):
                raise NotUnderstood("A name cannot hold a comma or a semicolon.")
            return Rename(old, new)
    raise IllegalMove("nobody")


def _is_numbered_name(stem: str, number: int, table: Table) -> bool:
    """A number is a score, unless it tells a newcomer from a namesake: Player 4 beside Player 2, or a second Sam."""
    if player(stem, table.absent) or number < 0 or stem[-1].isdigit():
        return False
    numbered = any(re.fullmatch(rf"{re.escape(fold(stem))} \d+", fold(name)) for name in table.seats)
    return numbered or (number <= MOST_PLAYERS and bool(player(stem, table.here, loosely=False)))


def _join(text: str, table: Table) -> Join | Reseat:
    name, *neighbour = re.split(r"(?i) after ", text, maxsplit=1)
    parts, points = [name, *neighbour], None
    for place, part in enumerate(parts):
        found = re.fullmatch(r"(.+) (-?\d+)", part)
        if not found or player(part, table.seats, loosely=False):
            continue
        if place > 0 or not _is_numbered_name(found[1], int(found[2]), table):
            parts[place], points = found[1], int(found[2])
    name = parts[0].strip(" ,")
    if re.search(r"(?i)(^| )after$|^after |[,;]", name):
        raise NotUnderstood(f"One at a time: join {_USAGE['join']}.")
    after = player(parts[1], table.seats) if neighbour else None
    if neighbour and not after:
        raise IllegalMove("nobody")
    if after and points is None and (seated := player(name, table.here, loosely=False)):
        return Reseat(seated, after)
    return Join(player(name, table.seats, loosely=False) or player(name, table.absent) or name, after, points)
