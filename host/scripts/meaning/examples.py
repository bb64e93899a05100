"""The table's sentences as Vosk should expect them, for when it has to write a whole sentence down itself."""

import random
from collections.abc import Sequence
from itertools import permutations

from ..phrases import COMMON_WORDS, NEAR_MISSES, WAKE
from . import sentences
from .templates import expand

_A_LINE = 6  # sentences from each line of the table, so that a line with many choices counts no more than another


def _some(templates: str, count: int = _A_LINE) -> list[str]:
    rng = random.Random(templates)
    lines = [expand(line) for line in templates.strip().splitlines()]
    return [sentence for line in lines for sentence in (rng.sample(line, len(line)) * count)[: max(count, len(line))]]


def expected(choices: Sequence[str], own: Sequence[str], players: Sequence[str], values: Sequence[str]) -> list[str]:
    asked = [sentence for templates in sentences.REQUESTS.values() for sentence in _some(templates)]
    found = [f"{WAKE} {sentence}" for sentence in asked]
    found += [f"{sentence} please" for sentence in found[::9]] + [f"{sentence} {WAKE}" for sentence in asked[::12]]
    found += [f"{greeting} {WAKE}" for greeting in (*expand(sentences.GREETINGS), *["okay", "hey"] * 8)] * 4
    found += _some(sentences.ABOUT_THE_AUTHOR) * 4 + [*NEAR_MISSES[WAKE].split(), *COMMON_WORDS.split()] * 4
    for what, frames in sentences.ABOUT_A_PLAYER.items():
        opening = "" if what == "answer" else f"{WAKE} "
        for frame in _some(frames, 1):
            found += [opening + frame.format(name=name, answer=value) for name in players for value in values[:2]]
    for value in choices:
        found += _some(sentences.WHOLE_ANSWERS[value]) * 3 if value in sentences.WHOLE_ANSWERS else _wrapped(value)
    if "abstain" in choices:
        found += _some(sentences.LOOSER_ABSTENTIONS) * 2
    return [*found, *own]


def declarations(players: Sequence[str], values: Sequence[str]) -> list[str]:
    groups = [*players, *(f"{one} {word} {other}" for one, other in permutations(players, 2) for word in sentences.AND)]
    found = [f"all {value}" for value in values] * len(players) * 3
    for value, other in permutations(values[:2]):
        found += [f"{group} {value}{rest}" for group in groups for rest in ("", f" the rest {other}")]
        found += [f"the rest {value}"] * len(players)
    return found


def _wrapped(value: str) -> list[str]:
    if " " in value:
        return []
    found = [f"{before} {value}" for before in _some(sentences.BEFORE_AN_ANSWER)]
    found += [f"{value} {after}" for after in _some(sentences.AFTER_AN_ANSWER)]
    found += [mention.format(answer=value) for mention in _some(sentences.MENTIONS)]
    found += [sentence.format(answer=value) for sentence in expand(sentences.LOOSER_VOTES)]
    found += [sentence.format(answer=value) for sentence in expand(sentences.COMMONEST_VOTES)] * 4
    return found * 3 + NEAR_MISSES.get(value, "").split() * 3
