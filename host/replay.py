"""Plays recorded sound to the listener as if a question had just been asked, and asked again after each miss."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from host.margins import SECOND_THOUGHTS
from host.scripts.samples import sample_grammar
from host.speech.listener import Listener, Model
from host.speech.outcomes import Heard, TakenBack
from host.speech.scribe import Scribe

_grammar = lru_cache(sample_grammar)


class Taken(NamedTuple):
    line: str
    at: float  # seconds of sound fed by then


def answers(
    model: Model, question: str, blocks: Iterable[bytes], scribe: Scribe | None = None, players: Sequence[str] = ()
) -> Iterator[Taken]:
    """Each answer or command that the host would act on. One that is at once taken back does not count."""
    listener, token = Listener(model, scribe), 0
    held: Taken | None = None
    listener.open(token, _grammar(question, None, tuple(players)))
    for block in blocks:
        for outcome in listener.feed(block):
            if isinstance(outcome, TakenBack):
                held = None
            elif isinstance(outcome, Heard):
                so_far = outcome.meaning if "?" in outcome.meaning else None
                if not so_far:
                    yield from [held] if held else []
                    held = Taken(outcome.meaning, listener.now)
                listener.open(token := token + 1, _grammar(question, so_far, tuple(players)))
        if held and listener.now > held.at + SECOND_THOUGHTS:
            yield held
            held = None
    yield from [held] if held else []
