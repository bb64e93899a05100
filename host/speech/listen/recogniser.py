"""What a recogniser is: sound in, and the likeliest texts out. There are two, Whisper and Vosk."""

from collections.abc import Sequence
from concurrent.futures import Future
from math import inf
from typing import NamedTuple, Protocol

from host.grammar import Sentences


class Hypothesis(NamedTuple):
    text: str
    probability: float
    confidence: float  # This is the probability of a typical word, so it does not fall with the length.
    addresses: bool = False  # It uses the host's name to address someone, as "Kipling, pause" does.
    misfit: float = -inf  # It fits the sound this much worse than free letters or sounds do, on its recogniser's scale.


Hypotheses = Sequence[Hypothesis]


class Recogniser(Protocol):
    name: str

    @property
    def ready(self) -> bool: ...

    def recognise(self, sound: bytes, sentences: Sentences, suggested: Sequence[str]) -> "Future[Hypotheses]":
        """`suggested` texts are worth weighing too. The future is cancelled if the recogniser fails."""


def done(hypotheses: Hypotheses) -> "Future[Hypotheses]":
    future: Future[Hypotheses] = Future()
    future.set_result(hypotheses)
    return future
