"""What a typed line means.

It is read as an answer or its first letters, as a listed sentence, as a command or its first three letters, and last
by the classifier. No message repeats what was typed, since it may have been a secret.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from host.engine import play
from host.engine.game import Ask
from host.engine.moves import IllegalMove
from host.engine.state import State
from host.engine.table import MOST_PLAYERS, Table
from host.intent import ANSWER, DECLARATION, DETAIL, Intent, Meaning, Risk, Sense, answer
from host.text import clean, fold

from ..registry import SCRIPTS
from ..say.wording import listed
from . import amounts, details, sentences
from .commands import COMMANDS, Command, risk
from .context import Context, Moment, context
from .declarations import fully_declared
from .names import player
from .phrases import SYNONYMS
from .slots import known_words, slots_of
from .templates import Fields, Slots, matches, whole
from .wordings import COURTESIES, WAKE
from .words import Words, words_of

LONGEST_LINE = 500
_SHORTEST_COMMAND = 3  # A command may be cut to this many letters.
_LONGEST_COMMAND = 3  # A line of more words that opens with a command may be an ordinary sentence.
_UNDERSTOOD = (Sense.CLEAR, Sense.UNSURE, Sense.REFUSAL)
_A_CARD = r"a cards?(?:,? please\W*$| (?:about|called|saying)(?= ))?"
_MOST_WORDS = 60  # No command or declaration has more words.


class NotUnderstood(Exception):
    """The line means nothing here, or more than one thing."""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;.!?/]+", fold(text))


def _begun(text: str, choices: Sequence[str]) -> set[str]:
    """Return the choices that `text` could name in full, by the start of each word, or by initials."""
    words = _words(text)
    forms = {form: value for value in choices for form in (value, *SYNONYMS.get(value, ()))}
    if " ".join(words) in forms:
        return {forms[" ".join(words)]}
    found = set()
    for form, value in forms.items():
        parts = form.split()
        by_prefix = len(parts) == len(words) and all(map(str.startswith, parts, words))
        by_initials = len(parts) > 1 and words == ["".join(part[0] for part in parts)]
        if (by_prefix or by_initials) and (form == value or len(parts) == 1):
            found.add(value)
    return found


def choice(text: str, choices: Sequence[str]) -> str | None:
    found = _begun(text, choices)
    if len(found) > 1:
        raise NotUnderstood(f"That could be {listed(sorted(found), 'or')}. Type more of it.")
    return next(iter(found), None)


def several(text: str, choices: Sequence[str]) -> list[str]:
    """Return the choices in a list such as "Speed Debate, ken", or none if any part of it is something else."""
    words, found = _words(text.replace("+", " ")), []
    while words:
        length = 2 if _begun(" ".join(words[:2]), choices) else 1
        if value := choice(" ".join(words[:length]), choices):
            found.append(value)
        elif words[0] != "and":
            return []
        del words[:length]
    return found


def meaning(line: str, ask: Ask, state: State, moment: Moment | None = None) -> Meaning:
    """Return a meaning that is clear, unsure or a refusal. Otherwise raise `NotUnderstood` or `IllegalMove`."""
    if len(line) > LONGEST_LINE:
        raise NotUnderstood(f"That line is over {LONGEST_LINE} characters.")
    line = clean(line)
    if card := card_in(line):
        return Meaning(Sense.CLEAR, card)
    if line == "?":
        return Meaning(Sense.CLEAR, Intent("help"))
    found = _meaning(line, ask, state, context(ask, state, {}, moment or Moment(), typed=True))
    if not found.intent or risk(found.intent) is Risk.TELLS:
        return found
    is_a_question = "?" in fold(line) and not any("?" in text for text in (*found.intent.players, found.intent.value))
    if is_a_question or _may_be_no_name(found.intent, state) or (risk(found.intent) is Risk.ENDS and " " in line):
        return Meaning(Sense.UNSURE, found.intent)
    return found


def card_in(line: str) -> Intent | None:
    """Read `add card TEXT`. The text is never read as anything else."""
    found = re.fullmatch(rf"(?i)(?:(?:kipling|please),? )*add (?:{_A_CARD}|cards?)(?:\??$|[:,] ?| )(.*)", line)
    return Intent("add card", value=found[1]) if found else None


def _meaning(line: str, ask: Ask, state: State, now: Context) -> Meaning:
    pieces = re.sub(r"([,;])(?=\S)", r"\1 ", line.rstrip("?")).split()
    pieces = [piece for piece in pieces if piece != "?"]
    if len(pieces) > _MOST_WORDS:
        raise NotUnderstood(f"That line is over {_MOST_WORDS} words.")
    if len(pieces) > 1 and _words(pieces[0]) == [WAKE] and not player(pieces[0], state.table.seats):
        del pieces[0]
    if now.is_checking and (reply := choice(line, ("yes", "no"))):
        return Meaning(Sense.CLEAR, answer(reply))
    slots = _slots(pieces, state, now.values)
    if intent := _detail(pieces, slots, now) or next(_short_forms(pieces, ask, state), None):
        return Meaning(Sense.CLEAR, intent)
    if ask.kind.any_order and pieces and (intent := _several_answers(pieces, ask, state, now)):
        return Meaning(Sense.CLEAR, intent)
    commands, found = _commands(pieces, state.table), sentences.meaning(line, now, only_listed=True)
    is_a_name_as_heard = found.intent and found.intent.kind == "rename"  # A typed name is taken as it is written.
    if found.sense is Sense.UNFINISHED and now.wants:
        return found
    if found.sense in _UNDERSTOOD and not (is_a_name_as_heard and commands):
        return found
    for command in commands:
        words = (command.at_the_keys.split()[0], *_plain(pieces[1:]))
        if (fields := whole(f"{command.at_the_keys} {command.typed}", words, slots, after=COURTESIES)) is not None:
            return Meaning(Sense.CLEAR, Intent(command.name, **fields))
    takes_more = [command for command in commands if command.needs or command.typed.startswith("{")]
    # The line may be a mistyped secret, and what the classifier made of it would hint at which.
    found = sentences.meaning(line, now, only_listed=ask.kind.secret)
    is_a_sentence = len(pieces) > _LONGEST_COMMAND and not known_words().isdisjoint(words_of(pieces[1]))
    if found.sense in _UNDERSTOOD and (is_a_sentence or not takes_more):
        return found
    needs_a_name = any(command.typed.startswith("{name}") for command in commands)
    if needs_a_name and pieces[1:] and not any(matches("{name}", _plain(pieces), 1, slots)):
        raise IllegalMove("nobody")
    raise NotUnderstood(_usage(commands) if commands else _expected(ask, found.nearest if pieces[2:] else ""))


def _detail(pieces: Sequence[str], slots: Slots, now: Context) -> Intent | None:
    """Read the short reply to a follow-up question, such as `e`, a bare number, or a name in any script."""
    words = _plain(pieces)
    if now.wants == "answer":
        return answer(value) if pieces and (value := choice(" ".join(pieces), now.values)) else None
    if now.wants == details.VOTERS:
        return details.voters(words, slots)
    templates = {"name": "{name}", details.SPEAKER_NAME: "{name}", "length": "{seconds}"}
    is_an_answer = " ".join(words) in (*now.choices, *(value[0] for value in now.choices))  # Wes is not West.
    if known_words().isdisjoint(words) and len(words) <= _LONGEST_COMMAND and not is_an_answer:
        templates |= {"newcomer": "{newcomer}", "new_name": "{new_name}"}
    is_a_sentence = not pieces or pieces[-1].endswith((".", "!"))
    fields = whole(templates[now.wants], words, slots) if now.wants in templates and not is_a_sentence else None
    return Intent(DETAIL, **fields) if fields else None


def _plain(pieces: Sequence[str]) -> Words:
    return tuple("".join(_words(piece)).strip(":") for piece in pieces)


def _commands(pieces: Sequence[str], table: Table) -> list[Command]:
    """List the commands that the first word names in full, or else by its start."""
    (word,) = _plain(pieces[:1] or [""])
    typeable = [each for each in COMMANDS.values() if (each.typed or not each.typed_as) and each.name != "add card"]
    exact = [command for command in typeable if command.at_the_keys.split()[0] == word]
    if exact or player(word, table.seats):
        return exact
    return [each for each in typeable if len(word) >= _SHORTEST_COMMAND and each.at_the_keys.startswith(word)]


def _short_forms(pieces: Sequence[str], ask: Ask, state: State) -> Iterator[Intent]:
    """Read short forms such as an empty line, `e`, `undo` and `Bo e`."""
    line, words = " ".join(pieces), _plain(pieces)
    if not line and (ask.kind.talk or ask.about == "variant"):
        yield answer(ask.choices[0])
    if ask.about == "variant" and (chosen := several(line, ask.choices)):
        yield answer(" ".join(chosen))
    command = COMMANDS.get(words[0]) if len(words) == 1 else None
    if (
        command
        and (not command.typed or command.name == "rules")
        and (ask.kind.timed or command.name not in ask.choices)
    ):
        yield Intent(command.name)
    if value := choice(line, ask.choices):
        yield answer(value)
    own = ask.choices if ask.player and not ask.kind.talk else ()
    for values in (own, *play.rules_of(state).amendable.values()):
        if fields := whole("{name} {answer}", words, _slots(pieces, state, values)):
            yield Intent(ANSWER, **fields)


def _several_answers(pieces: Sequence[str], ask: Ask, state: State, now: Context) -> Intent | None:
    """Read several answers, such as `all e`, `Bo e; Cy w` or `e w a`."""
    words, queue = _plain(pieces), now.due
    given = [value for word in words if (value := choice(word, ask.choices))]
    if len(given) == len(words) > len(queue):
        raise NotUnderstood(f"That is {len(given)} votes, with only {len(queue)} to come.")
    if len(given) == len(words):
        return Intent(DECLARATION, votes=tuple(zip(queue, given, strict=False)))
    typed, in_words = _slots(pieces, state, ask.choices), slots_of(words, now, ask.choices)["answer"]
    slots = {**typed, "answer": lambda start, end: typed["answer"](start, end) or in_words(start, end)}
    return fully_declared(words, slots, now)


def _slots(pieces: Sequence[str], state: State, values: Sequence[str]) -> Slots:
    table, topics = state.table, SCRIPTS[state.options.game].rule_topics

    def slot(field: str, read: Callable[[str], object]) -> Callable[[int, int], Fields | None]:
        return cache(
            lambda start, end: None if (found := read(" ".join(pieces[start:end]))) is None else {field: found}
        )

    def seat_before(text: str) -> str | None:
        return (name := player(text, table.seats)) and table.seats[table.seats.index(name) - 1]

    return {
        "name": slot("player", lambda text: player(text, table.seats)),
        "answer": slot("value", lambda text: min(found) if len(found := _begun(text, values)) == 1 else None),
        "after": slot("value", lambda text: player(text, table.seats)),
        "before": slot("value", seat_before),
        "newcomer": slot("player", lambda text: _newcomer(text.rstrip(","), table)),
        "new_name": slot("value", lambda text: text if _is_a_name(text) else None),
        "text": slot("value", lambda text: None if fold(text) == "as" else text),
        "number": slot(
            "amount", lambda text: int(found[1]) if (found := re.fullmatch(r"(-?\d+)[.,]?", text)) else None
        ),
        "plus": slot("amount", lambda text: int(found[1]) if (found := re.fullmatch(r"\+ ?(\d+)\.?", text)) else None),
        "minus": slot("amount", lambda text: int(found[1]) if (found := re.fullmatch(r"[-−](\d+)\.?", text)) else None),
        "seconds": slot("amount", amounts.seconds),
        "minutes": slot("amount", lambda text: amounts.minutes(tuple(text.lower().split()))),
        "rule": slot("value", lambda text: next((topic for topic in topics if fold(text) == topic), None)),
    }


def _is_a_name(text: str) -> bool:
    return not re.search(r"(?i)[,;]|\b(after|before)\b", text)


def _may_be_no_name(intent: Intent, state: State) -> bool:
    """Say whether a new name may hold words of the sentence around it, as in `join Ed next turn`."""
    name = {"join": intent.player or "", "rename": intent.value}.get(intent.kind, "")
    words = (
        [word for word in name.split() if word != "and"]
        if name not in state.table.seats and not name[-1:].isdigit()
        else []
    )
    uncapitalised = [fold(word) for word in words if word.islower() or (word.isupper() and len(words) > 1)]
    is_mixed = any(map(str.islower, words)) and any(map(str.istitle, words))
    return is_mixed or not known_words().isdisjoint(uncapitalised)


def _newcomer(text: str, table: Table) -> str | None:
    """Read a newcomer's name. A number is a score, unless it tells namesakes apart, as in Player 4 or Sam 2."""
    if known := player(text, table.seats, loosely=False) or player(text, table.absent):
        return known
    if found := re.fullmatch(r"(.+) (-?\d+)", text):
        stem, number = found[1], int(found[2])
        is_numbered = any(re.fullmatch(rf"{re.escape(fold(stem))} \d+", fold(name)) for name in table.seats)
        has_a_namesake = number <= MOST_PLAYERS and player(stem, table.here, loosely=False)
        if number < 0 or player(stem, table.absent) or not (is_numbered or has_a_namesake):
            return None
    return text if _is_a_name(text) else None


def _usage(commands: Sequence[Command]) -> str:
    usages = listed((command.as_shown for command in commands), "or")
    return f"Type: {usages}." + " A name holds no comma." * any("{new" in command.typed for command in commands)


def _expected(ask: Ask, nearest: str) -> str:
    if offer := nearest and COMMANDS[nearest].offer:
        return f"I did not follow. I can {offer[0]}. Type {COMMANDS[nearest].as_shown}, or help."
    if ask.kind.talk:
        return "Press Enter to move on, or type help."
    if len(ask.choices) > 6:
        return f'Answer like "{ask.choices[len(ask.choices) * 7 // 9]}", or type help.'
    return f"Type {listed(ask.choices, 'or')}, or help."
