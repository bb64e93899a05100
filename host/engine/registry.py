"""The one list of games."""

from typing import Any

from .east_west import EastWest, EastWestTurn
from .game import Game
from .six_men import SixMen, SixMenTurn

Turn = EastWestTurn | SixMenTurn
GAMES: dict[str, Game[Any]] = {EastWest.name: EastWest(), SixMen.name: SixMen()}
DEFAULT_GAME = EastWest.name
