"""A small rotating log of faults. People send it to strangers, so no name, card or secret may enter it."""

import logging
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from host.text import clean

_FILE, _LARGEST, _LONGEST_LINE = "faults.log", 50_000, 400
_logger = logging.Logger("kipling-host")
_logger.addHandler(logging.NullHandler())


class _File(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written must not disturb the game."""


def start(home: Path) -> None:
    handler = _File(home / _FILE, maxBytes=_LARGEST, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    for old in _logger.handlers:
        old.close()
    _logger.handlers = [handler]


def note(source: str, text: str) -> None:
    for line in filter(None, map(clean, text.splitlines())):
        _logger.warning("%s: %s", source, anonymous(line)[:_LONGEST_LINE])


def anonymous(text: str) -> str:
    """Hide the user's own folder, which usually carries their name."""
    return text.replace(str(Path.home()), "~")


def described(error: BaseException) -> str:
    """Describe an error by its kind and where it arose. Its message is left out, since that may quote anything."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"  {Path(*Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}" for frame in frames]
    reason = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    return "\n".join([*places, f"{type(error).__name__}{reason}"])


def last_lines(home: Path, count: int) -> list[str]:
    files = [path for path in (home / f"{_FILE}.1", home / _FILE) if path.is_file()]
    lines = [line for path in files for line in path.read_text("utf-8", "replace").splitlines()]
    return [clean(line) for line in lines[-count:]]
