"""What somebody wants of the host, however they put it: by voice, keys, phone or Python."""

from enum import Enum

from msgspec import Struct

# A detail is the reply to a follow-up question. Every other kind is the name of a command.
ANSWER, DECLARATION, DETAIL = "answer", "declaration", "detail"
UNHEARD = "?"  # This stands for each word of an answer that is still to come.
OUTVOTED = "!"  # In a count with no sides, as in "five to two", the larger is UNHEARD and the smaller is this.


class Voter(Enum):
    """In a declaration, these stand for voters who were not named. Each value is how it is typed."""

    REST = "all"
    SPEAKER = "me"
    COUNTED = ""  # This is one voter of a count, as in "two East".


class Intent(Struct, frozen=True):
    kind: str
    player: str | None = None  # An answer with no player is from whoever was asked.
    value: str = ""
    amount: int | None = None  # The amount is in seconds or points.
    votes: tuple[tuple[str | Voter, str], ...] = ()
    about: str = ""  # A tap says which question it answers, and a mend may.
    of_last_turn: bool = False  # A change is to the turn just scored, whatever the player has done since.
    instead: bool = False  # A declaration takes the place of the one just made.

    @property
    def own_answer(self) -> str:
        """Return the answer, or "" if this is no answer or is given in a player's name."""
        return self.value if self.kind == ANSWER and self.player is None else ""

    @property
    def players(self) -> tuple[str, ...]:
        """Return the players whom the intent names."""
        return tuple(name for name in (self.player, *(name for name, _ in self.votes)) if isinstance(name, str))

    @property
    def lacks_its_side(self) -> bool:
        return any(value == UNHEARD for _, value in self.votes)

    @property
    def is_part_of_an_answer(self) -> bool:
        return UNHEARD in self.own_answer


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
    UNFINISHED = "unfinished"  # It is part of an answer.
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
    nearest: str = ""  # A baffling sentence is most like this command, if it is like any.

    @property
    def own_answer(self) -> str:
        return self.intent.own_answer if self.intent else ""

    @property
    def players(self) -> tuple[str, ...]:
        return self.intent.players if self.intent else ()


CHATTER, UNCLEAR = Meaning(Sense.CHATTER), Meaning(Sense.UNCLEAR)
