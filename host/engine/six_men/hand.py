"""The nine cards, and the Speaker's draw from them. A card is written "why bad", a hand "bad neutral good"."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

ROWS = ("why", "what", "how")
GRADES = ("good", "neutral", "bad")
CARDS = tuple(f"{row} {grade}" for row, grade in product(ROWS, GRADES))
HANDS = tuple(" ".join(grades) for grades in product(GRADES, repeat=3))


class Drawing(NamedTuple):
    held: dict[str, str]
    offer: tuple[str, tuple[str, ...]] | None  # This is a row that came up twice, with its two grades.


def rows(hand: str) -> dict[str, str]:
    return dict(zip(ROWS, hand.split(), strict=True))


def drawing(pack: Sequence[str], kept: Sequence[str], hard: bool) -> Drawing:
    """Turn the pack over until every row is held, or until a duplicate that `kept` has not settled."""
    held: dict[str, str] = {}
    choices, offer = list(kept), None
    for card in pack:
        row, grade = card.split()
        if row not in held:
            held[row] = grade
        elif choices:
            held[row] = choices.pop(0)
        elif not hard:
            offer = (row, tuple(each for each in GRADES if each in (grade, held[row])))
        if offer or len(held) == len(ROWS):
            break
    return Drawing({row: held[row] for row in ROWS if row in held}, offer)
