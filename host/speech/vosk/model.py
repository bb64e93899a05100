"""A Vosk model. The listener uses only what any offers: a grammar, partial results, word times and confidences."""

from contextlib import chdir
from functools import lru_cache
from pathlib import Path
from typing import Any

from host.grammar import UNKNOWN

from ..blocks import RATE
from ..models.folders import ModelError, UnusableModel, check
from .phrasebook import Phrasebook


class Model:
    def __init__(self, folder: Path) -> None:
        check(folder)
        import vosk

        vosk.SetLogLevel(-2)
        try:
            with chdir(folder):  # On Windows, Vosk cannot open a path with an accented letter.
                self._model = vosk.Model(".")
            # On a broken graph this raises, where a decoder with a grammar would kill the process.
            vosk.KaldiRecognizer(self._model, RATE)
        except Exception as error:  # Vosk raises nothing narrower.
            raise ModelError(f"The speech model in {folder} is damaged.") from error
        if not self.knows(UNKNOWN):
            raise UnusableModel(folder, f"it has no {UNKNOWN} word, which the host needs to tell answers from talk")
        self.phrasebook = lru_cache(16)(lambda grammar: Phrasebook(grammar, self.knows))

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) > 0)

    def decoder(self, grammar_json: str) -> Any:
        """Make a new one for each grammar, since changing a decoder's grammar can abort the process."""
        import vosk

        decoder = vosk.KaldiRecognizer(self._model, RATE, grammar_json)
        decoder.SetWords(True)
        return decoder
