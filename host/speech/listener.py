"""The listener: blocks of sound in, answers out. The microphone, `hear` and the benchmark all use it."""

from contextlib import chdir
from functools import lru_cache
from pathlib import Path

from host.grammar import UNKNOWN, Grammar

from .blocks import RATE
from .models import ModelError, UnusableModel, check
from .outcomes import Outcome
from .phrasebook import Phrasebook
from .scribe import Scribe, VoskScribe
from .second_opinion import SecondOpinion
from .sentence import SentenceWindow
from .stand_in import StandIn
from .tape import Tape
from .transcriber import Transcriber
from .verdict import Judge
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
        self.scribe = VoskScribe(self.recogniser, self.knows)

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

    def __init__(self, model: Model, scribe: Scribe | None = None) -> None:
        self._model, self._scribe, self._tape = model, scribe, Tape()
        self._windows: list[Window | SentenceWindow] = []
        self._opinion = SecondOpinion(model.recogniser, self._tape.since)

    @property
    def now(self) -> float:
        return self._tape.now

    @property
    def named(self) -> bool:
        """It has heard the host's name, and waits for what goes with it."""
        return any(isinstance(window, SentenceWindow) and window.named for window in self._windows)

    @property
    def unhurried(self) -> bool:
        """A question is open, and nothing would be decided later if the next few blocks came late."""
        can_wait = [isinstance(window, SentenceWindow) and window.can_wait for window in self._windows]
        return bool(can_wait) and all(can_wait)

    def open(self, token: int, grammar: Grammar) -> None:
        self.close()
        self._tape.asked()
        book, levels = self._model.phrasebook(grammar), self._tape.levels
        lead_in, origin = self._tape.since(self.now - LEAD_IN)
        transcriber = Transcriber(self._model.recogniser(book.json), levels, origin, book)
        transcriber.lead_in(lead_in)
        window = Window(token, book, transcriber, levels, self._opinion)
        sentences = grammar.sentences
        if sentences is None:
            return self._windows.append(window)
        judge = Judge(sentences, book, self._opinion)
        stand_in = StandIn(sentences, book, self._opinion, self._model.scribe)
        return self._windows.append(SentenceWindow(token, window, sentences, self._tape, judge, stand_in, self._scribe))

    def close(self) -> None:
        """The question just answered listens on for a moment, in case the answer is taken back."""
        self._windows = [window for window in self._windows if window.answered][-1:]

    def feed(self, block: bytes) -> list[Outcome]:
        self._tape.add(block, undisturbed=any(not window.answered for window in self._windows))
        outcomes = [outcome for window in self._windows if (outcome := window.feed(block))]
        self._windows = [window for window in self._windows if not window.spent]
        return outcomes
