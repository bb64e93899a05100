"""Sentences that are in the tables. Each must account for every word, but for greetings and courtesies."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.intent import ANSWER, DECLARATION, NO, YES, Intent, Meaning, Risk, Sense, Voter, answer

from . import wordings
from .commands import COMMANDS, risk
from .context import Context
from .declarations import declaration
from .slots import slots_of
from .templates import Fields, Slots, holds, matches, opens_with, past, whole
from .words import Words

_BEFORE_A_CALL = f"{wordings.HESITATIONS}{wordings.OBJECTIONS}"


def _as_an_answer(templates: str, words: Words, slots: Slots | None = None) -> Fields | None:
    return whole(templates, words, slots, wordings.BEFORE_AN_ANSWER, wordings.AFTER_AN_ANSWER)


def _as_a_request(templates: str, words: Words, slots: Slots | None = None) -> Fields | None:
    return whole(templates, words, slots, wordings.BEFORE_A_REQUEST, wordings.AFTER_A_REQUEST)


def _own_answer(words: Words, context: Context) -> Iterator[Meaning]:
    if context.about in wordings.OWN_QUESTIONS:
        if _as_a_request(wordings.NOT_YET, words) is not None:
            yield Meaning(Sense.REFUSAL)
        for value, templates in wordings.OWN_QUESTIONS[context.about].items():
            if whole(templates, words, slots_of(words, context, ()), after=wordings.COURTESIES) is not None:
                yield Meaning(Sense.UNSURE, Intent(value)) if value == "end" else Meaning(Sense.CLEAR, answer(value))
        return
    own, fits = context.script.wordings.get(context.about, {}), _as_a_request if context.talk else _as_an_answer
    for value in context.choices:
        tables = filter(None, (own.get(value), wordings.WHOLE_ANSWERS.get(value)))
        if any(fits(templates, words) is not None for templates in tables):
            yield Meaning(Sense.CLEAR, answer(value))
    if not context.talk and "yes" not in context.choices:
        found = _as_an_answer(answer_frames(context), words, slots_of(words, context, context.choices))
        if found and found.get("other") != found["value"]:
            yield Meaning(Sense.CLEAR, answer(found["value"]))
    if found_by_the_game := context.script.meaning(words, context.about, context.so_far, context.own):
        yield found_by_the_game
    if not context.talk:
        yield from _like_another(words, context)


def _like_another(words: Words, context: Context) -> Iterator[Meaning]:
    """Read "same as Josh", which may go on to say what differs."""
    given, slots = dict(context.given), slots_of(words, context, context.choices)
    for start in past(wordings.BEFORE_AN_ANSWER, words):
        for end, fields, _ in matches(f"{wordings.SAME_AS}{wordings.SAME_AGAIN}", words, start, slots):
            model = fields.get("player") or (context.said_back[0] if context.said_back else "")
            if (value := given.get(model)) not in context.choices:
                continue
            if past(wordings.AFTER_AN_ANSWER, words, end)[-1] == len(words):
                yield Meaning(Sense.CLEAR if fields else Sense.UNSURE, answer(value))
            elif (found := context.script.meaning(words[end:], context.about, value, None)) and found.intent:
                yield found


def answer_frames(context: Context) -> str:
    return wordings.OWN_ANSWER.rstrip() + wordings.FIXED_ANSWER * _is_fixed(context)


def _is_fixed(context: Context) -> bool:
    return context.hands_out or context.about in context.script.written_down or context.wants == "answer"


def _for_others(words: Words, context: Context, addressed: bool, slots: Slots) -> Iterator[Meaning]:
    is_a_call = addressed or context.hands_out
    frames = {
        wordings.FOR_A_PLAYER: Sense.CLEAR,
        wordings.FIXED_FOR_A_PLAYER: Sense.CLEAR if _is_fixed(context) else Sense.UNSURE,
        wordings.URGING: Sense.CLEAR if is_a_call else Sense.UNSURE,
    }
    for templates, sense in frames.items():
        found = whole(templates, words, slots, _BEFORE_A_CALL, wordings.AFTER_A_CALL)
        if found and found["player"] in context.open_to:
            yield Meaning(sense, Intent(ANSWER, **found))


def _declared(words: Words, context: Context, addressed: bool, slots: Slots) -> Iterator[Meaning]:
    if context.several and (addressed or context.hands_out) and (found := declaration(words, slots, context)):
        yield found


def _second_thought(words: Words, context: Context, slots: Slots) -> Iterator[Meaning]:
    """Read "no wait, I meant East". Once the turn has been scored, only the "no wait" shows whose vote that is."""
    if not (context.said_back or context.just_declared):
        return
    objects = opens_with(wordings.OBJECTIONS, words, before=wordings.HESITATIONS)
    templates = wordings.MEANT + wordings.MEANT_AFTER_AN_OBJECTION * objects
    found = whole(templates, words, slots, _BEFORE_A_CALL, f"{wordings.AFTER_A_CALL}\nsorry")
    if not found or found.get("other") == found["value"]:
        yield from _objected_to(words, context, slots) if objects else ()
        return
    may_be_the_next = bool(context.choices) and any(_own_answer(words, context))  # "Actually, make mine West."
    if not context.said_back:
        yield from [_meant_in_a_declaration(found["value"], context)] * (not may_be_the_next)
    elif context.said_back in context.given or (objects and not may_be_the_next):
        mend = Intent("change", context.said_back[0], found["value"])
        yield Meaning(Sense.UNSURE if may_be_the_next else Sense.CLEAR, mend)


def _meant_in_a_declaration(value: str, context: Context) -> Meaning:
    """If one voter has another answer, or all have, the mend is offered for them. Otherwise the host asks who."""
    others = [name for name, own in context.just_declared if own != value]
    if len(others) == 1:
        return Meaning(Sense.UNSURE, Intent("change", others[0], value))
    if len(others) == len(context.just_declared):
        return Meaning(Sense.UNSURE, Intent(DECLARATION, votes=tuple((name, value) for name in others), instead=True))
    return Meaning(Sense.CLEAR, Intent("change", None, value))


def _objected_to(words: Words, context: Context, slots: Slots) -> Iterator[Meaning]:
    """As a turn is paid, "no wait, Bo voted West" is about that turn, even if Bo is the next to be asked."""
    frames = f"{wordings.FOR_A_PLAYER}{wordings.FIXED_FOR_A_PLAYER}\n{wordings.URGING}"
    found = whole(frames, words, slots, _BEFORE_A_CALL, wordings.AFTER_A_CALL)
    if found and not context.given and found["player"] in dict(context.scored) and context.sides:
        yield Meaning(Sense.UNSURE, Intent("change", found["player"], found["value"], of_last_turn=True))
    yield from _declared_again(words, context)


def _declared_again(words: Words, context: Context) -> Iterator[Meaning]:
    """Read "no wait, only Josh is West" as if the declaration that has just closed the vote had not been made."""
    if context.several or not (old := dict(context.just_declared)):
        return
    cast = tuple(each for each in context.cast if each[0] not in old)
    start = past(f"{_BEFORE_A_CALL}{wordings.STARTING_AGAIN}", words)[-1]
    before = replace(context, due=tuple(old), cast=cast, hands_out=True)
    found = declaration(words[start:], slots_of(words[start:], before, context.values), before)
    if found and found.intent and (votes := found.intent.votes):
        if all(isinstance(who, str) for who, _ in votes):  # Those who are not named keep their votes.
            votes = (*votes, *(each for each in old.items() if each[0] not in dict(votes)))
        new = dict(votes)
        is_an_echo = all(new.get(name, new.get(Voter.REST)) == value for name, value in old.items())
        if not (is_an_echo and set(found.players) <= set(old)):
            yield Meaning(found.sense, Intent(DECLARATION, votes=votes, instead=True))


def _request(words: Words, context: Context, addressed: bool, slots: Slots) -> Iterator[Meaning]:
    if addressed and context.paused and _as_a_request(wordings.READY, words) is not None:
        yield Meaning(Sense.CLEAR, Intent("continue"))
    for command in COMMANDS.values() if addressed else [COMMANDS["join"]] * bool(context.away):
        if command.wordings and (found := _as_a_request(command.wordings, words, slots)) is not None:
            fields = {field: value for field, value in found.items() if field != "other"}
            intent = Intent(command.name, **({} if command.risk is Risk.TELLS else fields))
            # Somebody who is away can be back without a word to the host.
            if (addressed or intent.player in context.away) and found.get("other") != intent.value:
                is_checked = _is_always_checked(intent, context) or _is_only_a_report(intent, words, context)
                yield Meaning(Sense.UNSURE if is_checked else Sense.CLEAR, intent)


def _is_always_checked(intent: Intent, context: Context) -> bool:
    """A new name may have been misheard, or be no name at all."""
    is_new = bool(intent.kind == "rename" and intent.value) or not set(intent.players) <= {
        name for _, name in context.names
    }
    return is_new or risk(intent) is Risk.ENDS


def _is_only_a_report(intent: Intent, words: Words, context: Context) -> bool:
    """A plain "Bo said West" may be about the debate, and must not rescore the last turn unchecked."""
    is_a_mend = intent.kind == "change" and intent.player and intent.value and intent.player not in dict(context.given)
    return bool(is_a_mend) and not holds(wordings.MENDING, words)


def _refusal(words: Words, slots: Slots) -> Iterator[Meaning]:
    before = f"{wordings.BEFORE_A_REQUEST}{wordings.REFUSING}"
    after = f"{wordings.AFTER_A_REQUEST}{wordings.SECOND_THOUGHTS}"
    if whole("\n".join(command.wordings for command in COMMANDS.values()), words, slots, before, after) is not None:
        yield Meaning(Sense.REFUSAL)


def _meanings(words: Words, context: Context, addressed: bool) -> Iterator[Meaning]:
    slots = slots_of(words, context, context.values)
    yield from _second_thought(words, context, slots)
    yield from _for_others(words, context, addressed, slots)
    if context.choices:
        yield from _own_answer(words, context)
    yield from _request(words, context, addressed, slots)
    yield from _declared(words, context, addressed, slots)
    if addressed:
        yield from _refusal(words, slots)


def meaning(words: Words, context: Context, addressed: bool) -> Meaning | None:
    """Try an answer for others first, so that "Will pass" is Will's, then one's own answer, and then a request."""
    return next(_meanings(words, context, addressed), None)


def reply(words: Words, context: Context) -> Meaning | None:
    """Read a yes or a no to the host's own check. To say the same thing again is a yes."""
    assert context.pending
    is_an_offer = bool(context.pending.own_answer) and not context.talk
    usual = wordings.AGREES if is_an_offer else wordings.CONFIRMS
    ways = wordings.PLAIN_YES if risk(context.pending) is Risk.ENDS else usual
    if whole(ways, words, before=wordings.BEFORE_A_YES, after=wordings.AFTER_A_YES) is not None:
        return Meaning(Sense.CLEAR, YES)
    if is_an_offer and (found := _as_an_answer(wordings.AGREES_WITH, words, slots_of(words, context, context.choices))):
        return Meaning(Sense.CLEAR, answer(found["value"]))
    # "No, East" sounds too like "not East" to be a vote, but either way it refuses.
    opens_with_no = any(matches(wordings.DISAGREES, words, past(wordings.HESITATIONS, words)[-1]))
    if opens_with_no or _as_a_request(wordings.DECLINES, words) is not None:
        return Meaning(Sense.CLEAR, NO)
    again = meaning(words, context, addressed=True)
    is_the_same = again and again.intent == context.pending and risk(context.pending) is not Risk.TELLS
    return Meaning(Sense.CLEAR, YES) if is_the_same and not is_an_offer else None
