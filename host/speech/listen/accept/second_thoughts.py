"""Tests for what follows an answer that has just been taken. The host is saying that answer back meanwhile."""

from itertools import combinations, pairwise

from host.intent import Intent, Sense, answer

from ...vosk.first_pass import Word
from ..evidence import Evidence
from ..loudness import BACKGROUND, STANDS_OUT
from .sentence import PLAIN

_LEAVES_NO_DOUBT = ("mean", "meant")  # "No, West" may have been "not West".
_OVER_THE_HOST = 6.0  # The host's words differ by up to 5 dB. Less takes its "Nora?" for a player's "no".


def _corrections(e: Evidence) -> list[tuple[str, str]]:
    """One voice has said "no, West" after "East", though a pause or the host may come between the two words."""
    if not (answered := e.answered):
        return []
    since = answered.followed_by(e.utterance).words_since
    later = [word for word in since if word.level > answered.level - STANDS_OUT]
    in_one_breath = [word for word in later if word in e.utterance.words]
    neighbours = [] if answered.is_overtaken else list(pairwise(in_one_breath))
    others = set(e.grammar.answers) - {answered.value}

    def is_not_the_hosts(no: Word, word: Word) -> bool:
        """The host calling "Bo?" is very like "no". So a soft "no" must be plain, and next to the new answer."""
        if word.text == no.text and word.level < e.host_level + BACKGROUND:  # The host's "No Joker" is like "no, no".
            return False
        is_over_the_host = no.level >= answered.prompt_level + _OVER_THE_HOST
        return is_over_the_host or (no.confidence >= PLAIN and (no, word) in neighbours)

    return [
        (no.text, word.text)
        for no, word in combinations(later, 2)
        if no.text in e.grammar.second_thoughts and word.text in others
        if abs(no.level - word.level) < BACKGROUND and is_not_the_hosts(no, word)
    ]


def corrects_the_answer(e: Evidence) -> bool:
    return bool(_corrections(e))


def meant(e: Evidence) -> Intent | None:
    no, word = _corrections(e)[-1]
    return answer(word) if no in _LEAVES_NO_DOUBT else None


def goes_on_from_the_answer(e: Evidence) -> bool:
    """The answer was only the start of a sentence, and the rest is too loud to be the host."""
    if not e.answered or e.answered.is_overtaken or e.utterance.start >= e.answered.end:
        return False
    return any(word.level >= e.host_level + BACKGROUND for word in e.utterance.words if word.start > e.answered.end)


def denies_the_answer(e: Evidence) -> bool:
    return bool(e.answered) and (e.likeliest.sense in (Sense.DENIAL, Sense.MIXED) or bool(about_others(e)))


def about_others(e: Evidence) -> Intent | None:
    """The answer may have opened a declaration ("East, Tom and Di") or an objection ("East! I said East!")."""
    return e.likeliest.meaning.intent if e.likeliest.meaning.players else None
