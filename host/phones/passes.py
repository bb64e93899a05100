"""Who may come in: the table's code, and a token for each seat. They are kept beside the save, for `resume`."""

import hashlib
import os
import secrets
from pathlib import Path

import msgspec
from msgspec.structs import replace

from host.journal import phones_path

FORMAT = 1
_LETTERS, _CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # no vowels, so that it spells nothing


class Passes(msgspec.Struct, frozen=True):
    code: str
    format: int = FORMAT
    bind: str | None = None
    port: int | None = None
    runs: int = 0  # how often it has been served before
    seats: dict[str, str] = {}  # the digest of a token, to its seat's key

    def admits(self, code: str) -> bool:
        given = "".join(code.split()).upper()
        return secrets.compare_digest(given.encode(errors="replace"), self.code.encode())

    def seat_of(self, token: str) -> str | None:
        return self.seats.get(_digest(token))

    def without(self, key: str) -> "Passes":
        return replace(self, seats={digest: seat for digest, seat in self.seats.items() if seat != key})

    def renamed(self, old: str, new: str) -> "Passes":
        """In the lobby, where a seat's key is still its name."""
        return replace(self, seats={digest: new if seat == old else seat for digest, seat in self.seats.items()})

    def issued(self, key: str) -> tuple["Passes", str]:
        """With a new token for this seat, in place of any that it had."""
        token = secrets.token_urlsafe(24)
        return replace(self, seats={**self.without(key).seats, _digest(token): key}), token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def fresh() -> Passes:
    """Never from the game's seed, which is no secret."""
    return Passes("".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH)))


def read(save: Path) -> Passes:
    """Raises OSError, or msgspec's DecodeError."""
    return msgspec.json.decode(phones_path(save).read_bytes(), type=Passes)


def write(save: Path, passes: Passes) -> None:
    path = phones_path(save)
    partial = path.with_suffix(".partial")
    with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(msgspec.json.encode(passes))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
