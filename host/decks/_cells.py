"""Tidying cells. Colour codes, markup and list marks are taken out, and what only resembles them stays."""

import html
import re
from itertools import pairwise

from host.text import clean

COLOUR = re.compile(r"\x1b(\[[0-?]*[@-~]|\(B)")
ENTITY = re.compile(r"&#?\w{1,32};")  # The semicolon is required, or "cut&copy" would turn into "cut©".
_SIGN = re.compile(r"[<&\[`~*_\\]|  ")
_TAGS = "a|b|br|code|div|em|font|i|img|li|mark|p|s|small|span|strong|sub|sup|u"  # Naming tags keeps "<insert name>".
_TAG = re.compile(rf"(?i)</?({_TAGS})( [^<>=]*=[^<>]*| ?/)?>")
_MARKDOWN = (
    re.compile(r"\[(?P<text>[^\[\]]+)\]\(([^()]|\([^()]*\))*\)"),
    # Emphasis must surround whole words, so "M*A*S*H", "2 * 3 * 4" and blanks stay.
    re.compile(r"(?<![\w\\])(_{1,2})(?! )(?P<text>[^_]+)(?<![ \\])\1(?!\w)"),
    re.compile(r"(?<![\w\\*])(\*{1,3}|`|~~)(?! )(?P<text>[^*`~]+)(?<![ \\])\1(?![\w*])"),
    re.compile(r"\\(?P<text>[_*#|.!\[\]-])"),
)

_BULLET = re.compile(r"^([-*+>–—]( |$)|[•◦▪‣·●○■□►➢→☐☑☒✓✔] ?|\[[ xX]?\]( |$))+")
_NUMBER = re.compile(r"\(?(\d+|[a-z])[.)]( |$)")
# Cards start in these ways too: "7 wonders", "3.14", "4-wheel drive", "-40 degrees".
_LOOSE_NUMBER = re.compile(r"[#\[]?(?P<count>\d{1,7})(?P<sign> ?[-–—:.,)\]]{1,2} ?| )")


def plain(text: str) -> str:
    """Return the text without markup, and safe to print."""
    if text.isascii() and text.isprintable() and not _SIGN.search(text):  # Most cells take this far quicker path.
        return text.strip()
    text = COLOUR.sub("", text)
    text = _TAG.sub(lambda tag: " " if tag[1].lower() == "br" else "", text)
    for markup in _MARKDOWN:
        text = markup.sub(r"\g<text>", text)
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return clean(text)


def unmarked(cells: list[str]) -> list[str]:
    """Take a column's bullets and numbers off. Where a card could start the same way, the whole column decides."""
    cells = [_BULLET.sub("", cell) for cell in cells]
    if sum(1 for cell in cells if _NUMBER.match(cell)) >= min(2, len(cells)):  # A lone match may be "1. FC Köln".
        mark = _NUMBER
    elif _counts_up(cells):
        mark = _LOOSE_NUMBER
    elif all(cell.startswith(("-", "*")) for cell in cells) and any(cell[1:2].isalpha() for cell in cells[1:]):
        return [cell[1:] for cell in cells]
    else:
        return cells
    return [_BULLET.sub("", cell[found.end() :]) if (found := mark.match(cell)) else cell for cell in cells]


def _counts_up(cells: list[str]) -> bool:
    starts = [found for cell in cells if (found := _LOOSE_NUMBER.match(cell))]
    if 2 * len(starts) <= len(cells) or all(re.match(r"\d+[.,:]\d", found.string) for found in starts):
        return False
    counts = [int(found["count"]) for found in starts]
    if any(found["sign"] == " " for found in starts):
        return counts[:3] == [1, 2, 3]
    return any(second == first + 1 for first, second in pairwise(counts))
