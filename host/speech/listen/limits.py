"""The tests that the acceptance rules apply, with their limits.

A lower limit takes or checks more that was meant, and more that was not. The models have never heard a person say the
host's name, so no limit here asks how well that name was said.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from host.intent import Intent, Risk, Sense

from .evidence import Answered, Candidate, Evidence
from .segmenter import BACKGROUND, OVER_ROOM, STANDS_OUT


class Limits(NamedTuple):
    word: float  # One word needs this, as the keyword classifier's probability times the recogniser's.
    check: float  # A sentence needs this confidence to be checked.
    take: float  # It needs this to be taken.
    misfit: float  # A name, or anything said amid talk, may have been imagined if it fits the sound worse than this.
    follows_any_wording: bool


_BY_RECOGNISER = {"whisper": Limits(0.015, 0.5, 0.6, 13.0, True), "vosk": Limits(0.15, 0.4, 0.6, -0.6, False)}

# These are for one word.
_CLEAR = 0.7  # At this probability from the keyword classifier, no recogniser is waited for.
_POSSIBLE = 0.02  # At this one, the word is checked although nothing else bears it out.
_TWO_VOICES = 0.27  # Over this probability of two answers at once, neither is taken. Loud babble alone can earn 0.2.
_UNCLASSIFIED = 0.3  # This stands in for the classifier's probability of a word that it does not know, such as "pass".
_NOISY, _IN_NOISE = 18.0, 0.25  # Every source doubts a word that is so few decibels over the room, so it needs less.

# These are for a sentence.
_SHARE_TO_CHECK, _SHARE_TO_TAKE = 0.15, 0.45  # Its meaning needs this share of all the hypotheses.
_RIVAL = 0.25  # Another meaning with this much of its probability puts it in doubt.
_AMID_TALK = 0.4  # Talk that is half heard is a loose match for many things, so an unlisted one needs this probability.
_BRIEF = 2.4  # Speech of more seconds than this is talk, unless it holds an answer or the host's name.
_NAME_AT_AN_END = 1.3  # A sentence to the host has the name within this many seconds of its start or end.
_PLAIN = 0.9  # The first pass needs this confidence in a "no", since the host calling "Bo?" is very like one.


def corrects_the_answer(e: Evidence, answered: Answered) -> bool:
    """One voice has said "no, West" after "East"."""
    least = answered.level - STANDS_OUT
    for no, word in pairwise(word for word in e.utterance.words if word.end > answered.end and word.level > least):
        is_a_correction = no.text in e.grammar.second_thoughts and word.text in {*e.grammar.answers} - {answered.value}
        if is_a_correction and no.confidence >= _PLAIN and abs(no.level - word.level) < BACKGROUND:
            return True
    return False


def goes_on_from_the_answer(e: Evidence, answered: Answered) -> bool:
    """The answer was only the start of a sentence, and the rest is too loud to be the host saying it back."""
    rest = [word.level for word in e.utterance.words if word.start > answered.end]
    return e.utterance.start < answered.end and max(rest, default=e.host_level) >= e.host_level + BACKGROUND


def is_faint(e: Evidence) -> bool:
    """Vosk finds a "no" in any murmur, so a word that the keyword classifier cannot vouch for must be louder."""
    return e.utterance.is_one_word and e.utterance.over_room < OVER_ROOM * (1 if e.keywords else 2)


def is_a_clear_word(e: Evidence) -> bool:
    if not (e.utterance.is_one_word and e.answers):
        return False
    if e.keywords:
        return e.keywords.get(e.said[0], 0.0) >= _CLEAR and e.keywords["both"] < _TWO_VOICES
    return e.utterance.over_room >= STANDS_OUT and not e.utterance.amid_talk


def has_the_name_at_an_end(e: Evidence) -> bool:
    speech = e.utterance
    names = [word.start for word in speech.words if word.text == e.grammar.name]
    return any(min(start - speech.start, speech.end - start) < _NAME_AT_AN_END for start in names)


def may_be_for_the_host(e: Evidence) -> bool:
    is_brief = e.utterance.end - e.utterance.start < _BRIEF
    return has_the_name_at_an_end(e) or sum((e.holds_an_answer, is_brief, not e.utterance.amid_talk)) >= 2


def _addresses(e: Evidence, candidate: Candidate) -> bool:
    return e.grammar.name in candidate.words and candidate.best.addresses


def is_the_name_alone(e: Evidence) -> bool:
    return e.likeliest.meaning.sense is Sense.NAME_ALONE and e.grammar.name in e.said and not e.phrase


def is_addressed(e: Evidence) -> bool:
    """A recogniser may miss the comma after the name, so in a lull a listed wording will do without one."""
    is_listed_in_a_lull = bool(e.best.listed or e.phrase) and not e.utterance.amid_talk
    return _addresses(e, e.best) or _addresses(e, e.likeliest) or is_listed_in_a_lull


def is_plainly_addressed(e: Evidence) -> bool:
    """Then it gets a reply even if it is not understood."""
    likeliest = e.likeliest
    if likeliest.meaning.sense is Sense.CHATTER or not (_addresses(e, likeliest) and e.grammar.name in e.said):
        return False
    is_greeted = likeliest.words[1:2] == [e.grammar.name]
    return not e.utterance.amid_talk or (is_greeted and likeliest.probability >= _AMID_TALK)


def has_two_voices(e: Evidence) -> bool:
    return _sounds_like_two(e) and (e.is_one_word or bool(e.answers and not e.likeliest.meaning.intent))


def _sounds_like_two(e: Evidence) -> bool:
    """The keyword classifier takes any two vowels for two voices, so it is heeded only for a word or two."""
    is_likeliest = bool(e.keywords) and max(e.keywords, key=e.keywords.__getitem__) == "both"
    return is_likeliest and e.utterance.is_short and len(e.likeliest.words) <= 2


def has_two_answers(e: Evidence) -> bool:
    return e.is_one_word and len(e.answers) > 1 and not e.utterance.amid_talk


def _by_the_classifier(e: Evidence, word: Intent) -> float:
    """Return 0 if it prefers the other side."""
    text = e.answers[word].text if word in e.answers else "".join(e.best.words) if e.probability(word) else word.value
    if text not in e.keywords or text not in e.grammar.answers:
        return _UNCLASSIFIED
    rival = max(e.keywords.get(other, 0.0) for other in e.grammar.answers if other != text)
    return e.keywords[text] if e.keywords[text] >= rival else 0.0


def is_an_agreed_word(e: Evidence, word: Intent) -> bool:
    is_noisy = bool(e.keywords) and e.utterance.over_room < _NOISY and not e.utterance.amid_talk
    least = _limits(e).word * (_IN_NOISE if is_noisy else 1)
    is_disputed = has_a_rival(e) or not set(e.answers) <= {word}
    is_one_voice = e.keywords.get("both", 0.0) < _TWO_VOICES
    return _by_the_classifier(e, word) * e.probability(word) > least and is_one_voice and not is_disputed


def is_a_possible_word(e: Evidence, word: Intent) -> bool:
    """A near miss in a quiet moment is checked too, since some accents make "vest" of every "West"."""
    by_the_classifier = _by_the_classifier(e, word)
    if e.utterance.amid_talk:
        return by_the_classifier * e.probability(word) > _limits(e).word * _IN_NOISE
    prefers_another = (
        any(e.keywords.get(other, 0.0) > _POSSIBLE for other in e.grammar.answers) and not by_the_classifier
    )
    return not prefers_another and (
        max(by_the_classifier, e.probability(word)) > _POSSIBLE or e.utterance.over_room >= _NOISY
    )


def lacks_only_a_repeat(e: Evidence) -> bool:
    """Whisper may write "good, bad" for "good, good, bad"."""
    return [word for word, _ in groupby(e.said)] == [word for word, _ in groupby(e.likeliest.words)]


def may_be_the_phrase(e: Evidence) -> bool:
    is_ruled_out = e.likeliest.best.confidence >= _PLAIN and e.likeliest.meaning.sense is not Sense.UNFINISHED
    return not (is_ruled_out or e.utterance.amid_talk)


def is_worth_checking(e: Evidence) -> bool:
    best, limits = e.best, _limits(e)
    is_probable = limits.follows_any_wording and best.probability >= _AMID_TALK
    is_expected = best.meaning.sense is Sense.UNFINISHED or (best.listed and not fits_poorly(e))
    if e.utterance.amid_talk and not (is_probable or is_expected):
        return False
    least = _SHARE_TO_TAKE if e.grammar.needs_name and e.utterance.amid_talk else _SHARE_TO_CHECK
    return bool(best.meaning.intent) and best.share >= least and _confidence(e) >= limits.check


def was_an_attempt(e: Evidence) -> bool:
    seems_so = e.likeliest.meaning.sense is Sense.UNCLEAR or (e.likeliest.meaning.intent and e.holds_an_answer)
    is_a_lone_answer = e.utterance.is_one_word and e.answers
    return bool(is_a_lone_answer or (seems_so and e.likeliest.probability)) and not (
        e.grammar.needs_name or e.utterance.amid_talk
    )


def is_unlisted(e: Evidence) -> bool:
    sense = e.best.meaning.sense
    return sense is Sense.UNSURE or (sense is Sense.CLEAR and not (e.best.listed or _limits(e).follows_any_wording))


def has_a_rival(e: Evidence) -> bool:
    """In a debate, even a meaning that does nothing is a rival, since the words may have been for somebody else."""
    intent = e.intent
    if e.suggested not in (None, intent) and e.best.best.confidence < _PLAIN and not e.is_one_word:
        return True
    rivals = [
        each
        for each in e.candidates
        if each.meaning.intent != intent
        and (each.meaning.players or each.meaning.sense in (Sense.CLEAR, Sense.REFUSAL) or e.grammar.needs_name)
    ]
    return any(each.probability > _RIVAL * e.probability(intent) for each in rivals)


def fits_poorly(e: Evidence) -> bool:
    """A recogniser picks a name from the players even if another was said, and makes a request of a remark."""
    return bool(e.best.meaning.players or e.utterance.amid_talk) and e.best.best.misfit > _limits(e).misfit


def may_be_a_scrap_of_talk(e: Evidence) -> bool:
    """Only the loudest of a soft voice stands out, so "Kipling skipped school" may be cut down to "Kipling, skip"."""
    return e.grammar.needs_name and e.utterance.amid_talk and (e.utterance.is_short or not e.best.listed)


def is_a_sure_sentence(e: Evidence) -> bool:
    best = e.best
    if (e.grammar.needs_name and not _addresses(e, best)) or _sounds_like_two(e):
        return False
    is_harmless = best.risk is Risk.TELLS and not e.utterance.amid_talk
    return best.share >= _SHARE_TO_TAKE and (is_harmless or _confidence(e) >= _limits(e).take)


def _confidence(e: Evidence) -> float:
    """A phrase that the first pass is sure of needs only to be the recogniser's too."""
    return 1.0 if e.phrase and e.phrase == e.likeliest.meaning.intent else e.best.best.confidence


def _limits(e: Evidence) -> Limits:
    return _BY_RECOGNISER[e.recogniser or "vosk"]
