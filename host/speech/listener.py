"""The listener: blocks of sound in, answers out. The microphone, `hear` and the benchmark all use it."""

from collections import deque
from functools import lru_cache
from pathlib import Path

from host.grammar import Grammar

from .blocks import RATE, SECONDS
from .levels import Levels
from .models import ModelError, check
from .outcomes import Outcome
from .phrasebook import Phrasebook
from .transcriber import Transcriber
from .window import Window

LEAD_IN = 12  # blocks from before a question opens, which show whether a word had already begun


class Model:
    def __init__(self, folder: Path) -> None:
        check(folder)
        import vosk

        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
            # On a broken graph this raises, where a recogniser with a grammar would kill the process.
            vosk.KaldiRecognizer(self._model, RATE)
        except Exception as error:  # vosk raises nothing narrower
            raise ModelError(f"The speech model in {folder} is damaged.") from error
        self.phrasebook = lru_cache(16)(lambda grammar: Phrasebook(grammar, self.knows))

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) > 0)

    def recogniser(self, grammar_json: str) -> object:
        """A new one for each question: changing a recogniser's grammar can abort the process."""
        import vosk

        recogniser = vosk.KaldiRecognizer(self._model, RATE, grammar_json)
        recogniser.SetWords(True)
        return recogniser


class Listener:
    """Feed it every block, also while no question is open, so that it knows the room."""

    def __init__(self, model: Model) -> None:
        self._model, self._levels = model, Levels()
        self._recent: deque[bytes] = deque(maxlen=LEAD_IN)
        self._windows: list[Window] = []

    @property
    def now(self) -> float:
        return self._levels.now

    def open(self, token: int, grammar: Grammar) -> None:
        self.close()
        book = self._model.phrasebook(grammar)
        origin = self.now - len(self._recent) * SECONDS
        transcriber = Transcriber(self._model.recogniser(book.json), self._levels, origin, book)
        transcriber.lead_in(b"".join(self._recent))
        self._windows.append(Window(token, book, transcriber, self._levels, self.now))

    def close(self) -> None:
        """The question just answered listens on for a moment, in case the answer is taken back."""
        self._windows = [window for window in self._windows if window.answered][-1:]

    def feed(self, block: bytes) -> list[Outcome]:
        self._levels.add(block, undisturbed=any(not window.answered for window in self._windows))
        self._recent.append(block)
        outcomes = [outcome for window in self._windows if (outcome := window.feed(block))]
        self._windows = [window for window in self._windows if not window.spent]
        return outcomes
