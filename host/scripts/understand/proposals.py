"""What a sentence that is in no table probably asks for. The classifier picks the command, and its slots are sought."""

import re
from collections.abc import Collection
from typing import Any

from host.intent import Intent, Meaning, Risk, Sense

from ..registry import SCRIPTS
from . import amounts, classifier, names, wordings
from .classifier import NAME, SIDE, UNKNOWN
from .commands import COMMANDS, Command
from .context import Context
from .slots import FIELDS, answer_forms, new_name
from .templates import expand, holds, matches
from .words import Words, spans, words_of

# These are the classifier's probabilities. A lower one takes more that was meant, and more that was not.
_TO_CHECK, _TO_TELL, _TO_OFFER = 0.35, 0.75, 0.05
_A_RULE = 0.5  # A sentence with a rule in it asks about that rule, if that is this likely beside the likeliest.
_ALIKE = ("change", "undo")  # Many sentences could be either, so their probabilities count together.
_LONGEST_ANSWER = 4


def marked(words: Words, context: Context) -> tuple[Words, set[str]]:
    """Return the words with names and sides masked, as in the classifier's training, and the players named."""
    forms = dict(context.names)
    for start, end in spans(words, names.LONGEST):
        is_a_verb = words[:start][-1:] in (("i",), ("you",), ("we",))  # "I will" is not about Will.
        if not is_a_verb and (name := names.by_spelling(words[start:end], forms)):
            rest, players = marked((*words[:start], NAME, *words[end:]), context)
            return rest, {name, *players}
    return tuple(SIDE if word in context.sides else word for word in words), set()


def strangers(text: str, said: Words, context: Context) -> list[str]:
    """List the words that may be a new name: those with a capital inside the sentence, or else the rare ones."""
    capitals = {word for found in re.findall(r"(?<=[^.?!] )[^\W\d_a-z]\w+", text) for word in words_of(found)}
    seated = {word for form, _ in context.names for word in form.split()}
    proper = [word for word in said[1:] if word in capitals - seated - {wordings.WAKE, *context.values}]
    rare = [word for word in said if new_name((word,), context) and not classifier.knows(word) and word not in seated]
    return list(dict.fromkeys(proper if proper and len(proper) < len(said) / 2 else rare))


def topic(words: Words, context: Context) -> str:
    """Return the rule that the words are about. This game's come first."""
    topics = (each for script in (context.script, *SCRIPTS.values()) for each in script.rule_topics.items())
    return next((name for name, ways in topics if holds(ways, words)), "")


def request(text: str, said: Words, context: Context, for_the_host: float) -> Meaning:
    words, players = marked(_as_sides(said, context), context)
    if words == (NAME,):  # A name alone asks for nothing.
        return Meaning(Sense.BAFFLING)
    new = strangers(text, said, context)
    likely = classifier.probabilities("request", tuple(UNKNOWN if word in new else word for word in words))
    is_someones = players or holds(wordings.WHOSE, said)
    may_mend = is_someones and (context.given or context.scored)
    may_join = new or not players or not players.isdisjoint(context.away) or holds(wordings.SEATING, said)
    possible = {"change": may_mend, "join": may_join}
    kind = max((label for label in likely if label in COMMANDS and possible.get(label, True)), key=likely.__getitem__)
    is_close = likely["rules"] > _A_RULE * likely[kind] and likely["rules"] * for_the_host > _TO_OFFER
    if is_close and likely["refusal"] < _TO_CHECK and topic(said, context):  # One sentence costs no more than a check.
        return Meaning(Sense.CLEAR, Intent("rules"))
    if sum(likely[each] for each in (_ALIKE if kind in _ALIKE and is_someones else [kind])) < _TO_CHECK:
        if likely["refusal"] == max(likely.values()):
            return Meaning(Sense.REFUSAL)
        offered = max((name for name in likely if name in COMMANDS and COMMANDS[name].offer), key=likely.__getitem__)
        return Meaning(Sense.BAFFLING, nearest=offered if likely[offered] >= _TO_OFFER else "")
    command = COMMANDS[kind]
    is_sure = command.risk is Risk.TELLS and likely[kind] * for_the_host >= _TO_TELL
    return Meaning(Sense.CLEAR if is_sure else Sense.UNSURE, _filled(command, said, players, new, context))


def _forms(context: Context) -> dict[Words, str]:
    """The hand shapes may be spoken of at any time."""
    gestures = {words_of(way): value for value, ways in context.script.gestures.items() for way in expand(ways)}
    return answer_forms(context, context.values) | gestures


def _as_sides(said: Words, context: Context) -> Words:
    """Write a hand shape as a side, since the classifier has seen few of them."""
    gestures = "\n".join(context.script.gestures.values())
    for start in range(len(said) * bool(gestures)):
        if ends := [match.end for match in matches(gestures, said, start)]:
            return (*said[:start], context.sides[0], *_as_sides(said[max(ends) :], context))
    return said


def _filled(command: Command, said: Words, players: set[str], new: list[str], context: Context) -> Intent:
    """A slot is filled only if one thing in the sentence fits it. The host asks for the others."""
    if command.name == "change":
        return change(said, players, context)
    if command.name == "longer" and (seconds := amounts.length_within(said)):
        return Intent("more", amount=seconds)
    opening = {name for name in [new_name(said[:1], context)] if name and said[1:2] in (("is",), ("has",), ("just",))}
    has_no_clock = holds(wordings.WITHOUT, said)
    fitting: dict[str, Collection[Any]] = {
        "name": players,
        "newcomer": (players & set(context.away)) or {word.title() for word in new} or players or opening,
        "new_name": {word.title() for word in new},
        "number": set(amounts.points_within(said)),
        "length": {amounts.length_within(said) or (0 if has_no_clock else None)},
        "minutes": {max(1, round(seconds / 60)) if (seconds := amounts.length_within(said)) else None},
    }
    if command.name == "minutes" and not (seconds or fitting["number"]) and holds(wordings.CALLING_OFF, said):
        return Intent(command.name, amount=0)
    found = {FIELDS[slot]: next(iter(fitting[slot])) for slot, _ in command.needs if len(fitting[slot]) == 1}
    return Intent(command.name, **found)


def change(said: Words, players: set[str], context: Context) -> Intent:
    """Of two answers in a mend, the one that is meant is not the one on record."""
    players = players or {name for role, name in context.roles if role in said}
    player, of_last_turn = min(players) if len(players) == 1 else None, holds(wordings.LAST_TURN, said)
    on_record = context.latest(player, of_last_turn) if player else None
    values = answers_within(said, context) - {on_record}
    value = values.pop() if len(values) == 1 else context.script.part_within(said)
    return Intent("change", player, value, about=context.script.about_within(said), of_last_turn=of_last_turn)


def answers_within(said: Words, context: Context) -> set[str]:
    """Return the answers that are named, but for those that are denied."""
    forms, found = _forms(context), set()
    for start, end in spans(said, _LONGEST_ANSWER):
        is_denied = any(match.end == start for at in range(start) for match in matches(wordings.DENYING, said, at))
        if said[start:end] in forms and not is_denied:
            found.add(forms[said[start:end]])
    return found
