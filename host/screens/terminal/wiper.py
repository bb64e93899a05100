"""Wipes private text from the terminal even if the host is killed while it shows."""

import subprocess
import sys

# The screen is wiped row by row, since some terminals move it into the scrollback when asked to clear it whole.
WIPE_SCREEN = "\x1b[H" + "\x1b[2K\x1b[B" * 200 + "\x1b[H\x1b[?1049l\x1b[?25h"
_WAIT_THEN_WRITE = "import os, sys; os.read(0, 1); os.write(1, sys.argv[1].encode())"


class Wiper:
    """A small process that waits for its pipe from the host to close, and then writes `codes`."""

    def __init__(self, codes: str) -> None:
        self._codes = codes
        self._process: subprocess.Popen[bytes] | None = None

    def stand_by(self, needed: bool) -> None:
        if needed and not self._process:
            command = [sys.executable, "-I", "-S", "-c", _WAIT_THEN_WRITE, self._codes]
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # The wiper must outlive a signal to the whole job.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        elif self._process and not needed:
            self._process.kill()
            self.wipe()

    def wipe(self) -> None:
        """Wipe the screen at once, if the process is standing by."""
        if self._process:
            self._process.communicate()
        self._process = None
