"""What a sentence means, spoken or typed.

A listed wording, matched as a whole, is carried out. For anything else the classifier may carry out what is harmless,
and the host checks the rest of what it proposes.
"""

from typing import NamedTuple

from host.intent import CHATTER, UNCLEAR, Intent, Meaning, Risk, Sense, answer

from . import amounts, classifier, listed, names, wordings
from .classifier import NAME, SIDE
from .commands import COMMANDS
from .context import Context
from .templates import matches, past
from .wordings import WAKE
from .words import Words, spans, words_of

_LONGEST = 24  # A sentence of more words than this is not interpreted.
_HEY_MISHEARD = "(a|he|hay|k|very)"
_AFTER_A_LONE_NAME = f"{wordings.HESITATIONS}\n{wordings.COURTESIES}\n(a|the|{WAKE})"  # A breath is written as "a".
# These are the classifier's probabilities. A lower one takes more that was meant, and more that was not.
_TO_CHECK, _TO_CHECK_AN_ANSWER, _TO_TELL = 0.35, 0.5, 0.75
_ADDRESSED, _ADDRESSED_LAST = 0.25, 0.95
_DENIED = 0.8


class _Sentence(NamedTuple):
    said: Words  # The host's name and any greeting before it are left out.
    addressed: bool
    hailed: bool = False  # It is certainly for the host, and not about the author.
    name_last: bool = False


def _sentence(words: Words, context: Context) -> _Sentence:
    at = words.index(WAKE) if WAKE in words else None
    if at is not None and at in past(f"{wordings.GREETINGS}\n{_HEY_MISHEARD}", words):
        greeted = any(any(matches(wordings.HAILS, words, start)) for start in range(at))
        return _Sentence(words[at + 1 :], True, greeted or context.typed)
    if at is not None and past(wordings.COURTESIES, words, at + 1)[-1] == len(words):
        return _Sentence(words[:at], True, context.typed, name_last=True)
    return _Sentence(words, context.typed, context.typed)


def meaning(text: str, context: Context, only_listed: bool = False) -> Meaning:
    words = words_of(text)
    sentence = said, addressed, hailed, name_last = _sentence(words, context)
    if not words or len(words) > _LONGEST:
        return Meaning(Sense.BAFFLING) if hailed else CHATTER
    if context.pending and (reply := listed.reply(said, context)):
        return reply
    if not name_last and WAKE in words and past(_AFTER_A_LONE_NAME, said)[-1] == len(said):
        return Meaning(Sense.NAME_ALONE)
    if context.talk and not addressed:
        return CHATTER
    if found := listed.meaning(said, context, addressed):
        is_a_scrap = name_last and len(said) == 1 and context.talk and not hailed  # "More Kipling" may be talk.
        return Meaning(Sense.UNSURE, found.intent) if is_a_scrap and found.intent else found
    return CHATTER if only_listed else _proposed(sentence, context)


def marked(words: Words, context: Context) -> tuple[Words, set[str]]:
    """Return the words with names and sides masked, as in the classifier's training, and the players named."""
    forms = dict(context.names)
    for start, end in spans(words, names.LONGEST):
        is_a_verb = words[:start][-1:] in (("i",), ("you",), ("we",))  # "I will" is not about Will.
        if not is_a_verb and (name := names.by_spelling(words[start:end], forms)):
            rest, players = marked((*words[:start], NAME, *words[end:]), context)
            return rest, {name, *players}
    return tuple(SIDE if word in context.sides else word for word in words), set()


def _proposed(sentence: _Sentence, context: Context) -> Meaning:
    words, players = marked(sentence.said, context)
    for_the_host = 1.0
    if sentence.addressed and not sentence.hailed:
        whole, least = ((*words, WAKE), _ADDRESSED_LAST) if sentence.name_last else ((WAKE, *words), _ADDRESSED)
        if (for_the_host := classifier.probabilities("addressee", whole)["host"]) < least:
            return CHATTER
    wants_a_side = not context.talk and not set(context.sides).isdisjoint(context.choices)
    found = _answer(sentence.said, words, players, context) if wants_a_side else CHATTER
    if not sentence.addressed or (found.intent and SIDE in words):
        return found
    request = _request(words, players, for_the_host)
    return found if found.intent and not request.intent else request


def _request(words: Words, players: set[str], for_the_host: float) -> Meaning:
    likely = classifier.probabilities("request", words)
    kind = max((label for label in likely if label in COMMANDS), key=likely.__getitem__)
    if likely[kind] < _TO_CHECK:
        return Meaning(Sense.REFUSAL if likely["refusal"] == max(likely.values()) else Sense.BAFFLING)
    command, intent = COMMANDS[kind], Intent(kind)
    if "{name}" in command.wordings and command.risk is not Risk.TELLS:
        if len(players) != 1:
            return Meaning(Sense.BAFFLING)
        intent = Intent(kind, min(players))
    elif kind == "longer" and (seconds := amounts.length_within(words)):
        intent = Intent("more", amount=seconds)
    is_sure = command.risk is Risk.TELLS and likely[kind] * for_the_host >= _TO_TELL
    return Meaning(Sense.CLEAR if is_sure else Sense.UNSURE, intent)


def _answer(said: Words, words: Words, players: set[str], context: Context) -> Meaning:
    sides = {word for word in said if word in context.sides}
    if len(sides) > 1:
        if set(words) <= {SIDE, "no", "not"}:
            return Meaning(Sense.MIXED)
        return Meaning(Sense.DENIAL) if words[0] == SIDE else CHATTER
    likely = classifier.probabilities("answer", words)
    label = max(likely, key=likely.__getitem__) if max(likely.values()) >= _TO_CHECK_AN_ANSWER else "none"
    if label == "side" and sides:
        return Meaning(Sense.UNSURE, answer(*sides))
    if label == "abstain" and not sides and "abstain" in context.choices and not players:
        return Meaning(Sense.UNSURE, answer("abstain"))
    if label == "proxy" and sides and len(players) == 1 and players <= set(context.open_to):
        return Meaning(Sense.UNSURE, answer(*sides, *players))
    if words[0] == SIDE and likely["none"] >= _DENIED:
        return Meaning(Sense.DENIAL)
    return UNCLEAR if sides and len(words) <= 3 and likely["none"] < _DENIED else CHATTER
