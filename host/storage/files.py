"""Writing files so that they outlast a crash."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_TRIES, _PAUSE = 10, 0.05  # On Windows, a virus scanner may hold a new file for a moment.


def sync(handle: int) -> None:
    """Flush a file to the disk. On macOS, `fsync` stops at the disk's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems, such as network ones, lack `F_FULLFSYNC`.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def create(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a new file whole, or not at all. An existing file is never overwritten."""
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            file.write(data)
            file.flush()
            sync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def overwrite(path: Path, data: bytes, mode: int = 0o666) -> None:
    """The old file stays until the new one is whole. Only one writer may be at work on a path."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    create(partial, data, mode)
    for _ in range(_TRIES):
        with suppress(PermissionError):
            os.replace(partial, path)
            return
        time.sleep(_PAUSE)
    os.replace(partial, path)
