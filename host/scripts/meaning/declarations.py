"""Several votes in one breath: "Bo and Di East, the rest West"."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from . import sentences
from .players import player
from .words import COURTESIES, HESITATIONS, Words, after, each, phrases_of

EVERYONE_ELSE = "all"  # as the typed line has it
_JOINING = {(word,) for word in HESITATIONS | each("and but except with")} | {("it", "is"), ("that", "is")}
_VERBS = each("say says vote votes go goes went is are for both")
_LONGEST_NAME = 4  # words


def declaration(words: Words, names: Mapping[str, str], values: Sequence[str], by_ear: bool) -> dict[str, str] | None:
    """Each name with its value, and then perhaps everyone else's."""
    forms = {form: value for value in values for form in (value, *sentences.OTHER_FORMS.get(value, ()))}
    if words and words[0] in forms:
        words = _names_first(words, forms)
    votes: list[tuple[str, str]] = []
    rest, start = [], 0
    for end in (place for place, word in enumerate(words) if word in forms):
        subject, value = _subject(words[start:end]), forms[words[end]]
        if subject in phrases_of(sentences.THE_REST):
            rest.append(value)
        elif subject and (voters := _voters(subject, names, by_ear)):
            votes += [(name, value) for name in voters]
        else:
            return None
        start = end + 1
    is_muddled = len(rest) > 1 or len(dict(votes)) < len(votes) or EVERYONE_ELSE in dict(votes)
    if is_muddled or not COURTESIES.issuperset(words[start:]) or not (rest or len(votes) > 1):
        return None
    return dict(votes) | ({EVERYONE_ELSE: rest[0]} if rest else {})


def _names_first(words: Words, forms: Mapping[str, str]) -> Words:
    """For "East: Bo and Di. West: Cy"."""
    starts = [place for place, word in enumerate(words) if word in forms]
    groups = [words[start:end] for start, end in pairwise([*starts, len(words)])]
    return tuple(word for value, *names in groups for word in (*names, value))


def _subject(words: Words) -> Words:
    words = after(words, _JOINING)
    while words and words[-1] in _VERBS:
        words = words[:-1]
    return words


def _voters(words: Words, names: Mapping[str, str], by_ear: bool) -> list[str] | None:
    if not words:
        return []
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        name = player(words[:length], names, by_ear and length == 1)
        if (
            name
            and (others := _voters(after(words[length:], {(word,) for word in sentences.AND}), names, by_ear))
            is not None
        ):
            return [name, *others]
    return None
