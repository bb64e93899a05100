"""Whisper as the recogniser, in this process or in a worker."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from itertools import count
from pathlib import Path

from host.grammar import Sentences

from ..listen.recogniser import Hypotheses, done
from ..workers.protocol import Recognise, Recognised, WhisperReady


def _names(sentences: Sentences) -> list[list[str]]:
    return [[form.replace("-", "").title() for form in forms] for forms in sentences.spellings]


class LocalWhisper:
    """Runs Whisper in this process, for recordings, where nothing else has to go on meanwhile."""

    name, ready = "whisper", True

    def __init__(self, folder: Path) -> None:
        from .model import Whisper

        self._whisper = Whisper(folder)

    def recognise(self, sound: bytes, sentences: Sentences, suggested: Sequence[str]) -> "Future[Hypotheses]":
        return done(self._whisper.transcribe(sound, _names(sentences), suggested))


class RemoteWhisper:
    """Runs Whisper in a worker of its own, so that a game can go on without it."""

    name = "whisper"

    def __init__(self, send: Callable[[Recognise], None]) -> None:
        self._send, self._serials = send, count()
        self._awaited: dict[int, Future[Hypotheses]] = {}
        self.ready = False

    def recognise(self, sound: bytes, sentences: Sentences, suggested: Sequence[str]) -> "Future[Hypotheses]":
        serial = next(self._serials)
        future = self._awaited[serial] = Future()
        self._send(Recognise(serial, sound, _names(sentences), tuple(suggested)))
        return future

    def handle(self, message: WhisperReady | Recognised) -> None:
        if isinstance(message, WhisperReady):
            self.ready = message.ready
            while self._awaited:
                self._awaited.popitem()[1].cancel()
        elif future := self._awaited.pop(message.serial, None):
            future.set_result(message.hypotheses)
