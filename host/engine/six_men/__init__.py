"""Six Honest Serving Men: the table guesses the why, what and how behind a statement."""

from .rules import SixMen
from .turn import SixMenTurn

__all__ = ["SixMen", "SixMenTurn"]
