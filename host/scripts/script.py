"""What a game's script must provide. Until a turn is scored it sees only the public view."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from host.engine.events import Answered
from host.engine.game import Ask, Shown
from host.engine.moves import Options
from host.engine.view import View
from host.grammar import Phrase

from .wording import Wording


class Script(Protocol):
    title: str
    lesson: Sequence[str]
    needs_lesson: bool  # too hard to pick up by playing, so it is taught the first time unasked
    rules: str
    variants: Mapping[str, str]
    hints: Mapping[str, str]  # for each question, what the screen shows
    commands: Mapping[str, str]  # for help: what can be typed in this game alone
    topics: Sequence[Sequence[str]]  # one from each list makes a topic; empty if the game has none
    reach: int  # the points that one good turn usually pays

    def opening(self, view: View) -> str: ...

    def announce(self, wording: Wording, view: View) -> str: ...

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str: ...

    def echo(self, answered: Answered) -> str: ...

    def result(self, wording: Wording, options: Options, turn: Any, points: Mapping[str, int]) -> str: ...

    def private(self, shown: Shown) -> str: ...

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        """Ways to say an answer that are particular to this game."""

    def parts(self, ask: Ask, so_far: str | None) -> Sequence[Phrase]:
        """Ways to say part of an answer, or the rest of one. In a meaning, ? stands for a part not yet heard."""

    def missing(self, so_far: str) -> str: ...
