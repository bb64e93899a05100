"""Finds a table's header, its column of cards and its Say column."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from host.text import clean, fold

HEADER_WITHIN = 20  # rows
Row = tuple[int, list[str]]  # its number in the file, and its cells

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


@dataclass
class Report:
    notes: list[str] = field(default_factory=list)  # how a file was read
    warnings: list[str] = field(default_factory=list)  # guesses that could change the game


@dataclass
class Table:
    rows: list[Row]
    header: int | None  # its place among the rows
    unit: str = "line"  # what a row is called in messages


def examples(texts: list[str]) -> str:
    shown = ", ".join(f'"{clean(text[:60])}"' for text in texts[:3])
    return f"{shown} and {len(texts) - 3} more" if len(texts) > 3 else shown


def known(cells: list[str]) -> int:
    """How many of the cells are usual names of columns."""
    return sum(1 for cell in cells if _KNOWN.fullmatch(_name(cell)))


def _name(cell: str) -> str:
    return re.sub(r"[_-]", " ", fold(cell)).replace("(s)", "s").rstrip(" .:?*")


def find_header(rows: list[Row]) -> int | None:
    """Of the top rows that could be the header, the one with most names."""
    top = [[cell for cell in cells if cell] for _, cells in rows[:HEADER_WITHIN]]
    places = [place for place in range(len(top)) if _could_be_header(top, place)]
    return max(places, key=lambda place: (known(top[place]), len(top[place])), default=None)


def _could_be_header(top: list[list[str]], place: int) -> bool:
    cells = top[place]
    if len(cells) > 1:
        is_widest_yet = all(len(above) < len(cells) for above in top[:place])
        is_cased_alike = len({cell[0].isupper() for cell in cells if cell[0].isalpha()}) == 1  # unlike "card,Games"
        return known(cells) > 1 or (known(cells) == 1 and is_widest_yet and is_cased_alike)
    name = _name(cells[0])
    if place == 0:
        return any(kind.fullmatch(name) for kind in (_CARD, _LIKE_CARD, _NAME))
    # Lower down, "card" is a card, unless it is capitalised and what is above it reads as a title.
    is_titled = re.search(r"\b(cards|deck|list|export\w*)\b", fold(top[0][0]))
    stands_out = top[0][0][0].isupper() and top[-1][0].islower() and place < 4
    return bool(_CARD.fullmatch(name) and cells[0][0].isupper() and (is_titled or stands_out))


def pick(table: Table, report: Report) -> list[tuple[int, str, str]]:
    """For each card, its row's number, its text and how it is said."""
    if table.header is None:
        rows = table.rows
        card, say = _by_content(rows, report)
        if doubts := [cells[0] for _, cells in rows[:3] if cells[0][:1].isupper() and known(cells[:1])]:
            report.warnings.append(f"Took {examples(doubts)} as a card. A header must say Card, on the first line.")
    else:
        _, header = table.rows[table.header]
        rows = table.rows[table.header + 1 :]
        rows = [row for row in rows if row[1] != header or len(header) == 1]  # joined files repeat their header
        card, say = _by_name(header)
        report.notes.append(f"The cards are under the header {examples([header[card]])}.")
        if titles := [max(cells, key=len) for _, cells in table.rows[: table.header]]:
            report.warnings.append(f"Left out what is above the header: {examples(titles)}.")
    return [(number, text, _at(cells, say)) for number, cells in rows if (text := _at(cells, card))]


def _at(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _by_name(header: list[str]) -> tuple[int, int | None]:
    names = [_name(cell) for cell in header]
    say = next((place for place, name in enumerate(names) if _SAY.fullmatch(name)), None)
    is_form = any(_FORM.fullmatch(name) for name in names)  # where Name is a person's
    set_aside = (_SAY, _OTHER, _FORM, _NAME) if is_form else (_SAY, _OTHER)
    left = [place for place, name in enumerate(names) if not any(kind.fullmatch(name) for kind in set_aside)]
    for kind in _BEST_FIRST:
        if places := [place for place in left if re.fullmatch(kind, names[place])]:
            break
    if len(places) != 1:
        choices = examples([header[place] for place in places] or header)
        raise DeckError(f"its header does not say which column has the cards: {choices}. Call one of them Card.")
    return places[0], say


def _by_content(rows: list[Row], report: Report) -> tuple[int, int | None]:
    if all(len(cells) == 1 for _, cells in rows):
        return 0, None
    columns: dict[int, list[str]] = {}
    for _, cells in rows:
        for place, cell in enumerate(cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    places = sorted(columns)
    pairs = [(cells[places[0]], cells[places[-1]]) for _, cells in rows if _at(cells, places[-1])][:100]
    if len(places) == 2 and 2 * sum(_sounds_like(*pair) for pair in pairs) >= len(pairs):
        report.warnings.append(f"There is no header, so the second column is spoken in place of the first. {_SETTLE}")
        return places[0], places[1]
    left = [place for place in places if not all(map(_BOOKKEEPING.fullmatch, columns[place]))]
    card, *others = left or places
    repeats = any(len(set(columns[other])) > len(set(columns[card])) for other in others)  # as categories do
    heads_numbers = len(rows) > 2 and all(map(_BOOKKEEPING.fullmatch, columns[card][1:]))  # an unknown header
    if len(others) > 1 or repeats or (others and heads_numbers):
        raise DeckError("it has several columns that could be the cards. Add a header row that calls one Card.")
    if others:
        report.warnings.append(f"There is no header, so the second column is ignored. {_SETTLE}")
    report.notes.append(f"The cards are in column {card + 1} of {places[-1] + 1}.")
    return card, None


def _sounds_like(card: str, sound: str) -> bool:
    if re.search(r"[\d#&]", card) and _SPELLED_OUT.search(sound):
        return True
    is_label = card.islower() and sound.istitle()  # as in "chess,Games"
    if is_label or _OPPOSING.sub("", fold(card)) == _OPPOSING.sub("", fold(sound)):
        return False
    written, spoken = _consonants(card, sound), _consonants(sound, card)
    return bool(written) and SequenceMatcher(None, written, spoken).ratio() > 0.65


def _consonants(text: str, other: str) -> str:
    """Those that a respelling keeps. Words shared with the other prove nothing: "good film", "bad film"."""
    words = [word for word in fold(text[:200]).split() if word not in fold(other[:200]).split()]
    letters = re.sub(r"[^a-z]|[aeiouhwy]", "", "".join(words))
    return letters.translate(str.maketrans("cqgxzv", "kkkksf"))
