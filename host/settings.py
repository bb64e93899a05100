"""What the host remembers from one night to the next."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from platformdirs import user_data_path

FORMAT = 1
RATES, VOLUMES = (80, 400), (0, 100)


def home() -> Path:
    named = os.environ.get("KIPLING_HOME")
    return Path(named).expanduser() if named else user_data_path("kipling-host", appauthor=False)


class Settings(msgspec.Struct, frozen=True):
    format: int = FORMAT
    microphone: str | None = None
    speaker: str | None = None
    voice: str | None = None
    rate: Annotated[int, msgspec.Meta(ge=RATES[0], le=RATES[1])] = 175
    volume: Annotated[int, msgspec.Meta(ge=VOLUMES[0], le=VOLUMES[1])] = 100
    early: bool = False
    players: tuple[str, ...] = ()
    sounds_like: dict[str, str] = {}
    taught: tuple[str, ...] = ()  # games
    sound_checked: bool = False
    sentences_offered: bool = False
    talk: str = "lively"


class Memory:
    """The settings file. A fault in it is reported and never stops a game."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.path, self.warn = folder / "settings.json", warn
        self.settings, self._writable = Settings(), True
        try:
            # json, unlike msgspec, takes the encodings and marks that Windows editors write.
            self.settings = msgspec.convert(json.loads(self.path.read_bytes()), Settings)
            self._writable = self.settings.format <= FORMAT
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            self._writable = False
            warn(f"Cannot read {self.path} ({error}). Nothing will be remembered until it is mended or deleted.")

    def keep(self, **changes: Any) -> None:
        old, self.settings = self.settings, msgspec.structs.replace(self.settings, **changes)
        if self.settings == old or not self._writable:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with open(partial := self.path.with_suffix(f".{os.getpid()}"), "wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(self.settings)))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.path)
        except OSError as error:
            self._writable = False
            self.warn(f"Cannot remember settings in {self.path}: {error.strerror}.")
