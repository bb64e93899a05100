from collections.abc import Sequence
from random import Random

from host.text import fold


def dealing_order(cards: Sequence[str], seed: int, seen: Sequence[str] = ()) -> tuple[str, ...]:
    """Shuffle the cards, with those in `seen` last. `seen` has the latest first, and that one comes very last."""
    recency = {fold(card): len(seen) - place for place, card in reversed(list(enumerate(seen)))}
    return tuple(sorted(Random(seed).sample(cards, len(cards)), key=lambda card: recency.get(fold(card), 0)))
