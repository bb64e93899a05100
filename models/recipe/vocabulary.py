"""The single words to train on: the sides, and as many words near them as the dictionary has."""

import csv
import random
from functools import cache
from pathlib import Path

from wordfreq import top_n_list, zipf_frequency

from . import words
from .lexicon import INDEX, WORDS, Phones, distance, plain, pronounce

EAST, WEST = pronounce("east"), pronounce("west")
NO_SIDE = ("pass", "abstain")
_HELD_OUT = Path(__file__).parents[2] / "benchmarks/wordings/held_out.tsv"
# People swallow the T, and some accents voice the S or shift the vowel. These are no fair examples of another word.
_AS_GOOD_AS_A_SIDE = {
    tuple(INDEX[phone] for phone in spelt.split())
    for spelt in ("IY S", "W EH S", "W EH Z", "HH W EH S T", "W AE S T", "IH S T", "W EH S K")
}


def is_other(phones: Phones) -> bool:
    return phones not in (EAST, WEST) and phones not in _AS_GOOD_AS_A_SIDE


@cache
def _held_out() -> set[Phones]:
    """Return every pronunciation of the benchmark's held-out near misses, so that homophones are left out too."""
    with open(_HELD_OUT, encoding="utf-8") as file:
        lines = [line for line in file if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    texts = [row["text"].lower().strip(".,!? ") for row in rows if row["kind"] == "near"]
    return {phones for text in texts for phones in WORDS.get(text) or [pronounce(text)]}


def is_held_out(text: str) -> bool:
    word = plain(text)
    if not word or " " in word:
        return False
    return not _held_out().isdisjoint(WORDS.get(word) or [pronounce(word)])


@cache
def _neighbours(side: Phones) -> tuple[list[str], list[str]]:
    """Return the words one sound from `side`, and those two away or with its rhyme. Each gets one spelling."""
    spellings: dict[Phones, list[str]] = {}
    for word, (phones, *_) in WORDS.items():
        if word.isalpha() and len(phones) <= 7 and len(set(phones) & set(side)) >= len(side) - 2 and is_other(phones):
            spellings.setdefault(phones, []).append(word)
    closest, close = [], []
    for phones, homophones in spellings.items():
        apart = distance(phones, side)
        if apart > 2 and phones[-3:] != side[-3:] and phones[: len(side)] != side:
            continue
        word = max(homophones, key=lambda each: zipf_frequency(each, "en"))
        commonness = zipf_frequency(word, "en")
        if apart == 1 or (phones[-3:] == side[-3:] and len(phones) <= 5):
            closest += [word] * (3 if commonness >= 3 else 1)
        elif commonness >= 2.7:
            close.append(word)
    return closest, close


@cache
def _common() -> list[str]:
    return [word for word in top_n_list("en", 3000) if word.isalpha() and word in WORDS and is_other(pronounce(word))]


def word(rng: random.Random) -> str:
    closest, close = _neighbours(rng.choice((EAST, WEST)))
    kinds = [
        (words.SIDES, 36),
        (closest, 30),
        (close, 16),
        (words.NEAR_EAST + words.NEAR_WEST, 9),
        (NO_SIDE, 4),
        (_common(), 5),
    ]
    pool = rng.choices([pool for pool, _ in kinds], [weight for _, weight in kinds])[0]
    return rng.choice(pool)
