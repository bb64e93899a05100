"""The acceptance rules. The first that applies decides, and its name is the reason. docs/json.md explains each one."""

from collections.abc import Callable

from host.intent import Sense

from . import limits
from .decision import Action, Decision
from .evidence import Evidence

Rule = tuple[str, Action, Callable[[Evidence], object]]
TAKE, CHECK, ASK_AGAIN, IGNORE, TAKE_BACK = Action

# These need no recogniser. They keep a clear word from waiting for one, and most talk from costing anything.
SCREENING: tuple[Rule, ...] = (
    ("no_speech", IGNORE, lambda e: not e.said),
    ("too_early", IGNORE, lambda e: e.utterance.began_early),
    ("changed_mind", TAKE_BACK, lambda e: e.answered and limits.corrects_the_answer(e, e.answered)),
    ("already_answered", IGNORE, lambda e: e.answered and not limits.goes_on_from_the_answer(e, e.answered)),
    ("too_quiet", ASK_AGAIN, lambda e: limits.is_faint(e) and limits.is_a_clear_word(e)),
    ("background", IGNORE, limits.is_faint),
    ("clear_word", TAKE, limits.is_a_clear_word),
    ("not_addressed", IGNORE, lambda e: e.grammar.needs_name and not limits.has_the_name_at_an_end(e)),
    ("too_long", IGNORE, lambda e: e.utterance.is_too_long),
    ("listed_phrase", TAKE, lambda e: e.phrase and not e.grammar.sentences),
    ("talk", IGNORE, lambda e: not (e.grammar.sentences and limits.may_be_for_the_host(e))),
)

RECOGNISED: tuple[Rule, ...] = (
    ("changed_mind", TAKE_BACK, lambda e: e.answered and e.likeliest.meaning.sense in (Sense.DENIAL, Sense.MIXED)),
    ("already_answered", IGNORE, lambda e: e.answered),
    ("name_alone", ASK_AGAIN, limits.is_the_name_alone),
    ("not_addressed", IGNORE, lambda e: e.grammar.needs_name and not limits.is_addressed(e)),
    # One word is judged by the first pass, the keyword classifier and the recogniser together.
    ("two_voices", ASK_AGAIN, limits.has_two_voices),
    ("two_answers", ASK_AGAIN, lambda e: e.likeliest.meaning.sense is Sense.MIXED or limits.has_two_answers(e)),
    ("agreed_word", TAKE, lambda e: e.word and limits.is_an_agreed_word(e, e.word)),
    ("doubtful_word", CHECK, lambda e: e.word and limits.is_a_possible_word(e, e.word)),
    ("unclear", ASK_AGAIN, lambda e: e.word and e.answers and not e.utterance.amid_talk),
    ("talk", IGNORE, lambda e: e.word),
    # A sentence is judged by the recogniser's hypotheses.
    ("listed_phrase", TAKE, lambda e: e.lone_phrase and limits.lacks_only_a_repeat(e)),
    ("refusal", ASK_AGAIN, lambda e: e.likeliest.meaning.sense is Sense.REFUSAL and limits.is_plainly_addressed(e)),
    ("doubtful_phrase", CHECK, lambda e: e.lone_phrase and limits.may_be_the_phrase(e)),
    ("not_understood", ASK_AGAIN, lambda e: not limits.is_worth_checking(e) and limits.is_plainly_addressed(e)),
    ("unclear", ASK_AGAIN, lambda e: not limits.is_worth_checking(e) and limits.was_an_attempt(e)),
    ("talk", IGNORE, lambda e: not limits.is_worth_checking(e)),
    ("part_of_an_answer", TAKE, lambda e: e.best.meaning.sense is Sense.UNFINISHED),
    ("unlisted_wording", CHECK, limits.is_unlisted),
    ("two_meanings", CHECK, limits.has_a_rival),
    ("poor_fit", CHECK, limits.fits_poorly),
    ("amid_talk", CHECK, limits.may_be_a_scrap_of_talk),
    ("doubtful_sentence", CHECK, lambda e: not limits.is_a_sure_sentence(e)),
    ("understood", TAKE, lambda e: True),
)


def accept(evidence: Evidence) -> Decision | None:
    """Return None if the decision needs a recogniser's hypotheses, and the evidence lacks them."""
    for reason, action, applies in (*SCREENING, *(RECOGNISED if evidence.recogniser else ())):
        if applies(evidence):
            return Decision(action, reason, evidence.intent if action in (TAKE, CHECK) else None)
    return None
