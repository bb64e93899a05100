"""Follow-up questions: what an intent still lacks, how the reply is read, and how the two are put together."""

from collections import Counter

from msgspec.structs import replace

from host.intent import ANSWER, DECLARATION, DETAIL, NO, OUTVOTED, UNHEARD, Intent, Meaning, Sense, Voter, answer

from . import wordings
from .commands import COMMANDS
from .context import Context, other_side
from .declaration_words import AND, SPEAKER
from .slots import FIELDS, slots_of
from .templates import Slots, matches, whole
from .words import Words

# These are wanted of a declaration, and of an answer in several words. Any other want is a slot of a command.
VOTERS, SPEAKER_NAME, THE_REST = "voters", "speaker", "rest"
NEW_NAMES = ("newcomer", "new_name")
_TEMPLATES = {SPEAKER_NAME: "{name}", "length": "({length}|{no_clock})", "minutes": "({minutes}|{number})"}


def lacking(intent: Intent) -> str:
    """Return the first slot that a command needs and does not have, or "" if it is whole."""
    needs = COMMANDS[intent.kind].needs if intent.kind in COMMANDS else ()
    return next((slot for slot, _ in needs if getattr(intent, FIELDS[slot]) in (None, "")), "")


def is_whole(intent: Intent) -> bool:
    return not (lacking(intent) or intent.lacks_its_side or {Voter.COUNTED, Voter.SPEAKER} & dict(intent.votes).keys())


def unnamed(intent: Intent, values: tuple[str, ...]) -> list[str]:
    """List the answers whose voters must be named. The largest group of a count is whoever is left."""
    counts = Counter(value for who, value in intent.votes if who is Voter.COUNTED)
    groups = [value for value in values if counts[value]]
    if groups and Voter.REST not in dict(intent.votes):
        groups.remove(max(groups, key=lambda value: (counts[value], value != values[0])))
    return groups


def reply(words: Words, context: Context) -> Meaning | None:
    """Read the reply to a follow-up question. One that wants an answer is read as at any question."""
    if context.wants == THE_REST:
        return None
    if whole(wordings.NEVER_MIND, words, before=wordings.HESITATIONS, after=wordings.COURTESIES) is not None:
        return Meaning(Sense.CLEAR, NO)
    slots = slots_of(words, context, context.values)
    if context.pending and context.pending.lacks_its_side:
        won = whole(wordings.THE_WINNING_SIDE, words, slots, wordings.BEFORE_A_DETAIL, wordings.COURTESIES)
        return Meaning(Sense.CLEAR, answer(won["value"])) if won else None
    if context.wants == "answer":
        return _the_other_side(words, context, slots)
    if context.wants == VOTERS:
        named = voters(words, slots)
        return Meaning(Sense.CLEAR, named) if named else None
    template = _TEMPLATES.get(context.wants, f"{{{context.wants}}}")
    if found := whole(template, words, slots, wordings.BEFORE_A_DETAIL, wordings.AFTER_A_DETAIL):
        return Meaning(Sense.CLEAR, Intent(DETAIL, **found))
    is_unnamed = whole(SPEAKER, words, slots, wordings.BEFORE_A_DETAIL, wordings.AFTER_A_DETAIL) is not None
    return Meaning(Sense.CLEAR, Intent(DETAIL)) if is_unnamed else None


def _the_other_side(words: Words, context: Context, slots: Slots) -> Meaning | None:
    """Read "the other one", or a denial of the side that is on record."""
    assert context.pending
    was = context.latest(context.pending.player or "", context.pending.of_last_turn)
    found = whole(wordings.NOT_THAT, words, slots, wordings.BEFORE_A_DETAIL, wordings.AFTER_A_DETAIL)
    if found is None or was not in context.sides or found.get("other", was) != was:
        return None
    return Meaning(Sense.CLEAR, answer(other_side(was, context.sides)))


def voters(words: Words, slots: Slots) -> Intent | None:
    """Read "Di", "it's Di and Tom" or "me and Di". Return None if a word is left over."""
    found: list[str | Voter] = []
    at, spare = 0, f"{wordings.BEFORE_A_DETAIL}{wordings.AFTER_A_DETAIL}\n({'|'.join(AND)})"
    while at < len(words):
        fits = [match for templates in ("{name}", SPEAKER) for match in matches(templates, words, at, slots)]
        if fits and not any(matches("i (think|said)", words, at)):
            at, fields, _ = max(fits, key=lambda match: match.end)
            found.append(fields.get("player", Voter.SPEAKER))
        elif (end := max((match.end for match in matches(spare, words, at)), default=at)) > at:
            at = end
        else:
            return None
    return Intent(DETAIL, votes=tuple((who, "") for who in dict.fromkeys(found))) if found else None


def completed(pending: Intent, wants: str, said: Intent, values: tuple[str, ...]) -> Intent | None:
    """Return the pending intent with what was said put in, or None if that is no reply to the question."""
    if pending.lacks_its_side:
        return _with_its_side(pending, said.own_answer, values[:2])
    if pending.kind == DECLARATION:
        return _with_voters(pending, wants, said, values)
    if wants == "answer":
        is_theirs = said.kind == ANSWER and said.player in (None, pending.player) and said.value not in ("yes", "no")
        return replace(pending, value=said.value) if is_theirs else None
    if said.kind != DETAIL or wants not in FIELDS:
        return None
    return replace(pending, **{FIELDS[wants]: getattr(said, FIELDS[wants])})


def _with_its_side(pending: Intent, side: str, sides: tuple[str, ...]) -> Intent | None:
    if side not in sides:
        return None
    meant = {UNHEARD: side, OUTVOTED: other_side(side, sides)}
    return replace(pending, votes=tuple((who, meant[value]) for who, value in pending.votes))


def _with_voters(pending: Intent, wants: str, said: Intent, values: tuple[str, ...]) -> Intent | None:
    if Voter.COUNTED in dict(said.votes):  # A new count replaces the old one.
        return None
    votes = list(pending.votes)
    if wants == SPEAKER_NAME:
        name = None if said.player in pending.players else said.player  # Nobody is in a declaration twice.
        named = [(name or who if who is Voter.SPEAKER else who, value) for who, value in votes]
        return replace(pending, votes=tuple(named)) if said.kind == DETAIL else None
    told = ((said.player, said.value),) if said.kind == ANSWER and said.player else said.votes
    if said.kind == DETAIL:
        told = tuple((who, unnamed(pending, values)[0]) for who, _ in told)
    for who, value in (each for each in told if each not in votes):
        if (Voter.COUNTED, value) in votes and who is not Voter.REST:
            votes[votes.index((Voter.COUNTED, value))] = who, value
        elif said.kind == DETAIL:
            votes.append((who, value))  # There are now too many, and the host will say so.
        else:
            return None
    return replace(pending, votes=tuple(votes)) if told or said.kind == DETAIL else None
