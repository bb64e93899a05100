"""One open question. Sound goes one way through it: segmenter, recogniser, intents, `accept`, decision."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from host.grammar import Grammar, Sentences
from host.intent import ANSWER, DECLARATION

from ..vosk.first_pass import FirstPass
from ..vosk.model import Model
from . import gathering
from .accept import accept
from .decision import Action, Decision
from .evidence import Answered, Evidence
from .recogniser import Hypotheses, Recogniser
from .segmenter import Segmenter, State, Utterance
from .tape import Tape

SECOND_THOUGHTS = 2.4  # A correction must begin in so many seconds. More may undo an answer on the next player's word.
_PATIENCE = 2.5  # After so many seconds a recogniser counts as hung. Less gives up on a slow laptop's Whisper.
_UNFINISHED = ("name_alone", "part_of_an_answer")


class _Recognition:
    """One utterance on its way through the first recogniser that is ready, and the next if that one fails."""

    def __init__(self, evidence: Evidence, recognisers: Sequence[Recogniser]) -> None:
        self.evidence, self._untried = evidence, deque(recognisers)
        self._asked: tuple[str, Future[Hypotheses], float] | None = None

    def result(self, sentences: Sentences, now: float) -> Evidence | None:
        while self._untried and (not self._asked or self._has_failed(*self._asked[1:], now)):
            if (recogniser := self._untried.popleft()).ready:
                suggested = gathering.suggestions(self.evidence, sentences)
                future = recogniser.recognise(self.evidence.utterance.sound, sentences, suggested)
                self._asked = recogniser.name, future, now
        assert self._asked
        name, future, _ = self._asked
        return gathering.with_hypotheses(self.evidence, name, future.result(), sentences) if future.done() else None

    @staticmethod
    def _has_failed(future: Future[Hypotheses], asked_at: float, now: float) -> bool:
        return future.cancelled() or (not future.done() and now > asked_at + _PATIENCE)


class Question:
    def __init__(
        self,
        token: int,
        grammar: Grammar,
        model: Model,
        tape: Tape,
        recognisers: Sequence[Recogniser],
        host_level: float,
        prompt_level: float,
    ) -> None:
        self._token, self._grammar, self._book, self._tape = token, grammar, model.phrasebook(grammar), tape
        self._recognisers, self._host_level, self._prompt_level = recognisers, host_level, prompt_level
        self._segmenter = Segmenter(self._book, FirstPass(model.decoder(self._book.json), tape), tape)
        self._pending: deque[_Recognition] = deque()
        self._held: tuple[Decision, Utterance] | None = None  # This waits to see whether the speaker goes on.
        self._listen_until = float("inf")
        self.answered: Answered | None = None

    @property
    def is_over(self) -> bool:
        return self._tape.now > self._listen_until and not self._pending

    @property
    def named(self) -> bool:
        """The host's name has just been heard, and what goes with it has yet to be judged."""
        is_pending = any(self._grammar.name in each.evidence.said for each in self._pending)
        return not self.answered and (self._segmenter.named or is_pending)

    @property
    def has_talk(self) -> bool:
        return self._segmenter.has_talk and not self.answered

    @property
    def can_wait(self) -> bool:
        """Nothing would be decided later if the next few blocks came late."""
        is_busy = self.answered or self._pending or self._held or self.named
        return not is_busy and (self._grammar.needs_name or self._segmenter.is_mid_sentence)

    def feed(self, block: bytes) -> Decision | None:
        if evidence := self.evidence(block):
            self._pending.append(_Recognition(evidence, self._recognisers))
        if self._pending and (decision := self._decide(self._pending[0])):
            utterance = self._pending.popleft().evidence.utterance
            if decision.action is Action.IGNORE:
                self._doubt_a_list_that_ran_into(utterance)
                return self._given(decision, utterance)
            self._held = decision, utterance
            if decision.reason not in _UNFINISHED and not self._is_a_list(decision, utterance):
                return self._release()
        return self._release() if self._held and not self._pending and self._speaker_has_stopped() else None

    def overtake(self) -> Decision | None:
        """Judge what has followed the answer at once, since the next question has taken the last word of it."""
        assert self.answered
        self.answered, self._listen_until = self.answered._replace(is_overtaken=True), 0.0
        self._pending.clear()
        return self.feed(b"")

    def _is_a_list(self, decision: Decision, utterance: Utterance) -> bool:
        """Whoever reads out a show of hands stops to look round, and may then add to it or put it right."""
        is_of_votes = decision.intent is not None and decision.intent.kind in (ANSWER, DECLARATION)
        return self._grammar.takes_a_list and is_of_votes and not (utterance.is_one_word or self.answered)

    def _doubt_a_list_that_ran_into(self, talk: Utterance) -> None:
        """The words that were not understood may have changed it."""
        if self._held and self._is_a_list(*self._held) and talk.start < self._held[1].end:
            decision, utterance = self._held
            self._held = Decision(Action.CHECK, "doubtful_sentence", decision.intent), utterance

    def _speaker_has_stopped(self) -> bool:
        assert self._held
        may_go_on = self._is_a_list(*self._held) and self._segmenter.may_go_on(self._held[1])
        return self._segmenter.state is State.SILENCE and not may_go_on

    def _release(self) -> Decision:
        assert self._held
        held, self._held = self._held, None
        return self._given(*held)

    def evidence(self, block: bytes) -> Evidence | None:
        """If an utterance ends with this block, return what is known of it without a recogniser."""
        is_too_late = self._tape.now > self._listen_until
        if not (utterance := self._segmenter.finish() if is_too_late else self._segmenter.feed(block)):
            return None
        evidence = gathering.from_the_first_pass(utterance, self._book, self._host_level)
        return gathering.with_keywords(evidence, self._tape, self._segmenter.opened)

    def _decide(self, recognition: _Recognition) -> Decision | None:
        """Return None while a recogniser is at work."""
        if decision := accept(replace(recognition.evidence, answered=self.answered)):
            return decision
        assert self._grammar.sentences
        recognised = recognition.result(self._grammar.sentences, self._tape.now)
        return accept(replace(recognised, answered=self.answered)) if recognised else None

    def _given(self, decision: Decision, utterance: Utterance) -> Decision:
        if decision.action is Action.TAKE and decision.intent:
            value = decision.intent.own_answer
            self.answered = Answered(value, utterance.end, utterance.level, self._prompt_level)
            self._listen_until = self._tape.now + (SECOND_THOUGHTS if value in self._grammar.answers else 0)
        elif decision.action is Action.TAKE_BACK:
            self._listen_until = 0.0
            self._pending.clear()
        elif self.answered and not self.answered.is_overtaken:
            self.answered = self.answered.followed_by(utterance)
            self._await_a_correction(self.answered)
        return decision._replace(token=self._token)

    def _await_a_correction(self, answered: Answered) -> None:
        """Whoever has said "no" in time may stop for the host before saying what they meant."""
        for word in answered.words_since:
            if word.text in self._grammar.second_thoughts and word.start < answered.end + SECOND_THOUGHTS:
                self._listen_until = max(self._listen_until, word.end + SECOND_THOUGHTS)
