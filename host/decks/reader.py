"""Reads a deck as Notepad or Excel saved it. The formats are in docs/decks.md."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from host.text import clean, fold

BUILT_IN = Path(__file__).with_name("east_west.csv")
LARGEST_FILE, LONGEST_CARD = 5_000_000, 200
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # UTF-16 only with its mark: without one, almost any bytes would pass
SEPARATORS = ",;\t|"
CARD_HEADERS, SAY_HEADER = ("card", "cards"), "say"
HEADER_WITHIN = 20  # rows

Row = tuple[int, list[str]]


class DeckError(Exception):
    pass


@dataclass(frozen=True)
class Deck:
    cards: tuple[str, ...]
    say: dict[str, str]
    merged: int  # duplicates


def read(path: Path) -> Deck:
    try:
        text = _text(path)
        pairs = _table(text) if path.suffix.lower() in (".csv", ".tsv") else _lines(text)
        cards: dict[str, str] = {}
        say: dict[str, str] = {}
        merged = 0
        for line, card, sound in pairs:
            if max(len(card), len(sound)) > LONGEST_CARD:
                raise DeckError(f"line {line} has a card of over {LONGEST_CARD} characters.")
            merged += fold(card) in cards
            card = cards.setdefault(fold(card), card)
            if sound:
                say.setdefault(card, sound)
        if not cards:
            raise DeckError("it has no cards.")
    except DeckError as error:
        raise DeckError(f"Cannot use the deck {clean(str(path))}: {error}") from None
    return Deck(tuple(cards.values()), say, merged)


def _text(path: Path) -> str:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".rtf", ".pdf"):
        raise DeckError("save it as .csv or .txt first.")
    try:
        with open(path, "rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise DeckError(f"{error.strerror}.") from error
    if len(raw) > LARGEST_FILE:
        raise DeckError(f"it is over {LARGEST_FILE // 1_000_000} MB.")
    found = from_bytes(raw, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise DeckError("it is not text. Save it as UTF-8.")
    return str(found)


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    lines = [(number, card) for number, line in enumerate(text.splitlines(), 1) if (card := clean(line))]
    headed = bool(lines) and fold(lines[0][1]) in CARD_HEADERS[:1]
    return ((number, card, "") for number, card in lines[headed:])


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for row in reader:
            if any(cells := [clean(cell) for cell in row]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DeckError(
            f"line {start} has a stray quotation mark, or a card of over {LONGEST_CARD} characters."
        ) from error


def _header(text: str) -> tuple[str, Row] | None:
    """The separator, and the row that names the Card column."""
    top = "\n".join(text.splitlines()[:1000])
    found = []
    for separator in SEPARATORS:
        for place, (line, cells) in zip(range(HEADER_WITHIN), _rows(top, separator), strict=False):
            names = [fold(cell) for cell in cells]
            # Lower down, "cards" alone is more likely a card than a header.
            if "card" in names or ("cards" in names and (place == 0 or SAY_HEADER in names)):
                found.append((SAY_HEADER not in names, line, -len(cells), separator, names))
    if not found:
        return None
    _, line, _, separator, names = min(found, key=lambda each: each[:3])
    return separator, (line, names)


def _table(text: str) -> Iterator[tuple[int, str, str]]:
    separator, (top, names) = _header(text) or ("", (0, ["card"]))
    if len(names) == 1:
        yield from _one_column(text, top)
        return
    card = next(names.index(name) for name in CARD_HEADERS if name in names)
    say = names.index(SAY_HEADER) if SAY_HEADER in names else None
    for line, cells in _rows(text, separator, strict=True):
        if line > top and any(cells[len(names) :]):
            raise DeckError(
                f'line {line} has more cells than the header. Put a card that holds "{separator}" in quotes.'
            )
        cells += [""] * (len(names) - len(cells))
        if line > top and cells[card] and [fold(cell) for cell in cells] != names:
            yield line, cells[card], "" if say is None else cells[say]


def _one_column(text: str, top: int) -> Iterator[tuple[int, str, str]]:
    """With no header to name the columns, a separator counts only if every row has it."""
    text = "\n" * top + "\n".join(text.splitlines()[top:])
    lines = [line for line in text.splitlines() if line.strip(f" {SEPARATORS}") and not line.lower().startswith("sep=")]
    used = [mark for mark in SEPARATORS if lines and all(mark in line for line in lines)]
    separator = "\0" if top or not used else used[-1]
    for line, cells in _rows(text, separator, strict=True):
        filled = [cell for cell in cells if cell]
        if len(filled) > 2:
            raise DeckError(f"line {line} has {len(filled)} columns. Add a header row that calls one of them Card.")
        if (card := filled[0].strip(f" {SEPARATORS}")) and not fold(card).startswith("sep="):
            yield line, card, "".join(filled[1:])
