"""The filled cells of an .xlsx or .ods file, at a cost that is bounded whatever the file claims.

The spreadsheet libraries fill in the whole rectangle round a stray cell, and do not tell what a sheet shows.
"""

import io
import re
import zlib
from collections.abc import Iterator
from functools import reduce
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from ._columns import DeckError, Misshown, Report, Row, examples

_LARGEST_UNPACKED, _MOST_TEXT, _MOST_CELLS = 20_000_000, 5_000_000, 250_000
_MOST_COLUMNS = 16_384
_AS_TYPED = ("0", "49")  # These number formats are General and Text.
_Cell = tuple[int, int, str | None]  # A cell is its row, its column and its text, which is None if it is hidden.


def sheets(raw: bytes, report: Report) -> dict[str, list[Row]]:
    try:
        book = ZipFile(io.BytesIO(raw))
        if sum(member.file_size for member in book.infolist()) > _LARGEST_UNPACKED:
            raise DeckError(f"it unpacks to over {_LARGEST_UNPACKED // 1_000_000} MB.")
        found = _ods(book) if "content.xml" in book.namelist() else _xlsx(book)
        return {name: _rows(name, cells, report) for name, cells in _within_limits(found).items()}
    except (BadZipFile, ParseError, LookupError, ValueError, RuntimeError, EOFError, OSError, zlib.error) as error:
        raise DeckError("it is damaged, locked or not a workbook. Open it and save it as .xlsx or .csv.") from error


def _within_limits(cells: Iterator[tuple[str, _Cell]]) -> dict[str, list[_Cell]]:
    found: dict[str, list[_Cell]] = {}
    letters = 0
    for count, (name, cell) in enumerate(cells):
        if (letters := letters + len(cell[2] or "")) > _MOST_TEXT or count > _MOST_CELLS:
            raise DeckError(f"by row {cell[0]} it holds over 5 MB of text, or over {_MOST_CELLS:,} cells.")
        found.setdefault(name, []).append(cell)
    return found


def _rows(name: str, cells: list[_Cell], report: Report) -> list[Row]:
    """Arrange the cells in rows, leaving out empty rows and columns."""
    if hidden := dict.fromkeys(str(row) for row, _, text in cells if text is None):
        report.warnings.append(f"Left out the hidden rows of sheet {name}: {examples(list(hidden))}.")
    shown = {(row, column): text for row, column, text in cells if text}
    rows, columns = sorted({row for row, _ in shown}), sorted({column for _, column in shown})
    if len(rows) * len(columns) > 8 * _MOST_CELLS:
        raise DeckError(f"sheet {name} is spread over too many rows and columns.")
    return [(row, [shown.get((row, column), "") for column in columns]) for row in rows]


def _elements(book: ZipFile, member: str, *tags: str) -> Iterator[tuple[str, Element]]:
    """Yield each element as it starts, and again with a slash as it ends. Its attributes lose their namespace."""
    xml = book.read(member)
    if xml.count(b"<") > 4 * _MOST_CELLS:  # A filled cell takes four tags.
        raise DeckError(f"it holds over {_MOST_CELLS:,} cells.")
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        if (tag := element.tag.rpartition("}")[2]) in tags:
            if event == "start" and tag != "c":
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
            yield "/" * (event == "end") + tag, element


def _xlsx(book: ZipFile) -> Iterator[tuple[str, _Cell]]:
    def each(member: str, tag: str) -> list[Element]:
        return (
            [found for kind, found in _elements(book, member, tag) if kind != tag] if member in book.namelist() else []
        )

    def text_of(string: Element) -> str:
        text = "".join(run.text or "" for run in (*string.findall("{*}t"), *string.findall("{*}r/{*}t")))
        return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), text).strip()

    strings = [text_of(string) for string in each("xl/sharedStrings.xml", "si")]
    formats = [style.get("numFmtId", "0") for styles in each("xl/styles.xml", "cellXfs") for style in styles] or ["0"]
    as_typed = {
        *_AS_TYPED,
        *(f.get("numFmtId") for f in each("xl/styles.xml", "numFmt") if f.get("formatCode") == "General"),
    }
    members = {link.get("Id"): link.attrib["Target"] for link in each("xl/_rels/workbook.xml.rels", "Relationship")}

    def shown(cell: Element, place: str) -> str:
        kind, value, style = cell.get("t", "n"), cell.findtext("{*}v") or "", formats[int(cell.get("s", 0))]
        if kind == "e" or (kind == "n" and not value and cell.find("{*}f") is not None):
            return Misshown(value or "=", place, "an error, or a formula with no value")
        if kind in ("n", "d") and value:
            is_whole = kind == "n" and float(value).is_integer()
            is_as_typed = kind == "n" and (style in as_typed or (style == "1" and is_whole))
            return f"{float(value):.15g}" if is_as_typed else Misshown(value, place, "a date or a formatted number")
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        return (
            strings[int(value)]
            if kind == "s" and value
            else "".join(map(text_of, cell.findall("{*}is"))) or value.strip()
        )

    for sheet in (sheet for sheet in each("xl/workbook.xml", "sheet") if sheet.get("state", "visible") == "visible"):
        target, row, column, is_hidden = members[sheet.get("id")], 0, 0, False
        for kind, element in _elements(book, target[1:] if target.startswith("/") else f"xl/{target}", "row", "c"):
            if kind == "row":
                row, column, is_hidden = int(element.get("r", row + 1)), 0, element.get("hidden") in ("1", "true")
            elif kind == "/c":
                letters = element.get("r", "").rstrip("0123456789")
                column = reduce(lambda total, letter: 26 * total + ord(letter) - 64, letters[:3], 0) or column + 1
                if len(element) and (text := shown(element, element.get("r") or f"{column} of row {row}")):
                    yield sheet.attrib["name"], (row, column, None if is_hidden else text)
            elif kind == "/row":
                element.clear()


def _ods(book: ZipFile) -> Iterator[tuple[str, _Cell]]:
    """Yield the cells of an .ods file, which stores each as it is shown."""
    name, row, hidden_styles, is_visible = "", 0, set(), True
    for kind, element in _elements(book, "content.xml", "style", "table-properties", "table", "table-row"):
        if kind == "/style" and any(part.get("display") == "false" for part in element):
            hidden_styles.add(element.get("name"))
        elif kind == "table":
            name, row, is_visible = element.get("name", ""), 0, element.get("style-name") not in hidden_styles
        elif kind == "/table-row":
            cells, first = list(_ods_row(element, row + 1)), row + 1
            row += int(element.get("number-rows-repeated", 1))
            for number in range(first, row + 1) if cells and is_visible else ():
                is_shown = element.get("visibility", "visible") == "visible"
                yield from ((name, (number, column, text if is_shown else None)) for column, text in cells)
            element.clear()


def _ods_row(row: Element, number: int) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        own = {key.rpartition("}")[2]: value for key, value in cell.attrib.items()}
        for gap in (*cell.iterfind(".//{*}s"), *cell.iterfind(".//{*}line-break"), *cell.iterfind(".//{*}tab")):
            gap.text = " "
        text = " ".join("".join(line.itertext()) for line in cell.findall("{*}p")).strip() or own.get(
            "value", ""
        ).removesuffix(".0")
        if "formula" in own and (not text or "error" in own.values()):
            text = Misshown(text or "=", f"{column + 1} of row {number}", "an error, or a formula with no value")
        first, column = column, column + int(own.get("number-columns-repeated", 1))
        if text and column > _MOST_COLUMNS:
            raise DeckError(f"row {number} has over {_MOST_COLUMNS:,} columns.")
        yield from ((place, text) for place in (range(first, column) if text else ()))
