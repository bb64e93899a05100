"""Each game's script."""

from .east_west.script import EastWestScript
from .script import Script
from .six_men.script import SixMenScript

SCRIPTS: dict[str, Script] = {EastWestScript.game: EastWestScript(), SixMenScript.game: SixMenScript()}
# `hear` can put these questions, each given as (game, about).
SAMPLE_QUESTIONS = {
    "vote": (EastWestScript.game, "vote"),
    "debate": (EastWestScript.game, "debate"),
    "guess": (SixMenScript.game, "guess"),
    "yes-no": (SixMenScript.game, "double"),
}
