"""One JSON object a line."""

import json
from collections.abc import Sequence

import msgspec

from host.conductor import messages

from .terminal import Terminal


class JsonLines:
    def __init__(self, out: Terminal) -> None:
        self._out = out

    def show(self, batch: Sequence[messages.Message]) -> None:
        for message in batch:
            self._out.write(json.dumps(msgspec.to_builtins(message)))  # ASCII, so any console can carry it

    def sound(self, state: str, level: float) -> None:
        """The `listening` message tells a reader all that it needs."""
