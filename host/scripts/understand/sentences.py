"""What a sentence means, spoken or typed.

A listed wording, matched as a whole, is carried out. For anything else the classifier may carry out what is harmless,
and the host checks the rest of what it proposes.
"""

from typing import NamedTuple

from msgspec.structs import replace

from host.intent import ANSWER, CHATTER, DECLARATION, DETAIL, UNCLEAR, Intent, Meaning, Sense, answer

from . import classifier, details, listed, names, wordings
from .classifier import SIDE
from .context import Context
from .declarations import declaration
from .loose_answers import loose_answer
from .proposals import answers_within, marked, request, topic
from .slots import slots_of
from .templates import holds, matches, opens_with, past
from .wordings import WAKE
from .words import AUXILIARIES, NEGATIONS, Words, words_of

_LONGEST = 24  # A sentence of more words than this is not interpreted.
_LONGEST_ASIDE = 3  # After more words than this, the host's name counts only if the recogniser heard it as a call.
_HEY_MISHEARD = "(a|he|hay|k|very)"
_AFTER_A_LONE_NAME = f"{wordings.HESITATIONS}\n{wordings.COURTESIES}\n(a|the|{WAKE})"  # A breath is written as "a".
# These are the classifier's probabilities. A lower one takes more that was meant, and more that was not.
_TO_CHECK_AN_ANSWER = 0.5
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
    found = _meaning(text, context, only_listed)
    return replace(found, intent=_as_written(found.intent, text, context)) if found.intent else found


def _as_written(intent: Intent, text: str, context: Context) -> Intent:
    """Add what the plain words have lost or left out: a new name's own spelling, and the rule that is asked about."""
    if intent.kind == "rules":
        return replace(intent, value=topic(words_of(text), context))
    if intent.kind in ("join", DETAIL) and intent.player and intent.player not in dict(context.names).values():
        return replace(intent, player=names.as_written(intent.player, text))
    if intent.kind in ("rename", DETAIL) and intent.value:
        return replace(intent, value=names.as_written(intent.value, text))
    return intent


def _meaning(text: str, context: Context, only_listed: bool) -> Meaning:
    words = words_of(text)
    sentence = said, addressed, hailed, name_last = _sentence(words, context)
    if not words or len(words) > _LONGEST:
        return Meaning(Sense.BAFFLING) if hailed else CHATTER
    if context.pending and (reply := (details.reply if context.wants else listed.reply)(said, context)):
        return reply
    if not name_last and WAKE in words and past(_AFTER_A_LONE_NAME, said)[-1] == len(said):
        return Meaning(Sense.NAME_ALONE)
    if not addressed and (after_an_aside := _after_an_aside(text, said, context, only_listed)):
        return after_an_aside
    if context.talk and not addressed:
        return CHATTER
    found = listed.meaning(said, context, addressed)
    if not (found and found.intent and not found.own_answer) and (mend := _objection(said, context)):
        return mend
    if found:
        is_a_scrap = name_last and len(said) == 1 and context.talk and not hailed  # "More Kipling" may be talk.
        is_doubtful = is_a_scrap or (found.own_answer and _answers_back(said, context))
        return Meaning(Sense.UNSURE, found.intent) if is_doubtful and found.intent else found
    if not only_listed and _regrets_something_else(said, context):
        return Meaning(Sense.UNSURE, Intent("undo"))
    return CHATTER if only_listed else _proposed(text, sentence, context)


def _after_an_aside(text: str, said: Words, context: Context, only_listed: bool) -> Meaning | None:
    """Read "that's it, Kipling, I'm finished". The opening words could make a remark of it, so it is checked."""
    at = said.index(WAKE) if WAKE in said else len(said)
    rest = said[at + 1 :]
    if len(rest) < 2 or holds(wordings.NOT_ADDRESSING, said[at - 1 : at]) or (only_listed and at > _LONGEST_ASIDE):
        return None
    found = listed.meaning(rest, context, addressed=True)
    is_of_the_host = rest[0] in (*AUXILIARIES, "to") or not NEGATIONS.isdisjoint(said[:at])  # "I don't think Kipling".
    if not (found or only_listed or is_of_the_host):
        found = _proposed(text, _Sentence(rest, addressed=True), context)
    if not (found and found.intent) or (context.hands_out and found.intent.kind in (ANSWER, DECLARATION)):
        return None  # A declaration goes on across the name, so it is read whole.
    return Meaning(Sense.UNSURE, found.intent)


def _regrets_something_else(said: Words, context: Context) -> bool:
    """A "no wait, I meant" that holds no answer to this question is about the last thing done."""
    if context.pending or not opens_with(wordings.REGRETTING, said, before=wordings.HESITATIONS):
        return False
    return answers_within(said, context).isdisjoint((*context.choices, *context.sides))


def _answers_back(said: Words, context: Context) -> bool:
    """Just after a vote is said back, "no, I'm sticking with West" may be from that voter, and not from the next."""
    return context.said_back in context.given and bool(context.sides) and any(matches(wordings.DISAGREES, said))


def _objection(said: Words, context: Context) -> Meaning | None:
    """Just after a vote is said back, "no, East" is likelier to mend it than to be the next player's vote."""
    if (
        context.said_back not in context.given
        or context.pending
        or context.talk
        or not holds(wordings.CORRECTING, said)
    ):
        return None
    assert context.said_back
    (name, value), players = context.said_back, marked(said, context)[1]
    others = answers_within(said, context) - {value}
    is_denied = holds(wordings.THE_OTHER, said) or (value in said and not answers_within(said, context))
    is_about_another = players - {name} or holds(wordings.NOT_AN_OBJECTION, said)
    is_their_own = said[0] == value and "said" not in said  # "West, no, East" is the next player changing their mind.
    if is_about_another or is_their_own or not (others or is_denied):
        return None
    return Meaning(Sense.UNSURE, Intent("change", name, others.pop() if len(others) == 1 else ""))


def _proposed(text: str, sentence: _Sentence, context: Context) -> Meaning:
    said, (words, players) = sentence.said, marked(sentence.said, context)
    for_the_host = 1.0
    if sentence.addressed and not sentence.hailed:
        whole, least = ((*words, WAKE), _ADDRESSED_LAST) if sentence.name_last else ((WAKE, *words), _ADDRESSED)
        if (for_the_host := classifier.probabilities("addressee", whole)["host"]) < least:
            return CHATTER
    requested = request(text, said, context, for_the_host)
    is_a_mend = requested.intent and requested.intent.kind == "change" and holds(wordings.MENDING, said)
    if loose := loose_answer(said, players, requested if sentence.addressed or is_a_mend else CHATTER, context):
        return Meaning(Sense.UNSURE, answer(loose))
    wants_a_side = not context.talk and not set(context.sides).isdisjoint(context.choices)
    found = _answer(said, words, players, context) if wants_a_side else _yes_or_no(said, context)
    if context.several and (context.hands_out or (sentence.addressed and not found.intent)):
        declared = declaration(said, slots_of(said, context, context.values), context, loosely=True)
        if declared and declared.intent and (declared.intent.votes or not is_a_mend):
            return declared
    if is_a_mend and (players or sentence.addressed):  # At a question, a named player's vote needs no "Kipling".
        return requested
    if not sentence.addressed or (found.intent and SIDE in words):
        return found
    return found if found.intent and not requested.intent else requested


def _yes_or_no(said: Words, context: Context) -> Meaning:
    """At a yes-or-no question, a sentence that opens with one of them is offered back."""
    if context.talk or context.choices[:2] != ("yes", "no"):
        return CHATTER
    opening = next((value for value, ways in wordings.OPENINGS.items() if any(matches(ways, said))), None)
    return Meaning(Sense.UNSURE, answer(opening)) if opening else CHATTER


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
