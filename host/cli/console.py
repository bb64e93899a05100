"""Makes standard output and error behave alike on every system."""

import io
import sys


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe in the local code page. And a name that a terminal cannot show must not
            # stop the game.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # The old console ignores escape codes until it is told otherwise.
