"""What somebody wants of the host, however they put it: by voice, keys, phone or Python."""

from enum import Enum

from msgspec import Struct

ANSWER, DECLARATION = "answer", "declaration"  # Every other kind is the name of a command.


class Intent(Struct, frozen=True):
    kind: str
    player: str | None = None  # An answer with no player is from whoever was asked.
    value: str = ""
    amount: int | None = None  # The amount is in seconds or points.
    votes: tuple[tuple[str | None, str], ...] = ()  # In a declaration, None stands for everyone else.
    about: str = ""  # A tap says which question it answers.

    @property
    def own_answer(self) -> str:
        """Return the answer, or "" if this is no answer or is given in a player's name."""
        return self.value if self.kind == ANSWER and self.player is None else ""

    @property
    def players(self) -> tuple[str, ...]:
        """Return the players whom the intent names."""
        return tuple(name for name in (self.player, *(name for name, _ in self.votes)) if name)


def answer(value: str, player: str | None = None) -> Intent:
    return Intent(ANSWER, player, value)


YES, NO = answer("yes"), answer("no")


class Risk(Enum):
    """What it would cost to carry out an intent that nobody meant."""

    TELLS = "tells"  # It changes nothing.
    SAID_BACK = "said back"  # It is the answer that the host asked for, and the host says it back.
    CHANGES = "changes"  # It changes the game or the clock.
    ENDS = "ends"  # It ends the game or the program.


class Sense(Enum):
    """What kind of thing a sentence is."""

    CLEAR = "clear"
    UNSURE = "unsure"  # The host checks the intent first.
    UNFINISHED = "unfinished"  # It is part of an answer, and ? stands for each word still to come.
    NAME_ALONE = "name alone"
    REFUSAL = "refusal"  # It tells the host not to do something, or only talks about doing it.
    BAFFLING = "baffling"  # It is addressed to the host, and not understood.
    MIXED = "mixed"  # It holds more than one answer.
    UNCLEAR = "unclear"  # It was probably meant as an answer.
    DENIAL = "denial"  # It opens with an answer, and goes on to question or deny it.
    CHATTER = "chatter"


class Meaning(Struct, frozen=True):
    sense: Sense
    intent: Intent | None = None  # Only a clear, unsure or unfinished meaning has one.

    @property
    def own_answer(self) -> str:
        return self.intent.own_answer if self.intent else ""

    @property
    def players(self) -> tuple[str, ...]:
        return self.intent.players if self.intent else ()


CHATTER, UNCLEAR = Meaning(Sense.CHATTER), Meaning(Sense.UNCLEAR)
