"""Card files."""

from ._columns import DeckError
from .order import dealing_order
from .reader import BUILT_IN, Deck, combine, read

__all__ = ["BUILT_IN", "Deck", "DeckError", "combine", "dealing_order", "read"]
