"""East and West: the table votes on which side a card belongs to."""

from .rules import EastWest
from .turn import EastWestTurn

__all__ = ["EastWest", "EastWestTurn"]
