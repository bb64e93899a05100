"""The host's side of the voice: what to render next, what is ready, and which voice still works."""

import re
import unicodedata
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable

from anyascii import anyascii
from msgspec.structs import replace

from host.text import clean

from . import faults
from .protocol import Broken, Choices, Ready, Rendered
from .voice_worker import is_piper
from .worker import Post, Worker

CACHE_BYTES = 12 << 20
START_SECONDS, TRIES = 15.0, 4


def sayable(text: str) -> str:
    """No markup or phoneme codes reach a voice, and other scripts are put into letters that it can say."""
    latin = "".join(c if c.isascii() or "LATIN" in unicodedata.name(c, "") else anyascii(c) for c in clean(text))
    filled = re.sub(r"_{2,}|(?<!\w)_(?!\w)", " blank ", latin)
    plain = clean(re.sub(r"[<>\[\]_*]", " ", filled))
    return plain if any(c.isalnum() for c in plain) else ""


class Voice:
    def __init__(self, choices: Choices, post: Post, tell: Callable[[faults.Fault], None], now: float) -> None:
        self._choices, self._post, self._tell = choices, post, tell
        self._cache: OrderedDict[str, bytes] = OrderedDict()
        self._wanted: deque[str] = deque()
        self._ahead: deque[str] = deque()
        self._rendering: str | None = None
        self._failures, self._deadline = 0, 0.0
        self.ready: Ready | None = None
        self.worker: Worker | None = None
        if choices.speak:
            self._start(now)

    @property
    def pending(self) -> bool:
        return bool(self._wanted)

    def say(self, sentences: Iterable[str]) -> None:
        if self.worker:
            self._wanted += filter(None, map(sayable, sentences))

    def foresee(self, sentences: Iterable[str]) -> None:
        self._ahead = deque(filter(None, map(sayable, sentences)))

    def hush(self) -> None:
        self._wanted.clear()

    def held_up(self, seconds: float) -> None:
        self._deadline += seconds

    def sounds(self, now: float) -> list[bytes]:
        """The sounds that are now due, in order. This also keeps the worker busy."""
        due = []
        while self._wanted and self._wanted[0] in self._cache:
            self._cache.move_to_end(self._wanted[0])
            due.append(self._cache[self._wanted.popleft()])
        while self._ahead and self._ahead[0] in self._cache:
            self._cache.move_to_end(self._ahead.popleft())
        if self.worker and (self._rendering or not self.ready):
            if now > self._deadline:
                self._failed(now)
        elif self.worker and (queue := self._wanted or self._ahead):
            self._rendering = queue[0]
            self._deadline = now + (2 + len(queue[0]) / 100) * (3 if is_piper(self._choices) else 1)
            self.worker.send(queue[0])
        return due

    def handle(self, message: object, now: float) -> None:
        match message:
            case Ready(name):
                self.ready = message
                if not name:
                    self._tell(faults.NO_SUCH_VOICE)
            case Rendered(sound, spent) if sound and self._rendering:
                self._keep(self._rendering, sound)
                self._rendering, self._failures = None, 0
                if spent:
                    self._start(now)
            case Broken(why):
                self._failures = TRIES
                self._failed(now, why)
            case _:
                self._failed(now)

    def _keep(self, sentence: str, sound: bytes) -> None:
        self._cache[sentence] = sound
        while len(self._cache) > 1 and sum(map(len, self._cache.values())) > CACHE_BYTES:
            self._cache.popitem(last=False)

    def _failed(self, now: float, why: str = "") -> None:
        self._failures += 1
        if is_piper(self._choices):
            self._choices, self._failures = replace(self._choices, voice=None), 0
            self._cache.clear()
            self._tell(faults.because(faults.NO_PIPER, why))
        elif self._failures >= TRIES:
            self.close()
            self._tell(faults.because(faults.NO_VOICE, why) if why else faults.VOICE_FAILS)
            return
        elif self._rendering and self._failures % 2 == 0:  # perhaps it is this sentence, so go on without it
            self._keep(self._rendering, b"")
        self._start(now)

    def _start(self, now: float) -> None:
        if self.worker:
            self.worker.kill()
        self.worker = Worker("voice_worker", self._post, self._choices)
        self.ready, self._rendering, self._deadline = None, None, now + START_SECONDS

    def close(self) -> None:
        if self.worker:
            self.worker.kill()
        self.worker = None
        self._wanted.clear()
