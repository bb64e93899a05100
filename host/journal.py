"""Saved games: append-only JSON Lines, one file for each table's night. The format is in docs/saves.md."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from host.engine.moves import IllegalMove
from host.engine.record import Clock, Entry, Record
from host.engine.state import State

FORMAT = 1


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


_ENTRY = msgspec.json.Decoder(Entry)
_ENCODER = msgspec.json.Encoder()


def read(path: Path) -> Saved | None:
    """A torn last line is dropped. None if not even the header was written."""
    number = 1
    try:
        *lines, _torn = path.read_bytes().split(b"\n")
        if not lines:
            return None
        if msgspec.json.decode(lines[0], type=_Version).format > FORMAT:
            raise SaveError(f"{path} was saved by a newer kipling-host. Upgrade to open it.")
        header, entries = msgspec.json.decode(lines[0], type=Header), []
        for line in lines[1:]:
            number += 1
            entries.append(_ENTRY.decode(line))
        record = Record.of(header.start, entries)
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, IllegalMove, LookupError, ValueError) as error:
        raise SaveError(f"The save {path} is damaged at or before line {number}. It has been left as it is.") from error
    clock = entries[-1].left if entries and isinstance(entries[-1], Clock) else None
    return Saved(path, header, record, clock, sum(map(len, lines)) + len(lines))


def paths(home: Path) -> list[Path]:
    """The last one played comes first."""
    return sorted((home / "saves").glob("*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def unfinished(home: Path) -> Saved | None:
    return next((saved for saved in map(read, paths(home)) if saved and not saved.record.state.winners), None)


def readable(home: Path, damaged: list[SaveError]) -> Iterator[Saved]:
    for path in paths(home):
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
        data, done = _ENCODER.encode_lines(entries), 0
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
