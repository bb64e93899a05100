"""What every kind of file is turned into before its cards are picked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from host.text import clean

LARGEST_FILE, LONGEST_CARD = 5_000_000, 200
MOST_CELLS = 5_000_000  # rows times columns, as a sparse table is filled out to a rectangle
_EXAMPLES, _LONGEST_EXAMPLE = 3, 40

Row = tuple[int, list[str]]  # its number in the file, and its cells
Entry = tuple[int, str, str]  # the row's number, the card, and how it is said


class DeckError(Exception):
    pass


@dataclass
class Part:
    """One list or table. A file may hold several, such as a workbook's sheets."""

    rows: list[Row]
    name: str = ""
    unit: str = "line"  # what a row is called in messages
    headed: bool | None = None  # None where the format does not mark a header
    plain: bool = False  # lines of text, which seldom have a header
    listed: bool = False  # its name alone says that it holds cards
    prose: bool = False  # Markdown, where paragraphs stand between the lists

    def place(self, number: int) -> str:
        return f"{self.unit} {number} of {self.name}" if self.name else f"{self.unit} {number}"


@dataclass
class Report:
    """How a file was read. A warning is a guess that could change the game."""

    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def examples(texts: Sequence[str]) -> str:
    """The first few, quoted and safe to print."""
    quoted = []
    for text in texts[:_EXAMPLES]:
        ending = "..." if len(text) > _LONGEST_EXAMPLE else ""
        quoted.append(f'"{clean(text[:_LONGEST_EXAMPLE])}{ending}"')
    shown = ", ".join(quoted)
    return f"{shown} and {len(texts) - _EXAMPLES} more" if len(texts) > _EXAMPLES else shown
