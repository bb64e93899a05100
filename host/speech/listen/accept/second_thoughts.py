"""Tests for what follows an answer that has just been taken. The host is saying that answer back meanwhile."""

from itertools import pairwise

from host.intent import Sense

from ..evidence import Evidence
from ..loudness import BACKGROUND, STANDS_OUT
from .sentence import PLAIN


def corrects_the_answer(e: Evidence) -> bool:
    """One voice has said "no, West" after "East". It must be plain, since the host calling "Bo?" is very like "no"."""
    if not (answered := e.answered):
        return False
    later = [word for word in e.utterance.words if word.end > answered.end and word.level > answered.level - STANDS_OUT]
    others = set(e.grammar.answers) - {answered.value}
    return any(
        no.confidence >= PLAIN and abs(no.level - word.level) < BACKGROUND
        for no, word in pairwise(later)
        if no.text in e.grammar.second_thoughts and word.text in others
    )


def goes_on_from_the_answer(e: Evidence) -> bool:
    """The answer was only the start of a sentence, and the rest is too loud to be the host."""
    if not (e.answered and e.utterance.start < e.answered.end):
        return False
    return any(word.level >= e.host_level + BACKGROUND for word in e.utterance.words if word.start > e.answered.end)


def denies_the_answer(e: Evidence) -> bool:
    return bool(e.answered) and e.likeliest.sense in (Sense.DENIAL, Sense.MIXED)
