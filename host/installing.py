"""How to add a package to the installation that is running."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def command(*arguments: str) -> str:
    """Return the install command. An environment from uv or pipx has no pip, and `./play`'s uv is not on the path."""
    uv = shutil.which("uv") or shutil.which("uv", path=Path(sys.prefix).parent / ".uv" / "bin")
    if find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install"]
    elif uv:
        words = [uv, "pip", "install", "--python", sys.executable]
    else:
        words = ["pip", "--python", sys.executable, "install"]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*words, *arguments])
