"""The top of the screen: the game's headline or grid, a private note, or the winner."""

from rich import box
from rich.align import Align
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from host.engine.game import Shown

from .letters import large
from .model import Model

GOLD = "bold #ffd75f"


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
    """Names cut short for cubes. Where that makes two alike, seat numbers tell them apart."""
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
            style = "bold black on #87d787" if cell.true else "bold #87d7ff" if cell.cubes else "dim"
            texts.append(Text("\n".join(groups + [""] * (lines - len(groups))), style, no_wrap=True))
        table.add_row(row.upper() + truth, *texts)
    return Align.center(table, vertical="middle")


def stage(model: Model, width: int, height: int) -> RenderableType:
    if not model.board or not model.ask:
        return ""
    view, ask = model.board.view, model.ask
    if model.private:
        lines = [Text(f"For {model.private.player} only", "reverse"), Text(), Text(model.private.text, GOLD)]
        lines = lines if height > 3 else lines[-1:]
        return Align.center(Group(*map(Align.center, lines)), vertical="middle")
    if view.winners:
        who = " & ".join(view.winners)
        return _headline(
            f"{who} {'wins' if len(view.winners) == 1 else 'win'}!", list(model.board.honours), width, height
        )
    if ask.about == "peek" and model.scene in ("", "interlude"):
        return _headline("Look away", ["Look away"], width, height)
    if not view.turn.grid:
        return _headline(view.turn.headline, [view.turn.headline, *_camps(view.turn, model.scene)], width, height)
    # The last grid stays up until the new turn's leader has done their part.
    if view.last and view.last.grid and not view.turn.answers and ask.player in list(view.turn.roles.values())[:1]:
        return _grid(view.last, list(view.scores), "Last turn", width, height)
    return _grid(view.turn, list(view.scores), view.turn.caption, width, height)


def _camps(shown: Shown, scene: str) -> list[str]:
    if scene in ("", "interlude") or not any(shown.camps.values()):
        return []
    return ["  ·  ".join(f"{side.upper()} {len(names)}" for side, names in shown.camps.items())]
