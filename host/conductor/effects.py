"""What the conductor wants done, in order. A `Save` always comes first."""

from msgspec import Struct

from host.engine.record import Entry
from host.grammar import Grammar

from .messages import Message


class Save(Struct, frozen=True):
    entries: tuple[Entry, ...]


class Speak(Struct, frozen=True):
    sentences: tuple[str, ...]


class Hush(Struct, frozen=True):
    pass


class Listen(Struct, frozen=True):
    """Once the host stops talking, listen for this."""

    token: int
    grammar: Grammar


class Microphone(Struct, frozen=True):
    on: bool


class Pronounce(Struct, frozen=True):
    name: str
    sound: str


class Exit(Struct, frozen=True):
    pass


Effect = Save | Speak | Hush | Listen | Microphone | Pronounce | Exit | Message
