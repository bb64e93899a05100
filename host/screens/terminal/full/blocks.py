"""Rectangles of text in the largest letters that fit, and ways to put them together."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from .letters import large

Block = list[Text]  # All the rows of a block have the same width.
_MEASURE = Console()


def block(text: str, width: int, height: int, style: str = "bold", align: str = "center", most: int = 99) -> Block:
    """Draw the text in the largest letters that fit. `most` limits the scale, so that neighbours match."""
    return _filled(large(text, width, height, most) or _wrapped(text, width, height), width, height, style, align)


def small(text: str, width: int, height: int, style: str = "bold") -> Block:
    return _filled(_wrapped(text, width, height), width, height, style, "center")


def beside(*blocks: Block) -> Block:
    return [Text(no_wrap=True).join(parts) for parts in zip(*blocks, strict=True)]


def whole(rows: Sequence[Text]) -> Text:
    return Text("\n", no_wrap=True).join(rows)


def _filled(rows: Sequence[str], width: int, height: int, style: str, align: str) -> Block:
    above = (height - len(rows)) // 2
    padded = [""] * above + list(rows) + [""] * (height - len(rows) - above)
    return [Text(_aligned(row, width, align), style, no_wrap=True) for row in padded]


def _wrapped(text: str, width: int, height: int) -> list[str]:
    return [row.plain.strip() for row in Text(text).wrap(_MEASURE, max(1, width))][: max(0, height)]


def _aligned(row: str, width: int, align: str) -> str:
    spare = max(0, width - cell_len(row))
    before = {"left": 0, "center": spare // 2, "right": spare}[align]
    return " " * before + row + " " * (spare - before)
