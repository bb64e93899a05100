"""The one phrase table. It feeds the Vosk grammar, the typed parser and `help`."""

from collections.abc import Mapping
from typing import NamedTuple

WAKE = "kipling"
PASS_FOR_THE_WAKE = ("crippling", "kaplan", "chaplin", "caitlin")


class Command(NamedTuple):
    name: str
    does: str  # empty if it belongs to one game, whose script explains it
    spoken: tuple[str, ...] = ()  # after the wake word
    takes: str = ""


COMMANDS = (
    Command("undo", "take back the last answer", ("undo", "undo that", "go back")),
    Command("repeat", "say the question again", ("repeat", "repeat that", "say that again")),
    Command("scores", "read the scores", ("scores", "score", "what's the score")),
    Command("pause", "take a break", ("pause",)),
    Command("continue", "go on after a pause", ("continue", "resume", "carry on")),
    Command("time", "say how long is left", ("time", "how long")),
    Command("more", "add 30 seconds, or start a clock", ("more", "more time")),
    Command("skip", "", ("skip", "skip this card", "new card")),
    Command("peek", "", ("peek",)),
    Command("topic", "", ("topic",)),
    Command("help", "show this", ("help",)),
    Command("rules", "explain the game", ("rules",)),
    Command("mic", "stop or start listening", takes="on|off"),
    Command("change", "", takes="NAME VOTE"),
    Command("join", "seat someone, or change their seat", takes="NAME [after NAME] [POINTS]"),
    Command("leave", "excuse someone", takes="NAME"),
    Command("score", "set a total", takes="NAME POINTS"),
    Command("rename", "change a name", takes="OLD to NEW"),
    Command("target", "change the winning score", takes="N"),
    Command("seconds", "set the clock from now on; 0 for none", takes="N"),
    Command("pronounce", "say a name properly", takes="NAME as SOUND"),
    Command("phones", "show the code for joining"),
    Command("tv", "open the big screen on this laptop"),
    Command("free", "let a new phone take a seat", takes="NAME"),
    Command("end", "finish now", ("end", "end the game")),
    Command("quit", "save and stop", ("quit",)),
)
SPOKEN_LINES = {"mic off": "mic off", "microphone off": "mic off", "stop listening": "mic off"}
CONFIRMED = {"end": "End the game now?", "quit": "Save and stop?"}

# Other words for an answer, typed or spoken.
SYNONYMS = {
    "abstain": ("pass", "i abstain", "i pass"),
    "yes": ("yeah", "yes please"),
    "no": ("nope", "no thanks"),
    "vote": ("call the vote",),
    "east-west": ("east and west", "east west"),
    "six-men": ("six men", "six honest serving men", "six honest men"),
    "speed": ("speed debate",),
    "sweepstakes-lite": ("sweepstakes lite", "sweepstakes light", "lite"),
    "sweepstakes-plus": ("sweepstakes plus", "plus"),
    "ken-jennings": ("ken jennings",),
}
ARROWS = {"no": "left", "change": "down", "yes": "right"}
FILLERS = ("um", "uh", "er")
SECOND_THOUGHTS = ("no", "sorry", "mean", "actually")

# For each word, the wrong words that sound most like it.
NEAR_MISSES = {
    "east": "least beast feast yeast eat eats ease easy easter eastern each peace these heat seat cheese priest "
    "ceased he's lease list is it's",
    "west": "best rest test guest nest vest chest pest zest wet went wed when waste worst wrist western well web "
    "less mess guess left next just first last past fast quest was wait with wish once dressed",
    "abstain": "obtain stain explain again",
    "pass": "past path pat gas class pause",
    "yes": "guess less mess yet chess yellow",
    "no": "not so go note nose",
    "good": "could would food god",
    "bad": "dad back bag had",
    "neutral": "natural",
    WAKE: "kicking keeping killing clipping giggling dumpling tickling simply sibling kitchen people "
    + " ".join(PASS_FOR_THE_WAKE),
}
LIKE_YES = ("west",)  # answers that a "yes" is now and then taken for
# What follows the wake word when people talk about the man or the game.
NOT_COMMANDS = "game said says is was would wrote did had and thing"
COMMON_WORDS = "the and a i you it that to of in we what but not no yes okay right sorry think one"


def help_text(own: Mapping[str, str]) -> str:
    rows = {f"{command.name} {command.takes}": command.does for command in COMMANDS if command.does} | dict(own)
    top = 'Type any of these, then Enter. Aloud, start with "Kipling". Your own words will often do.'
    return "\n".join([top, *(f"{usage:33}{does}" for usage, does in rows.items())])
