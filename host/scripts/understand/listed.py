"""Sentences that are in the tables. Each must account for every word, but for greetings and courtesies."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from host.intent import ANSWER, NO, YES, Intent, Meaning, Risk, Sense, answer

from . import amounts, names, wordings
from .commands import COMMANDS, risk
from .context import Context
from .declarations import declaration
from .templates import Fields, Slots, expand, matches, past, whole
from .words import AUXILIARIES, NEGATIONS, PRONOUNS, QUESTIONS, Words, words_of


@cache
def known_words() -> frozenset[str]:
    """Return the tables' own words, none of which is taken for a misspelt name, or for part of a new one."""
    tables = [text for name, text in vars(wordings).items() if name.isupper() and isinstance(text, str)]
    tables += [text for command in COMMANDS.values() for text in (command.typed, command.wordings)]
    return frozenset(words_of(re.sub(r"{\w+}", "", " ".join(tables)))) | AUXILIARIES | NEGATIONS | PRONOUNS | QUESTIONS


@lru_cache(32)
def _answer_forms(context: Context, values: tuple[str, ...]) -> dict[Words, str]:
    tables = (wordings.OTHER_WORDS, context.script.gestures if context.hands_out else {})
    return {
        words_of(way): value
        for value in values
        for table in tables
        for way in (value, *expand(table.get(value, value)))
    }


def player(said: Words, context: Context) -> str | None:
    if len(said) > names.LONGEST:
        return None
    forms = dict(context.names)
    by_ear = not context.typed and known_words().isdisjoint(said) and set(said).isdisjoint(context.values)
    return names.by_spelling(said, forms) or (names.by_sound(said, forms) if by_ear else None)


def _slots(words: Words, context: Context, values: tuple[str, ...]) -> Slots:
    forms = _answer_forms(context, values)

    def slot(field: str, read: Callable[[Words], object]) -> Callable[[int, int], Fields | None]:
        return cache(lambda start, end: {field: found} if (found := read(words[start:end])) else None)

    return {
        "name": slot("player", lambda said: player(said, context)),
        "answer": slot("value", forms.get),
        "other": slot("other", forms.get),
        "abstains": slot("value", lambda said: said in (("abstains",), ("passes",)) and forms.get(said)),
        "abstain": slot("value", lambda said: forms.get(said) == "abstain" and "abstain"),
        "length": slot("amount", amounts.length),
        "extra": slot("amount", amounts.extra),
    }


def _as_an_answer(templates: str, words: Words, slots: Slots | None = None) -> Fields | None:
    return whole(templates, words, slots, wordings.BEFORE_AN_ANSWER, wordings.AFTER_AN_ANSWER)


def _as_a_request(templates: str, words: Words, slots: Slots | None = None) -> Fields | None:
    return whole(templates, words, slots, wordings.BEFORE_A_REQUEST, wordings.AFTER_A_REQUEST)


def _own_answer(words: Words, context: Context) -> Iterator[Meaning]:
    if context.about in wordings.OWN_QUESTIONS:
        if _as_a_request(wordings.NOT_YET, words) is not None:
            yield Meaning(Sense.REFUSAL)
        for value, templates in wordings.OWN_QUESTIONS[context.about].items():
            if whole(templates, words, _slots(words, context, ()), after=wordings.COURTESIES) is not None:
                yield Meaning(Sense.UNSURE, Intent(value)) if value == "end" else Meaning(Sense.CLEAR, answer(value))
        return
    own, fits = context.script.wordings.get(context.about, {}), _as_a_request if context.talk else _as_an_answer
    for value in context.choices:
        tables = filter(None, (own.get(value), wordings.WHOLE_ANSWERS.get(value)))
        if any(fits(templates, words) is not None for templates in tables):
            yield Meaning(Sense.CLEAR, answer(value))
    if not context.talk and "yes" not in context.choices:
        found = _as_an_answer(answer_frames(context), words, _slots(words, context, context.choices))
        if found and found.get("other") != found["value"]:
            yield Meaning(Sense.CLEAR, answer(found["value"]))
    if found_by_the_game := context.script.meaning(words, context.about, context.so_far):
        yield found_by_the_game


def answer_frames(context: Context) -> str:
    return wordings.OWN_ANSWER.rstrip() + wordings.FIXED_ANSWER * _is_fixed(context)


def _is_fixed(context: Context) -> bool:
    return context.hands_out or context.about in context.script.written_down


def _for_others(words: Words, context: Context, addressed: bool, slots: Slots) -> Iterator[Meaning]:
    is_a_call = addressed or context.hands_out
    frames = {
        wordings.FOR_A_PLAYER: Sense.CLEAR,
        wordings.FIXED_FOR_A_PLAYER: Sense.CLEAR if _is_fixed(context) else Sense.UNSURE,
        wordings.URGING: Sense.CLEAR if is_a_call else Sense.UNSURE,
    }
    for templates, sense in frames.items():
        found = whole(templates, words, slots, wordings.HESITATIONS, wordings.AFTER_A_CALL)
        if found and found["player"] in context.open_to:
            yield Meaning(sense, Intent(ANSWER, **found))
    if context.several and is_a_call and (votes := declaration(words, slots)):
        yield Meaning(Sense.CLEAR, votes)


def _request(words: Words, context: Context, addressed: bool, slots: Slots) -> Iterator[Meaning]:
    if addressed and context.paused and _as_a_request(wordings.READY, words) is not None:
        yield Meaning(Sense.CLEAR, Intent("continue"))
    for command in COMMANDS.values() if addressed else [COMMANDS["join"]] * bool(context.away):
        if command.wordings and (found := _as_a_request(command.wordings, words, slots)) is not None:
            intent = Intent(command.name, **({} if command.risk is Risk.TELLS else found))
            # Somebody who is away can be back without a word to the host.
            if addressed or intent.player in context.away:
                yield Meaning(Sense.UNSURE if command.risk is Risk.ENDS else Sense.CLEAR, intent)


def _refusal(words: Words, slots: Slots) -> Iterator[Meaning]:
    before = f"{wordings.BEFORE_A_REQUEST}{wordings.REFUSING}"
    after = f"{wordings.AFTER_A_REQUEST}{wordings.SECOND_THOUGHTS}"
    if whole("\n".join(command.wordings for command in COMMANDS.values()), words, slots, before, after) is not None:
        yield Meaning(Sense.REFUSAL)


def _meanings(words: Words, context: Context, addressed: bool) -> Iterator[Meaning]:
    slots = _slots(words, context, context.values)
    yield from _for_others(words, context, addressed, slots)
    if context.choices:
        yield from _own_answer(words, context)
    yield from _request(words, context, addressed, slots)
    if addressed:
        yield from _refusal(words, slots)


def meaning(words: Words, context: Context, addressed: bool) -> Meaning | None:
    """Try an answer for others first, so that "Will pass" is Will's, then one's own answer, and then a request."""
    return next(_meanings(words, context, addressed), None)


def reply(words: Words, context: Context) -> Meaning | None:
    """Read a yes or a no to the host's own check. To say the same thing again is a yes."""
    assert context.pending
    is_an_offer = bool(context.pending.own_answer) and not context.talk
    ways = wordings.AGREES if is_an_offer or risk(context.pending) is Risk.ENDS else wordings.CONFIRMS
    if whole(ways, words, before=wordings.HESITATIONS, after=wordings.COURTESIES) is not None:
        return Meaning(Sense.CLEAR, YES)
    if is_an_offer and (found := _as_an_answer(wordings.AGREES_WITH, words, _slots(words, context, context.choices))):
        return Meaning(Sense.CLEAR, answer(found["value"]))
    # "No, East" sounds too like "not East" to be a vote, but either way it refuses.
    opens_with_no = any(matches(wordings.DISAGREES, words, past(wordings.HESITATIONS, words)[-1]))
    if opens_with_no or _as_a_request(wordings.DECLINES, words) is not None:
        return Meaning(Sense.CLEAR, NO)
    again = meaning(words, context, addressed=True)
    return Meaning(Sense.CLEAR, YES) if again and again.intent == context.pending and not is_an_offer else None
