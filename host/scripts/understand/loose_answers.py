"""Answers that stand among stray words, and that the classifier does not know. The host checks each one."""

from host.intent import Meaning, Sense

from . import wordings
from .context import Context
from .proposals import answers_within
from .templates import holds
from .words import NEGATIONS, Words


def loose_answer(said: Words, players: set[str], requested: Meaning, context: Context) -> str:
    """Return the answer, or else nothing. `requested` is what the sentence would otherwise be taken for."""
    if context.talk or not NEGATIONS.isdisjoint(said) or holds(wordings.MENDING, said):
        return ""
    found = "" if players else context.script.answer_within(said, context.about, context.own)
    # The classifier takes most sentences about a vote for a mend.
    is_no_request = not requested.intent or requested.intent.kind == "change"
    if not found and is_no_request and holds(wordings.ONESELF, said) and not holds(wordings.NOT_A_REPORT, said):
        if context.about not in context.script.written_down:
            found = _copied(said, players, context)
        elif not players:
            found = _written(said, requested, context)
    return found if found in context.choices else ""


def _copied(said: Words, players: set[str], context: Context) -> str:
    """Read "whatever Josh said, put that for me"."""
    has_its_own = answers_within(said, context) or context.script.part_within(said)
    if len(players) != 1 or has_its_own or not holds(wordings.LIKE_ANOTHER, said):
        return ""
    return dict(context.given).get(min(players), "")


def _written(said: Words, requested: Meaning, context: Context) -> str:
    """When a written side is asked for, "I had put East" gives it. "I voted East" is from somebody else."""
    sides, is_addressed = answers_within(said, context), requested.sense is not Sense.CHATTER
    return min(sides) if is_addressed and len(sides) == 1 and not holds("(vote|voted)", said) else ""
