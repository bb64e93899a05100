"""Vosk as the scribe: its second pass over a sentence, and how far to believe that when there is no Whisper."""

from collections.abc import Sequence
from statistics import fmean

from host import margins
from host.grammar import UNKNOWN, Sentences
from host.intent import CHATTER, UNCLEAR, Meaning, Sense

from .evidence import ACTS, Cut, Evidence, is_a_long_answer
from .phrasebook import Phrasebook
from .referee import SIDES
from .scribe import VoskScribe
from .second_opinion import SecondOpinion
from .transcriber import Word

_HEY_MISHEARD = ("to", "the", "i", "for", "am", "on", "i'm", "say", "how")
_MYSELF = ("i", "i'm", "i'll", "i'd", "my")
_OPENS_A_PASS = ("no", "pass")


def _is_hailed(words: Sequence[Word], name: str, breath: float) -> bool:
    """A greeting comes before the name, or a breath after it, where talk of the author runs straight on."""
    at = [word.text for word in words].index(name)
    return at + 1 < len(words) and (at > 0 or words[1].start - words[0].end >= breath)


def _is_ones_own(first_word: str, answer: str) -> bool:
    """Any other opening may be what is left of a name or of "who", and the vote somebody else's."""
    if answer == "abstain":
        return first_word in (*_MYSELF, *_OPENS_A_PASS, answer)
    return answer not in SIDES or first_word in (*_MYSELF, answer)


def _least(words: Sequence[Word]) -> float:
    return min(word.confidence for word in words)


def _without_joins(words: Sequence[Word], players: Sequence[str]) -> list[Word]:
    """The grammar has several forms of the "and" between two names, and they share its confidence."""
    is_a_name = [False, *(word.text in players for word in words), False]
    return [word for at, word in enumerate(words) if is_a_name[at + 1] or not (is_a_name[at] and is_a_name[at + 2])]


class StandIn:
    def __init__(self, sentences: Sentences, book: Phrasebook, opinion: SecondOpinion, vosk: VoskScribe) -> None:
        self._sentences, self._book, self._opinion, self._vosk = sentences, book, opinion, vosk
        self._evidence = Evidence(sentences, book, opinion)

    def meaning(self, cut: Cut) -> Meaning:
        if long_answer := self._evidence.long_answer(cut):
            return long_answer
        if cut.proposed and cut.proposed.alone:
            is_sure = self._evidence.referee_allows(cut, cut.proposed.intent.value, margins.WITH_VOSK_ODDS)
            return (
                Meaning(Sense.CLEAR, cut.proposed.intent) if is_sure else self._evidence.two_at_once(cut, 1) or UNCLEAR
            )
        words = self._vosk.words(cut.sound, self._sentences)
        meaning = self._as_written(cut, words)
        return self._reply(cut, words) if meaning == CHATTER else meaning

    def _reply(self, cut: Cut, words: Sequence[Word]) -> Meaning:
        """Whoever says "Hey Kipling" gets a reply, however little of the rest was made out."""
        said = [word.text for word in words]
        if not self._evidence.is_hailed(cut, said) or _least(words[:2]) < margins.HAILED:
            return CHATTER
        meaning = self._sentences.meaning(" ".join(said))
        if meaning.intent and self._sentences.is_listed(" ".join(said)):
            return Meaning(Sense.UNSURE, meaning.intent)
        return meaning if meaning.sense is Sense.REFUSAL else Meaning(Sense.BAFFLING)

    def _as_written(self, cut: Cut, words: Sequence[Word]) -> Meaning:
        said = [word.text for word in words]
        if said[1:2] == [self._sentences.name] and said[0] in _HEY_MISHEARD:
            words, said = words[1:], said[1:]
        meaning = self._sentences.meaning(" ".join(said))
        if meaning.intent and self._evidence.may_be_part_of_a_remark(cut, said):
            return CHATTER
        if meaning.intent and self._book.grammar.wake and self._is_stretched_over_talk(cut, words):
            return CHATTER
        if cut.proposes(meaning) and len(said) > 1 and not self._runs_on(said):
            return meaning
        if self._is_another_guess(cut, meaning):
            return UNCLEAR
        if meaning.sense in ACTS and (believed := self._borne_out(cut, words, meaning)):
            return believed
        if self._book.grammar.wake or self._sentences.name in said:
            return CHATTER
        if (part := self._by_the_first_pass(cut)).sense is Sense.UNFINISHED:
            return part if set(cut.first_pass) <= set(said) else CHATTER
        if at_once := self._evidence.two_at_once(cut, len(said)):
            return at_once
        if meaning.sense is Sense.DENIAL or (meaning.sense is Sense.MIXED and self._evidence.two_answers(cut)):
            return meaning
        nearly = meaning.sense is Sense.CLEAR and self._evidence.has_an_answer(cut)
        return UNCLEAR if nearly or (len(said) < 3 and self._evidence.sounds_like_an_answer(cut)) else CHATTER

    def _by_the_first_pass(self, cut: Cut) -> Meaning:
        return self._sentences.meaning(" ".join(cut.first_pass))

    def _is_another_guess(self, cut: Cut, meaning: Meaning) -> bool:
        """Than the first pass heard. One lost word moves a grade to the wrong row."""
        first = self._by_the_first_pass(cut) if is_a_long_answer(meaning) else meaning
        return is_a_long_answer(first) and first != meaning

    def _is_stretched_over_talk(self, cut: Cut, words: Sequence[Word]) -> bool:
        """Vosk makes a request of a remark by drawing a word out, or by joining words that it doubts."""
        said = [word.text for word in words]
        if any(word.is_drawn_out for word in words if word.text not in (UNKNOWN, self._sentences.name)):
            return True
        if cut.amid_talk and self._is_a_new_request(said) and _least(words) < margins.NEW_WORD_AMID_TALK:
            return True
        is_doubted = fmean(word.confidence for word in words) < margins.PIECED_IN_A_DEBATE
        return is_doubted and not self._vosk.expects(said, self._sentences)

    def _is_a_new_request(self, said: Sequence[str]) -> bool:
        return set(said).isdisjoint(self._sentences.players) and not self._sentences.is_listed(" ".join(said))

    def _runs_on(self, said: Sequence[str]) -> bool:
        """The first pass takes "Kipling, pause" out of "Kipling pauses in odd places"."""
        return self._book.grammar.wake is not None and not self._vosk.expects(said, self._sentences)

    def _borne_out(self, cut: Cut, words: Sequence[Word], meaning: Meaning) -> Meaning | None:
        if meaning.sense is Sense.NAME_ALONE:
            return meaning if cut.named else None
        said = [word.text for word in words]
        if self._has_a_name_left_over(said, meaning):
            return None
        is_sure = self._is_sure(cut, words, meaning)
        if not (is_sure or self._is_plain(cut, words, meaning)):
            return None
        a_letter = margins.SENTENCE_OVER_FREE_RUN if is_sure else margins.PLAINLY_OVER_FREE_RUN
        if not self._opinion.bears_out(said, self._sentences.name, cut.sound, self._book, a_letter):
            return None
        is_pieced_together = meaning.sense is Sense.CLEAR and not self._sentences.is_listed(" ".join(said))
        if is_pieced_together or self._is_a_doubtful_name(cut, words, meaning):
            return Meaning(Sense.UNSURE, meaning.intent)
        return meaning

    def _has_a_name_left_over(self, said: Sequence[str], meaning: Meaning) -> bool:
        """Then it was about a player, and "Kate's here again" has become "Kate score again".

        A second "Kipling" may be what Vosk made of a player's name.
        """
        if said.count(self._sentences.name) > 1:
            return True
        names_a_player = not set(said).isdisjoint(self._sentences.players)
        is_a_request = self._sentences.name in said and not meaning.players
        return names_a_player and is_a_request and not self._vosk.expects(said, self._sentences)

    def _is_a_doubtful_name(self, cut: Cut, words: Sequence[Word], meaning: Meaning) -> bool:
        """Vosk bends "they both" into Bo, and a name that it does not know into one that it does."""
        if not meaning.players:
            return False
        if self._by_the_first_pass(cut).intent == meaning.intent:
            return False
        names = [word for word in words if word.text in self._sentences.players]
        if not names or _least(names) < margins.SURE_NAME:
            return True
        is_heard_twice = all(name.text in cut.first_pass for name in names)
        return not (is_heard_twice or self._vosk.knows_everyone(self._sentences))

    def _is_sure(self, cut: Cut, words: Sequence[Word], meaning: Meaning) -> bool:
        """Vosk finds a sentence in almost any speech, and more easily one that it has pieced together itself."""
        said, name = [word.text for word in words], self._sentences.name
        confidence = _least(_without_joins(words, self._sentences.players))
        expected = self._vosk.expects(said, self._sentences)
        if name in said:
            least = margins.EXPECTED_REQUEST if expected else margins.OTHER_REQUEST
            is_hailed = _is_hailed(words, name, margins.BREATH_AFTER_NAME)
            needs_no_breath = self._sentences.is_listed(" ".join(said)) if cut.amid_talk else expected
            is_sure = cut.named and confidence >= least and (needs_no_breath or is_hailed)
        elif self._evidence.is_a_word(meaning, said):  # the first pass is the better judge of one word
            is_sure = cut.proposes(meaning) and self._evidence.referee_allows(
                cut, meaning.own_answer, margins.WITH_VOSK_ODDS
            )
        elif meaning.own_answer in self._book.grammar.answers or meaning.players:
            is_sure = expected and confidence >= margins.EXPECTED_ANSWER
            is_sure = is_sure and (
                cut.first_pass == said or confidence == 1 or not self._evidence.two_at_once(cut, len(said))
            )
        else:
            is_sure = confidence >= margins.OTHER_REQUEST
        return is_sure

    def _is_plain(self, cut: Cut, words: Sequence[Word], meaning: Meaning) -> bool:
        """A new wording, or one with a small word in doubt, will do if the sound fits the whole of it closely."""
        said, name = [word.text for word in words], self._sentences.name
        confidence = fmean(word.confidence for word in words)
        if meaning.players:
            return False
        if name in said:
            is_hailed = cut.named and _is_hailed(words, name, margins.PLAIN_BREATH)
            is_plain = is_hailed and confidence >= margins.PLAIN_REQUEST
        else:
            is_ones_own = _is_ones_own(said[0], meaning.own_answer)
            is_an_answer = meaning.own_answer in self._book.grammar.answers and len(said) > 1 and is_ones_own
            is_plain = is_an_answer and not cut.named and confidence >= margins.PLAIN_ANSWER
        return is_plain
