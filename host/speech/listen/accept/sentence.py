"""Tests for a sentence."""

from itertools import groupby

from host.intent import DETAIL, Intent, Risk, Sense

from ..evidence import Evidence

_WORTH_CHECKING = 0.4  # A sentence needs this confidence to be checked. Less asks about more talk.
_SURE = 0.6  # It needs this to be taken. Less checks less often, and acts on more mistakes.
PLAIN = 0.9  # At this confidence, one source overrules another. Less checks fewer disagreements.
# A meaning needs this share of the hypotheses to be taken, and amid talk even to be checked. Less follows long shots.
PROBABLE = 0.4
_RIVAL = 0.25  # Another meaning with this much of its probability puts it in doubt. Less checks more often.
# A name, or anything said amid talk, must fit the sound this well. More checks less, and acts on strangers' names.
_MISFIT = {"whisper": 13.0, "vosk": -0.6}
_LONGEST_REPLY = 4  # So many words may be a misheard name, number or yes. More asks again after a remark.
_FOLLOWS_ANY_WORDING = ("whisper",)  # Vosk pieces any other wording together from the listed ones.


def _is_a_lone_phrase(e: Evidence) -> bool:
    """The first pass heard a whole phrase, and the recogniser's likeliest meaning is no whole one."""
    is_whole = e.phrase is not None and not e.phrase.is_part_of_an_answer
    return is_whole and e.likeliest.sense not in (Sense.CLEAR, Sense.UNSURE)


def lacks_only_a_repeat(e: Evidence) -> bool:
    """Whisper may write "good, bad" for the first pass's "good, good, bad"."""
    first_pass, recognised = ([word for word, _ in groupby(words)] for words in (e.said, e.likeliest.words))
    return _is_a_lone_phrase(e) and first_pass == recognised


def may_be_the_phrase(e: Evidence) -> bool:
    is_ruled_out = e.likeliest.confidence >= PLAIN and e.likeliest.sense is not Sense.UNFINISHED
    return _is_a_lone_phrase(e) and not (is_ruled_out or e.utterance.amid_talk)


def is_worth_checking(e: Evidence) -> bool:
    proposed = e.proposed
    if not proposed.meaning.intent or _confidence(e) < _WORTH_CHECKING:
        return False
    if not e.utterance.amid_talk:
        return True
    # Talk that is half heard is a loose match for many things.
    is_expected = proposed.sense is Sense.UNFINISHED or (proposed.listed and not fits_poorly(e))
    is_probable = e.recogniser in _FOLLOWS_ANY_WORDING and proposed.probability >= PROBABLE
    return is_probable or (is_expected and proposed.share >= PROBABLE)


def _is_a_reply(e: Evidence) -> bool:
    """The host has just asked a question of its own, so a few words in the silence that follows are meant for it."""
    return e.grammar.awaits_a_reply and 0 < len(e.likeliest.words) <= _LONGEST_REPLY and not e.utterance.amid_talk


def doubtful_detail(e: Evidence) -> Intent | None:
    """The first pass expects the players' names, so it may catch a short one that the recogniser misses."""
    heard = (e.proposed.meaning.intent, e.suggested) if _is_a_reply(e) and not is_worth_checking(e) else ()
    return next((intent for intent in heard if intent and intent.kind == DETAIL), None)


def seems_to_be_an_answer(e: Evidence) -> bool:
    if _is_a_reply(e):
        return True
    if e.grammar.needs_name or e.utterance.amid_talk:
        return False
    likeliest = e.likeliest
    by_the_recogniser = likeliest.sense is Sense.UNCLEAR or bool(likeliest.meaning.intent and e.holds_an_answer)
    return bool(e.utterance.is_one_word and e.answers) or (by_the_recogniser and likeliest.probability > 0)


def cannot_be_spelt(e: Evidence) -> bool:
    return e.proposed.needs_spelling and e.recogniser not in _FOLLOWS_ANY_WORDING


def nearest(e: Evidence) -> Intent | None:
    return Intent(e.likeliest.meaning.nearest) if e.likeliest.meaning.nearest else None


def is_unlisted(e: Evidence) -> bool:
    return e.proposed.sense is Sense.UNSURE or not (e.proposed.listed or e.recogniser in _FOLLOWS_ANY_WORDING)


def is_disputed(e: Evidence) -> bool:
    intent = e.proposed.meaning.intent
    by_the_first_pass = e.suggested not in (None, intent) and e.proposed.confidence < PLAIN
    return by_the_first_pass or has_a_rival(e, intent)


def has_a_rival(e: Evidence, intent: Intent | None) -> bool:
    """In a debate, even a meaning that does nothing is a rival, since the words may have been for somebody else."""
    return any(
        each.meaning.intent != intent and each.probability > _RIVAL * e.probability(intent)
        for each in e.candidates
        if each.meaning.players or each.sense in (Sense.CLEAR, Sense.REFUSAL) or e.grammar.needs_name
    )


def fits_poorly(e: Evidence) -> bool:
    """A recogniser picks a name from the players even if another was said, and makes a request of a remark."""
    may_be_imagined = bool(e.proposed.meaning.players) or e.utterance.amid_talk
    return may_be_imagined and e.proposed.misfit > _MISFIT[e.recogniser]


def may_be_a_scrap_of_talk(e: Evidence) -> bool:
    """Only the loudest of a soft voice stands out, so "Kipling skipped school" may be cut down to "Kipling, skip"."""
    return e.grammar.needs_name and e.utterance.amid_talk and e.utterance.is_short


def is_sure(e: Evidence) -> bool:
    proposed = e.proposed
    if e.grammar.needs_name and not proposed.addresses:
        return False
    is_harmless = proposed.risk is Risk.TELLS and not e.utterance.amid_talk
    return proposed.share >= PROBABLE and (is_harmless or _confidence(e) >= _SURE)


def _confidence(e: Evidence) -> float:
    """A phrase that the first pass is sure of need only be the recogniser's too."""
    return 1.0 if e.phrase and e.phrase == e.likeliest.meaning.intent else e.proposed.confidence
