"""Tests for whether somebody was speaking to the host."""

from host.intent import Sense

from ..evidence import Evidence
from .sentence import PLAIN, PROBABLE

_BRIEF = 2.4  # Speech of more seconds than this is more likely to be talk. More gives the recogniser more work.
_NAME_AT_AN_END = 1.3  # The name is within this many seconds of a request's start or end. More lets in remarks.


def _is_brief(e: Evidence) -> bool:
    return e.utterance.end - e.utterance.start < _BRIEF


def has_the_name(e: Evidence) -> bool:
    """Amid talk, it must be at one end of the sentence."""
    speech = e.utterance
    names = [word.start for word in speech.words if word.text == e.grammar.name]
    is_at_an_end = any(min(start - speech.start, speech.end - start) < _NAME_AT_AN_END for start in names)
    return is_at_an_end or bool(names and not speech.amid_talk)


def may_be_for_the_host(e: Evidence) -> bool:
    """It has the host's name, or else two of the three signs of an answer. A list of votes need not be brief."""
    is_a_list = e.grammar.takes_a_list and not e.utterance.amid_talk
    signs = (e.holds_an_answer, _is_brief(e) or is_a_list, not e.utterance.amid_talk)
    return has_the_name(e) or sum(signs) >= 2


def is_the_name_alone(e: Evidence) -> bool:
    return e.likeliest.sense is Sense.NAME_ALONE and e.grammar.name in e.said and not e.phrase


def may_be_addressed(e: Evidence) -> bool:
    """A recogniser may miss the comma after the name, so in a lull a listed wording will do without one."""
    is_listed = e.proposed.listed or bool(e.phrase)
    return e.proposed.addresses or e.likeliest.addresses or (is_listed and not e.utterance.amid_talk)


def is_owed_a_reply(e: Evidence) -> bool:
    """Both the first pass and the recogniser heard the host addressed. With no greeting, it must be in a lull."""
    likeliest = e.likeliest
    if not (likeliest.addresses and e.grammar.name in e.said) or likeliest.sense is Sense.CHATTER:
        return False
    is_greeted = likeliest.words[1:2] == (e.grammar.name,)
    if e.utterance.amid_talk:
        return is_greeted and likeliest.probability >= PROBABLE
    may_be_a_remark = sum(each.probability for each in e.candidates if not each.addresses) > likeliest.probability / 2
    return is_greeted or (not may_be_a_remark and (_is_brief(e) or likeliest.confidence >= PLAIN))
