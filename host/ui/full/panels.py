"""The rest of the screen: heading, question, players and keys. Colour is never the only sign."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from .keys import answer_keys, command_keys
from .letters import large
from .model import Model
from .stage import GOLD, cut

ANSWER_STYLES = {"east": "bold black on #ffaf5f", "west": "bold black on #87d7ff"}
SIGNS = {
    "listening": ("● LISTENING", "bold black on #5fd75f"),
    "talking": ("» SPEAKING", "white on #444444"),
    "waiting": ("… WAIT", "white on #444444"),
    "off": ("⌨ KEYS ONLY", "white on #444444"),
}
SIGN_WIDTH = 17


def heading(model: Model, width: int) -> Text:
    if not model.board:
        return Text()
    view = model.board.view
    lit = max(0, min(10, round((model.level + 60) / 5)))
    meter = "mic off" if model.sound == "off" else f"mic {'▮' * lit}{'▯' * (10 - lit)}"
    turn = "game over" if view.winners else f"turn {view.number}"
    facts = f"{model.board.title} · {turn} · first to {view.target} · {', '.join(view.variants)}"
    return Text(f" {set_cell_size(cut(facts, width - 18), width - len(meter) - 2)}{meter} ", no_wrap=True)


def question(model: Model, width: int, height: int) -> Text:
    """Who is asked what, then the clock, then the listening sign."""
    if not model.ask or not model.board:
        return Text()
    time = str(model.countdown)
    clock = large(time, width // 3, height) or ((time,) if time else ())
    clock_width = len(clock[0]) + 2 if clock else 0
    sign_width = SIGN_WIDTH * max(1, height // 3)
    room = width - clock_width - sign_width - 2
    who = model.ask.player or "Everyone"
    big = large(who, room, height - 1) if height > 3 else ()
    left = [(row, GOLD) for row in big or [f"▶ {who}"]] + [(model.ask.hint, "bold")]
    if model.so_far and not model.ask.secret:
        left[-1] = (f"{', '.join(model.so_far)}, …", "bold")
    elif cell_len(model.ask.hint) > room and len(left) < height:
        first, _, _ = model.ask.hint[: room + 1].rpartition(" ")
        left[-1:] = [(first, "bold"), (model.ask.hint[len(first) + 1 :], "bold")]
    sign, style = ("‖ PAUSED", "bold black on #ffd75f") if model.board.paused else SIGNS[model.sound]
    only_commands = "LISTEN" in sign and (model.ask.talk or model.ask.secret or model.ask.private)
    signs = {height // 2: sign} | ({height // 2 + 1: 'for "Kipling"'} if only_commands else {})
    text = Text(no_wrap=True)
    for row in range(height):
        words, look = left[row] if row < len(left) else ("", "")
        text.append(" " + set_cell_size(cut(words, room), room + 1), look)
        text.append((clock[row] if row < len(clock) else "").ljust(clock_width), "bold")
        text.append(signs.get(row, "").center(sign_width), style)
        text.append("\n" * (row < height - 1))
    return text


def players(model: Model, width: int, spacing: int) -> Text:
    if not model.board or not model.ask:
        return Text()
    view = model.board.view
    names = [name for name in view.scores if name not in view.absent]
    if view.winners:
        names.sort(key=lambda name: -view.scores[name])
    roles = {} if view.winners else {name: role.replace("_", " ") for role, name in view.turn.roles.items()}
    roles |= dict.fromkeys(view.waiting, "next turn") | dict.fromkeys(view.winners, "★ winner")
    name_width = min(max(map(cell_len, names)), width // 4)
    answer_width = 23 if view.turn.grid and width > 100 else 9
    bar_width = max(4, width - name_width - answer_width - 28)
    rows = []
    for name in names:
        asked, answer, total = name == model.ask.player, view.turn.answers.get(name, ""), view.scores[name]
        if len(answer) > answer_width or (" " in answer and answer_width < 23):
            answer = " ".join(word[0] for word in answer.split())
        filled = min(bar_width, bar_width * total // view.target)
        row = Text(no_wrap=True)
        row.append(
            f" {'▶' if asked else ' '} {set_cell_size(cut(name, name_width), name_width)} ",
            f"{GOLD} reverse" if asked else "bold",
        )
        row.append(f" {roles.get(name, ''):10}")
        row.append(answer.upper().center(answer_width), ANSWER_STYLES.get(answer, "bold"))
        row.append(" " + "▆" * filled, "#5fd75f").append("▁" * (bar_width - filled), "#585858")
        row.append(f"{total:>5}", "bold").append(f" +{view.paid[name]}" if name in view.paid else "", "#5fd75f")
        rows.append(row)
    return Text("\n" * spacing).join(rows)


def keys(model: Model, width: int) -> Text:
    if not model.ask or not model.board:
        return Text()
    if model.line is not None:
        # Even the length of a secret answer would tell which it is.
        typed = "*" * bool(model.line) if model.ask.secret else model.line[-(width // 2) :]
        return Text.assemble(
            (f" / {typed}█", "bold"), "   ", ("Enter", "reverse"), " sends  ", ("Esc", "reverse"), " goes back"
        )
    if model.page:
        return Text.assemble(" ", (" any key ", "reverse"), " closes this")
    ask, text = model.ask, Text(" ", no_wrap=True)
    offered = (
        {"Enter": {"peek": "look", "hide": "hide", "reveal": "reveal"}.get(ask.about, ask.choices[0])}
        if ask.talk
        else {}
    )
    offered |= answer_keys(ask, model.so_far)
    if model.private and model.private.choices:
        offered = {key: word for key, word in offered.items() if word in model.private.choices}
    offered |= command_keys(ask, bool(str(model.countdown)), model.board.paused) | {"/": "type", "^C": "save"}
    for key, does in offered.items():
        if len(text.plain.rpartition("\n")[2] + f"{key} {does}  ") > width - 2:
            text.append("\n ")
        text.append(key, "bold reverse").append(f" {does}  ")
    text.no_wrap = False
    return text
