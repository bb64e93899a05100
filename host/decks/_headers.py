"""Tells a header from a row of cards, and finds the columns that it names."""

import re

from host.text import fold

from ._markup import plain
from ._parts import LONGEST_CARD, Part, Row

CARD_HEADERS, SAY_HEADER = ("card", "cards"), "say"
HEADER_WITHIN = 20  # rows
_WIDEST = 500  # columns

# The best first.
_SURE_NAMES = (*CARD_HEADERS, "card name", "card text", "card title", "card names", "cardname", "cardtext")
_USUAL_NAMES = (*_SURE_NAMES, "card list", "word list", "word", "words", "term", "terms")
_NAMES = (
    *_USUAL_NAMES,
    *"phrase phrases prompt prompts text item items entry suggestion suggestions topic topics question front".split(),
)
_LAST_RESORTS = ("name", "title")  # beside a better column, these are a person's or a pack's
_SAY_NAMES = (SAY_HEADER, "pronunciation", "pronounced", "say as", "sounds like")
_FORM = re.compile(r"timestamp|(start|completion|last modified) time|(your )?e ?mail( address)?|username")
_TELLING = re.compile(rf"{_FORM.pattern}|{'|'.join(_SAY_NAMES)}|#|id|no|nr|index|category|difficulty|notes|definition")
_OTHER = re.compile(
    rf"{_TELLING.pattern}|(your |first |last |full )?name|(card |word )?(id|no|#|number|type|category|count)"
    r"|(total )?score|date|time|author|(added|suggested|submitted) by|(any )?comments?|note|tags?|level|pack|set"
)
_MENTION = re.compile(r"\b(card|word|term|phrase|topic|suggestion)s?\b")
_TITLE = re.compile(r"\b(cards|deck|list|kipling|export(ed)?)\b")


def names(cells: list[str]) -> list[str]:
    """So that `**Card_name:**` is `card name`."""
    spaced = (re.sub(r"[_-]", " ", fold(plain(cell[:LONGEST_CARD]))) for cell in cells[:_WIDEST])
    return [name.replace("(s)", "s").rstrip(" .:?*") for name in spaced]


def names_cards(cells: list[str]) -> bool:
    return any(name in _NAMES for name in names(cells))


def names_other(cell: str) -> bool:
    return bool(_TELLING.fullmatch(names([cell])[0]))


def known(cells: list[str]) -> int:
    """How many of the cells are names of columns."""
    return sum(name in _NAMES or name in _LAST_RESORTS or bool(_OTHER.fullmatch(name)) for name in names(cells))


def card_columns(cells: list[str]) -> list[int]:
    """Those with the best claim to hold the cards. The header is clear if there is just one."""
    heads = names(cells)
    for name in _USUAL_NAMES:
        if name in heads:
            return [heads.index(name)]
    unknown = [place for place, name in enumerate(heads) if name and not _OTHER.fullmatch(name)]
    if mentions := [place for place in unknown if "card" in _MENTION.findall(heads[place])]:
        return mentions
    is_form = any(_FORM.fullmatch(name) for name in heads)
    for name in _NAMES if is_form else _NAMES + _LAST_RESORTS:
        if name in heads:
            return [heads.index(name)]
    return [place for place in unknown if _MENTION.search(heads[place])] or unknown


def say_column(cells: list[str]) -> int | None:
    heads = names(cells)
    return next((heads.index(name) for name in _SAY_NAMES if name in heads), None)


def find(part: Part) -> int | None:
    """The header's place among the rows."""
    if part.headed is not None:
        return 0 if part.headed and part.rows else None
    top = part.rows[:HEADER_WITHIN]
    # Card beside Say is beyond doubt, whatever stands above it.
    for place, (_, cells) in enumerate(top):
        if names_cards(cells) and say_column(cells) is not None:
            return place
    found = [place for place in range(len(top)) if _is_header(top, place, part.plain)]
    # A title such as "Words" may stand above a wider header.
    return max(found, key=lambda place: len(_filled(top[place])), default=None)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row[1] if cell]


def _is_header(rows: list[Row], place: int, is_plain: bool) -> bool:
    cells = _filled(rows[place])
    heads = names(cells)
    if len(cells) == 1:
        if place > 0:
            return heads[0] in _USUAL_NAMES and _under_title(rows, place, is_plain)
        if is_plain and cells[0].islower():  # "words" and "cards" are fair cards
            return heads[0] in _SURE_NAMES and heads[0] != "cards"
        return heads[0] in _NAMES + _LAST_RESORTS

    if not any(name in _NAMES + _LAST_RESORTS or _TELLING.fullmatch(name) for name in heads):
        return False
    if len(rows) == 1:  # either an empty table or one line of cards
        return known(cells) == len(cells)
    if known(cells) > 1:
        return True
    if _recurs(rows, place) or _is_cased_like_cards(rows, place):
        return False
    above_are_narrower = all(len(_filled(row)) < len(cells) for row in rows[:place])
    return above_are_narrower or (any(name in _SURE_NAMES for name in heads) and _under_title(rows, place, is_plain))


def _recurs(rows: list[Row], place: int) -> bool:
    """In `card,Habits`, a cell that comes again in its column is a category. A whole header may come again."""
    cells = rows[place][1]
    others = [row for _, row in rows if row != cells]
    return any(
        cell and cell == other and not known([cell]) for row in others for cell, other in zip(cells, row, strict=False)
    )


def _is_cased_like_cards(rows: list[Row], place: int) -> bool:
    """`karaoke,Words` above `naps,Habits`. The names in a header are capitalised alike."""
    this, *below = ([cell[0].isupper() for cell in _filled(row)] for row in rows[place : place + 2])
    return len(set(this)) > 1 and below == [this] and _filled(rows[place])[0][0].islower()


def _under_title(rows: list[Row], place: int, is_plain: bool) -> bool:
    """Whether the rows above are a title. If they are cards, so is this one, though it is called "card"."""
    if place + 1 == len(rows):
        return False
    title, name, below = (_filled(rows[at])[0] for at in (0, place, place + 1))
    cards_above = title[0].islower() or (name.islower() and place > 1)
    set_off = rows[place][0] - rows[place - 1][0] > rows[place + 1][0] - rows[place][0]
    stands_out = fold(name) == "card" and name[0].isupper() and below[0].islower()
    if _TITLE.search(fold(title)) and (name[0].isupper() or set_off or not cards_above):
        return True
    return not is_plain and not cards_above and (set_off or stands_out)
