"""Who gets what at the reveal."""

from .hand import rows
from .turn import SixMenTurn


def cubes(turn: SixMenTurn, name: str) -> list[str]:
    """List the cards that a voter's cubes are on."""
    placed = [f"{row} {grade}" for row, grade in rows(turn.guesses[name]).items()]
    return [*placed, turn.cube] if name == turn.spoken_to and turn.cube else placed


def right_rows(turn: SixMenTurn, name: str) -> list[str]:
    """List the row of each of the voter's cubes that is right."""
    truth = [f"{row} {grade}" for row, grade in rows(turn.hand).items()] if turn.hand else []
    return [card.split()[0] for card in cubes(turn, name) if card in truth]


def perfect(turn: SixMenTurn) -> list[str]:
    return [name for name in turn.guesses if len(set(right_rows(turn, name))) == 3]


def payout(turn: SixMenTurn) -> dict[str, int]:
    flawless = perfect(turn)
    points = {name: len(right_rows(turn, name)) * (turn.stakes if name in flawless else 1) for name in turn.guesses}
    if 0 < len(flawless) < len(turn.guesses):
        points[turn.speaker] = max(points[name] for name in flawless)
    return {name: gained for name, gained in points.items() if gained}
