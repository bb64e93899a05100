"""The gist of a sentence that the table does not list: a weighted count of its words and their neighbours.

The weights come from `models.recipe.gist`, which trains on the clues computed here.
"""

import lzma
import math
import pkgutil
from functools import cache, lru_cache
from itertools import pairwise

import msgspec

from ..phrases import WAKE
from .words import AUXILIARIES, NEGATIONS, QUESTIONS, Words

WEIGHTS = "gist.json.xz"
SIDE, NAME = "_side", "_name"  # in place of either side, and of any player
TALK = "talk"  # the label for a sentence about Kipling, and not to him
SCALE = 100  # a weight is kept as a whole number of hundredths
_STEM = 4


class Weights(msgspec.Struct):
    labels: list[str]
    clues: dict[str, dict[int, int]]  # each one's weight for the labels that it bears on, by their number


def _kind(word: str) -> str:
    """So that a word which was never seen still shows its grammar."""
    for kind, words in (("_not", NEGATIONS), ("_asks", QUESTIONS), ("_does", AUXILIARIES)):
        if word in words:
            return kind
    if word in (WAKE, SIDE, NAME, "^", "$") or len(word) < _STEM:
        return word
    return next((f"-{ending}" for ending in ("ed", "ing", "ly", "ss", "s") if word.endswith(ending)), "-")


def clues(words: Words) -> set[str]:
    padded = ("^", *words, "$")
    kinds = tuple(map(_kind, padded))
    found = {*padded, *(f"{word[:_STEM]}-" for word in words if len(word) >= _STEM)}
    found |= {f"{first} {second}" for row in (padded, kinds) for first, second in pairwise(row)}
    found |= {f"{first} _ {third}" for first, third in zip(padded, padded[2:], strict=False)}
    if SIDE in words:
        at = words.index(SIDE)
        found |= {f"{word} <" for word in (*words[:at], *kinds[1 : at + 1])}
        found |= {f"> {word}" for word in (*words[at + 1 :], *kinds[at + 2 : -1])}
    for at in (at for at, word in enumerate(words) if word in NEGATIONS):
        found |= {f"_not ... {word[:_STEM]}" for word in words[at + 1 : at + 5]}
    return found


@cache
def _weights() -> Weights:
    return msgspec.json.decode(lzma.decompress(pkgutil.get_data(__name__, WEIGHTS) or b""), type=Weights)


@lru_cache(256)
def odds(words: Words) -> dict[str, float]:
    """For each label. They sum to 1."""
    weights = _weights()
    scores = [0] * len(weights.labels)
    for clue in clues(words):
        for number, weight in weights.clues.get(clue, {}).items():
            scores[number] += weight
    shares = [math.exp((score - max(scores)) / SCALE) for score in scores]
    return {label: share / sum(shares) for label, share in zip(weights.labels, shares, strict=True)}
