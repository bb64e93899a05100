"""Picks the cards, and how they are said, out of a list or table."""

import re
from itertools import pairwise

from host.text import fold

from . import _headers, _lists
from ._markup import plain
from ._parts import MOST_CELLS, DeckError, Entry, Part, Report, Row, examples
from ._sounds import are_pronunciations

_ADVICE = "Add a header row that calls one of them Card."
_COUNT = re.compile(r"#?(\d{1,9})[.)]?")
_STAMP = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]\d\d?[:.]\d\d.*|[^@ ]+@[^@ .]+\.[^@ ]+")  # a time or an email
_FIGURE = re.compile(r"[-\d.,/:%]+")


def chosen(parts: list[Part], report: Report) -> list[Part]:
    """Where some sheets or tables have a column of cards, the others hold something else."""
    parts = [part for part in parts if part.rows]
    named = [_names_its_cards(part) for part in parts]
    if not any(named):
        return parts
    others = [part.name or part.rows[0][1][0] for part, is_named in zip(parts, named, strict=True) if not is_named]
    if others:
        report.warnings.append(f"Left out what has no Card header: {examples(others)}.")
    return [part for part, is_named in zip(parts, named, strict=True) if is_named]


def _names_its_cards(part: Part) -> bool:
    place = _headers.find(part)
    return part.listed or (place is not None and _headers.names_cards(part.rows[place][1]))


def entries(part: Part, report: Report) -> list[Entry]:
    place = _headers.find(part)
    if place is None and _first_row_is_odd(part):
        place = 0
    found = _unheaded(part, report) if place is None else _headed(part, place, report)
    titled = place is None and part.headed is None
    found = _lists.unmarked(found, part, titled, report)
    cards = []
    marked_up = []
    for number, card, sound in found:
        text = plain(card)
        if text != card:
            marked_up.append(card)
        if text:
            cards.append((number, text, plain(sound)))
    if marked_up:
        report.notes.append(f"Took the markup out of {examples(marked_up)}.")
    return cards


def _headed(part: Part, place: int, report: Report) -> list[Entry]:
    top, header = part.rows[place]
    body = part.rows[place + 1 :]
    candidates = _headers.card_columns(header)
    if len(candidates) > 1 and len(candidates) * len(body) <= MOST_CELLS:
        candidates = [column for column in candidates if not _is_bookkeeping(_column(body, column))]
    if len(candidates) != 1:
        heads = examples([header[column] for column in candidates] or header)
        raise DeckError(f"{part.place(top)} does not say which column has the cards: {heads}. Call that header Card.")
    card, say = candidates[0], _headers.say_column(header)

    report.notes.append(f"The cards are under the header {examples([header[card]])}, {part.place(top)}.")
    if ignored := [name for column, name in enumerate(header) if name and column not in (card, say)]:
        report.notes.append(f"Ignored the columns {examples(ignored)}.")
    if titles := [" ".join(filter(None, cells)) for _, cells in part.rows[:place]]:
        # In a single column, these could have been cards.
        said = report.notes if sum(map(bool, header)) > 1 else report.warnings
        said.append(f"Left out what is above the header: {examples(titles)}.")

    repeat = [fold(name) for name in header if name]  # where two files were joined
    found = []
    for number, cells in body:
        is_repeat = len(repeat) > 1 and [fold(cell) for cell in cells if cell] == repeat
        if _cell(cells, card) and not is_repeat:
            found.append((number, cells[card], "" if say is None else _cell(cells, say)))
    return found


def _unheaded(part: Part, report: Report) -> list[Entry]:
    rows = part.rows
    if len(rows) == 1 and len(filled := [cell for cell in rows[0][1] if cell]) > 2:
        report.warnings.append(f"Took the one {part.unit} as {len(filled)} cards.")
        return [(rows[0][0], cell, "") for cell in filled]

    columns = [_column(rows, place) for place in _used(part)]
    if len(columns) > 1:
        columns = _without_bookkeeping(columns, report)
    numbers = [number for number, _ in rows]
    if len(columns) > 2:
        number, _ = max(rows, key=lambda row: sum(map(bool, row[1])))
        raise DeckError(f"{part.place(number)} has {len(columns)} columns. {_ADVICE}")
    sounds = _second_column(part, columns[0], columns[1], report) if len(columns) == 2 else [""] * len(rows)
    return [entry for entry in zip(numbers, columns[0], sounds, strict=True) if entry[1]]


def _second_column(part: Part, cards: list[str], second: list[str], report: Report) -> list[str]:
    """How each card is said, which is nothing unless the column holds pronunciations."""
    pairs = [(plain(card), plain(sound)) for card, sound in zip(cards, second, strict=True) if card and sound]
    values = [value for value in second if value]
    every_one_has_a_card = len(pairs) == len(values)
    if every_one_has_a_card and are_pronunciations(pairs):
        report.warnings.append(
            f"There is no header, so the second column is spoken in place of the first: {examples(values)}. "
            "Add the header Card,Say to confirm it, or Card,Notes to stop it."
        )
        return second
    # Categories repeat and cards do not, so a first column with less variety may not be the cards.
    less_varied = len(set(cards) - {""}) < len(set(values))
    if less_varied or not pairs or all(_FIGURE.fullmatch(card) for card, _ in pairs):
        where = part.name or "it"
        raise DeckError(f"{where} has two columns, and either could be the cards. {_ADVICE}")
    report.warnings.append(
        f"There is no header, so the second column is ignored: {examples(values)}. "
        "Add the header Card,Notes to confirm it, or Card,Say to have it spoken."
    )
    return [""] * len(cards)


def _without_bookkeeping(columns: list[list[str]], report: Report) -> list[list[str]]:
    kept: list[list[str]] = []
    for column in columns:
        values = [value for value in column if value]
        figures = bool(kept) and all(_FIGURE.fullmatch(value) for value in values)  # such as each card's points
        nothing_else = not kept and column is columns[-1]
        if (figures or _is_bookkeeping(column)) and not nothing_else:
            report.notes.append(f"Ignored the column of {examples(values)}.")
        else:
            kept.append(column)
    return kept


def _is_bookkeeping(column: list[str]) -> bool:
    """Row numbers, times or email addresses."""
    values = [value for value in column if value]
    if all(_STAMP.fullmatch(value) for value in values):
        return True
    counts = [int(found[1]) for value in values if (found := _COUNT.fullmatch(value))]
    if len(counts) < len(values):
        return False
    # Rows get deleted and sorted, so the count need not be perfect.
    return min(counts) <= 1 or any(second == first + 1 for first, second in pairwise(sorted(counts)))


def _first_row_is_odd(part: Part) -> bool:
    """A row that has words or nothing above the row numbers or times is a header, in any language."""
    used = _used(part)
    if len(part.rows) < 3 or len(used) < 2 or sum(map(bool, part.rows[0][1])) < len(used) - 1:
        return False
    first, *rest = _column(part.rows, used[0])
    return all(rest) and _is_bookkeeping(rest) and not any(character.isdecimal() for character in first)


def _used(part: Part) -> list[int]:
    """The columns that hold anything."""
    used = sorted({place for _, cells in part.rows for place, cell in enumerate(cells) if cell})
    if len(used) * len(part.rows) > MOST_CELLS:
        raise DeckError(f"{part.name or 'it'} has {len(used)} columns. {_ADVICE}")
    return used


def _column(rows: list[Row], place: int) -> list[str]:
    return [_cell(cells, place) for _, cells in rows]


def _cell(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""
