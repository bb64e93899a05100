"""Finds the lists in a JSON file."""

import json
import re
from collections.abc import Iterator

from . import _headers
from ._markup import cell
from ._parts import MOST_CELLS, DeckError, Part, Report, Row, examples

_LONGEST_NAME = 40
START = re.compile(r'\s*(\[\s*(["{]|\[\s*"|\d+\s*,)|\{\s*")')  # "[redacted]" is a card


def parts(text: str, report: Report) -> list[Part]:
    report.notes.insert(0, "Read as JSON.")
    try:
        # Numbers stay as they were written, so "3.10" keeps its zero.
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
        found = list(_parts(data, ""))
    except json.JSONDecodeError as error:
        raise DeckError(f"line {error.lineno} is not valid JSON: {error.msg}.") from error
    except RecursionError as error:
        raise DeckError("its JSON is nested too deeply.") from error
    for part in found:
        part.listed = _headers.names_cards([part.name])
    if named := [part.name for part in found if part.name]:
        report.notes.append(f"Found {examples(named)}.")
    return found


def _parts(data: object, name: str) -> Iterator[Part]:
    if isinstance(data, dict):
        yield from _object(data, name)
    elif isinstance(data, list):
        objects = [item for item in data if isinstance(item, dict)]
        if any(_is_pack(item) for item in objects):
            for item in objects:
                yield from _object(item, name)
        elif objects:
            yield _records(data, name)
        else:
            rows = [item if isinstance(item, list) else [item] for item in data]
            is_table = any(len(row) > 1 for row in rows)
            yield Part(_numbered(rows), name, "item", headed=None if is_table else False)


def _object(data: dict[str, object], name: str) -> Iterator[Part]:
    inner = _lists_of_cards(data) or {key: value for key, value in data.items() if isinstance(value, list | dict)}
    if not inner and _headers.names_cards(list(data)):
        yield _records([data], name)
    elif not inner:  # {"gnocchi": "nyokey"} or {"1": "karaoke"}
        yield Part(_numbered([[key, value] for key, value in data.items()]), name, "item", headed=False)
    elif len(inner) > 1 and all(_is_record(value) for value in inner.values()):
        yield _records(list(inner.values()), name)  # a record under each id
    else:
        for key, value in inner.items():
            yield from _parts(value, cell(key[:_LONGEST_NAME]))


def _is_pack(data: dict[str, object]) -> bool:
    """Whether it holds a list of cards, and not just a card's own list, such as its tags."""
    if _lists_of_cards(data):
        return True
    has_list = any(isinstance(value, list) and not _headers.known([key]) for key, value in data.items())
    return has_list and not _headers.names_cards(list(data))


def _is_record(data: object) -> bool:
    return isinstance(data, dict) and not _lists_of_cards(data) and _headers.known(list(data)) > 0


def _lists_of_cards(data: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in data.items() if isinstance(value, list | dict) and _headers.names_cards([key])}


def _records(items: list[object], name: str) -> Part:
    """The keys become the header. An item that is only text goes in the column of cards."""
    keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))
    if len(keys) * len(items) > MOST_CELLS:
        raise DeckError(f"its items have {len(keys)} different keys. Give each a key called card.")
    card_keys = [keys[place] for place in _headers.card_columns(keys)[:1]]
    rows: list[list[object]] = [list(keys)]
    for item in items:
        record = item if isinstance(item, dict) else dict.fromkeys(card_keys, item)
        rows.append([record.get(key) for key in keys])
    numbered = _numbered(rows[:1]) + _numbered(rows[1:])  # the header is no item of its own
    return Part(numbered, name, "item", headed=True)


def _numbered(rows: list[list[object]]) -> list[Row]:
    texts = ([cell(value) if isinstance(value, str) else "" for value in row] for row in rows)
    return [(number, cells) for number, cells in enumerate(texts, 1) if any(cells)]
