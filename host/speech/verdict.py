"""Weighs Whisper's readings of a sentence against one another, and against the other evidence."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from host import margins
from host.grammar import UNKNOWN, Sentences
from host.intent import CHATTER, UNCLEAR, Intent, Meaning, Risk, Sense

from .evidence import ACTS, Cut, Evidence, is_a_long_answer
from .phrasebook import Phrasebook
from .proofreader import doubt_of_the_name, may_name_another, reweighed
from .protocol import Reading, Written
from .referee import SIDES
from .second_opinion import SecondOpinion

_MEANINGS_KEPT = 32  # each reading is asked about several times
_NO_REQUEST = (Sense.CHATTER, Sense.BAFFLING, Sense.REFUSAL)


class _Case(NamedTuple):
    """What speaks for one meaning."""

    meaning: Meaning
    odds: float  # of all its readings together
    share: float  # of all readings, counted more if Vosk heard it too
    best: Reading
    seconded: bool
    addressed: float  # the share of its readings that set the host's name off by a comma
    doubt: float | None = None  # of the name, if it is about one player
    is_framed: bool = False  # and the words around that name are in the host's table

    @property
    def clarity(self) -> float:
        """The mean probability of a word, counting the end as one."""
        return float(self.best.odds ** (1 / (len(self.best.words) + 1)))

    @property
    def names_plainly(self) -> bool:
        """A name has many spellings, which share the odds, so here the odds may be low."""
        return self.is_framed and self.doubt is not None and self.doubt < margins.PLAIN_NAME

    def reaches(self, least: tuple[float, float]) -> bool:
        return self.share >= least[0] and self.clarity >= least[1]


def _least_for_a_side(cut: Cut) -> float:
    """Whisper's odds for the side that Vosk heard, times the referee's."""
    if cut.proposed and cut.proposed.alone:
        return margins.OUTVOTED_IN_A_DIN if cut.in_a_din else margins.OUTVOTED_WORD
    return margins.DOUBTED_IN_A_DIN if cut.in_a_din else math.inf


def _may_be_refused(case: _Case, cases: Sequence[_Case]) -> bool:
    """Vosk bends "let's not vote" into "let's vote", so its backing does not count here."""
    refusals = sum(other.odds for other in cases if other.meaning.sense is Sense.REFUSAL)
    return refusals > case.odds * margins.RIVAL_REFUSAL


class Judge:
    def __init__(self, sentences: Sentences, book: Phrasebook, opinion: SecondOpinion) -> None:
        self._sentences, self._book = sentences, book
        self._evidence = Evidence(sentences, book, opinion)
        self._meaning_of = lru_cache(_MEANINGS_KEPT)(sentences.meaning)
        self._names = {word for name in sentences.players for word in name.split()}

    def suggestions(self, cut: Cut) -> list[str]:
        """What Vosk heard, if it means something, spelt as Whisper would."""
        host = self._sentences.name
        words = [word.title() if word in (host, *self._names) else word for word in cut.first_pass if word != UNKNOWN]
        text = " ".join(words).replace(f"{host.title()} ", f"{host.title()}, ")
        meaning = self._meaning_of(text)
        means_something = self._sentences.is_listed(text) if meaning.intent else meaning.sense not in _NO_REQUEST
        return [text] if means_something else []

    def meaning(self, cut: Cut, written: Written) -> Meaning:
        cases = self._cases(written, self.suggestions(cut))
        acts = [case for case in cases if case.meaning.sense in ACTS]
        clear = [case for case in acts if case.meaning.sense is Sense.CLEAR]
        if (long_answer := self._evidence.long_answer(cut)) and all(case.meaning == long_answer for case in clear):
            return long_answer  # Whisper drops a word that is said twice
        for case in map(self._proofread, self._candidates(cases, acts, clear)):
            contested = any(self._contests(other, case) for other in acts) or _may_be_refused(case, cases)
            if meaning := self._borne_out(cut, case, contested):
                return meaning
        if cut.side and not self._book.grammar.wake and self._side_stands(cut, written, cases[0], clear):
            return clear[0].meaning
        return self._missed(cut, cases[0], acts[0] if acts else None)

    def likely_answer(self, cut: Cut, written: Written) -> Meaning | None:
        """A vote in a sentence that is too doubtful to take on Whisper's word alone, and has no rival."""
        if self._book.grammar.wake or (cut.proposed and cut.proposed.alone):
            return None
        acts = [case for case in self._cases(written, ()) if case.meaning.sense in ACTS]
        if not acts or acts[0].meaning.own_answer not in self._book.grammar.answers or len(acts[0].best.words) < 2:
            return None
        is_likely = acts[0].share >= margins.WITH_VOSKS_READING
        return acts[0].meaning if is_likely and not any(self._contests(other, acts[0]) for other in acts) else None

    def nearest_side(self, cut: Cut) -> Intent | None:
        return self._evidence.nearest_side(cut)

    def _proofread(self, case: _Case) -> _Case:
        intent = case.meaning.intent
        doubt = doubt_of_the_name(case.best, case.odds, intent, self._sentences) if intent else None
        if doubt is None:
            return case
        return case._replace(doubt=doubt, is_framed=self._sentences.is_listed(case.best.text))

    def _side_stands(self, cut: Cut, written: Written, likeliest: _Case, clear: Sequence[_Case]) -> bool:
        """Whisper is the worse judge of one word, so its "wrist" does not outweigh Vosk's and the referee's "West"."""
        assert cut.side
        side, least = cut.side.text, _least_for_a_side(cut)
        is_one_word = len(likeliest.best.words) <= 1 and not self._evidence.two_answers(cut)
        if not is_one_word or [case.meaning.own_answer for case in clear] != [side]:
            return False
        odds = sum(reading.odds for reading in written if reading.text.lower() == side)  # the speller is worse still
        return odds > least and self._evidence.referee_allows_the_side(cut, least / odds)

    def _contests(self, other: _Case, case: _Case) -> bool:
        """A vote given to the wrong player, or one wrong row in a guess, is easily overlooked."""
        is_a_players = bool(other.meaning.players)
        if other.meaning.sense is not Sense.CLEAR and not is_a_players:
            return False
        if case.doubt is not None and is_a_players and not self._is_about_the_same_player(other, case):
            return False  # the speller has weighed that
        is_subtle = is_a_players or is_a_long_answer(other.meaning)
        least = margins.RIVAL_PLAYER_SHARE if is_subtle else margins.RIVAL_SHARE
        return other.meaning.intent != case.meaning.intent and other.share > case.share * least

    def _is_about_the_same_player(self, other: _Case, case: _Case) -> bool:
        return other.meaning.players == case.meaning.players

    def _risk(self, meaning: Meaning) -> Risk | None:
        return self._sentences.risk(meaning.intent) if meaning.intent else None

    def _cases(self, written: Written, suggested: Sequence[str]) -> list[_Case]:
        """The likeliest first."""
        readings = defaultdict(list)
        for reading in sorted(reweighed(written), key=lambda reading: reading.odds, reverse=True):
            readings[self._meaning_of(reading.text)].append(reading)
        seconded = set(map(self._meaning_of, suggested))
        odds = {meaning: sum(reading.odds for reading in own) for meaning, own in readings.items()}
        weights = {meaning: odds[meaning] * (margins.SECONDED if meaning in seconded else 1) for meaning in odds}
        total = sum(weights.values()) or 1.0
        cases = []
        for meaning, own in readings.items():
            addressed = sum(reading.odds for reading in own if reading.addressed) / (odds[meaning] or 1.0)
            cases.append(
                _Case(meaning, odds[meaning], weights[meaning] / total, own[0], meaning in seconded, addressed)
            )
        return sorted(cases, key=lambda case: case.share, reverse=True)

    def _candidates(self, cases: list[_Case], acts: list[_Case], clear: list[_Case]) -> list[_Case]:
        if acts[:1] == cases[:1]:
            return acts[:1]
        if self._book.grammar.wake and cases[0].reaches(margins.PLAINLY_OTHER):
            return []
        return clear[:1] + acts[:1]

    def _borne_out(self, cut: Cut, case: _Case, contested: bool) -> Meaning | None:
        meaning, said = case.meaning, [word.lower() for word, _ in case.best.words]
        if self._evidence.is_a_word(meaning, said):
            least, by_referee = margins.PROPOSED_WORD if cut.proposes(meaning) else margins.UNPROPOSED_WORD
            is_sure = case.odds >= least and self._evidence.referee_allows(cut, meaning.own_answer, by_referee)
            return meaning if is_sure and not (contested or self._evidence.two_answers(cut)) else None
        does_nothing = meaning.sense is Sense.NAME_ALONE  # the name is judged again with what follows it
        if not does_nothing and self._evidence.may_be_part_of_a_remark(cut, said):
            return CHATTER
        if not (does_nothing or case.names_plainly) and self._evidence.runs_straight_on(cut, said):
            return CHATTER
        is_for_the_host = does_nothing or (self._is_addressed_if_need_be(case) and self._stands_out_from_talk(case))
        if not (is_for_the_host and (case.names_plainly or case.reaches(self._least(case, said)))):
            return None
        side = meaning.own_answer
        if side in SIDES and side not in cut.first_pass and case.odds < margins.UNSECONDED_ANSWER:
            return None
        if side in SIDES and case.clarity < margins.OVER_BOTH and self._evidence.two_at_once(cut, len(said)):
            return None
        if self._risk(meaning) is Risk.CHANGES and (contested or not self._is_beyond_doubt(cut, case)):
            return Meaning(Sense.UNSURE, meaning.intent)
        return None if contested else meaning

    def _least(self, case: _Case, said: Sequence[str]) -> tuple[float, float]:
        meaning = case.meaning
        if meaning.players:
            return margins.ABOUT_A_PLAYER
        if meaning.own_answer in self._book.grammar.answers:
            return margins.ANSWER_IN_A_SENTENCE
        if self._sentences.name not in said:
            return margins.LONG_ANSWER
        if self._sentences.name not in said[:3] and meaning.sense is not Sense.NAME_ALONE:
            return margins.NAME_LAST
        return margins.REQUEST if case.seconded else margins.UNSECONDED_REQUEST

    def _is_addressed_if_need_be(self, case: _Case) -> bool:
        if not self._book.grammar.wake:
            return True
        if may_name_another(case.best, self._sentences):
            return False
        about_someone = case.meaning.players
        is_named = self._name_odds(case) >= (margins.THE_NAME_WITH_A_PLAYER if about_someone else margins.THE_NAME)
        least = margins.ADDRESSED_LAST if self._ends_in_name(case) else margins.ADDRESSED
        return is_named and case.addressed >= least

    def _ends_in_name(self, case: _Case) -> bool:
        return case.best.text.lower().endswith(self._sentences.name)

    def _is_surely_named_if_need_be(self, case: _Case) -> bool:
        return not self._book.grammar.wake or self._name_odds(case) >= margins.SURELY_THE_NAME

    def _name_odds(self, case: _Case) -> float:
        """Whisper has two ways to spell the name, so the readings together may be surer of it than the best is."""
        own = [odds for word, odds in case.best.words if word.lower() == self._sentences.name]
        return max([*own, case.odds]) if own else 0.0

    def _stands_out_from_talk(self, case: _Case) -> bool:
        """Talk about the author, half heard, is often a loose match for some request."""
        if not self._book.grammar.wake or case.meaning.players:
            return True
        if self._sentences.is_listed(case.best.text):
            return case.share >= margins.IN_A_DEBATE
        return case.share >= margins.NEW_WORDINGS_SHARE and case.odds >= margins.NEW_WORDING_IN_A_DEBATE

    def _is_beyond_doubt(self, cut: Cut, case: _Case) -> bool:
        if case.names_plainly:
            return case.share >= margins.WEIGHTY[0]
        if not case.reaches(margins.WEIGHTY) or (case.doubt or 0.0) >= margins.PLAIN_NAME:
            return False
        if case.meaning.players:
            # Whisper is told the players' names, so it finds one in any word that it cannot make out.
            return case.share >= margins.SHARE_OF_THAT_PLAYER and case.odds >= margins.ODDS_OF_THAT_PLAYER
        return self._is_surely_named_if_need_be(case) and not self._may_be_left_of_a_remark(cut, case)

    def _may_be_left_of_a_remark(self, cut: Cut, case: _Case) -> bool:
        """With its soft ends lost, "Kipling died in the thirties" is "Kipling, done"."""
        if not self._book.grammar.wake:
            return False
        return cut.amid_talk and case.odds < margins.WEIGHTY_AMID_TALK

    def _lacks_only_its_comma(self, case: _Case) -> bool:
        """As "let's vote, Kipling" does when it is said in one breath."""
        is_last = self._ends_in_name(case) and len(case.best.words) > 2
        if not (is_last and case.seconded and self._sentences.is_listed(case.best.text)):
            return False
        return self._name_odds(case) >= margins.THE_NAME and not may_name_another(case.best, self._sentences)

    def _missed_request(self, cut: Cut, case: _Case) -> Meaning:
        """If the host is to speak up anyway, the one request that it can have been is of more use than an apology."""
        meaning = case.meaning
        is_the_only_one = meaning.sense is Sense.CLEAR and case.share >= margins.NO_OTHER_READING
        if is_the_only_one and self._risk(meaning) is Risk.CHANGES and self._lacks_only_its_comma(case):
            return Meaning(Sense.UNSURE, meaning.intent)
        if meaning.sense not in (Sense.BAFFLING, Sense.REFUSAL, *ACTS):
            return CHATTER
        said = case.best.text.lower().split()
        is_addressed = self._is_surely_named_if_need_be(case) and self._is_addressed_if_need_be(case)
        is_plain = (
            is_addressed and case.reaches(margins.SURELY_ADDRESSED) and not self._evidence.runs_straight_on(cut, said)
        )
        is_hailed = self._evidence.is_hailed(cut, said) and self._name_odds(case) >= margins.THE_NAME
        if not (is_plain or is_hailed):
            return CHATTER
        if is_plain and is_the_only_one and self._risk(meaning) is Risk.TELLS and not cut.amid_talk:
            return meaning
        if meaning.intent and meaning.sense is not Sense.UNFINISHED:
            return Meaning(Sense.UNSURE, meaning.intent)
        return meaning if meaning.sense is Sense.REFUSAL else Meaning(Sense.BAFFLING)

    def _missed(self, cut: Cut, likeliest: _Case, nearest: _Case | None) -> Meaning:
        """Nothing is taken. Whether the host should speak up depends on whether anyone seems to have tried."""
        sense, length = likeliest.meaning.sense, len(likeliest.best.words)
        if self._book.grammar.wake or self._sentences.name in likeliest.best.text.lower().split():
            return self._missed_request(cut, likeliest)
        if at_once := self._evidence.two_at_once(cut, length):
            return at_once
        if sense in (Sense.DENIAL, Sense.MIXED, Sense.UNCLEAR):
            return likeliest.meaning
        is_a_guess = nearest and is_a_long_answer(nearest.meaning)
        is_likely = nearest and nearest.share >= margins.AN_ATTEMPT_ODDS
        nearly = is_likely and (is_a_guess or self._evidence.has_an_answer(cut))
        return UNCLEAR if nearly or (0 < length < 3 and self._evidence.sounds_like_an_answer(cut)) else CHATTER
