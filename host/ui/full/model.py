"""What the full screen knows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from host.conductor import messages

from ..countdown import Countdown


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
    so_far: list[str] = field(default_factory=list)  # words of an answer given key by key
    line: str | None = None  # being typed, after /

    def take(self, batch: Sequence[messages.Message]) -> None:
        says = [message for message in batch if isinstance(message, messages.Say)]
        lines = [say.text for say in says if say.kind == "line"]
        for message in batch:
            match message:
                case messages.Board():
                    self.board = message
                case messages.Ask():
                    if not self.ask or message.id != self.ask.id:
                        self.so_far, self.subtitles = [], ""
                    if self.line and self.ask and self.ask.secret and not message.secret:
                        self.line = ""  # half a secret must not come into view
                    self.ask, self.page, self.private = message, "", self.private if message.private else None
                case messages.Private():
                    self.private = message
                case messages.Clock():
                    self.countdown.set(message)
                case messages.Answer():
                    self.notice = ""
                case messages.Rejected(reason) if not any(reason in line for line in lines):
                    lines.insert(0, reason)
        if pages := [say for say in says if say.kind in ("page", "lesson")]:
            self.page, self.lesson = "\n".join(say.text for say in pages), pages[0].kind == "lesson"
        self.notice = " ".join(say.text for say in says if say.kind == "notice") or self.notice
        self.subtitles = " ".join(lines) or self.subtitles
