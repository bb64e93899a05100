"""What each `{slot}` of a template stands for in a sentence."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from . import amounts, declaration_words, names, wordings
from .commands import COMMANDS
from .context import Context
from .templates import Fields, Slots, expand, whole
from .words import AUXILIARIES, NEGATIONS, PRONOUNS, QUESTIONS, Words, each, words_of

# A slot fills this field of an intent.
FIELDS = {
    "name": "player", "newcomer": "player", "answer": "value", "new_name": "value", "number": "amount",
    "length": "amount", "minutes": "amount",
}  # fmt: skip
_LONGEST_NEW_NAME = 2
_ALSO_NAMES = each("will mark may mo hope")  # These are among the tables' own words.


@cache
def known_words() -> frozenset[str]:
    """Return the tables' own words, none of which is taken for a misspelt name, or for part of a new one."""
    both = vars(wordings) | vars(declaration_words)
    tables = [text for name, text in both.items() if name.isupper() and isinstance(text, str)]
    tables += [text for command in COMMANDS.values() for text in (command.typed, command.wordings)]
    return frozenset(words_of(re.sub(r"{\w+}", "", " ".join(tables)))) | AUXILIARIES | NEGATIONS | PRONOUNS | QUESTIONS


@lru_cache(32)
def answer_forms(context: Context, values: tuple[str, ...]) -> dict[Words, str]:
    """Map each way to say an answer to that answer."""
    other_words = context.script.other_words
    tables = (wordings.OTHER_WORDS, other_words, context.script.gestures if context.hands_out else {})
    forms = {
        words_of(way): value
        for value in values
        for table in tables
        for way in (value, *expand(table.get(value, value)))
    }
    given = {name: value for name, value in context.given if value in values}
    return forms | {("same", "as", *words_of(form)): given[name] for form, name in context.names if name in given}


def player(said: Words, context: Context) -> str | None:
    if len(said) > names.LONGEST:
        return None
    forms = dict(context.names)
    by_ear = not context.typed and known_words().isdisjoint(said) and set(said).isdisjoint(context.values)
    by_role = dict(context.roles).get(said[-1]) if said[:-1] in ((), ("the",)) else None
    return names.by_spelling(said, forms) or by_role or (names.by_sound(said, forms) if by_ear else None)


def new_name(said: Words, context: Context) -> str | None:
    """Read words that could be a name that nobody at the table has."""
    rest = said[1:] if _ALSO_NAMES.intersection(said[:1]) else said
    is_a_word = any(word in known_words() or word in context.values or amounts.is_a_number(word) for word in rest)
    is_taken = any(names.by_spelling((word,), dict(context.names)) for word in said)
    return None if is_a_word or is_taken or len(said) > _LONGEST_NEW_NAME else " ".join(said).title()


def slots_of(words: Words, context: Context, values: tuple[str, ...]) -> Slots:
    forms, seated = answer_forms(context, values), dict(context.names)

    def slot(field: str, read: Callable[[Words], object]) -> Callable[[int, int], Fields | None]:
        return cache(lambda start, end: None if (found := read(words[start:end])) is None else {field: found})

    def one_of(templates: str, fields: Fields) -> Callable[[int, int], Fields | None]:
        return cache(lambda start, end: None if whole(templates, words[start:end]) is None else fields)

    return {
        "name": slot("player", lambda said: player(said, context)),
        "after": slot("value", lambda said: player(said, context)),
        "newcomer": slot("player", lambda said: names.by_spelling(said, seated) or new_name(said, context)),
        "new_name": slot("value", lambda said: new_name(said, context)),
        "answer": slot("value", forms.get),
        "other": slot("other", forms.get),
        "abstains": slot("value", lambda said: forms.get(said) if said in (("abstains",), ("passes",)) else None),
        "abstain": slot("value", lambda said: "abstain" if forms.get(said) == "abstain" else None),
        "length": slot("amount", amounts.length),
        "minutes": slot("amount", amounts.minutes),
        "no_ending": one_of(wordings.NO_ENDING + wordings.NO_LIMIT * context.has_a_deadline, {"amount": 0}),
        "extra": slot("amount", amounts.extra),
        "number": slot("amount", amounts.points),
        "last": one_of(wordings.LAST_TURN, {"of_last_turn": True}),
        "no_clock": one_of(wordings.NO_CLOCK + wordings.NO_LIMIT * (not context.has_a_deadline), {"amount": 0}),
        "rule": one_of(context.script.rule_words, {}),
    }
