"""Weighs Whisper's readings of a sentence against one another, and against the other evidence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from host import margins
from host.grammar import UNKNOWN, Meaning, Sense, Sentences

from .evidence import ACTS, CHATTER, UNCLEAR, Cut, Evidence
from .phrasebook import Phrasebook
from .protocol import Reading, Written
from .referee import SIDES
from .second_opinion import SecondOpinion
from .transcriber import Word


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


class Judge:
    def __init__(self, sentences: Sentences, book: Phrasebook, opinion: SecondOpinion) -> None:
        self._sentences, self._book = sentences, book
        self._evidence = Evidence(sentences, book, opinion)
        self._names = {word for name in sentences.players for word in name.split()}

    def suggestions(self, cut: Cut, by_vosk: Sequence[Word]) -> list[str]:
        """What either of Vosk's passes heard, if it means something, spelt as Whisper would."""
        names, texts = {self._sentences.name, *self._names}, []
        for words in (cut.first_pass, [word.text for word in by_vosk]):
            text = " ".join(word.title() if word in names else word for word in words if word != UNKNOWN)
            if text not in texts and self._sentences.meaning(text).sense is not Sense.CHATTER:
                texts.append(text)
        return texts

    def meaning(self, cut: Cut, by_vosk: Sequence[Word], written: Written) -> Meaning:
        cases = self._cases(written, self.suggestions(cut, by_vosk))
        acts = [case for case in cases if case.meaning.sense in ACTS]
        clear = [case for case in acts if case.meaning.sense is Sense.CLEAR]
        if (long_answer := self._evidence.long_answer(cut)) and all(case.meaning == long_answer for case in clear):
            return long_answer  # Whisper drops a word that is said twice
        for case in self._candidates(cases, acts, clear):
            contested = any(self._contests(other, case) for other in clear)
            if meaning := self._borne_out(cut, case, contested):
                return meaning
        if cut.proposed and self._stands(cut, cases[0], clear):
            return Meaning(Sense.CLEAR, cut.proposed.meaning)
        return self._missed(cut, cases[0], acts[0] if acts else None)

    def _stands(self, cut: Cut, likeliest: _Case, clear: Sequence[_Case]) -> bool:
        """Whisper is the worse judge of one word, so its "wrist" does not outweigh Vosk's and the referee's "West"."""
        assert cut.proposed
        side = cut.proposed.meaning
        is_one_word = cut.proposed.alone and side in SIDES and len(likeliest.best.words) == 1
        is_unopposed = all(case.meaning.line == side for case in clear)
        return is_one_word and is_unopposed and self._evidence.referee_allows(cut, side, margins.OVER_WHISPER_ODDS)

    def _contests(self, other: _Case, case: _Case) -> bool:
        """Giving one player's vote to another is worse than most mistakes."""
        about_someone = self._sentences.is_about_a_player(other.meaning.line)
        least = margins.RIVAL_PLAYER_SHARE if about_someone else margins.RIVAL_SHARE
        return other.meaning.line != case.meaning.line and other.share > case.share * least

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
        if self._evidence.is_a_word(meaning.line, said):
            least, by_referee = margins.PROPOSED_WORD if cut.proposes(meaning) else margins.UNPROPOSED_WORD
            is_sure = case.odds >= least and self._evidence.referee_allows(cut, meaning.line, by_referee)
            return meaning if is_sure and not (contested or self._evidence.two_answers(cut)) else None
        does_nothing = meaning.sense is Sense.NAME_ALONE  # the name is judged again with what follows it
        if not case.reaches(self._least(case, said)) or not (does_nothing or self._has_the_name_if_needed(case.best)):
            return None
        if meaning.line in SIDES and case.clarity < margins.OVER_BOTH and self._evidence.two_at_once(cut, len(said)):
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
            is_for_the_host = sense is Sense.BAFFLING or sense in ACTS
            is_plain = self._has_the_name_if_needed(likeliest.best) and likeliest.reaches(margins.SURELY_ADDRESSED)
            return Meaning(Sense.BAFFLING) if is_for_the_host and is_plain else CHATTER
        if at_once := self._evidence.two_at_once(cut, length):
            return at_once
        if sense in (Sense.DENIAL, Sense.MIXED, Sense.UNCLEAR):
            return likeliest.meaning
        nearly = nearest and nearest.share >= margins.AN_ATTEMPT_ODDS and self._evidence.has_an_answer(cut)
        return UNCLEAR if nearly or (0 < length < 3 and self._evidence.sounds_like_an_answer(cut)) else CHATTER
