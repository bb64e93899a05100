"""The card over its camps, with the names in each."""

from collections.abc import Sequence

from rich.text import Text

from host.engine.game import Shown

from .blocks import Block, beside, block, small, whole
from .letters import large

CAMP_STYLES = ("bold black on #87d7ff", "bold black on #ffaf5f", "bold black on #d7afff")
_BEATEN = "bold #bcbcbc on #3a3a3a"
_GAP = 2


def members(shown: Shown) -> dict[str, str]:
    """List for each side whoever picked it, and then those who voted for it."""
    leaders = [name for name in shown.roles.values() if not any(name in camp for camp in shown.camps.values())]
    found = {}
    for side, voters in shown.camps.items():
        picked = [name for name in leaders if shown.answers.get(name) == side]
        found[side] = " + ".join(", ".join(names) for names in (picked, voters) if names)
    return found


def camps(shown: Shown, decided: bool, style: str, width: int, height: int) -> Text:
    """Draw the card in `style`, with the camps under it."""
    card_rows = 1 if height < 10 else 3 if height < 20 else 6
    camp_width = width // len(shown.camps) - _GAP
    most = max(map(len, shown.camps.values()))
    scale, columns = _scale(list(members(shown).values()), camp_width - 2, height - card_rows), []
    for (side, names), own in zip(members(shown).items(), CAMP_STYLES, strict=False):
        votes = len(shown.camps[side])
        title = f"{side.upper()} {votes}" if most else side.upper()
        look = _BEATEN if decided and votes < most else own
        margin = small("", _GAP // 2, height - card_rows)
        columns += [margin, _camp(title, names, look, camp_width, height - card_rows, scale), margin]
    return whole([*block(shown.headline, width, card_rows, style), *beside(*columns)])


def _camp(title: str, names: str, style: str, width: int, height: int, scale: int) -> Block:
    top, title_rows = _title_rows(height)
    rows = height - top - title_rows
    margin = small("", 1, rows, style)
    listed = block(names, width - 2, rows, style, most=scale)
    return [*small("", width, top, style), *block(title, width, title_rows, style), *beside(margin, listed, margin)]


def _title_rows(height: int) -> tuple[int, int]:
    """Return the number of rows above a camp's title, and the number for the title."""
    return (0, 1) if height < 6 else (1, 3) if height < 14 else (1, 6)


def _scale(lists: Sequence[str], width: int, height: int) -> int:
    """Return the largest scale at which every camp's names fit, or 0 for plain text."""
    rows = height - sum(_title_rows(height))
    for scale in (2, 1):
        if all(large(names, width // scale, rows // scale, 1) for names in lists if names):
            return scale
    return 0
