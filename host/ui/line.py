"""The line that is being typed. prompt_toolkit edits it, and each screen draws it."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.utils import get_cwidth as width

from host.scripts.typed import LONGEST_LINE

__all__ = ["Line", "fitted", "width"]


def fitted(before: str, after: str, columns: int) -> tuple[str, str]:
    """As much as fits of the text on each side of the cursor."""
    before, after = before[-columns:], after[:columns]
    while width(before) > columns:
        before = before[1:]
    while width(before + after) > columns:
        after = after[:-1]
    return before, after


class Line:
    def __init__(self) -> None:
        self._buffer = Buffer(multiline=False)

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position

    def insert(self, text: str) -> None:
        # One character too many is kept, so that the line is refused and not cut short.
        self._buffer.insert_text(text[: max(0, LONGEST_LINE + 1 - len(self.text))])

    def clear(self) -> None:
        self._buffer.reset()

    def edit(self, key: str) -> None:
        """There is no history and no yanking back, since either could bring up a secret."""
        buffer = self._buffer
        match key:
            case "left":
                buffer.cursor_left()
            case "right":
                buffer.cursor_right()
            case "home" | "ctrl+a":
                buffer.cursor_position = 0
            case "end" | "ctrl+e":
                buffer.cursor_position = len(buffer.text)
            case "backspace":
                buffer.delete_before_cursor()
            case "delete":
                buffer.delete()
            case "ctrl+w":
                buffer.delete_before_cursor(-(buffer.document.find_start_of_previous_word() or 0))
            case "escape" | "ctrl+u":
                self.clear()
