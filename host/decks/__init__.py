"""Card files."""

from ._columns import DeckError
from .order import dealing_order
from .packs import DEFAULT_PACK, PACKS, cases, pack
from .reader import BUILT_IN, Deck, combine, read

__all__ = [
    "BUILT_IN",
    "DEFAULT_PACK",
    "PACKS",
    "Deck",
    "DeckError",
    "cases",
    "combine",
    "dealing_order",
    "pack",
    "read",
]
