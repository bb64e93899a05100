"""The Textual application: lays the panels out and passes keys on."""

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

from host.conductor import inputs, messages
from host.scripts.typed import LONGEST_LINE
from host.text import clean

from . import panels
from .model import Model
from .stage import stage
from .typist import Typist

PANELS = ("heading", "page", "stage", "notice", "question", "players", "subtitles", "keys")
METER_SECONDS = 0.18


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
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "stop", priority=True)]
    CSS = """
    Screen { background: #121212; color: #eeeeee; overflow: hidden; }
    #heading, #keys { background: #303030; }
    #page { padding: 0 1; overflow-y: auto; }
    #notice { color: black; background: #ffd75f; padding: 0 1; }
    #question { background: #1c1c1c; }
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

    def compose(self) -> ComposeResult:
        yield from self._panels.values()

    def on_mount(self) -> None:
        self.set_interval(0.15, self._idle)
        self._started()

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
        if any(isinstance(each, messages.Ask) for each in message.batch):
            self._typist.asked()
        self._draw()

    def on_sound(self, message: Sound) -> None:
        model, was = self.model, self.model.sound
        model.sound, model.level = message.state, message.level
        if model.lesson and was == "talking" != message.state and self._speaks():  # unspoken, it stays to be read
            model.page, model.lesson = "", False
            self._draw()
        self._put("heading", panels.heading(model, self.size.width))
        if was != message.state or str(model.countdown):
            self._put("question", panels.question(model, self.size.width, self._question_height))

    def _put(self, name: str, content: RenderableType) -> None:
        """Painting is most of the screen's cost, so leave alone what has not changed."""
        if content != self._shown.get(name):
            self._shown[name] = content
            self._panels[name].update(content, layout=False)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and they may hold a secret."""
        self.panic()

    def on_resize(self) -> None:
        self.call_later(self._draw)

    def action_stop(self) -> None:
        self._post(inputs.Stop())

    @property
    def _question_height(self) -> int:
        return 3 if self.size.height < 34 else 6 if self.size.height < 56 else 9

    def _rows(self, text: Text, most: int) -> int:
        return min(most, len(text.wrap(self.console, max(10, self.size.width - 2)))) if text else 0

    def _draw(self) -> None:
        model, (width, height) = self.model, self.size
        view = model.board.view if model.board else None
        seats = len(view.scores) - len(view.absent) if view else 0
        spacing = 2 if height >= 30 + 2 * seats else 1
        keys, notice, subtitles = panels.keys(model, width), Text(model.notice), Text(model.subtitles)
        heights = {"heading": 1, "keys": max(1, self._rows(keys, 2))}
        heights |= {"question": self._question_height, "players": seats * spacing, "notice": self._rows(notice, 3)}
        spare = height - sum(heights.values())
        heights["subtitles"] = max(2, min(self._rows(subtitles, 5), spare - 7))
        heights["stage"] = max(0, spare - heights["subtitles"])
        if model.page:
            heights = {name: heights[name] for name in ("heading", "keys")} | {"page": height - 2}
        # The end of what was said holds the question, so that is the part to keep.
        lines = subtitles.wrap(self.console, max(10, width - 2))[-heights.get("subtitles", 1) :]
        content: dict[str, RenderableType] = {
            "heading": panels.heading(model, width),
            "page": Text(model.page),
            "stage": stage(model, width, heights.get("stage", 0)),
            "notice": notice,
            "question": panels.question(model, width, self._question_height),
            "players": panels.players(model, width, spacing),
            "subtitles": Text("\n").join(lines),
            "keys": keys,
        }
        for name, panel in self._panels.items():
            rows = heights.get(name, 0)
            panel.display = bool(rows)
            if rows:
                panel.styles.height = rows
                self._put(name, content[name])

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._typist.press(event.character if event.is_printable and event.character else event.key, time.monotonic())
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        if self.model.line is not None:
            self.model.line += clean(event.text[:LONGEST_LINE])
            self._draw()

    def _idle(self) -> None:
        if self._typist.idle(time.monotonic()):
            self._draw()
