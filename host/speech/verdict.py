"""Weighs what a scribe wrote against what Vosk's first pass and the referee made of the same sound."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from host import margins
from host.grammar import UNKNOWN, Meaning, Sense, Sentences

from .phrasebook import Phrasebook
from .protocol import Reading, Written
from .referee import SIDES
from .scribe import VoskScribe
from .second_opinion import SecondOpinion
from .transcriber import Word
from .window import Proposed

_CHATTER, _UNCLEAR = Meaning(Sense.CHATTER), Meaning(Sense.UNCLEAR)
_ACTS = (Sense.CLEAR, Sense.UNSURE, Sense.UNFINISHED, Sense.NAME_ALONE)
_HEY_MISHEARD = ("to", "the", "i", "for", "am", "on", "i'm")


class Cut(NamedTuple):
    """One stretch of speech."""

    sound: bytes
    start: float
    end: float
    first_pass: list[str]
    proposed: Proposed | None
    named: bool  # by the first pass, in this or in the sound held before it
    opened: float  # its question

    @property
    def is_short(self) -> bool:
        return self.end - self.start < margins.ONE_WORD

    def proposes(self, meaning: Meaning) -> bool:
        return bool(self.proposed and self.proposed.meaning == meaning.line)


class _Case(NamedTuple):
    """What speaks for one meaning."""

    meaning: Meaning
    odds: float  # of all its readings together
    share: float  # of all readings, counted more if Vosk heard it too
    best: Reading
    seconded: bool

    @property
    def clarity(self) -> float:
        """The mean probability of a word, counting the end as one."""
        return float(self.best.odds ** (1 / (len(self.best.words) + 1)))

    def reaches(self, least: tuple[float, float]) -> bool:
        return self.share >= least[0] and self.clarity >= least[1]


def _is_hailed(words: Sequence[Word], name: str) -> bool:
    """A greeting comes before the name, or a breath after it, where talk of the author runs straight on."""
    at = [word.text for word in words].index(name)
    return at + 1 < len(words) and (at > 0 or words[1].start - words[0].end >= margins.BREATH_AFTER_NAME)


class Judge:
    def __init__(self, sentences: Sentences, book: Phrasebook, opinion: SecondOpinion, vosk: VoskScribe) -> None:
        self._sentences, self._book, self._opinion, self._vosk = sentences, book, opinion, vosk
        self._names = {word for name in sentences.players for word in name.split()}

    def second_pass(self, cut: Cut) -> list[Word]:
        return self._vosk.words(cut.sound, self._sentences)

    def suggestions(self, cut: Cut, by_vosk: Sequence[Word]) -> list[str]:
        """What either of Vosk's passes heard, if it means something, spelt as Whisper would."""
        names, texts = {self._sentences.name, *self._names}, []
        for words in (cut.first_pass, [word.text for word in by_vosk]):
            text = " ".join(word.title() if word in names else word for word in words if word != UNKNOWN)
            if text not in texts and self._sentences.meaning(text).sense is not Sense.CHATTER:
                texts.append(text)
        return texts

    def by_whisper(self, cut: Cut, by_vosk: Sequence[Word], written: Written) -> Meaning:
        cases = self._cases(written, self.suggestions(cut, by_vosk))
        acts = [case for case in cases if case.meaning.sense in _ACTS]
        clear = [case for case in acts if case.meaning.sense is Sense.CLEAR]
        if (long_answer := self._long_answer(cut)) and all(case.meaning == long_answer for case in clear):
            return long_answer  # Whisper drops a word that is said twice
        for case in self._candidates(cases, acts, clear):
            rival = max((other.share for other in clear if other.meaning.line != case.meaning.line), default=0.0)
            if meaning := self._borne_out(cut, case, contested=rival > case.share * margins.RIVAL_SHARE):
                return meaning
        return self._missed(cut, cases[0], acts[0] if acts else None)

    def _cases(self, written: Written, suggested: Sequence[str]) -> list[_Case]:
        """The likeliest first."""
        readings = defaultdict(list)
        for reading in sorted(written, key=lambda reading: reading.odds, reverse=True):
            readings[self._sentences.meaning(reading.text)].append(reading)
        seconded = set(map(self._sentences.meaning, suggested))
        odds = {meaning: sum(reading.odds for reading in own) for meaning, own in readings.items()}
        weights = {meaning: odds[meaning] * (margins.SECONDED if meaning in seconded else 1) for meaning in odds}
        total = sum(weights.values()) or 1.0
        cases = [
            _Case(meaning, odds[meaning], weights[meaning] / total, own[0], meaning in seconded)
            for meaning, own in readings.items()
        ]
        return sorted(cases, key=lambda case: case.share, reverse=True)

    def _candidates(self, cases: list[_Case], acts: list[_Case], clear: list[_Case]) -> list[_Case]:
        if acts[:1] == cases[:1]:
            return acts[:1]
        if self._book.grammar.wake and cases[0].reaches(margins.PLAINLY_OTHER):
            return []
        return clear[:1] + acts[:1]

    def _borne_out(self, cut: Cut, case: _Case, contested: bool) -> Meaning | None:
        meaning, said = case.meaning, [word.lower() for word, _ in case.best.words]
        if self._is_a_word(meaning.line, said):
            least, by_referee = margins.PROPOSED_WORD if cut.proposes(meaning) else margins.UNPROPOSED_WORD
            is_sure = case.odds >= least and self._referee_allows(cut, meaning.line, by_referee)
            return meaning if is_sure and not (contested or self._two_answers(cut)) else None
        if not case.reaches(self._least(case, said)) or not self._has_the_name_if_needed(case.best):
            return None
        if meaning.line in SIDES and case.clarity < margins.OVER_BOTH and self._two_at_once(cut, len(said)):
            return None
        if self._sentences.is_weighty(meaning.line) and (contested or not case.reaches(margins.WEIGHTY)):
            return Meaning(Sense.UNSURE, meaning.line)
        return None if contested else meaning

    def _least(self, case: _Case, said: Sequence[str]) -> tuple[float, float]:
        meaning = case.meaning
        if self._sentences.is_about_a_player(meaning.line):
            return margins.ABOUT_A_PLAYER
        if meaning.line in self._book.grammar.answers:
            return margins.ANSWER_IN_A_SENTENCE
        if self._sentences.name not in said:
            return margins.LONG_ANSWER
        if self._sentences.name not in said[:3] and meaning.sense is not Sense.NAME_ALONE:
            return margins.NAME_LAST
        return margins.REQUEST if case.seconded else margins.UNSECONDED_REQUEST

    def _has_the_name_if_needed(self, reading: Reading) -> bool:
        sure = [odds for word, odds in reading.words if word.lower() == self._sentences.name]
        return not self._book.grammar.wake or max(sure, default=0.0) >= margins.THE_NAME

    def _missed(self, cut: Cut, likeliest: _Case, nearest: _Case | None) -> Meaning:
        """Nothing is taken. Whether the host should speak up depends on whether anyone seems to have tried."""
        sense, length = likeliest.meaning.sense, len(likeliest.best.words)
        if self._book.grammar.wake or self._sentences.name in likeliest.best.text.lower().split():
            is_for_the_host = sense is Sense.BAFFLING or sense in _ACTS
            is_plain = self._has_the_name_if_needed(likeliest.best) and likeliest.reaches(margins.SURELY_ADDRESSED)
            return Meaning(Sense.BAFFLING) if is_for_the_host and is_plain else _CHATTER
        if at_once := self._two_at_once(cut, length):
            return at_once
        if sense in (Sense.DENIAL, Sense.MIXED, Sense.UNCLEAR):
            return likeliest.meaning
        nearly = nearest and nearest.share >= margins.AN_ATTEMPT_ODDS and self._has_an_answer(cut)
        return _UNCLEAR if nearly or (0 < length < 3 and self._sounds_like_an_answer(cut)) else _CHATTER

    def by_vosk(self, cut: Cut, words: Sequence[Word]) -> Meaning:
        """With no Whisper to ask."""
        said = [word.text for word in words]
        if long_answer := self._long_answer(cut):
            return long_answer
        if cut.proposed and cut.proposed.alone:
            is_sure = self._referee_allows(cut, cut.proposed.meaning, margins.WITH_VOSK_ODDS)
            return Meaning(Sense.CLEAR, cut.proposed.meaning) if is_sure else self._two_at_once(cut, 1) or _UNCLEAR
        if said[1:2] == [self._sentences.name] and said[0] in _HEY_MISHEARD:
            words, said = words[1:], said[1:]
        meaning = self._sentences.meaning(" ".join(said))
        if cut.proposes(meaning) and len(said) > 1:
            return meaning
        if meaning.sense in _ACTS and self._vosk_is_sure(cut, words, meaning):
            return meaning
        if self._book.grammar.wake or self._sentences.name in said:
            return _CHATTER
        if (part := self._sentences.meaning(" ".join(cut.first_pass))).sense is Sense.UNFINISHED:
            return part if set(cut.first_pass) <= set(said) else _CHATTER
        if at_once := self._two_at_once(cut, len(said)):
            return at_once
        if meaning.sense is Sense.DENIAL or (meaning.sense is Sense.MIXED and self._two_answers(cut)):
            return meaning
        nearly = meaning.sense is Sense.CLEAR and self._has_an_answer(cut)
        return _UNCLEAR if nearly or (len(said) < 3 and self._sounds_like_an_answer(cut)) else _CHATTER

    def _vosk_is_sure(self, cut: Cut, words: Sequence[Word], meaning: Meaning) -> bool:
        """Vosk finds a sentence in almost any speech, and more easily one that it has pieced together itself."""
        said, name = [word.text for word in words], self._sentences.name
        confidence, expected = min(word.confidence for word in words), self._vosk.expects(said, self._sentences)
        if meaning.sense is Sense.NAME_ALONE:
            return cut.named
        if name in said:
            least = margins.EXPECTED_REQUEST if expected else margins.OTHER_REQUEST
            is_sure = cut.named and confidence >= least and (expected or _is_hailed(words, name))
        elif self._is_a_word(meaning.line, said):  # the first pass is the better judge of one word
            is_sure = cut.proposes(meaning) and self._referee_allows(cut, meaning.line, margins.WITH_VOSK_ODDS)
        elif meaning.line in self._book.grammar.answers or self._sentences.is_about_a_player(meaning.line):
            is_sure = expected and confidence >= margins.EXPECTED_ANSWER
            is_sure = is_sure and (cut.first_pass == said or confidence == 1 or not self._two_at_once(cut, len(said)))
        else:
            is_sure = confidence >= margins.OTHER_REQUEST
        return is_sure and self._opinion.bears_out(said, name, cut.sound, self._book)

    def _is_a_word(self, line: str, said: Sequence[str]) -> bool:
        return line in self._book.grammar.answers and len(said) == 1

    def _long_answer(self, cut: Cut) -> Meaning | None:
        """An answer of several words, if the first pass has it. It hears those well."""
        if not cut.proposed or not self._sentences.is_a_long_answer(cut.proposed.meaning):
            return None
        return Meaning(Sense.CLEAR, cut.proposed.meaning)

    def _referee_allows(self, cut: Cut, line: str, least: float) -> bool:
        return self._opinion.call(cut.end, cut.opened).allows(line, least)

    def _two_at_once(self, cut: Cut, words: int) -> Meaning | None:
        """The referee takes any sentence with two vowels in it for two voices, so this is for a word or two."""
        if set(SIDES) <= set(self._book.answers) and cut.is_short and words < 3:
            return Meaning(Sense.BOTH) if self._opinion.call(cut.end, cut.opened).both >= margins.BOTH_ODDS else None
        return None

    def _two_answers(self, cut: Cut) -> bool:
        return len(set(cut.first_pass) & set(self._book.answers)) > 1

    def _has_an_answer(self, cut: Cut) -> bool:
        return bool(cut.proposed) or not set(cut.first_pass).isdisjoint(self._book.answers)

    def _sounds_like_an_answer(self, cut: Cut) -> bool:
        near = {*self._book.answers, *(wrong for _, wrong in self._book.near_misses)}
        return not self._book.grammar.wake and cut.is_short and len(cut.first_pass) == 1 and cut.first_pass[0] in near
