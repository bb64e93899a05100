"""A one-word answer inside a sentence. It counts only if the words around it are known to leave it an answer."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise, takewhile

from host.grammar import Meaning, Sense

from . import sentences
from .words import AUXILIARIES, COURTESIES, HESITATIONS, NEGATIONS, QUESTIONS, Words, each, phrases_of, spans, without

_ALSO_AROUND = each("""
    yes yep yup sorry right fine sure just only also actually but and now here one this that me my vote votes answer
    choice pick final firmly strongly slightly very pretty quite much bit little kind sort like from go going with stay
    staying stick lean leaning towards toward swing plump opt opting prefer want need round card side time today baby
    man dude people folks everyone god gosh wow ugh tricky hard difficult close call good great afraid gut instinct
    heart says feels sounds seems feeling certainly undoubtedly definite solid strong big simple obvious always forever
    though anyway same way win convinced persuaded said do put down log us record be cast choosing picking taking
    getting switching changing perhaps reluctantly sadly unfortunately basically mean guessing
""")
_SOMEONE_ELSE = each("you your he his she her they their them we someone anyone most")
_DOUBTING = NEGATIONS | QUESTIONS | each("or if unless whether could might doubt really seriously")
_ONLY_IN_IDIOMS = each("no far stop about thought end story two ways back try give before another mind lock money")
_SUBJECTS = each("i it that this you we they")
_REASONS = each("because cause cos coz since")
_CONCESSIONS = each("but and though although even")
_CORRECTIONS = each("sorry mean actually wait")
_NOT_AFTER = each("is was were has does do can will would side way people votes win the a me from")
_NOT_BEFORE = each("the from like one all everyone people")
_BEFORE_ONE = each("tough hard tricky difficult close easy this that feels sorry")  # "tough one, East" is a vote
_CHOOSING = each("say says said go vote pick take choose")
_CHOOSING_NOW = _CHOOSING | each("saying going voting picking taking choosing")
_STARTS_AFRESH = each("i it lets but so")
_MYSELF = each("i my me lets to a one will would")
_LEAVES_IT_OUT = each("anything anywhere any everything everywhere every all either")  # with "but"
_SECOND_THOUGHTS = each("mean meant changed")  # whoever says these has voted already, and is not the one being asked
_AFTER_A_NO = HESITATIONS | each("no nah sorry actually")
_SCRAPS = each(
    "in a it be my do we us down votes this that me time"
)  # "make it East" is a vote, and "it East" was misheard
_IT = each(
    "it that this one vote answer choice pick card mine guess"
)  # "it is East", where "Tim is East" is not one's own
_OWNED = each("answer vote pick choice")
_OWNERS = each("my our the honest short")
_SPEAKS_FOR_ONE = each("my gut heart head brain instinct truly")
_REPORTS = each("think thinks thought said says bet time usually reckons assume assumes chance hell")
_SCOFFS = "(yeah right|since when|oh please|as if|my foot|dream on|come off it)"
_NOT_SETTLED = "(and|but|right|wow|oh wow|let me think)"  # there is more to come, or it asks


@cache
def around() -> frozenset[str]:
    """Words that may stand near an answer without changing it."""
    phrases = phrases_of(sentences.BEFORE_AN_ANSWER) | phrases_of(sentences.AFTER_AN_ANSWER)
    known = {word for phrase in phrases for word in phrase} | _ALSO_AROUND | HESITATIONS | COURTESIES
    return frozenset(known - _DOUBTING - _SOMEONE_ELSE - _ONLY_IN_IDIOMS)


@cache
def _endings() -> frozenset[Words]:
    return phrases_of(sentences.AFTER_AN_ANSWER) | phrases_of(sentences.RARER_ENDINGS)


def asks(words: Words) -> bool:
    """A question turns its verb round: "is it East", where "it is East" is an answer."""
    padded = ("", *words)
    return any(
        verb in AUXILIARIES and subject in _SUBJECTS and earlier not in _SUBJECTS
        for earlier, verb, subject in zip(padded, words, words[1:], strict=False)
    )


def _without_idioms(before: Words) -> Words:
    for start, end in spans(before):
        # "Not sure it's East" is a doubt about East, where "not sure, East" is a shrug.
        if before[start:end] in phrases_of(sentences.SHRUGS) and before[end : end + 1] not in (("it",), ("that",)):
            return before[:start] + _without_idioms(before[end:])
    return before


def _is_for_someone_else(before: Words) -> bool:
    """ "Just say East" urges it, and "it said East" reports it."""
    return not _CHOOSING.isdisjoint(before[-1:]) and _MYSELF.isdisjoint(before)


def _will_not_choose(before: Words) -> bool:
    """ "I won't be voting West", where "I'm not sure, I'll say West" has begun again."""
    own_clause = _up_to(_without_idioms(before)[::-1], _STARTS_AFRESH)
    return not NEGATIONS.isdisjoint(own_clause) and not _CHOOSING_NOW.isdisjoint(own_clause[:2])


def rules_out(before: Words) -> bool:
    """Whatever else the sentence holds, an answer after these words is none."""
    if before[-1:] in (("no",), ("not",)) or before[-2:] == ("no", "to") or not _SECOND_THOUGHTS.isdisjoint(before):
        return True
    if _will_not_choose(before):
        return True
    return "but" in before[-2:] and not _LEAVES_IT_OUT.isdisjoint(before)


def _is_owned(before: Words) -> bool:
    """A possessive is spelt out like a contraction: "Kiare is answer"."""
    return any(word == "is" and thing in _OWNED for word, thing in pairwise(before))


def _has_no_owner(before: Words) -> bool:
    """ "Surround answer is West" is what a scribe made of a name, where "my honest answer is West" is one's own."""
    is_stated = len(before) > 2 and before[-1] == "is" and before[-2] in _OWNED
    return is_stated and _OWNERS.isdisjoint(before) and before[-3] not in around()


def _is_reported(before: Words) -> bool:
    """ "I card says East" is what a scribe made of a name, where "my gut says East" is one's own."""
    return before[-1:] == ("says",) and _SPEAKS_FOR_ONE.isdisjoint(before[-3:-1])


def is_a_strangers(before: Words, after: Words) -> bool:
    """ "Kiare's answer is West" and "West for Kiare", where the name was not caught."""
    is_for_another = after[:1] == ("for",) and not around().issuperset(after[1:2])
    return _is_owned(before) or _has_no_owner(before) or _is_reported(before) or is_for_another


def _leads_up(before: Words) -> bool:
    before = without(before, phrases_of(sentences.RARER_OPENINGS))
    if rules_out(before) or _is_owned(before) or _is_reported(before):
        return False
    if not _NOT_BEFORE.isdisjoint(before[-1:]) and _BEFORE_ONE.isdisjoint(before[-2:-1]):
        return False
    if (before[-1:] == ("is",) and _IT.isdisjoint(before[-2:-1])) or asks(before[:2]):
        return False
    known = phrases_of(sentences.BEFORE_AN_ANSWER) | phrases_of(sentences.SHRUGS)
    endings = {before[start:] for start in range(len(before))}
    if not _SCRAPS.isdisjoint(before[-1:]) and endings.isdisjoint(known):
        return False
    plain = _without_idioms(before)
    if _is_for_someone_else(plain):
        return False
    unusual = without(plain, phrases_of(sentences.BEFORE_AN_ANSWER))
    # "No, I'd go East" is a vote, and "no to East" is not.
    harmless = _AFTER_A_NO if {"no", "nah"} & set(unusual) else around()
    if harmless.issuperset(unusual):
        return not asks(plain)
    # After "I'm going with", what came earlier no longer matters, unless it hangs on a condition.
    for start in range(len(plain)):
        if plain[start:] in phrases_of(sentences.COMMITMENTS):
            earlier = plain[max(0, start - 3) : start]
            is_reported = not (AUXILIARIES | _REPORTS).isdisjoint(earlier[-1:])
            return (_DOUBTING | _SOMEONE_ELSE).isdisjoint(earlier) and not is_reported
    return False


def _up_to(words: Words, stops: frozenset[str]) -> Words:
    return tuple(takewhile(lambda word: word not in stops, words))


def _follows(after: Words) -> bool:
    plain = without(_up_to(after, _REASONS), _endings())
    opens_oddly = plain[:1] == after[:1] and not _NOT_AFTER.isdisjoint(plain[:1])
    if plain[:1] in (("for",), ("of",)):  # for somebody whose name was not caught, or "East of here"
        return False
    if after in phrases_of(_NOT_SETTLED) | phrases_of(_SCOFFS):
        return False
    return around().issuperset(plain) and not opens_oddly and not asks(plain)


def leaves_it_open(after: Words) -> bool:
    ends_by_asking = asks(after[-2:])  # "so now it's West, is it?"
    return after in phrases_of(_NOT_SETTLED) or ends_by_asking or _takes_it_back(after)


def _takes_it_back(after: Words) -> bool:
    """As in "East? I don't think so"."""
    own_clause = without(_up_to(after, _REASONS | _CONCESSIONS), _endings())
    return after in phrases_of(_SCOFFS) or not (NEGATIONS | {"no"}).isdisjoint(own_clause)


def _in_doubt(before: Words, after: Words) -> Meaning:
    doubts_it = not (_DOUBTING | _SOMEONE_ELSE | {"no"}).isdisjoint(after[:2])
    if not before and (doubts_it or _takes_it_back(after) or after[:1] in (("is",), ("of",))):
        return Meaning(Sense.DENIAL)
    others = before + after
    talks_of_it = asks(others) or not (_DOUBTING | _SOMEONE_ELSE | AUXILIARIES | {"the"}).isdisjoint(others)
    stands_apart = not (before and after) and len(others) <= 2
    return Meaning(Sense.UNCLEAR if stands_apart and not talks_of_it else Sense.CHATTER)


def _one_of_two(words: Words, first: int, last: int, forms: Mapping[str, str]) -> Meaning:
    """ "Not West, East" and "West, sorry, East" are East. "No" and "not" between them sound too alike to trust."""
    between = words[first + 1 : last]
    refused = words[:first][-1:] == ("not",) and around().issuperset(words[: first - 1] + between)
    corrected = not _CORRECTIONS.isdisjoint(between) and (around() | {"no", "wait"}).issuperset(words[:first] + between)
    if (refused or corrected) and _follows(words[last + 1 :]):
        return Meaning(Sense.CLEAR, forms[words[last]])
    if first == 0 and between[:1] == ("or",):  # its first word may have been taken already
        return Meaning(Sense.DENIAL)
    return Meaning(Sense.MIXED if len(words) <= 4 and set(between) <= {"no", "not"} else Sense.CHATTER)


def _forms(choices: Sequence[str]) -> dict[str, str]:
    return {form: value for value in choices for form in (value, *sentences.OTHER_FORMS.get(value, ()))}


def answer(words: Words, choices: Sequence[str]) -> Meaning:
    bare = tuple(word for word in words if word not in HESITATIONS | COURTESIES)
    for value in choices:
        if value in sentences.WHOLE_ANSWERS and _is_whole(bare, value):
            return Meaning(Sense.CLEAR, value)
    if "no" in choices:  # too common a word to be looked for among others
        return Meaning(Sense.MIXED if {"yes", "no"} == set(bare) else Sense.CHATTER)
    forms = _forms(choices)
    places = [place for place, word in enumerate(words) if word in forms]
    if not places:
        return Meaning(Sense.CHATTER)
    first, last = places[0], places[-1]
    if len({forms[words[place]] for place in places}) > 1:
        return _one_of_two(words, first, last, forms) if len(places) == 2 else Meaning(Sense.CHATTER)
    before, after = words[:first], tuple(word for word in words[first + 1 :] if word not in forms)
    if _leads_up(before) and _follows(after):
        return Meaning(Sense.CLEAR, forms[words[first]])
    return _in_doubt(before, words[first + 1 :])


def is_a_listed_answer(words: Words, word: str) -> bool:
    """Word for word."""
    at = words.index(word)
    openings = {(), *phrases_of(sentences.BEFORE_AN_ANSWER), *phrases_of(sentences.RARER_OPENINGS)}
    return words[:at] in openings and words[at + 1 :] in {(), *_endings()}


def _is_whole(bare: Words, value: str) -> bool:
    """The sentence is made of nothing but ways to give this answer."""
    ways = phrases_of(sentences.WHOLE_ANSWERS[value])
    rest = without(bare, ways)
    if value in ("yes", "no"):
        return bool(bare) and not rest
    if bare[:2] in (("pass", "me"), ("pass", "the"), ("pass", "that"), ("pass", "it"), ("pass", "us")):
        return False
    return rest != bare and around().issuperset(_without_idioms(rest)) and not asks(bare)
