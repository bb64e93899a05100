"""What someone is asking of the host. It looks for the telling words of a template, and counts what is left over."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from host.grammar import Meaning, Sense

from .sentences import REQUESTS
from .words import AUXILIARIES, COURTESIES, HESITATIONS, NEGATIONS, QUESTIONS, Words, each, phrases_of, spans

_SMALL = (AUXILIARIES | HESITATIONS | COURTESIES) | each("""a an the this that it there here i me my we us our you
    your lets to for of on at in up with about and but then now just really actually already quickly quick sorry
    right all be been got get like want need think guess maybe perhaps some any bit little everyone everybody
    thank hey kindly currently current possibly going""")
# Not telling by themselves, and no sign that the sentence is about something else.
_HARMLESS = each("""tell give show read say remind go come put make take let call start check announce list try hear
    know see ahead again out far still yet game round one last time moment second minute sec no yes yeah exactly more
    once things everything over loud much""")
_COMMANDS = each("undo skip pause repeat vote rewind redraw resume continue unpause quit peek explain")
_TOPICS = each("""score scores rules instructions leaderboard scoreboard standings winning leading voting break points
    totals tally redo mistake longer""")
CHANGES_THE_GAME = ("vote", "skip", "undo")
_TO_THE_HOST = each("can could would will shall should do are please lets we i what how tell give sorry")
# No sentence about the author goes on with one of these.
_ORDERS = each("""bring get run move deal throw keep add go take make start call show say draw pick try find check count
    hold hang wait stop oops whoops wrong on where whose which""")
_WITH_A_REASON = each("this that it there you my everyone everybody someone nobody enough")  # "That's dull, skip it"
_NOT_AN_ORDER = each("himself his him he when unless until")  # of the author, or of another time
_OF_THE_PAST = each("did was were has")  # "Did you skip it?"
_WONDERING = each("is are am do does have should")  # "Are we ready?"
_HOLD_ON = (("hold", "on"), ("hang", "on"))
_MOST_LEFT_OVER = 3


class _Found(NamedTuple):
    command: str
    places: range  # in the whole sentence
    telling: Words


def _telling(words: Words) -> Words:
    return tuple(word for word in words if word not in _SMALL)


@cache
def _table() -> tuple[dict[Words, str], dict[Words, str]]:
    """Commands by a template's whole words, and by its telling words wherever those leave no doubt."""
    whole = {words: command for command, templates in REQUESTS.items() for words in phrases_of(templates)}
    commands = defaultdict(set)
    for words, command in whole.items():
        commands[_telling(words)].add(command)
    telling = {
        words: found.pop()
        for words, found in commands.items()
        if len(found) == 1 and (len(words) > 1 or not (_COMMANDS | _TOPICS).isdisjoint(words))
    }
    return whole, telling


def _matches(words: Words) -> list[_Found]:
    """Those that do not overlap, the most telling first."""
    whole, telling = _table()
    candidates = []
    for start, end in spans(words, longest=12):
        span, key = words[start:end], _telling(words[start:end])
        if span in whole:
            candidates.append((1, _Found(whole[span], range(start, end), key)))
        elif key in telling and (span[0], span[-1]) == (key[0], key[-1]):
            candidates.append((0, _Found(telling[key], range(start, end), key)))
    candidates.sort(key=lambda each: (len(each[1].telling), each[0]), reverse=True)
    kept: list[_Found] = []
    for _, found in candidates:
        if all(set(found.places).isdisjoint(other.places) for other in kept):
            kept.append(found)
    return kept


def _is_weak(found: _Found) -> bool:
    """Such as "time" or "wait", which are said for many reasons."""
    return len(found.telling) < 2 and (_COMMANDS | _TOPICS).isdisjoint(found.telling)


def _is_refused(before: Words, command: str) -> bool:
    """As in "don't skip it", "no need to vote" and "when do we vote"."""
    near = before[-4:]
    if not NEGATIONS.isdisjoint(near) or (near[-1:] == ("no",) and command == "more"):
        return command not in ("rules", "repeat", "scores", "time")
    if ("no", "need") in pairwise(near):
        return True
    if command not in CHANGES_THE_GAME:
        return False
    return not (QUESTIONS | {"if", "before", "until"}).isdisjoint(near) or not _OF_THE_PAST.isdisjoint(before[:1])


def _may_not_mean_it(words: Words, command: str) -> bool:
    """As in "is that a mistake", "no skip" and "skip me"."""
    wonders = words[0] in _WONDERING and command not in words
    return wonders or words == ("no", command) or (command, "me") in pairwise(words)


def is_listed(words: Words) -> bool:
    """Word for word, but for a "please"."""
    return tuple(word for word in words if word not in COURTESIES | HESITATIONS) in _table()[0] or words in _table()[0]


def is_for_the_host(words: Words) -> bool:
    """Whether it opens as one speaks to somebody, and not about them."""
    return not _TO_THE_HOST.isdisjoint(words[:1])


def request(words: Words, hailed: bool, strict: bool = False) -> Meaning | None:
    """`hailed` means that it is certainly for the host. `strict` allows no word to be left over."""
    matches = _matches(words)
    strong = [found for found in matches if not _is_weak(found)]
    # "Hang on" often only opens another request.
    chosen = [found for found in strong if found.command != "pause"] or strong or matches
    if not chosen:
        return None
    best = chosen[0]
    covered = {place for found in matches for place in found.places}
    left_over = [place for place, word in enumerate(words) if place not in covered and word not in _SMALL | _HARMLESS]
    before = tuple(word for place, word in enumerate(words[: best.places.start]) if place not in covered)
    if best.command == "pause" and words[:2] in _HOLD_ON and not strict:
        return Meaning(Sense.CLEAR, "pause")  # whatever the reason
    if _is_refused(before, best.command) or len(left_over) > _MOST_LEFT_OVER:
        return None
    if not hailed and not _NOT_AN_ORDER.isdisjoint(word for place, word in enumerate(words) if place not in covered):
        return None
    others = _telling(tuple(word for word in words if word not in best.telling))
    if (left_over and strict) or (_is_weak(best) and (left_over or (len(others) > 1 and not hailed))):
        return None
    opens_with_it = not left_over or left_over[0] > min(covered)
    is_a_verb_or_phrase = len(best.telling) > 1 or not _COMMANDS.isdisjoint(best.telling)
    spoken_to = hailed or is_for_the_host(words) or words[0] in _WITH_A_REASON | _ORDERS
    if left_over and not (spoken_to or (opens_with_it and is_a_verb_or_phrase and len(left_over) <= 2)):
        return None
    rivals = {found.command for found in chosen} - {best.command}
    doubtful = rivals or len(left_over) > 2 * (len(best.telling) - 1) or _may_not_mean_it(words, best.command)
    return Meaning(Sense.UNSURE if doubtful and best.command in CHANGES_THE_GAME else Sense.CLEAR, best.command)
