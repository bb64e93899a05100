"""Rate limits for each client."""

import time
from collections import OrderedDict
from collections.abc import Hashable

_MOST_CLIENTS = 1000


class Allowance:
    """Each client may make `burst` requests at once, and after that `per_second` a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def has(self, client: Hashable) -> bool:
        return self._now_left(client) >= 1

    def take(self, client: Hashable) -> bool:
        left = self._now_left(client)
        self._left[client] = (left - 1 if left >= 1 else left, time.monotonic())
        self._left.move_to_end(client)
        if len(self._left) > _MOST_CLIENTS:
            self._left.popitem(last=False)
        return left >= 1

    def _now_left(self, client: Hashable) -> float:
        left, then = self._left.get(client, (self._burst, 0.0))
        return min(self._burst, left + (time.monotonic() - then) * self._per_second)
