"""Turns any file into rows of cells."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice

from ._cells import COLOUR, ENTITY, plain
from ._columns import HEADER_WITHIN, DeckError, Report, Row, Table, examples, find_header, known

_CALLED = {"|": "bars", "\t": "tabs", ";": "semicolons", ",": "commas"}
_LARGEST_UNPACKED, _MOST_KEYS = 20_000_000, 50
_JSON = re.compile(r'\s*(\[\s*["{]|\{\s*")')  # "[redacted]" is a card
_PAGE = re.compile(r"(?is)\s*(?=<).*?<(body|li|tr)[\s>]")
_PAGE_AS_MARKDOWN = {
    r"<(title|script|style|nav|header|footer|h\d)\b.*?(</\1>|$)": "\n",
    r"<li\b[^<>]*>( ?<(p|div)\b[^<>]*>)?": "\n- ",
    r"</th> ?</tr>": "\n|---",
    r"<t[dh]\b[^<>]*>( ?<(p|div)\b[^<>]*>)?": "|",
    r"<(tr|p|div|br|/ul|/ol|/table)\b[^<>]*>": "\n",
    r"</?[a-z!][^<>]*>": "",
}
# Comments and headings. "#hashtags" is a card, and "# | Card" is a header.
_COMMENTS = (
    r"^ *(?:##|# +[^ ,;|\t\n]|// ).*",
    r"^#[^\W\d]\w* [^,;|\t\n]*$",
    r'(?<=\w[\w)]) +# (?!\d)[^"#|\n]*$',  # after a card, which "C # minor" and "Being # 1" are not
    r"^[*_]*\w[^,;|\t\n:]*:[*_]*$",
    r"^.+(?=\n===)|\A.+(?=\n-{4,}$)",
)
_COMMENT = re.compile("|".join(_COMMENTS), re.MULTILINE)
_PASTED_BULLET = re.compile(r"(?m)^[ \t]*[o•·§\uf0a7\uf0b7]\t")  # as a word processor's lists arrive
_ASIDE = re.compile(r"(?m)\A---\n(\w+:.*\n)+---|<!--[^<>]*-->|^```\w*$")  # front matter, and fences round code
_DECORATION = re.compile(r'(?i)#|[-*=|:+ ]{3,}|"?sep=.?"?[,;]*')
_ABOVE_RULE = re.compile(r"(?m)^(.*)\n(?=.*\|)(?=.*-)[-|: ]+$")  # the header of a table in Markdown
_QUOTED = re.compile(r'^"([^"]+)"$')  # a column that was saved as text still has its quotes


def from_workbook(raw: bytes, report: Report) -> list[Table]:
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum  # it would slow each launch
    except ImportError as error:
        raise DeckError(f"the workbook reader does not load here ({error}). Save it as .csv.") from error

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > _LARGEST_UNPACKED:
            raise DeckError(f"it unpacks to over {_LARGEST_UNPACKED // 1_000_000} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DeckError("it is damaged, locked or not a workbook. Open it and save it as .xlsx or .csv.") from error
    report.notes.append(f"Read as a workbook: {examples(names)}.")
    tables = {}
    for name, sheet in sheets.items():
        if rows := [row for row in _numbered(sheet) if not _COMMENT.match(row[1][0])]:
            tables[name] = Table(rows, find_header(rows), f"sheet {plain(name)}, row")
    headless = [name for name, table in tables.items() if table.header is None]
    if 0 < len(headless) < len(tables):
        report.warnings.append(f"Left out the sheets that have no header: {examples(headless)}.")
        return [table for table in tables.values() if table.header is not None]
    return list(tables.values())


def _numbered(rows: Iterable[Iterable[object]]) -> list[Row]:
    texts = ([_as_text(value) for value in row] for row in rows)
    return [(number, cells) for number, cells in enumerate(texts, 1) if any(cells)]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 1984, not 1984.0
    return "" if value is None or isinstance(value, (list, dict)) else plain(str(value))


def from_text(text: str, suffix: str, report: Report) -> Table:
    text = "\n".join(text.splitlines())
    text = COLOUR.sub("", text)  # before any splitting, as the codes hold semicolons
    text = _PASTED_BULLET.sub("- ", text)
    text = _ASIDE.sub(lambda found: "\n" * found[0].count("\n"), text)  # the other lines keep their numbers
    if suffix in (".html", ".htm") or _PAGE.match(text):
        report.notes.append("Took the text out of a web page.")
        text = " ".join(text.split())
        for tags, markdown in _PAGE_AS_MARKDOWN.items():
            text = re.sub(tags, markdown, text, flags=re.IGNORECASE)
    elif suffix == ".json" or _JSON.match(text):
        report.notes.append("Read as JSON.")
        return _from_json(text)
    if comments := _COMMENT.findall(text):
        report.notes.append(f"Left out comments and headings: {examples(comments)}.")
        text = _COMMENT.sub("", text)
    lines = ["" if _DECORATION.fullmatch(line.strip(" ")) else line for line in text.split("\n")]
    if headers := _ABOVE_RULE.findall(text):
        return _from_markdown_table(lines, headers, report)
    return _from_lines(lines, suffix in (".csv", ".tsv"), report)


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
    rows = _numbered([item.get(key) for key in keys] for item in data)
    return Table([(0, keys), *rows], 0, "item")


def _from_markdown_table(lines: list[str], headers: list[str], report: Report) -> Table:
    if len({header.replace(" ", "") for header in headers}) > 1:
        raise DeckError("its tables have different headers. Keep only those with cards, and head them alike.")
    report.notes.append("Read as a table.")
    if others := [line for line in lines if line.strip() and "|" not in line]:
        report.warnings.append(f"Left out what is not in the table: {examples(others)}.")
    rows = _numbered(re.split(r"(?<!\\)\|", line) if "|" in line else [] for line in lines)
    return Table(rows, 0 if rows else None)


def _from_lines(lines: list[str], is_csv: bool, report: Report) -> Table:
    filled = [ENTITY.sub("", line).lstrip() for line in lines if line.strip(" ,;\t|")]
    separator = next((mark for mark in _CALLED if _separates(mark, filled, is_csv, report)), None)
    if separator is None:
        report.notes.append("Read as one card a line.")
        if is_csv:
            rows = [(number, [card]) for number, (cell,) in _split(lines, "\0") if (card := cell.strip(" ,;|"))]
        else:
            rows = _numbered([_QUOTED.sub(r"\1", line) if '"' in line else line] for line in lines)
        header = find_header(rows)
        return Table(rows, header if is_csv or header in (0, 1) else None)  # in a list, "Card" lower down is a card

    report.notes.append(f"Read as cells with {_CALLED[separator]} between them.")
    rows = list(_split(lines, separator))
    cards = [cell for cell in rows[0][1] if cell] if len(rows) == 1 else []
    if len(cards) > max(2, known(cards)):
        report.warnings.append(f"Took the one line as {len(cards)} cards.")
        return Table([(rows[0][0], [card]) for card in cards], None)
    header = find_header(rows)
    for number, cells in rows[header:]:
        if header is not None and any(cells[len(rows[header][1]) :]):
            raise DeckError(f'line {number} has more cells than the header. Quote a card that holds "{separator}".')
    return Table(rows, header)


def _separates(mark: str, lines: list[str], is_csv: bool, report: Report) -> bool:
    """Whether it splits a header, or else stands in every line and is not punctuation."""
    count = sum(mark in line for line in lines)
    top = list(islice(_split(lines[:1000], mark, strict=False), HEADER_WITHIN))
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
            if any(cells := [plain(cell) for cell in row]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DeckError(f"line {start} has a stray quotation mark, or far too long a card.") from error
