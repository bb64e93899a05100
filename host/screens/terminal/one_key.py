"""Keys that answer at one press. No word contains them, so typing can never set one off."""

from collections.abc import Collection, Sequence

from host.conductor.messages import Ask

SIGNS = {"left": "←", "down": "↓", "right": "→"}
_FIRST_REPEAT = 0.75  # By default, systems wait for up to 0.66 seconds before a held key starts to repeat.
_NEXT_REPEAT, _NO_FINGER = 0.25, 0.1


def arrows(ask: Ask, so_far: Sequence[str] = ()) -> dict[str, str]:
    """Return the arrow for each word that may come next in an answer."""
    answers = [choice.split() for choice in ask.choices]
    words = {words[len(so_far)] for words in answers if words[: len(so_far)] == list(so_far) != words}
    found = {ask.arrows[word]: word for word in words if word in ask.arrows}
    return {arrow: found[arrow] for arrow in SIGNS if arrow in found}


class HeldKey:
    """A terminal never says when a key is let go, so a key that has answered must rest before it answers again."""

    def __init__(self) -> None:
        self._keys: Collection[str] = ()
        self._rested_at = 0.0

    def answered(self, key: str, now: float) -> None:
        self._keys, self._rested_at = [key], now + _FIRST_REPEAT

    def may_be_down(self, key: str, now: float) -> None:
        self._keys, self._rested_at = [key], now + _NEXT_REPEAT

    def began_answer(self, key: str, now: float) -> None:
        """Rest the arrow only briefly, since it may be tapped again for the next word, though slower than a repeat."""
        self._keys, self._rested_at = [key], now + _NO_FINGER

    def hide_which(self) -> None:
        """Rest all the arrows, since refusing just one would tell the room whether two secrets match."""
        if any(key in SIGNS for key in self._keys):
            self._keys = SIGNS

    def released(self) -> None:
        self._keys = ()

    def repeats(self, key: str, now: float) -> bool:
        if key not in self._keys or now >= self._rested_at:
            return False
        self._rested_at = max(self._rested_at, now + _NEXT_REPEAT)
        return True
