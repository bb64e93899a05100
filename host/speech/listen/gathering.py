"""Gathers the evidence about an utterance: first what is cheap, and then the meanings of a recogniser's hypotheses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from host.grammar import UNKNOWN, Sentences
from host.intent import Meaning, Sense

from ..vosk.first_pass import Word
from ..vosk.phrasebook import Phrasebook
from .evidence import Candidate, Evidence
from .keywords import SIDES, SPAN, shipped
from .recogniser import Hypotheses, Hypothesis
from .segmenter import ECHO_TAIL, WORD_PAUSE, Utterance
from .tape import Tape

_SURE = 0.6  # The first pass has heard a word at this confidence. Less lets in words that it made of noise.


def from_the_first_pass(utterance: Utterance, book: Phrasebook, host_level: float) -> Evidence:
    words = utterance.words
    sure = [word for word in words if word.confidence >= _SURE and not word.is_stretched]
    phrase = book.match([word.text for word in words]) if len(sure) == len(words) else None
    each_alone = [(book.match([word.text]), word) for word in sorted(sure, key=lambda word: word.level)]
    answers = {found.intent: word for found, word in each_alone if found and not found.unfinished}
    holds_an_answer = any(book.match([word.text]) for word in words)
    intent = phrase.intent if phrase else None
    return Evidence(utterance, book.grammar, intent, answers, holds_an_answer, {}, host_level)


def with_keywords(evidence: Evidence, tape: Tape, opened: float) -> Evidence:
    """The prompt and its echo are left out, or they would count as a second voice."""
    utterance, sides = evidence.utterance, [word for word in evidence.answers.values() if word.text in SIDES]
    if not set(SIDES) <= set(evidence.grammar.answers) or utterance.is_too_long or not (sides or utterance.is_short):
        return evidence
    word: Word | Utterance = sides[-1] if sides else utterance  # In a loud room, an utterance runs on into the babble.
    after_the_prompt = min(max(opened, word.start - ECHO_TAIL / 2), opened + ECHO_TAIL)
    end = word.end + WORD_PAUSE + ECHO_TAIL / 2
    probabilities = shipped().classify(tape.sound(max(end - SPAN, after_the_prompt), end))
    return replace(evidence, keywords=probabilities._asdict())


def suggestions(evidence: Evidence, sentences: Sentences) -> list[str]:
    """Return the first pass's words, spelt as Whisper would, if they mean something."""
    host, names = sentences.name, {word for name in sentences.players for word in name.split()}
    words = [word.title() if word in (host, *names) else word for word in evidence.said if word != UNKNOWN]
    text = " ".join(words).replace(f"{host.title()} ", f"{host.title()}, ")
    meaning = sentences.meaning(text)
    is_nothing = meaning.sense in (Sense.CHATTER, Sense.BAFFLING, Sense.REFUSAL)
    return [] if is_nothing or (meaning.intent and not sentences.is_listed(text)) else [text]


def with_hypotheses(evidence: Evidence, recogniser: str, hypotheses: Hypotheses, sentences: Sentences) -> Evidence:
    by_meaning = defaultdict(list)
    for hypothesis in sorted(hypotheses, key=lambda each: each.probability, reverse=True):
        meaning, hypothesis = _understood(hypothesis, evidence, sentences)
        by_meaning[meaning].append(hypothesis)
    total = sum(each.probability for each in hypotheses) or 1.0
    candidates = [_candidate(meaning, own, total, sentences) for meaning, own in by_meaning.items()]
    candidates.sort(key=lambda each: each.probability, reverse=True)
    said = " ".join(evidence.said)
    meaning = sentences.meaning(said)
    is_a_wording = meaning.sense is Sense.CLEAR and sentences.is_listed(said) and UNKNOWN not in said
    suggested = meaning.intent if is_a_wording else None
    return replace(evidence, recogniser=recogniser, suggested=suggested, candidates=candidates)


def _understood(hypothesis: Hypothesis, evidence: Evidence, sentences: Sentences) -> tuple[Meaning, Hypothesis]:
    """In a lull, a listed request after a word that only the first pass heard as the host's name is worth a check."""
    meaning, words, name = sentences.meaning(hypothesis.text), hypothesis.text.lower().split(), sentences.name
    if name in evidence.said[:2] and not (name in words or meaning.intent or evidence.utterance.amid_talk):
        for misheard in range(1, evidence.said.index(name) + 3):  # The name may have been written as two words.
            if sentences.is_listed(text := " ".join([name, *words[misheard:]])):
                unsure = Meaning(Sense.UNSURE, sentences.meaning(text).intent)
                return unsure, hypothesis._replace(text=text, addresses=True)
    return meaning, hypothesis


def _candidate(meaning: Meaning, hypotheses: Sequence[Hypothesis], total: float, sentences: Sentences) -> Candidate:
    likeliest, probability = hypotheses[0], sum(each.probability for each in hypotheses)
    words = tuple(likeliest.text.lower().split())
    return Candidate(
        meaning,
        words,
        likeliest.confidence,
        probability,
        share=probability / total,
        misfit=min(each.misfit for each in hypotheses),  # A name has several spellings.
        addresses=likeliest.addresses and sentences.name in words,
        listed=sentences.is_listed(likeliest.text),
        risk=sentences.risk(meaning.intent) if meaning.intent else None,
        needs_spelling=bool(meaning.intent and sentences.needs_spelling(meaning.intent)),
    )
