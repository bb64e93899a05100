"""A second pass over one phrase, without the priors.

The first pass leans toward whatever makes sense, so it will find a phrase in almost any speech. Here the sound is
scored three ways: as the phrase, as a free run of unknown sounds, and as any other answer.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from host.grammar import UNKNOWN

from .transcriber import Word

LEAD_IN = 0.2  # seconds
FREE_RUN = " ".join([UNKNOWN] * 20)
# Log likelihoods. A free run pays for each sound, so a true phrase beats it by more the longer it is.
OVER_RIVAL = 3.0
OVER_FREE_RUN, A_LETTER, FREE_LETTERS = 6.0, 1.8, 4.8


class SecondOpinion:
    def __init__(self, recogniser: Callable[[str], Any], sound_since: Callable[[float], tuple[bytes, float]]) -> None:
        self._recogniser, self._sound_since = recogniser, sound_since

    def agrees(self, words: Sequence[Word], answers: Sequence[str]) -> bool:
        said, sound = [word.text for word in words], self._sound_since(words[0].start - LEAD_IN)[0]
        own = self._score(" ".join(said), sound)
        if own - self._score(FREE_RUN, sound) < min(OVER_FREE_RUN, A_LETTER * (len("".join(said)) - FREE_LETTERS)):
            return False
        # The first two answers are the opposites, and taking one for the other is the worst mistake.
        swap = dict(zip(answers[:2], reversed(answers[:2]), strict=True))
        rival = [swap.get(text, text) for text in said]
        return rival == said or own - self._score(" ".join(rival), sound) >= OVER_RIVAL

    def _score(self, phrase: str, sound: bytes) -> float:
        recogniser = self._recogniser(json.dumps([phrase], ensure_ascii=False))
        recogniser.SetMaxAlternatives(1)  # only then does Vosk give a score
        recogniser.AcceptWaveform(sound)
        alternatives = json.loads(recogniser.FinalResult()).get("alternatives")
        return float(alternatives[0]["confidence"]) if alternatives else float("-inf")
