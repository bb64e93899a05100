"""The line that is being typed. prompt_toolkit edits it, and each screen draws it."""

from typing import TYPE_CHECKING

from rich.cells import cell_len

from host.scripts.understand.typed import LONGEST_LINE

if TYPE_CHECKING:
    from prompt_toolkit.buffer import Buffer


def new_buffer() -> "Buffer":
    """Import prompt_toolkit only here, since it is slow to load and the host's first line should not wait for it."""
    from prompt_toolkit.buffer import Buffer

    return Buffer(multiline=False)


def fitted(before: str, after: str, columns: int) -> tuple[str, str]:
    """Return as much as fits of the text on each side of the cursor."""
    before, after = before[-columns:], after[:columns]
    while cell_len(before) > columns:
        before = before[1:]
    while cell_len(before + after) > columns:
        after = after[:-1]
    return before, after


class Line:
    def __init__(self) -> None:
        self._buffer: Buffer | None = None  # There is no buffer until the first letter is typed.

    @property
    def text(self) -> str:
        return self._buffer.text if self._buffer else ""

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position if self._buffer else 0

    def insert(self, text: str) -> None:
        self._buffer = self._buffer or new_buffer()
        # One character too many is kept, so that the line is refused and not cut short.
        self._buffer.insert_text(text[: max(0, LONGEST_LINE + 1 - len(self.text))])

    def clear(self) -> None:
        self._buffer = None

    def edit(self, key: str) -> None:
        """Apply an editing key. There is no history and no yanking back, since either could bring up a secret."""
        if not (buffer := self._buffer):
            return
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
