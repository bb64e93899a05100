"""A private look at cards on the laptop. Where the room can see it, a look follows a warning, a pause and a key."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

_LOOK_AWAY = 1.0  # The room needs this many seconds to turn from the screen.


class Stage(Enum):
    UNWARNED = auto()
    WARNED = auto()
    LOOKING = auto()


class Look(Struct, frozen=True):
    stage: Stage = Stage.UNWARNED
    safe_from: float = 0.0  # The room will have looked away by this time.
    step: int | None = None  # The player began to look after this many steps of the game.
    at_laptop: bool = False  # A player who has a phone has chosen to look here.

    @property
    def is_open(self) -> bool:
        return self.stage is Stage.LOOKING

    def is_safe(self, now: float) -> bool:
        return self.stage is not Stage.UNWARNED and now >= self.safe_from

    def covered(self, now: float) -> "Look":
        """Close the look. The room may have looked back, so it must be warned again."""
        return Look(Stage.UNWARNED, now + _LOOK_AWAY, at_laptop=self.at_laptop)

    def rewarned(self, now: float) -> "Look":
        """Require a new warning, unless the player is already looking."""
        return self if self.is_open else self.covered(now)

    def warned_by_a_key(self, now: float) -> "Look":
        """Start the pause again, so that no run of keys gets past it."""
        return Look(Stage.WARNED, now + _LOOK_AWAY, at_laptop=True)

    def warned_by_the_host(self, now: float, aloud: bool) -> "Look":
        """Note the host's warning. An unspoken one has only just come on the screen, so its pause starts now."""
        if self.stage is not Stage.UNWARNED:
            return self
        return replace(self, stage=Stage.WARNED, safe_from=self.safe_from if aloud else now + _LOOK_AWAY)

    def postponed(self, now: float) -> "Look":
        return replace(self, safe_from=now + _LOOK_AWAY)

    def opened(self, step: int) -> "Look":
        return replace(self, stage=Stage.LOOKING, step=step)

    def moved(self, to_laptop: bool) -> "Look":
        return replace(self, at_laptop=to_laptop)
