"""A sentence as plain words, and the small words that show what kind of sentence it is."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from anyascii import anyascii

from .templates import expand

Words = tuple[str, ...]

_SPELT_OUT = {
    "let's": "lets", "can't": "can not", "cannot": "can not", "won't": "will not", "whose": "who is", "ok": "okay",
    "alright": "all right", "gonna": "going to", "gotta": "got to", "wanna": "want to", "dunno": "do not know",
    "30": "thirty", "100": "a hundred", "100%": "a hundred percent",
    # As typed in a hurry.
    "whats": "what is", "whos": "who is", "hows": "how is", "thats": "that is", "its": "it is", "im": "i am",
    "dont": "do not", "didnt": "did not", "isnt": "is not", "cant": "can not", "pls": "please",
}  # fmt: skip
_ENDINGS = {"n't": "not", "'s": "is", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am"}


def each(text: str) -> frozenset[str]:
    return frozenset(text.split())


HESITATIONS = each("um umm uh er erm hmm hm mm oh ah ooh well okay so")
COURTESIES = each("please thanks cheers mate buddy sir dear darling guys folks")
NEGATIONS = each("not never neither nor nothing nobody hardly without")
QUESTIONS = each("what why how who which where when")
AUXILIARIES = each("is are am was were do does did can could would will shall should may might must have has had")


def words_of(text: str) -> Words:
    """In lower case and ASCII, with no punctuation and no contractions."""
    found: list[str] = []
    for word in re.findall(r"\w+(?:'\w+)*%?", anyascii(text).lower()):
        ending = next((ending for ending in _ENDINGS if word.endswith(ending)), None)
        if word in _SPELT_OUT:
            found += _SPELT_OUT[word].split()
        elif ending:
            found += [word.removesuffix(ending), _ENDINGS[ending]]
        else:
            found.append(word)
    return tuple(found)


@cache
def phrases_of(templates: str) -> frozenset[Words]:
    return frozenset(words_of(sentence) for sentence in expand(templates))


def spans(words: Sequence[str], longest: int = 10) -> Iterator[tuple[int, int]]:
    """The start and end of every run of words: the longest first, and then the earliest."""
    for length in range(min(longest, len(words)), 0, -1):
        for start in range(len(words) - length + 1):
            yield start, start + length


def without(words: Words, phrases: Collection[Words]) -> Words:
    for start, end in spans(words):
        if words[start:end] in phrases:
            return without(words[:start], phrases) + without(words[end:], phrases)
    return words


def after(words: Words, openings: Collection[Words]) -> Words:
    """What is left once every such opening has been taken from the front."""
    for length in range(min(4, len(words)), 0, -1):
        if words[:length] in openings:
            return after(words[length:], openings)
    return words
