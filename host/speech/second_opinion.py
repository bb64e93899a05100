"""A second pass over one phrase, without the priors.

The first pass leans toward whatever makes sense, so it will find a phrase in almost any speech. Here the sound is
scored as the phrase, as a free run of unknown sounds, as its near misses, and as the opposite answer.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from host.grammar import UNKNOWN
from host.margins import (
    A_LETTER,
    COMMAND_OVER_FREE_RUN,
    ECHO_TAIL,
    FREE_LETTERS,
    LONG,
    LONG_MORE,
    OVER_FALSE_WAKE,
    OVER_FREE_RUN,
    OVER_NEAR_MISS,
    OVER_OPPOSITE,
    OVER_OPPOSITE_UNREFEREED,
    SENTENCE_OVER_FALSE_WAKE,
)

from .blocks import RATE
from .phrasebook import Phrasebook
from .referee import SIDES, SPAN, Call, Referee
from .transcriber import Word

LEAD_IN, RUN_OUT = 0.2, 0.33  # seconds
_SOFT_START = 0.1  # seconds before a word's first loud sound
FREE_RUN = " ".join([UNKNOWN] * 20)
_referee = cache(Referee)


class SecondOpinion:
    def __init__(self, recogniser: Callable[[str], Any], sound_since: Callable[[float], tuple[bytes, float]]) -> None:
        self._recogniser, self._sound_since = recogniser, sound_since
        self._call = lru_cache(2)(_referee().call)

    def call(self, began: float, end: float, opened: float) -> Call:
        """The referee's, on one word. The prompt and its echo are left out, or they would count as a second voice."""
        after_the_prompt = min(max(opened, began - _SOFT_START), opened + ECHO_TAIL)
        sound, start = self._sound_since(max(end + RUN_OUT - SPAN, after_the_prompt))
        return self._call(sound[: 2 * round((end + RUN_OUT - start) * RATE)])

    def agrees(self, words: Sequence[Word], book: Phrasebook) -> bool:
        said, (sound, start) = [word.text for word in words], self._sound_since(words[0].start - LEAD_IN)
        sound = sound[: 2 * round((words[-1].end + RUN_OUT - start) * RATE)]
        own = self._score([" ".join(said)], sound)
        # The first two answers are the opposites, and taking one for the other is the worst mistake.
        swap = dict(zip(book.answers[:2], reversed(book.answers[:2]), strict=True))
        opposite = [swap.get(text, text) for text in said]
        near = [" ".join([wrong, *said[1:]]) for word, wrong in book.near_misses if word == said[0]]
        if said[0] == book.grammar.wake:
            contests = [(near, OVER_FALSE_WAKE), ([FREE_RUN], COMMAND_OVER_FREE_RUN)]
        else:
            one_word = len(words) == 1
            drawn_out = one_word and words[0].end - words[0].start > LONG
            plain = np.clip(A_LETTER * (len("".join(said)) - FREE_LETTERS), *OVER_FREE_RUN)
            contests = [(near if one_word else [], OVER_NEAR_MISS), ([FREE_RUN], plain + LONG_MORE * drawn_out)]
        if opposite != said:
            is_unrefereed = len(said) == 1 and said[0] not in SIDES
            contests.append(([" ".join(opposite)], OVER_OPPOSITE_UNREFEREED if is_unrefereed else OVER_OPPOSITE))
        return all(own - self._score(rivals, sound) >= margin for rivals, margin in contests if rivals)

    def bears_out(self, said: Sequence[str], name: str, sound: bytes, book: Phrasebook, a_letter: float) -> bool:
        """For a whole sentence, which may hold the host's name. It must beat a free run by so much for each letter."""
        own = self._score([" ".join(said)], sound)
        false_wakes = [wrong for word, wrong in book.near_misses if word == name and name in said]
        near = [" ".join(wrong if text == name else text for text in said) for wrong in false_wakes]
        contests = [([FREE_RUN], a_letter * len("".join(said))), (near, SENTENCE_OVER_FALSE_WAKE)]
        return all(own - self._score(rivals, sound) >= margin for rivals, margin in contests if rivals)

    def _score(self, phrases: Sequence[str], sound: bytes) -> float:
        recogniser = self._recogniser(json.dumps(phrases, ensure_ascii=False))
        recogniser.SetMaxAlternatives(1)  # only then does Vosk give a score
        recogniser.AcceptWaveform(sound)
        alternatives = json.loads(recogniser.FinalResult()).get("alternatives")
        return float(alternatives[0]["confidence"]) if alternatives else float("-inf")
