"""Compares speech models on the user's own voice."""

from collections.abc import Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from host.intent import Intent
from host.scripts.samples import sample_grammar
from host.scripts.understand.commands import as_typed
from host.speech.listen.client import LOAD_SECONDS
from host.speech.listen.decision import Action, Decision
from host.speech.workers.process import Report, Worker
from host.speech.workers.protocol import BLOCKS_A_BEAT, Block, Close, Open, Ready

VOTES = ("east", "west")
# Two words cannot tell two models apart, and the near misses show a model that takes anything for a vote.
MORE_WORDS = ("best", "east", "west", "least", "east", "west")
_WRONG_ACT = 3  # A wrong vote is as bad as this many misses.


class Result(NamedTuple):
    right: int
    wrong: int

    @classmethod
    def of(cls, words: Sequence[str], heard: Sequence[str | None]) -> "Result":
        right = sum(word == taken for word, taken in zip(words, heard, strict=True))
        return cls(right, len(list(filter(None, heard))) - right)

    @property
    def merit(self) -> int:
        return self.right - _WRONG_ACT * self.wrong


def replayed(folder: Path, takes: Sequence[Sequence[Block]]) -> list[str | None] | None:
    """Return what a model hears in each recorded word, or None if the model does not load."""
    inbox: SimpleQueue[Report] = SimpleQueue()
    worker, heard = Worker("listen.worker", inbox.put, folder), {}
    for token, blocks in enumerate(takes):
        for message in (Open(token, sample_grammar("vote")), *(block.pcm for block in blocks), Close()):
            worker.send(message)
    beats = 1 + sum(map(len, takes)) // BLOCKS_A_BEAT
    try:
        while beats:
            match inbox.get(timeout=LOAD_SECONDS).message:
                case Ready():
                    beats -= 1
                case Decision(Action.TAKE, _, Intent() as intent, token):
                    heard[token] = as_typed(intent)
                case message if message is None:
                    return None
    except Empty:
        return None
    finally:
        worker.kill()
    return [heard.get(token) for token in range(len(takes))]
