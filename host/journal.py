"""Saved games: append-only JSON Lines, one file for each table's night. The format is in docs/saves.md."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from host.engine.moves import IllegalMove, Rematch
from host.engine.record import Clock, Closed, Entry, Record, Step
from host.engine.soundness import check_sound
from host.engine.state import State

FORMAT = 2
_SUMMED = re.compile(rb'(.*),"sum":"([0-9a-f]{8})"}', re.DOTALL)


class SaveError(Exception):
    pass


class _Version(msgspec.Struct):
    format: int


class Header(msgspec.Struct, frozen=True):
    format: int
    started: datetime
    seed: int
    deck: tuple[str, ...]  # in the order of dealing; empty with printed cards
    say: dict[str, str]  # how some of its cards are pronounced
    start: State


@dataclass(frozen=True)
class Saved:
    path: Path
    header: Header
    record: Record
    clock: float | None
    size: int  # bytes, up to the end of the last whole line
    closed: bool = False  # the night is over


_ENTRY = msgspec.json.Decoder(Entry)
_ENCODER = msgspec.json.Encoder()


def _line(entry: Entry | Header) -> bytes:
    if isinstance(entry, Step) and isinstance(entry.move, Rematch):
        entry = msgspec.structs.replace(entry, started=datetime.now().astimezone())
    fields = _ENCODER.encode(entry).removesuffix(b"}")
    return b'%s,"sum":"%08x"}\n' % (fields, zlib.crc32(fields))


def _sum_fits(line: bytes) -> bool | None:
    """None for a line of format 1, which has no sum."""
    found = _SUMMED.fullmatch(line.rstrip(b"\r"))
    return int(found[2], 16) == zlib.crc32(found[1]) if found else None


def _damaged(path: Path, number: int) -> SaveError:
    return SaveError(
        f"The save {path} is damaged at or before line {number}. It has been left as it is. "
        "Move it away to reach older games."
    )


def _check_sums(path: Path, lines: Sequence[bytes], torn: bytes, summed: bool) -> None:
    for number, line in enumerate(lines, 1):
        fits = _sum_fits(line)
        if fits is False or (summed and not fits):
            raise _damaged(path, number)
        summed = bool(fits)
    if _sum_fits(torn[:-1]):  # a crash cuts a line short, and this one is whole but for its ending
        raise _damaged(path, len(lines) + 1)


def read(path: Path) -> Saved | None:
    """A torn last line is dropped. None if not even the header was written."""
    number = 1
    try:
        *lines, torn = path.read_bytes().split(b"\n")
        if not lines:
            return None
        version = msgspec.json.decode(lines[0], type=_Version).format
        if version > FORMAT and _sum_fits(lines[0]) is not False:
            raise SaveError(f"{path} was saved by a newer kipling-host. Upgrade to open it.")
        _check_sums(path, lines, torn, summed=version > 1)
        header, entries = msgspec.json.decode(lines[0], type=Header), []
        for line in lines[1:]:
            number += 1
            entries.append(_ENTRY.decode(line))
        record = Record.of(header.start, entries)
        if version == 1:
            check_sound(record)
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, IllegalMove, LookupError, ValueError, TypeError) as error:
        raise _damaged(path, number) from error
    last = entries[-1] if entries else None
    clock = last.left if isinstance(last, Clock) else None
    # Format 1 had no closing line: there, a win ended the night.
    closed = bool(record.state.winners) and (isinstance(last, Closed) or not _sum_fits(lines[-1]))
    return Saved(path, header, record, clock, sum(map(len, lines)) + len(lines), closed)


def paths(home: Path) -> list[Path]:
    """The last one played comes first."""
    folder = home / "saves"
    try:
        found = [path for path in folder.iterdir() if path.suffix == ".jsonl" and not path.name.startswith(".")]
        return sorted(found, key=lambda path: (path.lstat().st_mtime_ns, path), reverse=True)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SaveError(f"Cannot read the saves in {folder}: {error.strerror}.") from error


def phones_path(save: Path) -> Path:
    """It exists if that game was served to phones."""
    return save.with_suffix(".phones")


def unfinished(home: Path) -> Saved | None:
    """A game that stopped at "Play again?" counts only until another has been played."""
    for age, saved in enumerate(filter(None, map(read, paths(home)))):
        if not saved.record.state.winners or (age == 0 and not saved.closed):
            return saved
    return None


def readable(home: Path, damaged: list[SaveError]) -> Iterator[Saved]:
    try:
        found = paths(home)
    except SaveError as error:
        damaged.append(error)
        return
    for path in found:
        try:
            if saved := read(path):
                yield saved
        except SaveError as error:
            damaged.append(error)


class Journal:
    """The one writer of a save. The system releases its lock when the process dies."""

    def __init__(self, path: Path) -> None:
        self.path, self._size = path, 0
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        try:
            self._lock.acquire()
            self._file = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
        except Timeout as error:
            raise SaveError("That game is open in another window.") from error

    @classmethod
    def create(cls, home: Path, header: Header) -> Self:
        folder = home / "saves"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            journal = cls(folder / f"{header.started:%Y-%m-%d-%H%M%S-%f}.jsonl")
            journal.append([header])
        except OSError as error:
            raise SaveError(f"Cannot save in {folder}: {error.strerror}. Mend that, or set KIPLING_HOME.") from error
        with suppress(OSError):  # Windows cannot sync a folder
            os.fsync(handle := os.open(folder, os.O_RDONLY))
            os.close(handle)
        return journal

    @classmethod
    def reopen(cls, path: Path) -> tuple[Self, Saved]:
        try:
            journal = cls(path)
        except OSError as error:
            raise SaveError(f"Cannot write to {path}: {error.strerror}.") from error
        if not (saved := read(path)):  # again, now that nobody else can be writing
            raise SaveError(f"{path} is empty.")
        journal._size = saved.size
        return journal, saved

    def append(self, entries: Sequence[Entry | Header]) -> None:
        """All of it reaches the disk, or none of it stays."""
        data, done = b"".join(map(_line, entries)), 0
        os.ftruncate(self._file, self._size)  # a torn line may be left from a crash
        os.lseek(self._file, self._size, os.SEEK_SET)
        try:
            while done < len(data):
                done += os.write(self._file, data[done:])
            os.fsync(self._file)
        except OSError:
            with suppress(OSError):
                os.ftruncate(self._file, self._size)
            raise
        self._size += done

    def close(self) -> None:
        os.close(self._file)
        self._lock.release()
