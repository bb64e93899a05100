"""A row for each player, in letters as large as the window allows."""

from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from .blocks import Block, beside, block, small, whole
from .camps import CAMP_STYLES
from .letters import large
from .model import Model
from .stage import GOLD, cut

_GREEN, _GREY = "#5fd75f", "#585858"
# These widths are in columns, for the smallest of the large letters.
_LETTER, _ANSWER, _SCORE, _PAID, _ROLE = 5, 22, 14, 14, 12


class _Player(NamedTuple):
    name: str
    asked: bool
    role: str
    answer: str
    answer_style: str
    total: int
    paid: str
    share: float  # The bar has so far grown this share of the way to the target.


def _players(model: Model) -> list[_Player]:
    if not model.board or not model.ask:
        return []
    view = model.board.view
    names = [name for name in view.scores if name not in view.absent]
    if view.over:
        names.sort(key=lambda name: -view.scores[name])
    roles = {} if view.over else {name: role.replace("_", " ") for role, name in view.turn.roles.items()}
    roles |= dict.fromkeys(view.waiting, "next game" if view.over else "next turn")
    roles |= dict.fromkeys(view.winners, "★ winner")
    styles = dict(zip(view.turn.camps, CAMP_STYLES, strict=False))
    is_fresh = not model.scene and model.ask.talk and not view.turn.answers
    paid = view.paid if model.scene == "payout" or is_fresh else {}
    asked = () if model.scene else (model.ask.player, *model.board.floor[:1])
    players = []
    for name in names:
        answer, total = "" if view.over else view.turn.answers.get(name, ""), view.scores[name]
        share = min(1.0, max(0.0, total - paid.get(name, 0) * (1 - model.grown)) / view.target)
        gain = f"+{paid[name]}" if name in paid else ""
        style = styles.get(answer, "bold")
        players.append(_Player(name, name in asked, roles.get(name, ""), answer, style, total, gain, share))
    return players


def _initials(answer: str) -> str:
    return " ".join(word[0] for word in answer.split()) if " " in answer else answer


def small_rows(model: Model, width: int, spacing: int) -> Text:
    if not (players := _players(model)):
        return Text()
    name_width = min(max(cell_len(player.name) for player in players), width // 4)
    in_full = bool(model.board and model.board.view.turn.grid and width > 100)
    answer_width = 23 if in_full else 9
    bar_width = max(4, width - name_width - answer_width - 28)
    rows = []
    for player in players:
        answer = player.answer if in_full else _initials(player.answer)
        filled, name = int(bar_width * player.share), set_cell_size(cut(player.name, name_width), name_width)
        row = Text(no_wrap=True)
        row.append(f" {'▶' if player.asked else ' '} {name} ", f"{GOLD} reverse" if player.asked else "bold")
        row.append(f" {player.role:10}")
        row.append(cut(answer.upper(), answer_width).center(answer_width), player.answer_style)
        row.append(" " + "▆" * filled, _GREEN).append("▁" * (bar_width - filled), _GREY)
        row.append(f"{player.total:>5}", "bold").append(f" {player.paid}".rstrip(), _GREEN)
        rows.append(row)
    return Text("\n" * spacing).join(rows)


def large_rows(model: Model, width: int, scale: int) -> Text:
    """Draw a row for each player, three lines high for each step of `scale`."""
    players, height = _players(model), 3 * scale
    longest = max((len(player.name) for player in players), default=0)
    name_width = min((_LETTER * longest + 2) * scale, width // 3)
    bar_width = width - name_width - _ROLE - (_ANSWER + _SCORE + _PAID) * scale - 6
    rows: Block = []
    for player in players:
        name_style = GOLD if player.asked else "bold"
        rows += beside(
            small("▶" * player.asked, 3, height, GOLD),
            block(_fitted(player.name, name_width, height), name_width, height, name_style, "left"),
            small(player.role, _ROLE, height, name_style),
            block(_short(player.answer), _ANSWER * scale, height, _ink(player.answer_style)),
            small("", 2, height),
            _bar(player.share, bar_width, height),
            block(str(player.total), _SCORE * scale, height, "bold", "right"),
            block(player.paid, _PAID * scale, height, _GREEN, "right"),
        )
    return whole(rows)


def _ink(style: str) -> str:
    """Return the camp's colour for the letters, since as a background it would run into the next row."""
    return style.rpartition(" on ")[2]


def _short(answer: str) -> str:
    return {"hidden": "✓", "abstain": "pass"}.get(answer, _initials(answer)).upper()


def _fitted(name: str, width: int, height: int) -> str:
    """Return as much of the name as fits in large letters, or all of it if the font cannot draw it."""
    starts = (name[:length].strip() + "." * (length < len(name)) for length in range(len(name), 2, -1))
    return next((start for start in starts if large(start, width, height)), name)


def _bar(share: float, width: int, height: int) -> Block:
    filled = int(width * share)
    solid = Text.assemble(("█" * filled, _GREEN), ("█" * (width - filled), "#262626"), no_wrap=True)
    return [solid] * (height - 1) + [Text(" " * width)]
