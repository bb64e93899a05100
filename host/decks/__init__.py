"""Card files."""

from .order import dealing_order
from .reader import BUILT_IN, Deck, DeckError, read

__all__ = ["BUILT_IN", "Deck", "DeckError", "dealing_order", "read"]
