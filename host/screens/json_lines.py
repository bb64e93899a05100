"""The screen for --json, which writes one JSON object a line."""

import json
from collections.abc import Sequence

import msgspec

from host.conductor import messages

from .terminal.terminal import Terminal


class JsonLines:
    def __init__(self, out: Terminal) -> None:
        self._out = out

    def show(self, batch: Sequence[messages.Message]) -> None:
        for message in batch:
            # The output is ASCII, so any console can carry it.
            self._out.write(json.dumps(msgspec.to_builtins(message)))

    def sound(self, state: str, level: float) -> None:
        """Do nothing, since the `listening` message tells a reader all that it needs."""
