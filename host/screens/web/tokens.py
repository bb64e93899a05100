"""The table's code and a token for each seat, which let phones in. They are kept beside the save, for `resume`."""

import hashlib
import secrets
from pathlib import Path

import msgspec
from msgspec.structs import replace

from host.storage import files
from host.storage.journal import phones_path

FORMAT = 1
_LETTERS, _CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # The code has no vowels, so that it spells nothing.


class Tokens(msgspec.Struct, frozen=True):
    code: str
    format: int = FORMAT
    bind: str | None = None
    port: int | None = None
    runs: int = 0  # The game has been served this many times before.
    seats: dict[str, str] = {}  # This maps the digest of each token to its seat's key.
    added: frozenset[str] = frozenset()  # The phones with these digests brought their own names to the table.
    address: str | None = None  # The seats' cookies belong to this address.

    def admits(self, code: str) -> bool:
        given = "".join(code.split()).upper()
        return secrets.compare_digest(given.encode(errors="replace"), self.code.encode())

    def seat_of(self, token: str) -> str | None:
        return self.seats.get(_digest(token))

    def added_its_name(self, token: str) -> bool:
        return _digest(token) in self.added

    def without(self, key: str) -> "Tokens":
        seats = {digest: seat for digest, seat in self.seats.items() if seat != key}
        return replace(self, seats=seats, added=self.added.intersection(seats))

    def renamed(self, old: str, new: str) -> "Tokens":
        """Return a copy with a seat renamed, for the lobby, where a seat's key is still its name."""
        return replace(self, seats={digest: new if seat == old else seat for digest, seat in self.seats.items()})

    def issued(self, key: str, token: str, added: bool = False) -> "Tokens":
        """Return a copy with this token for the seat, in place of any that it had."""
        others, digest = self.without(key), _digest(token)
        return replace(others, seats={**others.seats, digest: key}, added=others.added | ({digest} if added else set()))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def fresh() -> Tokens:
    """Make a new code. It never comes from the game's seed, which is no secret."""
    return Tokens("".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH)))


def read(save: Path) -> Tokens:
    """Read the tokens beside a save, or raise OSError or msgspec's DecodeError."""
    return msgspec.json.decode(phones_path(save).read_bytes(), type=Tokens)


def write(save: Path, tokens: Tokens) -> None:
    files.overwrite(phones_path(save), msgspec.json.encode(tokens), 0o600)
