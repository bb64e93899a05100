"""A grammar, fitted to one model's vocabulary."""

import json
import math
from collections.abc import Callable, Sequence
from itertools import groupby

from host.grammar import UNKNOWN, Grammar, Phrase
from host.margins import UNKNOWN_SHARE


class Phrasebook:
    """Vosk treats a grammar as a bigram model that allows any order, so results are matched here."""

    def __init__(self, grammar: Grammar, knows: Callable[[str], bool]) -> None:
        def sayable(words: str) -> bool:
            # Vosk would drop an unknown word and keep the rest of its phrase.
            return all(word == UNKNOWN or knows(word) for word in words.split())

        self.grammar = grammar
        self.answers = [answer for answer in grammar.answers if sayable(answer)]
        self.near_misses = [(answer, wrong) for answer, wrong in grammar.near_misses if sayable(wrong)]
        usable = [phrase for phrase in grammar.phrases if sayable(phrase.words)]
        self._phrases = {tuple(phrase.words.split()): phrase for phrase in reversed(usable)}
        self._openings = {words[:length] for words in self._phrases for length in range(1, len(words))}
        self._vocabulary = {word for words in self._phrases for word in words}
        self._endings = {words[-1] for words in self._phrases} - {UNKNOWN}
        entries = [phrase.words for phrase in usable for _ in range(phrase.weight)]
        entries += sorted(self._vocabulary - {word for entry in entries for word in entry.split()} - {UNKNOWN})
        entries += filter(sayable, (*grammar.decoys, *grammar.second_thoughts))
        entries += [UNKNOWN] * math.ceil(UNKNOWN_SHARE * len(entries))
        self.json = json.dumps(entries, ensure_ascii=False)

    def _key(self, words: Sequence[str]) -> tuple[str, ...]:
        blurred = (word if word in self._vocabulary else UNKNOWN for word in words)
        return tuple(each for word, run in groupby(blurred) for each in ([word] if word == UNKNOWN else run))

    def match(self, words: Sequence[str]) -> Phrase | None:
        return self._phrases.get(self._key(words))

    def may_end(self, words: Sequence[str]) -> bool:
        if self.may_go_on(words) and ((phrase := self.match(words)) is None or phrase.unfinished):
            return False
        return bool(words) and words[-1] in self._endings and self.grammar.wake in (None, *words)

    def may_go_on(self, words: Sequence[str]) -> bool:
        return self._key(words) in self._openings
