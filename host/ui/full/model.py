"""What the full screen knows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from host.conductor import messages

from ..countdown import Countdown

_GROWING = 0.9  # seconds that a bar takes


@dataclass
class Model:
    board: messages.Board | None = None
    ask: messages.Ask | None = None
    private: messages.Private | None = None
    subtitles: str = ""
    notice: str = ""
    page: str = ""
    lesson: bool = False  # the page is a lesson, which goes away when it has been read out
    countdown: Countdown = field(default_factory=Countdown)
    sound: str = "waiting"
    level: float = -100.0
    so_far: list[str] = field(default_factory=list)  # words of an answer given arrow by arrow
    line: str | None = None  # being typed, as the room may see it
    cursor: int = 0
    note: str = ""  # about the last key
    scene: str = ""  # while a result is being given, and no question shows
    page_top: int = 0  # the first row that shows
    paid_at: float = 0.0
    serving: messages.Serving | None = None
    inviting: bool = False  # the code for phones covers the game, until a key or an answer
    guests_are_in: bool = False  # from a lobby or before a resume, so the game does not open with the code

    @property
    def grown(self) -> float:
        """How far the bars have got, from 0 to 1."""
        return min(1.0, (time.monotonic() - self.paid_at) / _GROWING) if self.scene == "payout" else 1.0

    def take(self, batch: Sequence[messages.Message]) -> None:
        says = [message for message in batch if isinstance(message, messages.Say)]
        lines = [say.text for say in says if say.kind == "line"]
        for message in batch:
            match message:
                case messages.Scene(name, view) if self.board:
                    self.board = replace(self.board, view=view, honours=())
                    self.scene, self.paid_at = name, time.monotonic()
                case messages.Interlude():
                    self.scene, self.private, self.page = "interlude", None, ""
                case messages.Board():
                    self.board = message
                case messages.Ask():
                    if not self.ask or message.id != self.ask.id:
                        self.subtitles = ""
                    self.ask, self.page, self.scene = message, "", ""
                    self.private = self.private if message.private else None
                case messages.Private():
                    self.private = message
                case messages.Clock():
                    self.countdown.set(message)
                case messages.Serving():
                    self.inviting = bool(self.serving) or not self.guests_are_in
                    self.serving = message
                case messages.Answer():
                    self.notice, self.inviting = "", False
                case messages.Rejected(reason) if not any(reason in line for line in lines):
                    lines.insert(0, reason)
        if pages := [say for say in says if say.kind in ("page", "lesson")]:
            self.page, self.lesson = "\n".join(say.text for say in pages), pages[0].kind == "lesson"
            self.page_top = 0
        self.notice = " ".join(say.text for say in says if say.kind == "notice") or self.notice
        self.subtitles = " ".join(lines) or self.subtitles
