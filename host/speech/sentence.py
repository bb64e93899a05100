"""One open question, heard a sentence at a time.

A clear one-word answer is the `Window`'s, and waits for nothing here. Anything else is cut out when its speaker
stops, written down by a scribe, and given a meaning by the grammar.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import pairwise

from host import margins
from host.grammar import Sentences
from host.intent import Meaning, Sense

from .evidence import Cut
from .outcomes import Missed, Outcome, TakenBack
from .protocol import Written
from .referee import SIDES
from .scribe import Scribe
from .stand_in import StandIn
from .tape import Tape
from .transcriber import Word
from .utterance import SPEECH_SPAN, Speech
from .verdict import Judge
from .window import Proposed, Window

_SELDOM_MEANT = ("abstain",)  # such an answer is more often the start of some remark
_NOT_MADE_OUT = (Sense.UNCLEAR, Sense.CHATTER)
_LEAD_IN = 0.25  # seconds. Speech that starts this near the last cut runs on from it
_SOFT_WORD = 0.42  # seconds of sound before the first loud moment, for a soft "let's" or "I"
_SCRIBE_PATIENCE = 2.5
_NAME_SECONDS = 0.9  # speech no longer than this after the name begins is the name itself
_REST_OF_A_SENTENCE = 1.6
_NOISE = 0.35  # seconds. A sound this short does not end the wait for a request


@dataclass
class _Asked:
    cut: Cut
    written: "Future[Written] | None"
    at: float
    again_from: float | None = None  # where to cut next, if this turns out to be chatter


@dataclass
class _Held:
    """The name, or part of an answer, and until when the rest may begin."""

    cut: Cut
    cut_at: float
    meaning: Meaning
    until: float


@dataclass
class _Hints:
    """What Vosk's first pass has made of the speech so far."""

    proposed: Proposed | None = None
    pressing: bool = False  # it has finished with something, so do not wait for speech that stands out
    name_at: float | None = None
    words: list[str] = field(default_factory=list)


def _the_side(words: Sequence[Word]) -> Word | None:
    """At its loudest, since Vosk finds it again in the echo."""
    sides = [word for word in words if word.text in SIDES]
    is_one_side = len({word.text for word in sides}) == 1
    return max(sides, key=lambda word: word.level) if is_one_side else None


class SentenceWindow:
    def __init__(
        self,
        token: int,
        window: Window,
        sentences: Sentences,
        tape: Tape,
        judge: Judge,
        stand_in: StandIn,
        scribe: Scribe | None,
    ):
        self._token, self._window, self._sentences = token, window, sentences
        self._tape, self._judge, self._scribe = tape, judge, scribe
        self._stand_in = stand_in
        self._opened, self._host_level = tape.now, tape.host_level
        self._read_until = self._opened + margins.ECHO_TAIL
        self._hints = _Hints()
        self._asked: _Asked | None = None
        self._held: _Held | None = None
        self._last: Cut | None = None
        self._is_spoken_to = self._is_mid_sentence = False
        self._chatter = 0  # sentences of it, since the question opened
        self._word_at: tuple[float, float] | None = None  # of a one-word answer that may yet turn out to be a sentence

    @property
    def answered(self) -> bool:
        return self._window.answered

    @property
    def spent(self) -> bool:
        return self._window.spent and not self._asked

    @property
    def named(self) -> bool:
        """The host's name has just been heard, and what goes with it has yet to be judged."""
        waits = self._held and self._held.meaning.sense is Sense.NAME_ALONE
        name_at = self._hints.name_at
        # Vosk can find the name in the end of the host's own prompt, such as "Kenji?".
        is_a_players = name_at is not None and (self._is_spoken_to or name_at > self._opened)
        spotted = is_a_players or (self._asked and self._asked.cut.named)
        return not self.answered and bool(waits or spotted)

    @property
    def can_wait(self) -> bool:
        """Nothing is decided before the name in a debate, nor before the pause that ends a long sentence."""
        if self.answered or self._asked or self._held or self.named or self._hints.proposed:
            return False
        return self._window.only_when_named or self._is_mid_sentence

    def feed(self, block: bytes) -> Outcome | None:
        if self.answered:
            return self._window.feed(block) or self._goes_on()
        speech = self._speech()
        fresh = bool(speech) and speech.end > self._read_until
        ended = fresh and speech.is_over
        self._is_spoken_to, self._is_mid_sentence = fresh, fresh and speech.runs_on
        if outcome := self._first_pass(block, flush=ended and not self._asked):
            return outcome
        if not self._asked:
            if ended or self._cannot_wait(speech if fresh else None):
                self._cut(self._speech())  # afresh, with the words that were just flushed out
            elif self._held and not fresh and self._tape.now > self._held.until:
                return self._nothing_followed(self._held)
        return self._read() if self._asked else None

    @property
    def _ready_scribe(self) -> Scribe | None:
        return self._scribe if self._scribe and self._scribe.ready else None

    def _speech(self) -> Speech:
        return Speech(self._tape.levels, self._opened + margins.ECHO_TAIL, self._soft_words())

    def _soft_words(self) -> list[Word]:
        """ "Kipling" and "East" have no open vowel, so they can be far softer than the rest of their sentence."""
        least = {self._sentences.name: margins.OVER_ROOM} | dict.fromkeys(SIDES, margins.SOFT_SIDE)
        words = [word for word in self._window.words_since(self._tape.now - SPEECH_SPAN) if word.text in least]
        after_the_prompt = [word for word in words if word.start >= self._opened and not word.is_drawn_out]
        if not after_the_prompt:
            return []
        room = self._tape.levels.room()[0]
        return [word for word in after_the_prompt if word.level > room + least[word.text]]

    def _first_pass(self, block: bytes, flush: bool) -> Outcome | None:
        window, hints = self._window, self._hints
        match window.propose(block, flush):
            case Proposed() as proposed if self._needs_no_scribe(proposed):
                self._word_at = (proposed.start, proposed.end)
                return window.take(proposed.intent, proposed.level)
            case Proposed() as proposed:
                hints.proposed, hints.pressing = proposed, True
            case Missed(why="quiet") as missed:
                return missed
            case Missed():
                hints.pressing = True
        words = window.words_since(self._read_until)
        hints.words = [word.text for word in words]
        name = self._sentences.name
        if found := [word.start for word in words if word.text == name]:
            hints.name_at = found[-1]
        elif hints.name_at is None and name in window.partial.split():
            hints.name_at = self._tape.now - _NAME_SECONDS
        return None

    def _needs_no_scribe(self, proposed: Proposed) -> bool:
        """The referee vouches only for the sides, and in running talk Vosk finds "pass" and its like too easily."""
        word = proposed.intent.value
        is_vouched_for = word in SIDES or not (self._chatter or word in _SELDOM_MEANT)
        return proposed.clear and is_vouched_for and not self._held and not self._asked

    def _cannot_wait(self, speech: Speech | None) -> bool:
        """In a loud room no hush ever comes."""
        now, hints = self._tape.now, self._hints
        if hints.proposed and hints.proposed.alone:
            return True
        if hints.name_at is not None and now > hints.name_at + margins.LONGEST_SENTENCE - 1:
            return True
        last = self._window.words_since(self._read_until)[-1:]
        # Vosk finds no word in much of a sentence, so its silence counts for less while a voice stands out.
        is_speaking = speech is not None and now - speech.end < margins.SENTENCE_PAUSE
        lull = margins.PATIENCE if is_speaking else margins.LULL
        stopped = not self._window.partial and now > (last[0].end if last else now) + lull
        return hints.pressing and (speech is None or stopped)

    def _cut(self, speech: Speech) -> None:
        hints, held, now = self._hints, self._held, self._tape.now
        words, read_until = self._window.words_since(self._read_until), self._read_until
        self._hints, self._read_until = _Hints(), now
        self._window.forget()
        stands_out = bool(speech) and speech.end > read_until
        if not stands_out and not words:
            return
        start, end = (speech.start(margins.SENTENCE_GAP), speech.end) if stands_out else (words[0].start, words[-1].end)
        if held:
            start = max(start, read_until - _LEAD_IN)
        elif self._last and start < read_until + _LEAD_IN:  # the last cut came in mid-sentence
            start = min(start, self._last.start)
            if hints.name_at is None and self._may_hold_the_start_of_a_request(self._last):
                hints.name_at = self._last.start
                hints.words = [*self._last.first_pass, *hints.words]
        if hints.proposed and hints.proposed.alone:
            end = hints.proposed.end
        at_name = self._fresh_start(speech, hints.name_at, start) if stands_out and not held else None
        if at_name and now - start > margins.LONGEST_SENTENCE:
            start, at_name = at_name, None
        named = hints.name_at is not None or bool(held and held.meaning.sense is Sense.NAME_ALONE)
        first_pass = [*(held.cut.first_pass if held else ()), *hints.words]
        amid_talk = stands_out and not held and speech.start(margins.AMID_TALK) < start - _LEAD_IN
        cut = Cut(self._sound_since(start), start, end, first_pass, hints.proposed, named, self._opened, amid_talk)
        if not held:
            side = _the_side(words)
            in_a_din = side is not None and self._window.is_in_a_din(side)
            cut = cut._replace(breath=self._breath_after_the_name(words), side=side, in_a_din=in_a_din)
        if self._window.began_before(start):
            return
        if now - start > margins.LONGEST_SENTENCE + margins.MURMUR_PAUSE:
            self._chatter += 1
        elif held or at_name or self._is_worth_it(cut, hints.name_at):
            self._ask(cut, again_from=at_name)

    def _may_hold_the_start_of_a_request(self, cut: Cut) -> bool:
        """Only for Whisper to judge, since Vosk would piece a request together from the name and any noise."""
        return cut.named and not cut.amid_talk and self._ready_scribe is not None

    def _breath_after_the_name(self, words: Sequence[Word]) -> float:
        name = self._sentences.name
        return max((after.start - word.end for word, after in pairwise(words) if word.text == name), default=math.inf)

    def _fresh_start(self, speech: Speech, name_at: float | None, start: float) -> float | None:
        """Where the host was addressed, if that came after other talk and a short gap."""
        if name_at is None:
            return None
        at_name = speech.start(margins.GAP_BEFORE_NAME, before=name_at + 0.2)
        return at_name if at_name > max(start, name_at - _NAME_SECONDS) else None

    def _is_worth_it(self, cut: Cut, name_at: float | None) -> bool:
        """Writing a sentence down is dear, so most talk is left alone."""
        if cut.proposed:
            return True
        if name_at is not None and min(name_at - cut.start, cut.end - name_at) < margins.NAME_AT_AN_END:
            return True
        if self._window.only_when_named:
            return False
        is_brief, has_an_answer = cut.end - cut.start < margins.BRIEF, self._window.holds_an_answer(cut.first_pass)
        if self._chatter >= margins.CHATTERING:
            return has_an_answer and (is_brief or not cut.amid_talk)
        return is_brief or has_an_answer

    def _sound_since(self, start: float) -> bytes:
        earlier, earliest = (self._held.cut.sound, self._held.cut_at) if self._held else (b"", self._opened)
        return earlier + self._tape.since(max(start - _SOFT_WORD, earliest))[0]

    def _ask(self, cut: Cut, again_from: float | None = None) -> None:
        written = None
        if scribe := self._ready_scribe:
            names = [name.replace("-", "").title() for name in self._sentences.players]
            written = scribe.write(cut.sound, names, self._judge.suggestions(cut))
        self._asked = _Asked(cut, written, self._tape.now, again_from)

    def _meaning(self, asked: _Asked) -> Meaning | None:
        """None while the scribe is at work. If it has died or is too slow, Vosk stands in."""
        written = asked.written
        if written and written.done() and not written.cancelled():
            return self._weighed(asked.cut, written.result())
        if written and not written.done() and self._tape.now < asked.at + _SCRIBE_PATIENCE:
            return None
        return self._stand_in.meaning(asked.cut)

    def _weighed(self, cut: Cut, written: Written) -> Meaning:
        """The two scribes mishear different words, so a vote that both of them find is taken."""
        meaning = self._judge.meaning(cut, written)
        likely = self._judge.likely_answer(cut, written) if meaning.sense in _NOT_MADE_OUT else None
        return likely if likely and self._stand_in.meaning(cut) == likely else meaning

    def _read(self) -> Outcome | None:
        asked = self._asked
        assert asked
        if (meaning := self._meaning(asked)) is None:
            return None
        cut, held = asked.cut, self._held
        self._asked = self._held = None
        self._last = cut
        self._chatter += meaning.sense is Sense.CHATTER and not cut.is_short
        match meaning.sense:
            case Sense.CLEAR if meaning.intent:
                self._word_at = (cut.start, cut.end) if cut.proposed and cut.proposed.alone else None
                return self._window.take(meaning.intent, self._tape.levels.peak(cut.start, cut.end))
            case Sense.NAME_ALONE if not held:
                self._held = _Held(cut, asked.at, meaning, cut.end + margins.AFTER_THE_NAME)
            case Sense.NAME_ALONE | Sense.CHATTER if held and (meaning == held.meaning or cut.end < cut.start + _NOISE):
                self._held = held
            case Sense.UNFINISHED:
                self._held = _Held(cut, asked.at, meaning, cut.end + margins.PATIENCE)
            case Sense.CHATTER | Sense.DENIAL if held:
                return Missed(self._token, "unclear" if held.meaning.sense is Sense.UNFINISHED else "unfollowed")
            case Sense.CHATTER | Sense.DENIAL if asked.again_from is not None:
                start = asked.again_from
                self._ask(cut._replace(sound=self._sound_since(start), start=start, amid_talk=True))
            case Sense.UNCLEAR:
                return Missed(self._token, "unclear", self._judge.nearest_side(cut))
            case Sense.UNSURE | Sense.REFUSAL | Sense.BAFFLING | Sense.MIXED | Sense.BOTH:
                return Missed(self._token, meaning.sense.value, meaning.intent)
        return None

    def _nothing_followed(self, held: _Held) -> Outcome:
        self._held = None
        if held.meaning.intent:
            return self._window.take(held.meaning.intent, 0.0)
        return Missed(self._token, "unfollowed")

    def _may_be_the_host(self, since: float) -> bool:
        """It echoes an answer at once, and "East. Bo?" is very like "East? No"."""
        return self._tape.levels.peak(since, self._tape.now) < self._host_level + margins.OVER_THE_HOST

    def _goes_on(self) -> TakenBack | None:
        """ "East" was taken at once, and may yet turn out to be "East? No way"."""
        now = self._tape.now
        if self._word_at and now > self._word_at[1] + margins.GOES_ON:
            start, end = self._word_at
            speech = Speech(self._tape.levels, start)
            resumed = speech.resumed(after=end + margins.PAUSE) if speech else None
            if resumed is None or resumed > end + margins.GOES_ON or self._may_be_the_host(resumed):
                self._word_at = None
            elif now > min(speech.end + margins.PAUSE, end + _REST_OF_A_SENTENCE):
                self._word_at = None
                self._ask(Cut(self._sound_since(start), start, speech.end, [], None, named=False, opened=self._opened))
        if not self._asked or (meaning := self._meaning(self._asked)) is None:
            return None
        self._asked = None
        return self._window.take_back() if meaning.sense is Sense.DENIAL else None
