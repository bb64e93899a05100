"""Reads a deck as people keep it. The formats are in docs/decks.md."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from host.text import clean, fold

from . import _columns, _json, _page, _text
from ._headers import CARD_HEADERS, HEADER_WITHIN, SAY_HEADER
from ._markup import without_escapes
from ._parts import LARGEST_FILE, LONGEST_CARD, DeckError, Part, Report, Row
from ._text import SEPARATORS

__all__ = [
    "BUILT_IN", "CARD_HEADERS", "ENCODINGS", "HEADER_WITHIN", "LARGEST_FILE", "LONGEST_CARD", "SAY_HEADER",
    "SEPARATORS", "Deck", "DeckError", "Row", "combine", "read",
]  # fmt: skip

BUILT_IN = Path(__file__).with_name("east_west.csv")
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # UTF-16 only with its mark: without one, almost any bytes would pass
_UNREAD = (".xls", ".numbers", ".docx", ".doc", ".odt", ".pages", ".rtf", ".pdf", ".xml")


@dataclass(frozen=True)
class Deck:
    cards: tuple[str, ...]
    say: dict[str, str]
    merged: int  # duplicates
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)  # how the file was read
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)  # guesses that could change the game


def read(path: Path) -> Deck:
    name = clean(str(path))
    report = Report()
    try:
        pairs = _pairs(_split(path, report), report)
    except DeckError as error:
        raise DeckError(f"Cannot use the deck {name}: {error}") from None
    cards, say = _merge(pairs)
    notes = tuple(f"{clean(path.name)}: {note}" for note in dict.fromkeys(report.notes))
    warnings = tuple(f"{clean(path.name)}: {warning}" for warning in dict.fromkeys(report.warnings))
    return Deck(cards, say, len(pairs) - len(cards), notes, warnings)


def combine(decks: Iterable[Deck]) -> Deck:
    """One deck of them all, in which duplicates merge as they do within a file."""
    decks = list(decks)
    pairs = [(card, deck.say.get(card, "")) for deck in decks for card in deck.cards]
    cards, say = _merge(pairs)
    merged = sum(deck.merged for deck in decks) + len(pairs) - len(cards)
    notes = tuple(note for deck in decks for note in deck.notes)
    warnings = tuple(warning for deck in decks for warning in deck.warnings)
    return Deck(cards, say, merged, notes, warnings)


def _merge(pairs: list[tuple[str, str]]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The first spelling of each card, and the first way to say it."""
    cards: dict[str, str] = {}
    say: dict[str, str] = {}
    for card, sound in pairs:
        first = cards.setdefault(fold(card), card)
        if sound:
            say.setdefault(first, sound)
    return tuple(cards.values()), say


def _pairs(parts: list[Part], report: Report) -> list[tuple[str, str]]:
    pairs = []
    for part in _columns.chosen(parts, report):
        for number, card, sound in _columns.entries(part, report):
            if max(len(card), len(sound)) > LONGEST_CARD:
                raise DeckError(f"{part.place(number)} has a card of over {LONGEST_CARD} characters.")
            pairs.append((card, sound))
    if not pairs:
        raise DeckError("it has no cards.")
    return pairs


def _split(path: Path, report: Report) -> list[Part]:
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise DeckError("save it as .csv or .txt first.")
    raw = _bytes(path)
    if suffix in (".xlsx", ".xlsm", ".ods"):
        from . import _workbook  # only now, as its libraries would slow every launch

        return _workbook.parts(raw, report)

    text = without_escapes(_decoded(raw))
    if text.startswith("{\\rtf"):
        raise DeckError("it is rich text. Save it as plain text first.")
    if suffix in (".html", ".htm") or _page.is_page(text):
        return _page.parts(text, report)
    is_markdown = suffix in (".md", ".markdown")
    if suffix == ".json" or _json.START.match(text):
        return _json.parts(text, report)
    lines = _text.without_comments(text, is_markdown, report)
    if _json.START.match(uncommented := "\n".join(lines)):  # in a code fence, or under a comment
        return _json.parts(uncommented, report)
    return _text.parts(lines, suffix in (".csv", ".tsv"), is_markdown, report)


def _bytes(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise DeckError(f"{error.strerror}.") from error
    if len(raw) > LARGEST_FILE:
        raise DeckError(f"it is over {LARGEST_FILE // 1_000_000} MB.")
    return raw


def _decoded(raw: bytes) -> str:
    readings = from_bytes(raw, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # The library ranks by how ordinary the text looks, which puts UTF-8 with a few symbols second.
    found = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if found is None or "\0" in str(found):
        raise DeckError("it is not text. Save it as UTF-8.")
    return str(found)
