"""Everything that is known about one utterance, as a plain value that can be saved. It judges nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from host.grammar import Grammar
from host.intent import CHATTER, DETAIL, Intent, Meaning, Risk, Sense, answer

from ..vosk.first_pass import Word
from .segmenter import Utterance


class Candidate(NamedTuple):
    """One meaning, from all the hypotheses that have it. Its words and confidence are those of the likeliest."""

    meaning: Meaning = CHATTER
    words: tuple[str, ...] = ()
    confidence: float = 0.0
    probability: float = 0.0
    share: float = 0.0  # This is its share of all the candidates.
    misfit: float = 0.0
    addresses: bool = False  # It uses the host's name to address someone.
    listed: bool = False  # The host's tables hold its words.
    risk: Risk | None = None
    needs_spelling: bool = False  # It holds or calls for a new name.

    @property
    def sense(self) -> Sense:
        return self.meaning.sense


class Answered(NamedTuple):
    """The answer that has just been taken at this question."""

    value: str
    end: float
    level: float
    prompt_level: float  # The host's latest prompts ended this loud, so it will say the answer back at about this.
    is_overtaken: bool = False  # The next question has taken an answer too, which may be the last word here.
    words_since: tuple[Word, ...] = ()

    def followed_by(self, utterance: Utterance) -> "Answered":
        """Add its words, which replace any that an earlier cut of the same speech gave."""
        earlier = [word for word in self.words_since if word.end <= utterance.start]
        return self._replace(words_since=(*earlier, *(word for word in utterance.words if word.end > self.end)))


@dataclass(frozen=True)
class Evidence:
    utterance: Utterance
    grammar: Grammar
    phrase: Intent | None  # The first pass's words are one of the grammar's phrases, and mean this.
    answers: Mapping[Intent, Word]  # The first pass is sure that it heard these answers, the loudest last.
    holds_an_answer: bool  # It heard an answer or part of one, however doubtfully.
    keywords: Mapping[str, float]  # These are the keyword classifier's probabilities, if it has a view.
    host_level: float  # The host's own voice may be this loud.
    answered: Answered | None = None
    recogniser: str = ""  # This and the rest are filled in once a recogniser has been asked.
    suggested: Intent | None = None  # The first pass's words are a listed wording, and mean this.
    candidates: Sequence[Candidate] = ()  # The likeliest comes first.

    @property
    def said(self) -> list[str]:
        """These are the first pass's words."""
        return [word.text for word in self.utterance.words]

    @property
    def likeliest(self) -> Candidate:
        return self.candidates[0] if self.candidates else Candidate()

    @property
    def proposed(self) -> Candidate:
        """This is the likeliest candidate that would do something, if there is one."""
        return next((each for each in self.candidates if each.meaning.intent), self.likeliest)

    @property
    def is_one_word(self) -> bool:
        """A recogniser is the better judge of that, since the first pass finds stray words in noise."""
        words, sense = self.likeliest.words, self.likeliest.sense
        if not words or sense is Sense.UNCLEAR:
            return self.utterance.is_one_word or len(words or self.said) == 1
        is_a_detail = any(each.meaning.intent and each.meaning.intent.kind == DETAIL for each in self.candidates)
        return len(words) == 1 and sense not in (Sense.NAME_ALONE, Sense.UNFINISHED) and not is_a_detail

    @property
    def word(self) -> Intent | None:
        """This is the answer that a single word was, or else the one that it was nearest to."""
        return self._word[0]

    @property
    def word_as_said(self) -> str:
        """It differs from the answer where that has another name, such as "fist" for West."""
        return self._word[1]

    @property
    def _word(self) -> tuple[Intent | None, str]:
        if not self.is_one_word:
            return None, ""
        clear = [each for each in self.candidates if each.sense is Sense.CLEAR and len(each.words) == 1]
        recognised = [(each.meaning.intent, each.words[0]) for each in clear]
        first_pass = [(intent, word.text) for intent, word in self.answers.items()]
        heard = (*self.said, *self.likeliest.words)
        near = [(answer(own), own) for own, wrong in self.grammar.near_misses if wrong in heard]
        in_order = [*recognised, *first_pass] if self.likeliest in clear else [*first_pass, *recognised]
        return next(iter([*in_order, *near]), (None, ""))

    def probability(self, intent: Intent | None) -> float:
        return sum(each.probability for each in self.candidates if each.meaning.intent == intent)
