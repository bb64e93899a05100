"""Tests for an answer of one word."""

from ..evidence import Evidence
from ..keywords import CLEAR
from ..loudness import OVER_ROOM, STANDS_OUT
from .sentence import has_a_rival

# These are the keyword classifier's probabilities. They are low because it doubts many real voices.
_POSSIBLE = 0.02  # At this, a word is checked although nothing else bears it out. Less asks about more noises.
_TWO_VOICES = 0.27  # Over this for two answers at once, neither is taken. Less loses votes, since babble can earn 0.2.
_UNCLASSIFIED = 0.3  # This stands in for a word that it does not know. More takes "pass" on less evidence.
# A word needs this as the classifier's probability times the recogniser's. Less takes more votes and near misses.
_AGREED = {"whisper": 0.015, "vosk": 0.15}
# Every source doubts a word under so many decibels over the room, so it needs only this share of that.
_NOISY, _IN_NOISE = 18.0, 0.25


def is_faint(e: Evidence) -> bool:
    """Vosk finds a "no" in any murmur, so a word that the keyword classifier cannot vouch for must be louder."""
    return e.utterance.is_one_word and e.utterance.over_room < OVER_ROOM * (1 if e.keywords else 2)


def is_clear(e: Evidence) -> bool:
    if not (e.utterance.is_one_word and e.answers):
        return False
    if e.keywords:
        return e.keywords.get(e.said[0], 0.0) >= CLEAR and e.keywords["both"] < _TWO_VOICES
    return e.utterance.over_room >= STANDS_OUT and not e.utterance.amid_talk


def sounds_like_two(e: Evidence) -> bool:
    """The keyword classifier takes any two vowels for two voices, so it is heeded only for a word or two."""
    is_likeliest = bool(e.keywords) and e.keywords["both"] == max(e.keywords.values())
    return is_likeliest and e.utterance.is_short and len(e.likeliest.words) <= 2


def has_two_voices(e: Evidence) -> bool:
    is_a_garbled_answer = bool(e.answers) and not e.likeliest.meaning.intent
    return sounds_like_two(e) and (e.is_one_word or is_a_garbled_answer)


def has_two_answers(e: Evidence) -> bool:
    return e.is_one_word and len(e.answers) > 1 and not e.utterance.amid_talk


def is_agreed(e: Evidence) -> bool:
    """In a noisy room, babble passes for a second voice, so the side need only be likelier than that."""
    if not e.word or has_a_rival(e, e.word) or set(e.answers) - {e.word}:
        return False
    is_noisy = bool(e.keywords) and e.utterance.over_room < _NOISY and not e.utterance.amid_talk
    is_one_voice = e.keywords.get("both", 0.0) < max(_TWO_VOICES, _by_the_classifier(e) if is_noisy else 0)
    return is_one_voice and _agreement(e) > (_IN_NOISE if is_noisy else 1)


def is_possible(e: Evidence) -> bool:
    """A near miss in a quiet room is possible too, since some accents make "vest" of every "West"."""
    if not e.word:
        return False
    if e.utterance.amid_talk:
        return _agreement(e) > _IN_NOISE
    own = _by_the_classifier(e)
    if not own and any(e.keywords.get(side, 0.0) > _POSSIBLE for side in e.grammar.answers):
        return False
    return max(own, e.probability(e.word)) > _POSSIBLE or e.utterance.over_room >= STANDS_OUT


def _agreement(e: Evidence) -> float:
    """This is 1 where the keyword classifier and the recogniser are together just sure enough."""
    return _by_the_classifier(e) * e.probability(e.word) / _AGREED[e.recogniser]


def _by_the_classifier(e: Evidence) -> float:
    """Return 0 if it prefers the other side."""
    sides = {side: probability for side, probability in e.keywords.items() if side in e.grammar.answers}
    if e.word_as_said not in sides:
        return _UNCLASSIFIED
    return sides[e.word_as_said] if sides[e.word_as_said] == max(sides.values()) else 0.0
