"""Plays recorded sound to the listener as if a question had just been asked, and asked again after each miss."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from host.intent import Risk
from host.margins import SECOND_THOUGHTS
from host.scripts.samples import sample_grammar
from host.scripts.understand.commands import as_typed, risk
from host.speech.listener import Listener, Model
from host.speech.outcomes import Heard, Missed, TakenBack
from host.speech.scribe import Scribe

_grammar = lru_cache(sample_grammar)


class Taken(NamedTuple):
    line: str  # It is as it would be typed. It is empty if the host would only reply.
    at: float  # seconds of sound fed by then
    checked: bool = False  # The host would ask first.

    @property
    def is_an_act(self) -> bool:
        return bool(self.line) and not self.checked


def responses(
    model: Model, question: str, blocks: Iterable[bytes], scribe: Scribe | None = None, players: Sequence[str] = ()
) -> Iterator[Taken]:
    """All that the host would act on, check or reply to. An answer that is at once taken back does not count."""
    listener, token = Listener(model, scribe), 0
    held: Taken | None = None
    listener.open(token, _grammar(question, None, tuple(players)))
    for block in blocks:
        for outcome in listener.feed(block):
            found = None
            match outcome:
                case TakenBack():
                    held = None
                case Heard(intent=intent):
                    so_far = intent.value if "?" in intent.own_answer else None
                    found = None if so_far else Taken(as_typed(intent), listener.now, risk(intent) is Risk.ENDS)
                    listener.open(token := token + 1, _grammar(question, so_far, tuple(players)))
                case Missed(why="unsure" | "refusal" | "baffling", intent=intent):
                    found = Taken(as_typed(intent) if intent else "", listener.now, checked=bool(intent))
            if found:
                yield from [held] if held else []
                held = found
        if held and listener.now > held.at + SECOND_THOUGHTS:
            yield held
            held = None
    yield from [held] if held else []


def answers(
    model: Model, question: str, blocks: Iterable[bytes], scribe: Scribe | None = None, players: Sequence[str] = ()
) -> Iterator[Taken]:
    """Each answer or command that the host would act on with no check."""
    return (each for each in responses(model, question, blocks, scribe, players) if each.is_an_act)
