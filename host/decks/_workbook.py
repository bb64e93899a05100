"""Reads the sheets of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
import zlib
from datetime import date, time, timedelta
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ._markup import cell
from ._parts import MOST_CELLS, DeckError, Part, Report, examples
from ._text import COMMENT

_LARGEST_UNPACKED = 20_000_000
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")
# A damaged or locked archive fails in all these ways.
_UNREADABLE = (
    CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError,
    EOFError, LookupError, OSError, RuntimeError, ValueError,
)  # fmt: skip


def parts(raw: bytes, report: Report) -> list[Part]:
    try:
        _check_size(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown}
    except _UNREADABLE as error:
        raise DeckError("it is damaged, locked or not a workbook. Open it and save it as .xlsx or .csv.") from error
    report.notes.append(f"Read as a workbook: {examples(shown)}.")
    if hidden := [name for name in book.sheet_names if name not in sheets]:
        report.notes.append(f"Left out hidden sheets: {examples(hidden)}.")

    found = []
    for name, values in sheets.items():
        rows = [(number, [_text(value) for value in row]) for number, row in enumerate(values, 1)]
        rows = [row for row in rows if any(row[1])]
        if comments := [cells[0] for _, cells in rows if _is_comment(cells)]:
            report.notes.append(f"Left out comments and headings: {examples(comments)}.")
        found.append(Part([row for row in rows if not _is_comment(row[1])], f"sheet {cell(name)}", "row"))
    return found


def _is_comment(cells: list[str]) -> bool:
    return cells[0] != "#" and bool(COMMENT.match(cells[0]))  # "#" alone heads the row numbers


def _text(value: str | float | date | time | timedelta) -> str:
    if isinstance(value, str):
        return cell(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # as the spreadsheet shows it: 1984, not 1984.0
    return str(value)


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
            raise DeckError(f"it unpacks to over {_LARGEST_UNPACKED // 1_000_000} MB.")
        extent = _Extent()
        for member in archive.infolist():
            content = archive.read(member)  # this fails if the member is larger than it claimed
            if content and member.filename.endswith(".xml"):
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.see
                parser.Parse(content, True)


class _Extent:
    """Calamine fills out each sheet's rectangle, so one far cell in a tiny file could take all the memory."""

    def __init__(self) -> None:
        self._earlier = 0  # cells in the sheets before this one
        self._height = self._width = 0  # as far as there are values
        self._row = self._column = 0

    def see(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("sheetData", "table"):
            self._earlier += self._height * self._width
            self._height = self._width = self._row = self._column = 0
        elif name in ("row", "table-row"):
            self._row += _repeats(attributes, "table:number-rows-repeated")
            self._row = int(attributes.get("r", self._row))
            self._column = 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self._column += _repeats(attributes, "table:number-columns-repeated")
            if address := _ADDRESS.fullmatch(attributes.get("r", "")[:12].upper()):
                self._column, self._row = _column_number(address[1]), int(address[2])
        elif name == "s":  # a run of spaces
            self._earlier += _repeats(attributes, "text:c")

        if name in ("v", "is") or "office:value-type" in attributes:
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
        if self._earlier + self._height * self._width > MOST_CELLS:
            raise DeckError(f"its sheets span over {MOST_CELLS:,} cells. Copy the cards to a new workbook.")


def _repeats(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
