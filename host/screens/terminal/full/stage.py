"""The top of the screen: the game's headline, camps or grid, a private note, or the winner."""

from collections.abc import Sequence

from rich import box
from rich.align import Align
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from host.engine.game import Shown

from .blocks import beside, block, small, whole
from .camps import camps, members
from .letters import large
from .model import Model

GOLD = "bold #ffd75f"
_TRUE, _CUBES = "bold black on #87d787", "bold #87d7ff"
_LARGE_GRID = (110, 12)  # The large grid needs at least this width and height.


def cut(text: str, width: int) -> str:
    fitted = Text(text)
    fitted.truncate(max(1, width), overflow="ellipsis")
    return fitted.plain


def _headline(text: str, notes: list[str], width: int, height: int) -> RenderableType:
    rows = large(text, width - 2, height - len(notes))
    if not rows:
        notes = [note for note in notes if note != text]
    top = Text("\n".join(rows), GOLD, no_wrap=True) if rows else Text(text, GOLD, justify="center")
    return Align.center(
        Group(Align.center(top), *(Text(note, "bold", justify="center") for note in notes)), vertical="middle"
    )


def tags(names: list[str], length: int) -> dict[str, str]:
    """Cut the names short for cubes. Where that makes two alike, seat numbers tell them apart."""
    short = {
        name: cut(name, length) if length > 3 else name[: max(1, length * len(name) // cell_len(name))]
        for name in names
    }
    if len(set(short.values())) == len(names):
        return short
    return {
        name: f"{seat}{name[: max(0, length - 1) * len(name) // cell_len(name)]}" for seat, name in enumerate(names, 1)
    }


def _grid(shown: Shown, names: list[str], title: str, width: int, height: int) -> RenderableType:
    grid = shown.grid or {}
    if width >= _LARGE_GRID[0] and height >= _LARGE_GRID[1]:
        return _large_grid(shown, names, title, width, height)
    rows, columns = len(grid), len(next(iter(grid.values())))
    cell_width, lines = (width - 18) // columns, max(1, (height - rows - 1) // rows)
    most = max(len(cell.cubes) for row in grid.values() for cell in row.values())
    across = -(-max(1, most) // lines)
    short = tags(names, (cell_width + 1) // across - 2)
    table = Table(
        box=box.HORIZONTALS, show_edge=False, show_lines=True, padding=(0, 1), pad_edge=False, border_style="dim"
    )
    table.add_column(Text(title, GOLD), width=9, style="bold")
    for column in next(iter(grid.values())):
        table.add_column(column.upper(), width=cell_width)
    for row, cells in grid.items():
        truth = "".join(f" ✓{column[0].upper()}" for column, cell in cells.items() if cell.true)
        texts = []
        for cell in cells.values():
            cubes = [f"{'✓' if cell.true else '■'}{short[name]}" for name in cell.cubes] or ["✓" if cell.true else "·"]
            groups = [
                (" " * (3 * across <= cell_width)).join(cubes[at : at + across]) for at in range(0, len(cubes), across)
            ]
            style = _TRUE if cell.true else _CUBES if cell.cubes else "dim"
            texts.append(Text("\n".join(groups + [""] * (lines - len(groups))), style, no_wrap=True))
        table.add_row(row.upper() + truth, *texts)
    return Align.center(table, vertical="middle")


def _large_grid(shown: Shown, names: list[str], title: str, width: int, height: int) -> RenderableType:
    grid = shown.grid or {}
    columns = list(next(iter(grid.values())))
    label_width, lines = 24, (height - 3) // len(grid)
    cell_width = (width - label_width) // len(columns) - 1
    most = max(len(cell.cubes) for row in grid.values() for cell in row.values())
    across = -(-max(2, most) // max(1, lines // 3))
    short = tags(names, max(1, (cell_width - 8) // (5 * across) - 1))
    heads = [block(column, cell_width + 1, 3, "#bcbcbc") for column in columns]
    rows = beside(block(title, label_width, 3, GOLD), *heads)
    for number, (row, cells) in enumerate(grid.items()):
        shade = "on #262626" if number % 2 else "on #303030"
        parts = [block(row, label_width, lines, f"bold {shade}")]
        for cell in cells.values():
            cubes = " ".join(["✓"] * cell.true + [short[name].replace("…", ".") for name in cell.cubes])
            style = _TRUE if cell.true else f"{_CUBES} {shade}"
            parts += [small("", 1, lines), block(cubes, cell_width, lines, style, most=2 if most <= 2 else 1)]
        rows += beside(*parts)
    return whole(rows)


def _finale(winners: Sequence[str], honours: Sequence[str], width: int, height: int) -> RenderableType:
    title = f"{' & '.join(winners)} {'wins' if len(winners) == 1 else 'win'}!" if winners else "Game over"
    title_rows = height - 4 * len(honours)
    if title_rows < 6 or width < _LARGE_GRID[0]:
        return _headline(title, list(honours), width, height)
    rows = block(title, width, title_rows, GOLD)
    for honour in honours:
        what, _, why = honour.removesuffix(".").rpartition(", for ") if ", for " in honour else (honour, "", "")
        rows += block(what.removesuffix("."), width, 3) + small(why and f"for {why}", width, 1, "")
    return whole(rows)


def _private(player: str, text: str, height: int) -> RenderableType:
    """Draw a private note in small letters, which cannot be read from across the table."""
    cards, *coaching = text.splitlines()
    lines = [Text(cards, GOLD, justify="center"), *(Text(line, justify="center") for line in coaching)]
    if height > len(lines) + 3:
        lines = [Text(f"For {player} only", "reverse", justify="center"), Text(), *lines]
    return Align.center(Group(*lines), vertical="middle")


def stage(model: Model, width: int, height: int) -> RenderableType:
    if not model.board or not model.ask:
        return ""
    view, ask = model.board.view, model.ask
    if model.private:
        return _private(model.private.player, model.private.text, height)
    if model.board.on_break:
        how = "type continue" if model.sound == "off" else 'say "Kipling, continue", or type continue'
        return _headline("On a break", ["On a break", f"The game is saved. To go on, {how}."], width, height)
    if view.over:
        return _finale(view.winners, model.board.honours, width, height)
    if ask.about == "peek" and not ask.phones and model.scene in ("", "interlude"):
        return _headline("Look away", ["Look away"], width, height)
    if model.scene == "votes":  # This scene is a countdown.
        return whole(block(model.subtitles, width, height, GOLD))
    if any(members(view.turn).values()) and height > 2:
        return camps(view.turn, model.scene not in ("", "interlude"), GOLD, width, height)
    if not view.turn.grid:
        return _headline(view.turn.headline, [view.turn.headline], width, height)
    # The last grid stays up until the new turn's leader has done their part.
    if view.last and view.last.grid and not view.turn.answers and ask.player in list(view.turn.roles.values())[:1]:
        return _grid(view.last, list(view.scores), "Last turn", width, height)
    return _grid(view.turn, list(view.scores), view.turn.caption, width, height)
