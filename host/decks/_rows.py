"""Turning any file into rows of cells."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import islice

from . import _workbook
from ._cells import COLOUR, ENTITY
from ._columns import HEADER_WITHIN, DeckError, Report, Row, Table, examples, find_header, known

_CALLED = {"|": "bars", "\t": "tabs", ";": "semicolons", ",": "commas"}
_MOST_KEYS, _LONGEST_COMMENT = 50, 1000
_JSON = re.compile(r'\s*(\[\s*["{]|\{\s*")')  # "[redacted]" is a card, not JSON.
_PAGE = re.compile(r"(?is)\s*(?=<).*?<(body|li|tr)[\s>]")
_OWN_SEPARATOR = re.compile(r"(?<!\w:)([/:=~@|;])\1+")  # Flashcard programs let people make up a separator.
# These are a loose list's comments and headings. "#hashtags" is a card, and "# | Card" is a header.
_COMMENT = re.compile(r"(##|# +[^ ,;|\t]|// ).*|#[^\W\d]\w* [^,;|\t]*|[*_]*+\w[^,;|\t:]*:[*_]*")
_LAST_COMMENT = re.compile(r'(?<=\w[\w)]) +# (?!\d)[^"#|]*$')  # "C # minor" and "Being # 1" hold no comment.
_DECORATION = re.compile(r"(?i)#|[-*=|:+ ]{3,}|sep=.?")
_PASTED_BULLET = re.compile(r"(?m)^[ \t]*[o•·§\uf0a7\uf0b7]\t")  # A word processor's lists are pasted like this.
# These are Markdown's front matter, comments and underlined headings.
_ASIDE = re.compile(r"(?m)\A---\n(\w+:.*\n)+---|<!--[^<>]*-->|^.+\n===+$|\A.+\n-{4,}$")
_FENCE = re.compile(r"(?m)^```\w*$")
_ABOVE_RULE = re.compile(r"(?m)^(.*)\n(?=.*\|)(?=.*-)[-|: ]+$")  # This finds the header of a table in Markdown.
_QUOTED = re.compile(r'^"([^"]+)"$')  # A column that was saved as text still has its quotes.


def _is_a_comment(text: str) -> bool:
    return bool(_COMMENT.fullmatch(text[:_LONGEST_COMMENT]) or _DECORATION.fullmatch(text))


def _table(rows: list[Row], report: Report, unit: str = "line", header_within: int = HEADER_WITHIN) -> Table:
    """Build a table, leaving out a loose list's comments and headings. Under a header, every row is kept."""
    kept = [row for row in rows if not _is_a_comment(" | ".join(filter(None, row[1])))]
    header = find_header(kept[:header_within])
    start = rows[-1][0] + 1 if header is None and rows else kept[header or 0][0] if kept else 0
    listed = [(number, cells) for number, cells in kept if number < start]
    loose = [
        (n, [_LAST_COMMENT.sub("", cells[0])] if len(cells) == 1 and len(cells[0]) < _LONGEST_COMMENT else cells)
        for n, cells in listed
    ]
    unchanged = {number for (number, cells), before in zip(loose, listed, strict=True) if cells == before[1]}
    if comments := [max(cells, key=len) for number, cells in rows if number < start and number not in unchanged]:
        report.notes.append(f"Left out comments and headings: {examples(comments)}.")
    return Table([*loose, *(row for row in rows if row[0] >= start)], header, unit)


def from_workbook(raw: bytes, report: Report) -> list[Table]:
    sheets = _workbook.sheets(raw, report)
    report.notes.append(f"Read as a workbook: {examples(list(sheets))}.")
    tables = {name: _table(rows, report, f"sheet {name}, row") for name, rows in sheets.items() if rows}
    headless = [name for name, table in tables.items() if table.header is None]
    if 0 < len(headless) < len(tables):
        report.warnings.append(f"Left out the sheets that have no header: {examples(headless)}.")
        return [table for table in tables.values() if table.header is not None]
    return list(tables.values())


def _numbered(rows: Iterable[Iterable[str]]) -> list[Row]:
    texts = ([cell.strip() for cell in row] for row in rows)
    return [(number, cells) for number, cells in enumerate(texts, 1) if any(cells)]


def from_text(text: str, suffix: str, report: Report) -> Table:
    text = COLOUR.sub("", "\n".join(text.splitlines()))  # Colour codes hold semicolons, so they go before splitting.
    text, is_csv = _PASTED_BULLET.sub("- ", _FENCE.sub("", text)), suffix in (".csv", ".tsv")
    if suffix in (".html", ".htm") or _PAGE.match(text):
        report.notes.append("Took the text out of a web page.")
        return _Page().table(text, report)
    if not is_csv:
        text = _ASIDE.sub(lambda found: "\n" * found[0].count("\n"), text)  # The other lines keep their numbers.
    if suffix == ".json" or _JSON.match(text):
        report.notes.append("Read as JSON.")
        return _from_json(text)
    if headers := _ABOVE_RULE.findall(text):
        return _from_markdown_table(text.split("\n"), headers, report)
    return _from_lines(text.split("\n"), is_csv, report)


class _Page(HTMLParser):
    """The cards of a page are in its table, or else its list items, or else its lines."""

    _FURNITURE = ("title", "script", "style", "nav", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6")

    def table(self, text: str, report: Report) -> Table:
        self._rows: list[tuple[str, list[str]]] = [("p", [""])]
        self._skipping = ""
        self.feed(text)
        self.close()
        filled = [(tag, cells) for tag, cells in self._rows if "".join(cells).strip()]
        kind = next((tag for tag in ("tr", "li") if any(own == tag for own, _ in filled)), "p")
        if others := [cells[0] for tag, cells in filled if tag != kind]:
            report.warnings.append(f"Left out what is not in the table or the list: {examples(others)}.")
        return _table(_numbered(cells[kind == "tr" :] for tag, cells in filled if tag == kind), report)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        kind, cells = self._rows[-1]
        self._skipping = self._skipping or tag * (tag in self._FURNITURE)
        if self._skipping:
            return
        if tag in ("td", "th") and kind == "tr":
            cells.append("")
        elif tag == "tr" or (tag == "li" and kind != "tr") or (tag in ("p", "div", "br") and kind == "p"):
            self._rows.append((tag if tag in ("tr", "li") else "p", [""]))
        elif tag in ("p", "div", "br", "li"):
            cells[-1] += " "

    def handle_endtag(self, tag: str) -> None:
        self._skipping = "" if tag == self._skipping else self._skipping
        if tag == "table" or (
            tag in ("ul", "ol", "p", "div") and self._rows[-1][0] == {"p": "p", "div": "p"}.get(tag, "li")
        ):
            self._rows.append(("p", [""]))

    def handle_data(self, data: str) -> None:
        self._rows[-1][1][-1] += "" if self._skipping else data


def _from_json(text: str) -> Table:
    try:
        data = json.loads(text, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise DeckError(f"it is not valid JSON: {error}.") from error
    if isinstance(data, dict):
        lists = [value for value in data.values() if isinstance(value, list)]
        data = data.get("cards", lists[0] if len(lists) == 1 else None)
    if isinstance(data, list) and all(isinstance(item, str | None) for item in data):
        data = [{"card": item} for item in data]
    are_objects = isinstance(data, list) and all(isinstance(item, dict) for item in data)
    if not are_objects or any({"name", "title"} & set(item) and list in map(type, item.values()) for item in data):
        raise DeckError('its JSON must be one list of texts or objects, not packs. It may be in {"cards": [...]}.')
    keys = list(dict.fromkeys(key for item in data for key in item))[:_MOST_KEYS] or ["card"]
    texts = ([value.strip() if isinstance(value := item.get(key), str) else "" for key in keys] for item in data)
    rows = [(number, cells) for number, cells in enumerate(texts, 1) if any(data[number - 1].values())]
    return Table([(0, keys), *rows], 0, "item")


def _from_markdown_table(lines: list[str], headers: list[str], report: Report) -> Table:
    if len({header.replace(" ", "") for header in headers}) > 1:
        raise DeckError("its tables have different headers. Keep only those with cards, and head them alike.")
    report.notes.append("Read as a table.")
    lines = ["" if _DECORATION.fullmatch(line.strip()) else line for line in lines]
    if others := [line for line in lines if line.strip() and "|" not in line and not _is_a_comment(line)]:
        report.warnings.append(f"Left out what is not in the table: {examples(others)}.")
    rows = _numbered(re.split(r"(?<!\\)\|", line) if "|" in line else [] for line in lines)
    return Table(rows, 0 if rows else None)


def _from_lines(lines: list[str], is_csv: bool, report: Report) -> Table:
    filled = [
        ENTITY.sub("", line).lstrip() for line in lines if line.strip(" ,;\t|") and not _is_a_comment(line.strip())
    ]
    own = _OWN_SEPARATOR.search(filled[0]) if len(filled) > 1 else None
    if own and all(own[0] in line for line in filled) and not any(f"{own[0]}{own[1]}" in line for line in filled):
        report.warnings.append(f'Took "{own[0][:9]}" for the separator of columns.')
        return _table(_numbered(line.split(own[0]) for line in lines), report)
    separator = next((mark for mark in _CALLED if _separates(mark, filled, is_csv, report)), None)
    if separator is None:
        report.notes.append("Read as one card a line.")
        if not is_csv:  # In a list, "Card" lower down is a card.
            return _table(_numbered([_QUOTED.sub(r"\1", line)] for line in lines), report, header_within=2)
        return _table([(n, [card]) for n, (cell,) in _split(lines, "\0") if (card := cell.strip(" ,;|"))], report)

    report.notes.append(f"Read as cells with {_CALLED[separator]} between them.")
    table = _table(list(_split(lines, separator)), report)
    cards = [cell for cell in table.rows[0][1] if cell] if len(table.rows) == 1 else []
    if len(cards) > max(2, known(cards)):
        report.warnings.append(f"Took the one line as {len(cards)} cards.")
        return Table([(table.rows[0][0], [card]) for card in cards], None)
    for number, cells in table.rows[table.header :]:
        if table.header is not None and any(cells[len(table.rows[table.header][1]) :]):
            raise DeckError(f'line {number} has more cells than the header. Quote a card that holds "{separator}".')
    return table


def _separates(mark: str, lines: list[str], is_csv: bool, report: Report) -> bool:
    """Say whether the mark splits a header, or else stands in every line and is not punctuation."""
    count = sum(mark in line for line in lines)
    top = list(islice(_split([line[:_LONGEST_COMMENT] for line in lines[:1000]], mark, strict=False), HEADER_WITHIN))
    place = find_header(top)
    header = [] if place is None else top[place][1]
    is_common = 2 * count > len(lines) > 1
    if len(header) > 1 and (known(header) > 1 or is_common or (is_csv and place == 0)):
        return True
    if 0 < count == len(lines):
        is_punctuation = mark in ",;" and not all(re.search(rf"{mark}(?! |\d{{3}}\b)", line) for line in lines)
        if is_csv or not is_punctuation or (count == 1 and lines[0].count(mark) > 1):
            return True
    if is_common and mark != "\t":
        report.warnings.append(f"Most lines have {_CALLED[mark]}. If these part columns, add a header row with Card.")
    return False


def _split(lines: list[str], separator: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DeckError(f"line {start} has a stray quotation mark, or far too long a card.") from error
