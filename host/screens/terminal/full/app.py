"""The Textual application, which lays the panels out and passes keys on."""

import re
import time
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static

from host import log
from host.conductor import inputs, messages
from host.scripts.understand.typed import LONGEST_LINE
from host.text import clean

from .. import invitation
from ..line import new_buffer
from ..wiper import WIPE_SCREEN, Wiper
from . import panels, scoreboard
from .model import Model
from .stage import stage
from .typist import Typist

PANELS = ("heading", "page", "stage", "notice", "question", "players", "subtitles", "phones", "line", "keys")
METER_SECONDS = 0.18
_LEAST_STAGE = 7  # A grid of three needs this many rows.
# Each size of the players' large letters needs this much width, and must leave the stage this many rows.
_LARGE_ROWS = {2: (190, 19), 1: (110, 12)}
_FRAME_SECONDS = 0.06
# Terminals such as kitty report these keys when they are pressed alone.
_MODIFIER = re.compile(r"(\w+\+)*((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|\w+_lock)")
_SCROLL = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Batch(Message):
    def __init__(self, batch: Sequence[messages.Message]) -> None:
        super().__init__()
        self.batch = batch


class Sound(Message):
    def __init__(self, state: str, level: float) -> None:
        super().__init__()
        self.state, self.level = state, level


class FullScreen(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    follows_voice = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "stop", priority=True)]
    CSS = """
    Screen { background: #121212; color: #eeeeee; overflow: hidden; }
    #heading, #keys { background: #303030; }
    #page { padding: 0 1; }
    #notice { color: black; background: #ffd75f; padding: 0 1; }
    #question, #line { background: #1c1c1c; }
    #subtitles { padding: 0 1; text-style: italic; }
    """

    def __init__(
        self, post: Callable[[inputs.Input], None], started: Callable[[], None], speaks: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._post, self._started, self.model = post, started, Model()
        self._typist, self._speaks = Typist(self.model, post), speaks
        self._panels = {name: Static(id=name) for name in PANELS}
        self._shown: dict[str, RenderableType] = {}
        self._last_sound: object = None
        self._metered = 0.0
        self.wiper = Wiper(WIPE_SCREEN)

    def compose(self) -> ComposeResult:
        yield from self._panels.values()

    def on_mount(self) -> None:
        self._started()
        self.set_timer(1.0, new_buffer)  # Load the line editor early, so that the first letter need not wait for it.

    # The runtime calls these three from its own thread.
    def show(self, batch: Sequence[messages.Message]) -> None:
        self.post_message(Batch(batch))

    def finish(self) -> None:
        self.call_later(self.exit)

    def sound(self, state: str, level: float) -> None:
        seen, now = (state, str(self.model.countdown)), time.monotonic()
        if seen != self._last_sound or now > self._metered + METER_SECONDS:
            self._last_sound, self._metered = seen, now
            self.post_message(Sound(state, level))

    def on_batch(self, message: Batch) -> None:
        self.model.take(message.batch)
        if self.model.private and not self.is_headless:
            self.wiper.stand_by(True)
        if any(isinstance(each, messages.Ask) for each in message.batch):
            self._typist.asked()
        elif self.model.scene:
            self._typist.in_scene()
        self._draw()
        if self.model.grown < 1:
            self.set_timer(_FRAME_SECONDS, self._grow)
        if not self.model.private:
            self.call_after_refresh(lambda: self.wiper.stand_by(bool(self.model.private)))

    def _grow(self) -> None:
        growing = self.model.grown < 1
        self._draw()
        if growing:
            self.set_timer(_FRAME_SECONDS, self._grow)

    def on_sound(self, message: Sound) -> None:
        model, was = self.model, self.model.sound
        model.sound, model.level = message.state, message.level
        # A lesson that was not spoken stays to be read.
        if model.lesson and was == "talking" != message.state and self._speaks():
            model.page, model.lesson = "", False
            self._draw()
        self._put("heading", panels.heading(model, self.size.width))
        if was != message.state or str(model.countdown):
            self._put("question", panels.question(model, self.size.width, self._question_height))

    def _put(self, name: str, content: RenderableType) -> None:
        """Update a panel only if it has changed, since painting is most of the screen's cost."""
        if content != self._shown.get(name):
            self._shown[name] = content
            self._panels[name].update(content, layout=False)

    def _fatal_error(self) -> None:
        """Log the error in place of Textual's report, which prints local variables that may hold a secret."""
        if self._exception:
            log.note("screen", log.described(self._exception))
        self.panic()

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def action_stop(self) -> None:
        self._post(inputs.Stop())

    @property
    def _question_height(self) -> int:
        height = self.size.height
        return 2 if height < 20 else 3 if height < 34 else 6 if height < 56 else 9

    def _rows(self, text: Text, most: int) -> int:
        return min(most, len(text.wrap(self.console, max(10, self.size.width - 2)))) if text else 0

    def _draw(self) -> None:
        content = self._invitation() if self.model.inviting else self._page() if self.model.page else self._game()
        for name, panel in self._panels.items():
            shown, rows = content.get(name, ("", 0))
            panel.display = bool(rows)
            if rows:
                panel.styles.height = rows
                self._put(name, shown)

    def _invitation(self) -> dict[str, tuple[RenderableType, int]]:
        model, height = self.model, self.size.height
        assert model.serving
        code = invitation.qr(model.serving)
        words = Text(invitation.in_words(model.serving), "bold").append(f"\n{model.notice or model.subtitles}", "")
        fits = code.plain.count("\n") + 4 <= height
        page = Text.assemble(code if fits else "", words, justify="center")
        keys = Text(" Any key shows the game. Type tv for the big screen, or phones for this again.")
        return {"page": (page, max(1, height - 1)), "keys": (keys, 1)}

    def _page(self) -> dict[str, tuple[RenderableType, int]]:
        """Return each panel's content and height while a page is open."""
        model, (width, height) = self.model, self.size
        lines = Text(model.page).wrap(self.console, max(10, width - 2))
        model.page_top = max(0, min(model.page_top, len(lines) - (height - 2)))
        return {
            "heading": (panels.heading(model, width), 1),
            "page": (Text("\n").join(lines[model.page_top :]), max(1, height - 2)),
            "keys": (panels.keys(model, width), 1),
        }

    def _game(self) -> dict[str, tuple[RenderableType, int]]:
        model, (width, height) = self.model, self.size
        keys, notice, subtitles = panels.keys(model, width), Text(model.notice), Text(model.subtitles)
        low = height < 20
        content: dict[str, tuple[RenderableType, int]] = {
            "heading": (panels.heading(model, width), int(height > 15)),
            "notice": (notice, self._rows(notice, 2 if low else 3)),
            "question": (panels.question(model, width, self._question_height), self._question_height),
            "line": (panels.line(model, width), 1),
            "keys": (keys, max(1, self._rows(keys, 2))),
        }
        if model.serving and not low:
            content["phones"] = (Text(f" {invitation.short(model.serving)}", "#bcbcbc"), 1)
        spare = height - sum(rows for _, rows in content.values())
        content["players"] = self._players(spare)
        spare -= content["players"][1]
        said = max(1, min(max(2, self._rows(subtitles, 5)), spare - _LEAST_STAGE))
        # The end of what was said holds the question, so that is the part to keep.
        content["subtitles"] = (Text("\n").join(subtitles.wrap(self.console, max(10, width - 2))[-said:]), said)
        rows = max(0, spare - said)
        content["stage"] = (stage(model, width, rows), rows)
        return content

    def _players(self, spare: int) -> tuple[Text, int]:
        model, (width, height) = self.model, self.size
        view = model.board.view if model.board else None
        seats = len(view.scores) - len(view.absent) if view else 0
        for scale, (least_width, least_stage) in _LARGE_ROWS.items():
            if width >= least_width and 3 * scale * seats + least_stage + 2 <= spare:
                return scoreboard.large_rows(model, width, scale), 3 * scale * seats
        if seats > spare - _LEAST_STAGE - 1 and height < 24:
            row = panels.players_in_a_row(model)
            return row, self._rows(row, 2)
        spacing = 2 if height >= 30 + 2 * seats else 1
        return scoreboard.small_rows(model, width, spacing), seats * spacing

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if _MODIFIER.fullmatch(event.key):
            return
        if self.model.page and event.key in _SCROLL:
            self.model.page_top += _SCROLL[event.key]
        else:
            key = event.character if event.is_printable and event.character else event.key
            self._typist.press(key, time.monotonic())
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self._typist.paste(clean(event.text[: LONGEST_LINE + 1]))
        self._draw()
