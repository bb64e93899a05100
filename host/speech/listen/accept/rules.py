"""The acceptance rules. The first that applies decides, and its name is the reason. docs/json.md explains each one."""

from collections.abc import Callable
from typing import NamedTuple

from host.intent import Intent, Sense

from ..decision import Action, Decision
from ..evidence import Evidence
from . import addressing, one_word, second_thoughts, sentence


class Outcome(NamedTuple):
    action: Action
    intent: Callable[[Evidence], Intent | None] = lambda e: None


Rule = tuple[str, Outcome, Callable[[Evidence], object]]
TAKE_WORD, CHECK_WORD = (Outcome(action, lambda e: e.word) for action in (Action.TAKE, Action.CHECK))
TAKE_PHRASE, CHECK_PHRASE = (Outcome(action, lambda e: e.phrase) for action in (Action.TAKE, Action.CHECK))
TAKE, CHECK = (Outcome(action, lambda e: e.proposed.meaning.intent) for action in (Action.TAKE, Action.CHECK))
ASK_AGAIN, IGNORE = Outcome(Action.ASK_AGAIN), Outcome(Action.IGNORE)
TAKE_BACK = Outcome(Action.TAKE_BACK, second_thoughts.about_others)
OFFER, MEND = Outcome(Action.ASK_AGAIN, sentence.nearest), Outcome(Action.TAKE_BACK, second_thoughts.meant)

# These need no recogniser, so a clear word waits for none, and most talk costs nothing more.
SCREENING: tuple[Rule, ...] = (
    ("no_speech", IGNORE, lambda e: not e.said),
    ("too_early", IGNORE, lambda e: e.utterance.began_early),
    ("changed_mind", MEND, second_thoughts.corrects_the_answer),
    ("already_answered", IGNORE, lambda e: e.answered and not second_thoughts.goes_on_from_the_answer(e)),
    ("too_quiet", ASK_AGAIN, lambda e: one_word.is_faint(e) and one_word.is_clear(e)),
    ("background", IGNORE, one_word.is_faint),
    ("clear_word", TAKE_WORD, one_word.is_clear),
    ("not_addressed", IGNORE, lambda e: e.grammar.needs_name and not addressing.has_the_name(e)),
    ("too_long", IGNORE, lambda e: e.utterance.is_too_long),
    ("listed_phrase", TAKE_PHRASE, lambda e: e.phrase and not e.grammar.sentences),
    ("talk", IGNORE, lambda e: not (e.grammar.sentences and addressing.may_be_for_the_host(e))),
)

RECOGNISED: tuple[Rule, ...] = (
    ("changed_mind", TAKE_BACK, second_thoughts.denies_the_answer),
    ("already_answered", IGNORE, lambda e: e.answered),
    ("name_alone", ASK_AGAIN, addressing.is_the_name_alone),
    ("not_addressed", IGNORE, lambda e: e.grammar.needs_name and not addressing.may_be_addressed(e)),
    ("two_voices", ASK_AGAIN, one_word.has_two_voices),
    ("two_answers", ASK_AGAIN, lambda e: e.likeliest.sense is Sense.MIXED or one_word.has_two_answers(e)),
    # One word is judged by the first pass, the keyword classifier and the recogniser together.
    ("agreed_word", TAKE_WORD, one_word.is_agreed),
    ("doubtful_word", CHECK_WORD, one_word.is_possible),
    ("unclear", ASK_AGAIN, lambda e: e.word and e.answers and not e.utterance.amid_talk),
    ("talk", IGNORE, lambda e: e.word),
    # These deal with a sentence in which the recogniser found nothing that is worth doing.
    ("listed_phrase", TAKE_PHRASE, sentence.lacks_only_a_repeat),
    ("refusal", ASK_AGAIN, lambda e: e.likeliest.sense is Sense.REFUSAL and addressing.is_owed_a_reply(e)),
    ("doubtful_phrase", CHECK_PHRASE, sentence.may_be_the_phrase),
    ("doubtful_reply", Outcome(Action.CHECK, sentence.doubtful_detail), sentence.doubtful_detail),
    ("not_understood", OFFER, lambda e: not sentence.is_worth_checking(e) and addressing.is_owed_a_reply(e)),
    ("unclear", ASK_AGAIN, lambda e: not sentence.is_worth_checking(e) and sentence.seems_to_be_an_answer(e)),
    ("talk", IGNORE, lambda e: not sentence.is_worth_checking(e)),
    # From here on, a doubt gets a check and never silence.
    ("needs_spelling", Outcome(Action.ASK_AGAIN, TAKE.intent), sentence.cannot_be_spelt),
    ("part_of_an_answer", TAKE, lambda e: e.proposed.sense is Sense.UNFINISHED),
    ("unlisted_wording", CHECK, sentence.is_unlisted),
    ("two_meanings", CHECK, sentence.is_disputed),
    ("poor_fit", CHECK, sentence.fits_poorly),
    ("amid_talk", CHECK, sentence.may_be_a_scrap_of_talk),
    ("doubtful_sentence", CHECK, lambda e: not sentence.is_sure(e) or one_word.sounds_like_two(e)),
    ("understood", TAKE, lambda e: True),
)


def accept(evidence: Evidence) -> Decision | None:
    """Return None if the decision needs a recogniser's hypotheses, and the evidence lacks them."""
    for reason, outcome, applies in (*SCREENING, *(RECOGNISED if evidence.recogniser else ())):
        if applies(evidence):
            return Decision(outcome.action, reason, outcome.intent(evidence))
    return None
