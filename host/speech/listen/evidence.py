"""Everything that is known about one utterance, as a plain value. It judges nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec.structs import replace as changed

from host.grammar import UNKNOWN, Grammar, Sentences
from host.intent import CHATTER, Intent, Meaning, Risk, Sense, answer

from ..vosk.first_pass import Word
from ..vosk.phrasebook import Phrasebook
from .recogniser import Hypotheses, Hypothesis
from .segmenter import Utterance

_SURE = 0.6  # The first pass has heard a word at this confidence. Less lets in words that it made of noise.
_SECONDED = 3.0  # A meaning counts this many times if the first pass heard it too. More follows Vosk's priors.


class Candidate(NamedTuple):
    """One meaning, with all the hypotheses that have it."""

    meaning: Meaning = CHATTER
    best: Hypothesis = Hypothesis("", 0.0, 0.0)
    probability: float = 0.0
    share: float = 0.0  # This is its share of all the candidates.
    listed: bool = False  # The host's tables hold its best wording.
    risk: Risk | None = None

    @property
    def words(self) -> list[str]:
        return self.best.text.lower().split()


class Answered(NamedTuple):
    """The answer that has just been taken at this question."""

    value: str
    end: float
    level: float


@dataclass(frozen=True)
class Evidence:
    utterance: Utterance
    grammar: Grammar
    phrase: Intent | None = None  # The first pass's words are one of the grammar's phrases, and mean this.
    answers: Mapping[Intent, Word] = field(default_factory=dict)  # It heard these whole answers, each in one word.
    holds_an_answer: bool = False  # It heard an answer or part of one, however doubtfully.
    keywords: Mapping[str, float] = field(default_factory=dict)  # These are the keyword classifier's probabilities.
    host_level: float = 0.0  # The host's own voice may be this loud.
    answered: Answered | None = None
    recogniser: str | None = None  # It is None until a recogniser has been asked.
    suggested: Intent | None = None  # The first pass's words are a listed wording, and mean this.
    candidates: Sequence[Candidate] = ()  # The likeliest comes first.

    @property
    def said(self) -> list[str]:
        return [word.text for word in self.utterance.words]

    @property
    def likeliest(self) -> Candidate:
        return self.candidates[0] if self.candidates else Candidate()

    @property
    def best(self) -> Candidate:
        """This is the likeliest candidate that would do something, if there is one."""
        return next((each for each in self.candidates if each.meaning.intent), self.likeliest)

    @property
    def is_one_word(self) -> bool:
        """A recogniser is the better judge of that, since the first pass finds stray words in noise."""
        words, sense = self.likeliest.words, self.likeliest.meaning.sense
        if not words or sense is Sense.UNCLEAR:
            return self.utterance.is_one_word or len(words or self.said) == 1
        return len(words) == 1 and sense not in (Sense.NAME_ALONE, Sense.UNFINISHED)

    @property
    def word(self) -> Intent | None:
        """This is the answer that a single word was, or else the one that it was nearest to."""
        if not self.is_one_word:
            return None
        recognised = [
            each.meaning.intent
            for each in self.candidates
            if each.meaning.sense is Sense.CLEAR and len(each.words) == 1
        ]
        near = [answer(own) for own, wrong in self.grammar.near_misses if wrong in (*self.said, *self.likeliest.words)]
        likeliest = recognised[:1] if self.likeliest.meaning.sense is Sense.CLEAR else []
        return next(iter([*likeliest, *self.answers, *recognised, *near]), None)

    @property
    def lone_phrase(self) -> Intent | None:
        """The first pass heard this whole phrase, and the recogniser's likeliest meaning is no whole one."""
        is_whole = self.phrase and "?" not in self.phrase.own_answer
        return self.phrase if is_whole and self.likeliest.meaning.sense not in (Sense.CLEAR, Sense.UNSURE) else None

    @property
    def intent(self) -> Intent | None:
        """This is what would be taken or checked."""
        return self.word or self.lone_phrase or self.best.meaning.intent

    def probability(self, intent: Intent | None) -> float:
        return sum(each.probability for each in self.candidates if each.meaning.intent == intent)


def from_the_first_pass(utterance: Utterance, book: Phrasebook) -> Evidence:
    words = utterance.words
    sure = [word for word in words if word.confidence >= _SURE and not word.is_stretched]
    phrase = book.match([word.text for word in words]) if len(sure) == len(words) else None
    alone = [(book.match([word.text]), word) for word in sorted(sure, key=lambda word: word.level)]
    answers = {found.intent: word for found, word in alone if found and not found.unfinished}
    holds_an_answer = any(book.match([word.text]) for word in words)
    return Evidence(utterance, book.grammar, phrase.intent if phrase else None, answers, holds_an_answer)


def suggestions(evidence: Evidence, sentences: Sentences) -> list[str]:
    """Return the first pass's words, spelt as Whisper would, if they mean something."""
    host, names = sentences.name, {word for name in sentences.players for word in name.split()}
    words = [word.title() if word in (host, *names) else word for word in evidence.said if word != UNKNOWN]
    text = " ".join(words).replace(f"{host.title()} ", f"{host.title()}, ")
    meaning = sentences.meaning(text)
    is_nothing = meaning.sense in (Sense.CHATTER, Sense.BAFFLING, Sense.REFUSAL)
    return [] if is_nothing or (meaning.intent and not sentences.is_listed(text)) else [text]


def _understood(hypothesis: Hypothesis, evidence: Evidence, sentences: Sentences) -> tuple[Meaning, Hypothesis]:
    """A listed request after a word that only the first pass heard as the host's name is worth a check."""
    meaning, words, name = sentences.meaning(hypothesis.text), hypothesis.text.lower().split(), sentences.name
    if name in evidence.said[:2] and not (name in words or meaning.intent or evidence.utterance.amid_talk):
        for text in (" ".join([name, *words[misheard:]]) for misheard in range(1, evidence.said.index(name) + 3)):
            if sentences.is_listed(text):
                return Meaning(Sense.UNSURE, sentences.meaning(text).intent), changed(
                    hypothesis, text=text, addresses=True
                )
    return meaning, hypothesis


def with_hypotheses(evidence: Evidence, recogniser: str, hypotheses: Hypotheses, sentences: Sentences) -> Evidence:
    by_meaning = defaultdict(list)
    for hypothesis in sorted(hypotheses, key=lambda each: each.probability, reverse=True):
        meaning, hypothesis = _understood(hypothesis, evidence, sentences)
        by_meaning[meaning].append(hypothesis)
    seconded = [sentences.meaning(text) for text in suggestions(evidence, sentences)]
    totals = {meaning: sum(each.probability for each in own) for meaning, own in by_meaning.items()}
    weights = {meaning: total * (_SECONDED if meaning in seconded else 1) for meaning, total in totals.items()}
    candidates = [
        Candidate(
            meaning,
            changed(own[0], misfit=min(each.misfit for each in own)),  # A name has several spellings.
            totals[meaning],
            weights[meaning] / (sum(weights.values()) or 1.0),
            sentences.is_listed(own[0].text),
            sentences.risk(meaning.intent) if meaning.intent else None,
        )
        for meaning, own in by_meaning.items()
    ]
    candidates.sort(key=lambda each: each.share, reverse=True)
    is_whole = UNKNOWN not in evidence.said
    suggested = next((meaning.intent for meaning in seconded if meaning.sense is Sense.CLEAR and is_whole), None)
    return replace(evidence, recogniser=recogniser, suggested=suggested, candidates=candidates)
