"""Splits a text file into rows: lines, separated values or Markdown."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from . import _headers
from ._markup import ENTITY, cell
from ._parts import LONGEST_CARD, DeckError, Part, Report, Row, examples

SEPARATORS = ",;\t|"
_CALLED = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_NO_SEPARATOR = "\0"

# "#hashtags" is a card, and "# | Card" is a header.
COMMENT = re.compile(r"\s*(#{2,}|# +(?![ ,;|\t])|#\s*$|// )")
_HTML_COMMENT = re.compile(r"<!--[^<>]*-->")
_END_COMMENT = re.compile(r'(?<=  )# [^"]*$')
_DECORATION = re.compile(r'\s*(```[^`]*|~~~[\w ]*|([-*=] ?){3,}|"?sep=.?"?[,;]*)', re.IGNORECASE)
_UNDERLINE = re.compile(r"-{3,}|={3,}")
_TABLE_RULE = re.compile(r"[-:|+ ]+")
_TABBED_MARKER = re.compile(
    r"^\s*([^\w\s#\"]|(\d{1,4}|[a-z]|[ivx]{2,4})[.)])\t(?=[^\t]+$)"
)  # as a word processor copies a list
_ITEM = re.compile(r"([ \t]*)(?:[-*+•]|\d+[.)]) ")


def without_comments(text: str, is_markdown: bool, report: Report) -> list[str]:
    """The lines, with those that are not content made empty so that the rest keep their numbers."""
    lines = _HTML_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).splitlines()
    if is_markdown and lines[:1] == ["---"] and "---" in lines[1:] and ":" in lines[1]:  # front matter
        end = lines.index("---", 1)
        lines[:end] = [""] * end
    comments = []
    kept = []
    for place, line in enumerate(lines):
        if COMMENT.match(line) or _is_underlined(lines, place, is_markdown):
            comments.append(line)
            kept.append("")
        elif _DECORATION.fullmatch(line.rstrip(" ")):
            kept.append("")
        elif remark := _END_COMMENT.search(line, line.rfind("  # ") + 1):
            comments.append(remark[0])
            kept.append(line[: remark.start()])
        else:
            kept.append(line)
    if comments:
        report.notes.append(f"Left out comments and headings: {examples(comments)}.")
    return kept


def _is_underlined(lines: list[str], place: int, is_markdown: bool) -> bool:
    if place + 1 == len(lines) or not _UNDERLINE.fullmatch(underline := lines[place + 1].strip()):
        return False
    line = lines[place].strip()
    stands_alone = place == 0 or not lines[place - 1].strip()
    # In plain text, a short rule may just part one card from the next.
    return bool(line) and stands_alone and not _ITEM.match(line) and (is_markdown or len(underline) >= len(line))


def parts(lines: list[str], is_table: bool, is_markdown: bool, report: Report) -> list[Part]:
    """With `is_table`, the file's name says that it holds separated values."""
    tables = _take_markdown_tables(lines)
    if is_markdown or tables:
        report.notes.insert(0, "Read as Markdown.")
    lines = [_TABBED_MARKER.sub("• ", line) for line in lines]
    filled = [line for line in lines if line.strip(f" {SEPARATORS}")]
    if not filled:
        return tables

    separator = _named_separator(lines, filled, is_table) or _common_separator(filled, is_table)
    if separator and not tables:
        report.notes.insert(0, f"Read as cells with {_CALLED[separator]} between them.")
        return [_table(lines, separator)]

    if not (is_markdown or tables):
        report.notes.insert(0, "Read as one card a line.")
    part = _one_column(lines) if is_table else _plain_lines(lines, is_markdown)
    if not tables:
        _doubts(part, filled, report)
    return [*tables, part]


def _take_markdown_tables(lines: list[str]) -> list[Part]:
    """Empties the lines that it takes."""
    tables = []
    for place in range(1, len(lines)):
        rule = lines[place]
        if "|" in rule and "-" in rule and _TABLE_RULE.fullmatch(rule) and "|" in lines[place - 1]:
            end = place + 1
            while end < len(lines) and "|" in lines[end]:
                end += 1
            rows = [(at + 1, _markdown_cells(lines[at])) for at in range(place - 1, end) if at != place]
            tables.append(Part([row for row in rows if any(row[1])], headed=any(rows[0][1])))
            lines[place - 1 : end] = [""] * (end - place + 1)
    return tables


def _markdown_cells(line: str) -> list[str]:
    return [cell(text) for text in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]


def _named_separator(lines: list[str], filled: list[str], is_table: bool) -> str | None:
    """The one that splits a row into a header."""
    best, most_known = None, 0
    for separator in SEPARATORS:
        top = Part(list(islice(_rows(lines[:1000], separator, strict=False), _headers.HEADER_WITHIN)))
        place = _headers.find(top)
        if place is None or len(header := top.rows[place][1]) < 2:
            continue
        known = _headers.known(header)
        # In a list, "word, sentence, paragraph" is a card.
        widespread = 2 * sum(separator in line for line in filled) > max(len(filled), 2)
        if (is_table or known > 1 or (widespread and place == 0)) and known > most_known:
            best, most_known = separator, known
    return best


def _common_separator(filled: list[str], is_table: bool) -> str | None:
    """With no header to name the columns, a separator counts only if every line has it."""
    if _headers.names_cards(filled[:1]):
        return None
    lines = [ENTITY.sub("", line) for line in filled]
    for separator in reversed(SEPARATORS):
        if all(separator in line for line in lines) and (is_table or _parts_cells(lines, separator)):
            return separator
    return None


def _parts_cells(lines: list[str], separator: str) -> bool:
    """In a text file, a comma is more often punctuation."""
    if all(_ITEM.match(line) for line in lines):
        return False
    if len(lines) == 1:
        return lines[0].strip().count(separator) > 1
    if separator in "\t|":
        return all(separator in line.strip() for line in lines)
    thousands = all(re.search(r"\d,\d{3}\b", line) for line in lines)
    return not thousands and all(re.search(f"{separator}(?! )", line) for line in lines)


def _rows(lines: list[str], separator: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for row in reader:
            if any(cells := [cell(text) for text in row]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise DeckError(
                f"line {start} has a stray quotation mark, or a card of over {LONGEST_CARD} characters."
            ) from error


def _table(lines: list[str], separator: str) -> Part:
    part = Part(list(_rows(lines, separator)))
    if (place := _headers.find(part)) is not None:
        width = len(part.rows[place][1])
        for line, cells in part.rows[place:]:
            if any(cells[width:]):
                raise DeckError(
                    f'line {line} has more cells than the header. Put a card that holds "{separator}" in quotes.'
                )
    return part


def _one_column(lines: list[str]) -> Part:
    rows = []
    for line, (text,) in _rows(lines, _NO_SEPARATOR):
        ends_in_entity = text.endswith(";") and ENTITY.fullmatch(text, max(text.rfind("&"), 0))
        if card := text if ends_in_entity else text.strip(f" {SEPARATORS}"):
            rows.append((line, [card]))
    return Part(rows)


def _plain_lines(lines: list[str], is_markdown: bool) -> Part:
    rows = [(number, [text]) for number, line in enumerate(lines, 1) if (text := cell(line))]
    part = Part(rows, plain=True, prose=is_markdown)
    # A table of one column that was saved as text still has its quotes.
    quoted = [cells for _, cells in rows if re.fullmatch(r'"([^"]|"")+"', cells[0])]
    if len(quoted) == len(rows) > 1 or _headers.find(part) is not None:
        for cells in quoted:
            cells[0] = cells[0][1:-1].replace('""', '"').strip() or cells[0]
    return part


def _doubts(part: Part, lines: list[str], report: Report) -> None:
    """Warns of what is kept as it stands, though it may have been meant otherwise."""
    texts = [cells[0] for _, cells in part.rows]
    for separator in ",;|":
        split = [text for text in texts if separator in ENTITY.sub("", text)]
        if len(split) > 1 and 2 * len(split) > len(texts):
            report.warnings.append(
                f"Most lines have {_CALLED[separator]}, but each is one card: {examples(split)}. "
                "If they are columns, add a header row that calls one of them Card."
            )
    if texts and _headers.names_other(texts[0]):
        report.warnings.append(f"Took {examples(texts[:1])} as a card. If it is a header, call it Card.")
    if remarks := [text for text in texts if " # " in text]:
        report.warnings.append(f"Kept the # in {examples(remarks)}. Put two spaces before it to start a comment.")
    if len({item[1] for line in lines if (item := _ITEM.match(line)) and not item[0].strip()[0].isdecimal()}) > 1:
        report.warnings.append("The list has items under items, and all are cards. Start a heading with #.")
