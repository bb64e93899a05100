"""A question's short phrases, fitted to one model's vocabulary."""

import json
import math
from collections.abc import Callable, Sequence
from itertools import groupby

from host.grammar import UNKNOWN, Grammar, Phrase

_UNKNOWN_SHARE = 0.02  # Unknown words get this share of the priors. More bends less talk into phrases, and loses some.


def grammar_json(entries: Sequence[str]) -> str:
    """An entry's prior is the number of times that it is listed."""
    return json.dumps([*entries, *[UNKNOWN] * math.ceil(_UNKNOWN_SHARE * len(entries))], ensure_ascii=False)


class Phrasebook:
    """Vosk treats a grammar as a bigram model that allows any order, so its results are matched here."""

    def __init__(self, grammar: Grammar, knows: Callable[[str], bool]) -> None:
        def sayable(words: str) -> bool:
            # Vosk would drop an unknown word and keep the rest of its phrase.
            return all(word == UNKNOWN or knows(word) for word in words.split())

        self.grammar = grammar
        usable = [phrase for phrase in grammar.phrases if sayable(phrase.words)]
        self._phrases = {tuple(phrase.words.split()): phrase for phrase in reversed(usable)}
        self._vocabulary = {word for words in self._phrases for word in words}
        entries = [phrase.words for phrase in usable for _ in range(phrase.weight)]
        entries += sorted(self._vocabulary - {word for entry in entries for word in entry.split()} - {UNKNOWN})
        self.json = grammar_json([*entries, *filter(sayable, (*grammar.decoys, *grammar.second_thoughts))])

    def match(self, words: Sequence[str]) -> Phrase | None:
        blurred = groupby(word if word in self._vocabulary else UNKNOWN for word in words)
        return self._phrases.get(tuple(each for word, run in blurred for each in ([word] if word == UNKNOWN else run)))

    def is_an_answer(self, word: str) -> bool:
        phrase = self.match([word])
        return bool(phrase and not phrase.unfinished)

    def is_part_of_an_answer(self, word: str) -> bool:
        phrase = self.match([word])
        return bool(phrase and phrase.unfinished)
