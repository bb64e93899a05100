"""Scribes write a whole sentence down. Whisper is the better one, and Vosk stands in when Whisper is not there."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from host.grammar import UNKNOWN, Sentences
from host.margins import UNKNOWN_SHARE

from .blocks import RATE
from .protocol import ScribeIn, Write, Written, Wrote
from .transcriber import Word


class Scribe(Protocol):
    @property
    def ready(self) -> bool: ...

    def write(self, sound: bytes, names: Sequence[str], suggested: Sequence[str]) -> "Future[Written]": ...


class LocalScribe:
    """Whisper in this process, for recordings."""

    ready = True

    def __init__(self, folder: Path) -> None:
        from .whisper import Whisper

        self._whisper = Whisper(folder)

    def write(self, sound: bytes, names: Sequence[str], suggested: Sequence[str]) -> "Future[Written]":
        written: Future[Written] = Future()
        written.set_result(self._whisper.write(sound, names, suggested))
        return written


class RemoteScribe:
    """Whisper in a worker of its own, so that a game goes on without it."""

    def __init__(self, send: Callable[[Write], None]) -> None:
        self._send, self._serials = send, count()
        self._awaited: dict[int, Future[Written]] = {}
        self.ready = False

    def write(self, sound: bytes, names: Sequence[str], suggested: Sequence[str]) -> "Future[Written]":
        serial = next(self._serials)
        written = self._awaited[serial] = Future()
        self._send(Write(serial, sound, tuple(names), tuple(suggested)))
        return written

    def handle(self, message: ScribeIn | Wrote) -> None:
        if isinstance(message, ScribeIn):
            self.ready = message.ready
            while self._awaited:
                self._awaited.popitem()[1].cancel()
        elif written := self._awaited.pop(message.serial, None):
            written.set_result(message.readings)


class VoskScribe:
    """A second pass with a grammar too wide to run all the time."""

    def __init__(self, recogniser: Callable[[str], Any], knows: Callable[[str], bool]) -> None:
        self._recogniser, self._knows = recogniser, lru_cache(4096)(knows)
        self._expected = lru_cache(4)(lambda sentences: frozenset(sentences.examples()))
        self._grammar = lru_cache(4)(self._json)

    def words(self, sound: bytes, sentences: Sentences) -> list[Word]:
        recogniser, results = self._recogniser(self._grammar(sentences)), []
        for at in range(0, len(sound), RATE):
            if recogniser.AcceptWaveform(sound[at : at + RATE]):
                results.append(recogniser.Result())
        results.append(recogniser.FinalResult())
        found = [word for result in results for word in json.loads(result).get("result", ())]
        return [Word(word["word"], word["start"], word["end"], word["conf"], 0.0) for word in found]

    def expects(self, said: Sequence[str], sentences: Sentences) -> bool:
        """Whether it is one of the examples, give or take a word at one end."""
        said = [said[-1], *said[:-1]] if said[-1] == sentences.name else said
        cores = [said, said[1:], said[:-1]] if len(said) > 2 else [said]
        return any(" ".join(core) in self._expected(sentences) for core in cores)

    def knows_everyone(self, sentences: Sentences) -> bool:
        return all(self._knows(word) for name in sentences.players for word in name.split())

    def _json(self, sentences: Sentences) -> str:
        known = [sentence for sentence in sentences.examples() if all(map(self._knows, sentence.split()))]
        return json.dumps([*known, *[UNKNOWN] * round(UNKNOWN_SHARE * len(known))], ensure_ascii=False)
