"""The listener: blocks of sound in, decisions out. The microphone, `hear` and the benchmarks all use it."""

from collections import deque

from host.grammar import Grammar

from ..vosk.model import Model
from ..vosk.recogniser import VoskRecogniser
from .decision import Action, Decision
from .question import SECOND_THOUGHTS, Question
from .recogniser import Recogniser
from .tape import Tape

_PROMPT_END = 0.8  # These last seconds hold the host's voice alone. More would reach back to the answer before.


class Listener:
    """Feed it every block, also while no question is open, so that it knows the room."""

    def __init__(self, model: Model, whisper: Recogniser | None = None) -> None:
        self._model, self._tape = model, Tape()
        self._recognisers = [*([whisper] if whisper else []), VoskRecogniser(model)]
        self._questions: list[Question] = []
        self._prompts: deque[float] = deque(maxlen=3)  # Several levels are kept, since a question may have no prompt.
        self._prompt_ends: deque[float] = deque(maxlen=3)

    @property
    def now(self) -> float:
        return self._tape.now

    @property
    def named(self) -> bool:
        return any(question.named for question in self._questions)

    @property
    def talking(self) -> bool:
        return any(question.has_talk for question in self._questions)

    @property
    def unhurried(self) -> bool:
        return bool(self._questions) and all(question.can_wait for question in self._questions)

    def open(self, token: int, grammar: Grammar) -> None:
        self.close()
        self._prompts.append(self._tape.peak(self.now - SECOND_THOUGHTS, self.now))
        self._prompt_ends.append(self._tape.peak(self.now - _PROMPT_END, self.now))
        host_level, prompt_level = max(self._prompts), max(self._prompt_ends)
        question = Question(token, grammar, self._model, self._tape, self._recognisers, host_level, prompt_level)
        self._questions.append(question)

    def close(self) -> None:
        """The question just answered listens on for a moment, in case the answer is taken back."""
        self._questions = [question for question in self._questions if question.answered][-1:]

    def feed(self, block: bytes) -> list[Decision]:
        self._tape.add(block, listening=any(not question.answered for question in self._questions))
        decisions = []
        for place, question in enumerate(self._questions):
            decision = question.feed(block)
            if decision and decision.action is Action.TAKE:
                # The "East" of "West, no, East" must not pass for the next player's vote, so its take-back goes first.
                decisions += [earlier.overtake() for earlier in self._questions[:place]]
            decisions.append(decision)
        self._questions = [question for question in self._questions if not question.is_over]
        return [decision for decision in decisions if decision]
