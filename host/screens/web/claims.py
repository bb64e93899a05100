"""Phones that have asked for a seat which only the laptop can give them."""

import time
from typing import NamedTuple

from host.conductor.phone_state import CLAIM_SECONDS


class Claim(NamedTuple):
    key: str
    lapses_at: float


class Claims:
    """Each phone has at most one claim, under the token that becomes its own if the laptop agrees."""

    def __init__(self) -> None:
        self._by_token: dict[str, Claim] = {}

    @property
    def open(self) -> dict[str, str]:
        """Map the token of each open claim to its seat key."""
        now = time.monotonic()
        return {token: claim.key for token, claim in dict(self._by_token).items() if now < claim.lapses_at}

    def add(self, token: str, key: str) -> None:
        self._by_token = {each: self._by_token[each] for each in self.open}
        self._by_token[token] = Claim(key, time.monotonic() + CLAIM_SECONDS)

    def withdraw(self, token: str) -> bool:
        return self._by_token.pop(token, None) is not None

    def close(self, key: str) -> None:
        self._by_token = {token: claim for token, claim in self._by_token.items() if claim.key != key}
