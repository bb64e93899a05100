"""Python imports this as it starts. It changes the platform of a voice worker, and of no other process."""

import importlib
import os
import sys

if "host.speech.voice.worker" in sys.orig_argv:
    # These choose their own code by the platform as they are imported, so they must see the true one.
    for name in ("ctypes", "locale", "pathlib", "subprocess", "tempfile", "host.speech.workers.protocol"):
        importlib.import_module(name)
    sys.platform = os.environ["STAND_IN_PLATFORM"]
