"""Finds the lists and tables in a web page."""

import re
from html.parser import HTMLParser

from ._markup import cell
from ._parts import DeckError, Part, Report, Row, examples

_STRUCTURE = re.compile(r"<(html|body|li|tr)[\s>]", re.IGNORECASE)
_FURNITURE = {"title", "script", "style", "template", "nav", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "br", "dt", "dd", "pre", "section", "option"}


def is_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_STRUCTURE.search(text))


def parts(text: str, report: Report) -> list[Part]:
    report.notes.insert(0, "Read as a web page.")
    page = _Page()
    try:
        # `close` is left out: it takes quadratic time over unfinished tags, which a browser drops as well.
        page.feed(f"{text}<p>")
    except AssertionError as error:  # how the parser refuses a broken declaration
        raise DeckError(f"line {page.getpos()[0]} is not valid HTML.") from error
    found = [Part(_joined(rows), headed=True if headed else None) for rows, headed in page.tables]
    found.append(Part(_joined(page.items), headed=False))
    others = _joined(page.others)
    if not any(part.rows for part in found):
        return [Part(others, plain=True)]
    if others:
        report.warnings.append(f"Left out what is not in a list or table: {examples([row[0] for _, row in others])}.")
    return found


_Pieces = tuple[int, list[list[str]]]  # a row whose cells are still in pieces


def _joined(rows: list[_Pieces]) -> list[Row]:
    joined = ((line, [cell("".join(pieces)) for pieces in cells]) for line, cells in rows)
    return [row for row in joined if any(row[1])]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[_Pieces] = []
        self.tables: list[tuple[list[_Pieces], bool]] = []  # each with whether it starts with a header
        self.others: list[_Pieces] = []
        self._open: list[str] | None = None  # the item or cell that takes the next text
        self._hidden_by: str | None = None
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line = self.getpos()[0]
        if self._hidden_by:
            return
        if tag in _FURNITURE and (self._open is None or tag in ("script", "style")):
            self._hidden_by = tag
        elif tag == "li":
            self._open = []
            self.items.append((line, [self._open]))
        elif tag == "table" or (tag == "tr" and not self.tables):
            self.tables.append(([], False))
        elif tag in _BLOCKS:
            self._preformatted = tag == "pre"
            self._break()
        if tag == "tr":
            self.tables[-1][0].append((line, []))
        elif tag in ("td", "th") and self.tables and (rows := self.tables[-1][0]):
            self._open = []
            rows[-1][1].append(self._open)
            if len(rows) == 1:
                self.tables[-1] = (rows, tag == "th")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        elif tag in ("li", "ul", "ol", "td", "th", "table"):
            self._open = None
        elif tag in _BLOCKS:
            self._break()

    def handle_data(self, data: str) -> None:
        if self._hidden_by:
            return
        if self._open is not None:
            self._open.append(data)
            return
        for place, text in enumerate(data.split("\n") if self._preformatted else [data]):
            if place or not self.others:
                self._break()
            self.others[-1][1][0].append(text)

    def _break(self) -> None:
        if self._open is None:
            self.others.append((self.getpos()[0], [[]]))
        else:
            self._open.append(" ")
