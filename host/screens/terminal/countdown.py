"""The clock as a screen shows it, between the conductor's messages about it."""

import math
import time

from host.conductor.messages import Clock


class Countdown:
    def __init__(self) -> None:
        self._clock, self._set_at = Clock(None, False), 0.0

    def set(self, clock: Clock) -> None:
        self._clock, self._set_at = clock, time.monotonic()

    def __str__(self) -> str:
        if self._clock.left is None:
            return ""
        left = self._clock.left - (time.monotonic() - self._set_at if self._clock.running else 0)
        return "{}:{:02}".format(*divmod(max(0, math.ceil(left)), 60))
