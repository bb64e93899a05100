"""One open question. Sound goes one way through it: segmenter, recogniser, intents, `accept`, decision."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cache

from msgspec.structs import replace as changed

from host.grammar import Grammar

from ..vosk.first_pass import FirstPass
from ..vosk.model import Model
from .accept import accept
from .decision import Action, Decision
from .evidence import Answered, Evidence, from_the_first_pass, suggestions, with_hypotheses
from .keywords import SIDES, SPAN, KeywordClassifier
from .recogniser import Hypotheses, Recogniser
from .segmenter import ECHO_TAIL, WORD_PAUSE, Segmenter, State, Utterance
from .tape import Tape

SECOND_THOUGHTS = (
    2.4  # An answer can be taken back for this many seconds. Longer may undo it on the next player's word.
)
_WHISPER_PATIENCE = 2.5  # After this many seconds, Whisper counts as hung, and Vosk takes the utterance.
_UNFINISHED = ("name_alone", "part_of_an_answer")
_keyword_classifier = cache(KeywordClassifier)


class Gatherer:
    """It turns sound into evidence, as far as that needs no recogniser."""

    def __init__(self, model: Model, grammar: Grammar, tape: Tape, host_level: float) -> None:
        self._book, self._tape, self._host_level = model.phrasebook(grammar), tape, host_level
        self.grammar = grammar
        self.segmenter = Segmenter(self._book, FirstPass(model.decoder(self._book.json), tape), tape)

    def evidence(self, utterance: Utterance) -> Evidence:
        evidence = from_the_first_pass(utterance, self._book)
        return replace(evidence, keywords=self._keywords(evidence), host_level=self._host_level)

    def _keywords(self, evidence: Evidence) -> dict[str, float]:
        """The prompt and its echo are left out, or they would count as a second voice."""
        utterance, opened = evidence.utterance, self.segmenter.opened
        sides = [word for word in evidence.answers.values() if word.text in SIDES]
        if (
            not set(SIDES) <= set(evidence.grammar.answers)
            or utterance.is_too_long
            or not (sides or utterance.is_short)
        ):
            return {}
        word = sides[-1] if sides else utterance  # In a loud room, the utterance runs on into the babble.
        after_the_prompt = min(max(opened, word.start - ECHO_TAIL / 2), opened + ECHO_TAIL)
        end = word.end + WORD_PAUSE + ECHO_TAIL / 2
        return _keyword_classifier().classify(self._tape.sound(max(end - SPAN, after_the_prompt), end))._asdict()


@dataclass
class _Pending:
    evidence: Evidence
    recogniser: Recogniser | None = None
    hypotheses: "Future[Hypotheses] | None" = None
    asked_at: float = 0.0


class Question:
    def __init__(
        self, token: int, gatherer: Gatherer, tape: Tape, whisper: Recogniser | None, vosk: Recogniser
    ) -> None:
        self._token, self._gatherer, self._segmenter, self._tape = token, gatherer, gatherer.segmenter, tape
        self._whisper, self._vosk = whisper, vosk
        self._pending: deque[_Pending] = deque()
        self._held: tuple[Decision, Utterance] | None = None  # It waits to see whether the speaker goes on.
        self._listen_until = float("inf")
        self.answered: Answered | None = None

    @property
    def is_over(self) -> bool:
        return self._tape.now > self._listen_until and not self._pending

    @property
    def named(self) -> bool:
        """The host's name has just been heard, and what goes with it has yet to be judged."""
        is_pending = any(each.evidence.grammar.name in each.evidence.said for each in self._pending)
        return not self.answered and (self._segmenter.named or is_pending)

    @property
    def can_wait(self) -> bool:
        """Nothing would be decided later if the next few blocks came late."""
        return not (self.answered or self._pending or self._held or self.named) and self._segmenter.can_wait

    def feed(self, block: bytes) -> Decision | None:
        is_last_chance = self._tape.now > self._listen_until
        if utterance := self._segmenter.finish() if is_last_chance else self._segmenter.feed(block):
            self._pending.append(_Pending(self._gatherer.evidence(utterance)))
        if self._pending and (decision := self._decide(self._pending[0])):
            utterance = self._pending.popleft().evidence.utterance
            if decision.reason not in _UNFINISHED:
                self._held = self._held if decision.action is Action.IGNORE else None
                return self._given(decision, utterance)
            self._held = decision, utterance
        if self._held and not self._pending and self._segmenter.state is State.SILENCE:
            held, self._held = self._held, None
            return self._given(*held)
        return None

    def _decide(self, pending: _Pending) -> Decision | None:
        """Return None while a recogniser is at work."""
        evidence = replace(pending.evidence, answered=self.answered)
        sentences, now = evidence.grammar.sentences, self._tape.now
        if decision := accept(evidence):
            return decision
        assert sentences
        future = pending.hypotheses
        has_failed = future and (
            future.cancelled() or (not future.done() and now > pending.asked_at + _WHISPER_PATIENCE)
        )
        if not future or has_failed:
            pending.recogniser = self._whisper if self._whisper and self._whisper.ready and not future else self._vosk
            future = pending.recogniser.recognise(evidence.utterance.sound, sentences, suggestions(evidence, sentences))
            pending.hypotheses, pending.asked_at = future, now
        if not (pending.recogniser and future.done()) or future.cancelled():
            return None
        return accept(with_hypotheses(evidence, pending.recogniser.name, future.result(), sentences))

    def _given(self, decision: Decision, utterance: Utterance) -> Decision:
        if decision.action is Action.TAKE and decision.intent:
            value = decision.intent.own_answer
            self.answered = Answered(value, utterance.end, utterance.level)
            self._listen_until = self._tape.now + SECOND_THOUGHTS * (value in self._gatherer.grammar.answers)
        elif decision.action is Action.TAKE_BACK:
            self._listen_until = self._tape.now
            self._pending.clear()
        return changed(decision, token=self._token)
