"""Ordinary wordings, model-written and model-labelled, and the scenes made from them.

The listener was tuned with `tuning.tsv` and its voices. `held_out.tsv` measures it.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from host import decks
from models.recipe import voices
from models.recipe.corpus import RATE, Floats

PARTS = ("held_out", "tuning")
SIDES = ("east", "west")
LONGEST_PAUSE = 3.0


class Wording(NamedTuple):
    kind: str
    question: str
    expect: str | None
    text: str  # A | in the text stands for a pause.
    players: tuple[str, ...] = ()


def rows(part: str) -> dict[str, list[tuple[str, str]]]:
    """Return the (expect, text) rows of each kind."""
    found = defaultdict(list)
    with open(Path(__file__).with_name(f"{part}.tsv"), encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found[row["kind"]].append((row["expect"], row["text"]))
    return found


def wordings(part: str, respelt: bool = True) -> list[Wording]:
    """Return a part's wordings. With `respelt`, names are spelt so that a synthetic voice says them about right."""
    rng, own = random.Random(part), rows(part)
    questions = {"sentence": ["vote"], "mention": ["vote"], "near": ["vote"], "guess": ["guess"]}
    questions["request"] = ["debate", "debate", "vote"]
    found = [
        Wording(kind, rng.choice(asked), expect or None, text)
        for kind, asked in questions.items()
        for expect, text in own[kind]
    ]
    names = [name for _, name in own["name"]]
    for sound, name in own["name"]:
        for kind in ("proxy", rng.choice(["back", "back", "leaving"])):
            (expect, text), side = rng.choice(own[kind]), rng.choice(SIDES)
            players = [name, *rng.sample([other for other in names if other != name], 4)]
            rng.shuffle(players)
            said = text.format(name=sound if sound and respelt else name, side=side.title())
            question = "vote" if kind == "proxy" else "debate"
            found.append(Wording("named", question, expect.format(name=name, side=side), said, tuple(players)))
    return found


def arguments(part: str, rng: random.Random) -> Iterator[str]:
    cards = decks.read(decks.BUILT_IN).cards
    for _, text in rows(part)["debate"]:
        one, other = rng.sample(SIDES, 2)
        yield text.format(a=one.title(), b=other.title(), card=rng.choice(cards))


def speakers(part: str, kokoro: Path | None) -> Sequence[voices.Speak]:
    """No model was trained on these voices, and each part has its own."""
    half = slice(PARTS.index(part), None, 2)
    espeak = voices.espeak(voices.ESPEAK_HELD_OUT[half])
    if not kokoro:
        return [espeak]
    return [espeak, voices.kokoro(kokoro, held_out=True, only=voices.KOKORO_HELD_OUT[half])]


def spoken(text: str, speak: voices.Speak, rng: random.Random) -> tuple[str, Floats]:
    seed, pieces = rng.random(), []
    for piece in text.split("|"):
        # One seed keeps the voice the same across a pause.
        speaker, samples = speak(random.Random(seed), piece.strip())
        pieces += [samples, np.zeros(int(rng.uniform(0.7, LONGEST_PAUSE) * RATE), np.float32)]
    return speaker, np.concatenate(pieces[:-1])
