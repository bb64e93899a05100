"""What the conductor tells the screens. With --json these are the public interface: see docs/json.md."""

from msgspec import Struct

from host.engine.view import View


class _Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Turn(_Message, frozen=True):
    number: int
    roles: dict[str, str]
    card: str | None


class Ask(_Message, frozen=True):
    id: int
    about: str
    player: str | None
    choices: tuple[str, ...]
    hint: str
    talk: bool  # an empty line moves on
    secret: bool  # do not show what is typed
    private: bool  # when false, wipe anything private
    waiting: tuple[str, ...] = ()  # those who have yet to answer it
    arrows: dict[str, str] = {}  # the key for each word of an answer that has one
    phones: tuple[str, ...] = ()  # those of `waiting` who are answering by phone


class Say(_Message, frozen=True):
    text: str
    kind: str = "line"  # or lesson, page, notice


class Listening(_Message, frozen=True):
    pass


class Answer(_Message, frozen=True):
    about: str
    player: str | None
    value: str | None
    via: str


class Rejected(_Message, frozen=True):
    reason: str


class Private(_Message, frozen=True, omit_defaults=True):
    player: str
    text: str
    choices: tuple[str, ...] = ()


class Scores(_Message, frozen=True):
    scores: dict[str, int]


class GameOver(_Message, frozen=True, tag="game_over"):
    winners: tuple[str, ...]


class Clock(_Message, frozen=True):
    left: float | None
    running: bool


class Board(_Message, frozen=True):
    title: str
    view: View
    honours: tuple[str, ...]
    paused: bool
    on_break: bool = False  # the table asked for the pause
    floor: tuple[str, ...] = ()  # who is to speak, in order. Empty if anyone may


class Scene(_Message, frozen=True):
    name: str
    view: View  # only as far as the host has told it


class Serving(_Message, frozen=True):
    url: str
    tv: str
    code: str


class Interlude(_Message, frozen=True):
    """Only for a screen that follows the voice: the last question is over, and the next is some beats away."""


_OfTheGame = Scene | Turn | Ask | Answer | Rejected | Private | Scores | GameOver | Clock | Board
Message = _OfTheGame | Interlude | Say | Listening | Serving
