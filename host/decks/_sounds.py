"""Tells a column of pronunciations from one of categories or opposites."""

import re
from difflib import SequenceMatcher

from anyascii import anyascii

from host.text import fold

from ._parts import LONGEST_CARD

_SAMPLE = 100  # rows
_ALIKE = 0.7
# Consonants that one respelling or another swaps. Vowels, h, w and y tell too little to keep.
_CONSONANTS = str.maketrans("vcqgjzd", "fkkkkst")
_SPELLINGS = {"ph": "f", "x": "ks", "c(?=[eiy])": "s", "^[gk]n": "n", "gh": "", "[bm]h": "v", "che$": "sh"}
_SPELLED_OUT = re.compile(
    r"\b(zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty"
    r"|sixty|seventy|eighty|ninety|hundred|thousand|million|half|first|second|third|\w+ties"
    r"|sharp|hash|hashtag|and|plus|at|percent|per cent)\b"
)
_OPPOSING = re.compile(r"^(un|in|im|ir|il|dis|non|anti|over|under|out)|(ful|less)$")


def are_pronunciations(pairs: list[tuple[str, str]]) -> bool:
    """Whether at least half of the second cells sound like the first."""
    sample = [(card[:LONGEST_CARD], sound[:LONGEST_CARD]) for card, sound in pairs[:_SAMPLE]]
    alike = sum(_sounds_like(card, sound) for card, sound in sample)
    cards, sounds = {fold(card) for card, _ in sample}, {fold(sound) for _, sound in sample}
    repeats = 4 * len(sounds) <= 3 * len(cards)  # as categories do
    return 2 * alike >= len(sample) > 0 and not repeats


def _sounds_like(card: str, sound: str) -> bool:
    if re.search(r"[\d#&+@%]", card) and _SPELLED_OUT.search(fold(sound)):
        return True
    if card.islower() and sound.istitle() and sound.isalpha():  # a label, as in "chess,Games"
        return False
    card_words, sound_words = _words(card), _words(sound)
    # Shared words prove nothing: "good film", "bad film".
    written = "".join(word for word in card_words if word not in sound_words)
    spoken = "".join(word for word in sound_words if word not in card_words)
    if not written:  # only signs or accents differ, or words were added, as in "not funny"
        return not spoken
    if not spoken:
        return False
    if written != spoken and _OPPOSING.sub("", written) == _OPPOSING.sub("", spoken):
        return False
    first, second = _skeleton(written), _skeleton(spoken)
    # A silent ending is common, as in "ballet".
    if first[:-1] == second and len(written) > 4:
        return True
    if len(first) < 3 and first[0] != second[0]:  # so few consonants often match by chance
        return False
    return SequenceMatcher(None, first, second).ratio() >= _ALIKE


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", anyascii(text).lower())


def _skeleton(word: str) -> str:
    for spelling, sound in _SPELLINGS.items():
        word = re.sub(spelling, sound, word)
    consonants = re.sub(r"[aeiouhwy]", "", word).translate(_CONSONANTS)
    return re.sub(r"(.)\1+", r"\1", consonants) or word
