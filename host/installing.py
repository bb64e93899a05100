"""How to add a package to the installation that is running."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def command(*arguments: str) -> str:
    """An environment that uv or pipx made has no pip of its own, and the uv of `./play` is on nobody's path."""
    uv = shutil.which("uv") or shutil.which("uv", path=Path(sys.prefix).parent / ".uv" / "bin")
    if find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install"]
    elif uv:
        words = [uv, "pip", "install", "--python", sys.executable]
    else:
        words = ["pip", "--python", sys.executable, "install"]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*words, *arguments])
