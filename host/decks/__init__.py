"""Card files."""

from .order import dealing_order
from .reader import BUILT_IN, Deck, DeckError, combine, read

__all__ = ["BUILT_IN", "Deck", "DeckError", "combine", "dealing_order", "read"]
