"""Players' speech from the espeak-ng command, also for a Windows Python under Wine."""

import ctypes
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

_UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


@cache
def voice(text, name="en-us+m3", speed=150):
    """A synthesised player, as WAV."""
    command = ["espeak-ng", "-v", name, "-s", str(speed), "--stdout"]
    if _UNDER_WINE:
        return _run_on_linux(command, text.encode())
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def _run_on_linux(command, given):
    """`subprocess` can start a Linux program under Wine, but can neither wait for it nor pipe to it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_bytes(given)
        script = b'cd "$0" && "$@" <in >out'
        words = [b"/bin/sh", b"-c", script, _linux_path(folder), *map(str.encode, command), None]
        spawn = ctypes.WinDLL("ntdll")["__wine_unix_spawnvp"]
        wait = 1
        if status := spawn((ctypes.c_char_p * len(words))(*words), wait):
            raise subprocess.CalledProcessError(status, command)
        return Path(folder, "out").read_bytes()


def _linux_path(path):
    convert = ctypes.CDLL("kernel32").wine_get_unix_file_name
    convert.restype = ctypes.c_char_p
    return convert(ctypes.c_wchar_p(path))
