"""The listener: blocks of sound in, answers out. The microphone, `hear` and the benchmark all use it."""

from collections import deque
from contextlib import chdir
from functools import lru_cache
from pathlib import Path

from host.grammar import UNKNOWN, Grammar

from .blocks import RATE, SECONDS
from .levels import KEPT, Levels
from .models import ModelError, UnusableModel, check
from .outcomes import Outcome
from .phrasebook import Phrasebook
from .second_opinion import SecondOpinion
from .transcriber import Transcriber
from .window import Window

LEAD_IN = 0.36  # seconds from before a question opens, which show whether a word had already begun


class Model:
    def __init__(self, folder: Path) -> None:
        check(folder)
        import vosk

        vosk.SetLogLevel(-2)
        try:
            with chdir(folder):  # on Windows, Vosk cannot open a path with an accented letter
                self._model = vosk.Model(".")
            # On a broken graph this raises, where a recogniser with a grammar would kill the process.
            vosk.KaldiRecognizer(self._model, RATE)
        except Exception as error:  # vosk raises nothing narrower
            raise ModelError(f"The speech model in {folder} is damaged.") from error
        if not self.knows(UNKNOWN):
            raise UnusableModel(folder, f"it has no {UNKNOWN} word, which the host needs to tell answers from talk")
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
        self._recent: deque[bytes] = deque(maxlen=KEPT)
        self._windows: list[Window] = []
        self._opinion = SecondOpinion(model.recogniser, self._sound_since)

    @property
    def now(self) -> float:
        return self._levels.now

    def open(self, token: int, grammar: Grammar) -> None:
        self.close()
        book = self._model.phrasebook(grammar)
        lead_in, origin = self._sound_since(self.now - LEAD_IN)
        transcriber = Transcriber(self._model.recogniser(book.json), self._levels, origin, book)
        transcriber.lead_in(lead_in)
        self._windows.append(Window(token, book, transcriber, self._levels, self._opinion))

    def close(self) -> None:
        """The question just answered listens on for a moment, in case the answer is taken back."""
        self._windows = [window for window in self._windows if window.answered][-1:]

    def feed(self, block: bytes) -> list[Outcome]:
        self._levels.add(block, undisturbed=any(not window.answered for window in self._windows))
        self._recent.append(block)
        outcomes = [outcome for window in self._windows if (outcome := window.feed(block))]
        self._windows = [window for window in self._windows if not window.spent]
        return outcomes

    def _sound_since(self, moment: float) -> tuple[bytes, float]:
        """As much as is kept, and when it starts."""
        count = min(len(self._recent), round((self.now - moment) / SECONDS))
        return b"".join(list(self._recent)[len(self._recent) - count :]), self.now - count * SECONDS
