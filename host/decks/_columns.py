"""Finding a table's header, its column of cards and its Say column."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from host.text import clean, fold

from ._cells import plain

HEADER_WITHIN = 20  # A header must be within this many rows of the top.
_LONGEST_NAME = 200  # Only this many letters of a cell are matched.
Row = tuple[int, list[str]]  # A row is its number in the file, and its cells.

_CARD = re.compile(r"(card|word|term)s?( ?(name|text|title|list)s?)?")
_LIKE_CARD = re.compile(r"(phrase|prompt|text|item|suggestion|topic|question|front)s?|entry")
_NAME = re.compile(r"name|title")
_SAY = re.compile(r"say|pronunciation")
_FORM = re.compile(r"timestamp|(start|completion|last modified) time|(your )?e ?mail( address)?|(user|.*your )name")
_OTHER = re.compile(r"(card )?(#|id|no|nr|index|number|type|category)|difficulty|notes?|comments?|tags?|score|date")
_KNOWN = re.compile("|".join(kind.pattern for kind in (_CARD, _LIKE_CARD, _NAME, _SAY, _FORM, _OTHER)))
_BEST_FIRST = ("card", _CARD, r".*\bcards?\b.*", _LIKE_CARD, _NAME, r".*\b(word|term|phrase)s?\b.*", ".+")
_BOOKKEEPING = re.compile(r"[-\d.,/:%#()*•]+|[a-z][.)]|[-\d./]{6,10},?[ T]\d\d?[:.]\d\d.*|[^@ ]+@[^@ .]+\.[^@ ]+")
_SPELLED_OUT = re.compile(r"\b(one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twenty|hundred|sharp|and)\b")
_OPPOSING = re.compile(r"^(not |un|in|im|dis|non|over|under)|(ful|less)$")
_SETTLE = "The header Card,Say has it spoken, and Card,Notes does not."


class DeckError(Exception):
    pass


class Misshown(str):
    """A workbook's cell that is stored as one thing and shown as another. It matters only among the cards."""

    fault: str

    def __new__(cls, text: str, place: str, holds: str) -> "Misshown":
        cell = super().__new__(cls, text)
        cell.fault = f"cell {place} holds {holds}. Type it as text, with an apostrophe in front, or delete it."
        return cell


@dataclass
class Report:
    notes: list[str] = field(default_factory=list)  # Notes say how a file was read.
    warnings: list[str] = field(default_factory=list)  # Warnings report guesses that could change the game.


@dataclass
class Table:
    rows: list[Row]
    header: int | None  # This is the header's index in `rows`.
    unit: str = "line"  # Messages call a row by this word.


def examples(texts: list[str]) -> str:
    shown = ", ".join(f'"{clean(text[:60])}"' for text in texts[:3])
    return f"{shown} and {len(texts) - 3} more" if len(texts) > 3 else shown


def known(cells: list[str]) -> int:
    """Count the cells that are usual names of columns."""
    return sum(1 for cell in cells if _KNOWN.fullmatch(_name(cell)))


def _name(cell: str) -> str:
    return re.sub(r"[_-]", " ", fold(plain(cell[:_LONGEST_NAME]))).replace("(s)", "s").rstrip(" .:?*")


def find_header(rows: list[Row]) -> int | None:
    """Find the first of the top rows that names its columns. A title above it is narrower, or names no cards."""
    top = [[cell for cell in cells if cell] for _, cells in rows[:HEADER_WITHIN]]
    wide = [place for place, cells in enumerate(top) if len(cells) > 1 and _names_columns(cells, top[:place])]
    naming_cards = [place for place in wide if any(_CARD.fullmatch(_name(cell)) for cell in top[place])]
    narrow = [place for place, cells in enumerate(top) if len(cells) == 1 and _heads_a_column(top, place)]
    return next(iter(naming_cards or wide or narrow), None)


def _names_columns(cells: list[str], above: list[list[str]]) -> bool:
    names, others = [cell for cell in cells if known([cell])], [cell for cell in cells if not known([cell])]
    is_cased_alike = len({cell[0].isupper() for cell in cells if cell[0].isalpha()}) < 2  # "card,Games" is not.
    is_a_card = not (
        is_cased_alike or "Card" in names or (cells[0] in names and cells[0][0].isupper()) or len(names) > 1
    )
    is_widest_yet = all(len(row) < len(cells) for row in above)
    return bool(names) and not is_a_card and (is_widest_yet or not (others or any(map(str.islower, names))))


def _heads_a_column(top: list[list[str]], place: int) -> bool:
    cells = top[place]
    name = _name(cells[0])
    if place == 0:
        return any(kind.fullmatch(name) for kind in (_CARD, _LIKE_CARD, _NAME))
    # Lower down, "card" is a card, unless it is capitalised and what is above it reads as a title.
    is_titled = re.search(r"\b(cards|deck|list|export\w*)\b", fold(top[0][0]))
    stands_out = top[0][0][0].isupper() and top[-1][0].islower() and place < 4
    return bool(_CARD.fullmatch(name) and cells[0][0].isupper() and (is_titled or stands_out))


def pick(table: Table, report: Report) -> list[tuple[int, str, str]]:
    """Return each card's row number, its text and how it is said."""
    rows = table.rows
    if table.header is None:
        cards, say = _by_content(rows, report)
        if doubts := [cells[0] for _, cells in rows[:3] if cells[0][:1].isupper() and known(cells[:1])]:
            report.warnings.append(f"Took {examples(doubts)} as a card. A header must say Card, on the first line.")
    else:
        titles, (_, header), rows = rows[: table.header], rows[table.header], rows[table.header + 1 :]
        rows = [row for row in rows if row[1] != header or len(header) == 1]  # Joined files repeat their header.
        cards, say = _by_name(header)
        report.notes.append(f"The cards are under the header {examples([header[cards[0]]])}.")
        if titles:
            report.warnings.append(
                f"Left out what is above the header: {examples([max(row[1], key=len) for row in titles])}."
            )
        if unheaded := [
            cell for _, cells in rows for place, cell in enumerate(cells) if cell and not _at(header, place)
        ]:
            report.warnings.append(
                f"Left out what is under no header: {examples(unheaded)}. Write Card above any cards."
            )
    if cardless := [f"{table.unit} {number}" for number, cells in rows if not any(_at(cells, at) for at in cards)]:
        if table.unit == "item":  # No person types JSON, so the wrong key was read.
            raise DeckError(f"some items have no card: {examples(cardless)}. Give each a text under the same key.")
        report.warnings.append(f"Left out what has no card: {examples(cardless)}.")
    return [(number, text, _at(cells, say)) for number, cells in rows for at in cards if (text := _at(cells, at))]


def _at(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _by_name(header: list[str]) -> tuple[list[int], int | None]:
    names = [_name(cell) for cell in header]
    say = next((place for place, name in enumerate(names) if _SAY.fullmatch(name)), None)
    is_form = any(_FORM.fullmatch(name) for name in names)  # In a form, Name is a person's name.
    set_aside = (_SAY, _OTHER, _FORM, _NAME) if is_form else (_SAY, _OTHER)
    left = [place for place, name in enumerate(names) if not any(kind.fullmatch(name) for kind in set_aside)]
    for kind in _BEST_FIRST:
        if places := [place for place in left if re.fullmatch(kind, names[place])]:
            break
    if not places or (len(places) > 1 and kind != "card"):
        choices = examples([header[place] for place in places] or header)
        raise DeckError(f"its header does not say which column has the cards: {choices}. Call one of them Card.")
    return places, say if len(places) == 1 else None


def _by_content(rows: list[Row], report: Report) -> tuple[list[int], int | None]:
    if all(len(cells) == 1 for _, cells in rows):
        return [0], None
    columns: dict[int, list[str]] = {}
    for _, cells in rows:
        for place, cell in enumerate(cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    places = sorted(columns)
    pairs = [(cells[places[0]], cells[places[-1]]) for _, cells in rows if _at(cells, places[-1])][:100]
    if len(places) == 2 and 2 * sum(_sounds_like(*pair) for pair in pairs) >= len(pairs):
        report.warnings.append(f"There is no header, so the second column is spoken in place of the first. {_SETTLE}")
        return places[:1], places[1]
    left = [place for place in places if not all(map(_is_bookkeeping, columns[place]))]
    card, *others = left or places
    repeats = any(len(set(columns[other])) > len(set(columns[card])) for other in others)  # Categories repeat.
    numeric = [place for place in left if len(columns[place]) > 2 and all(map(_is_bookkeeping, columns[place][1:]))]
    if len(others) > 1 or repeats or (others and numeric):  # Numbers under a word show an unknown header.
        advice = "In its header, call one Card" if numeric else "Add a header row with Card over each column of cards"
        raise DeckError(f"it has several columns that could be the cards. {advice}.")
    if others:
        report.warnings.append(f"There is no header, so the second column is ignored. {_SETTLE}")
    report.notes.append(f"The cards are in the column of {examples(columns[card][:1])}.")
    return [card], None


def _is_bookkeeping(cell: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(cell[:_LONGEST_NAME]))


def _sounds_like(card: str, sound: str) -> bool:
    if re.search(r"[\d#&]", card) and _SPELLED_OUT.search(sound):
        return True
    is_label = card.islower() and sound.istitle()  # "chess,Games" is a card and its label.
    if is_label or _OPPOSING.sub("", fold(card)) == _OPPOSING.sub("", fold(sound)):
        return False
    written, spoken = _consonants(card, sound), _consonants(sound, card)
    return bool(written) and SequenceMatcher(None, written, spoken).ratio() > 0.65


def _consonants(text: str, other: str) -> str:
    """Return the consonants that a respelling keeps. Shared words, as in "good film" and "bad film", are left out."""
    words = [word for word in fold(text[:200]).split() if word not in fold(other[:200]).split()]
    letters = re.sub(r"[^a-z]|[aeiouhwy]", "", "".join(words))
    return letters.translate(str.maketrans("cqgxzv", "kkkksf"))
