"""Sentences about one player: their answer given for them, or their coming and going."""

import pkgutil
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from . import gist, sentences
from .answers import around
from .words import AUXILIARIES, COURTESIES, HESITATIONS, QUESTIONS, Words, each, phrases_of, spans, without, words_of

_NAME, _ANSWER = "_name", "_answer"
_NEVER_A_NAME = (
    QUESTIONS
    | AUXILIARIES
    | each("""he she they you we it someone anyone everyone everybody nobody not no
    mum mom dad his her their them kipling""")
)
_SPARE = HESITATIONS | COURTESIES | each("and now again too also actually definitely the game")
_ASKING = {("can", "you"), ("could", "you")}
# Spellings that sound alike, tried in this order.
_SOUNDS = (
    ("ph", "f"), ("ck|q|c(?![eiyh])", "k"), ("[cs]h|[xj]|zh", "S"), ("[cz]", "s"), ("w", "v"), ("(?<=.)h", ""),
    ("ee|ea|ie|ey$|y", "i"), ("oo|ou", "u"), (r"(.)\1", r"\1"), ("(?<=...)e$", ""),
)  # fmt: skip
_ALIKE, _CLEARLY_NEARER = 0.74, 0.2
_KEPT = 1024


class About(NamedTuple):
    what: str  # a key of `ABOUT_A_PLAYER`
    name: str
    value: str


@cache
def usual_sounds(name: str) -> list[str]:
    """How a first name is said, if its spelling would mislead. The table is model-written."""
    rows = (pkgutil.get_data(__name__, "names.tsv") or b"").decode().splitlines()
    spelling = _spelling(name)
    return [sound for spelt, sound in map(str.split, rows) if spelt == spelling]


@lru_cache(_KEPT)
def _spelling(form: str) -> str:
    return "".join(words_of(form))


@lru_cache(_KEPT)
def _sound(letters: str) -> str:
    for spelling, sound in _SOUNDS:
        letters = re.sub(spelling, sound, letters)
    return letters


def player(said: Words, names: Mapping[str, str], by_ear: bool) -> str | None:
    """`names` goes from spoken form to name. A name that is nearly two players' is neither's."""
    letters = "".join(said)
    spellings = [(_spelling(form), name) for form, name in names.items()]
    exact = {name for form, name in spellings if form == letters}
    if exact or not by_ear:
        return exact.pop() if len(exact) == 1 else None
    if not _NEVER_A_NAME.isdisjoint(said) or around().issuperset(said):
        return None
    likeness: dict[str, float] = {}
    for form, name in spellings:
        likeness[name] = max(likeness.get(name, 0), SequenceMatcher(None, _sound(letters), _sound(form)).ratio())
    best, second, *_ = *sorted(likeness.values(), reverse=True), 0, 0
    return max(likeness, key=likeness.__getitem__) if best >= max(_ALIKE, second + _CLEARLY_NEARER) else None


@lru_cache(_KEPT)
def _spare(words: Words) -> Words:
    return tuple(word for word in without(words, _ASKING) if word not in _SPARE)


@cache
def _frames() -> dict[Words, str]:
    return {
        _spare(frame): what
        for what, frames in sentences.ABOUT_A_PLAYER.items()
        for frame in phrases_of(frames.format(name=_NAME, answer=_ANSWER))
    }


def _with_a_slot(words: Words, values: Sequence[str]) -> Iterator[tuple[Words, str]]:
    yield words, ""
    forms = {words_of(form): value for value in values for form in (value, *sentences.OTHER_FORMS.get(value, ()))}
    for start, end in spans(words, longest=3):
        if words[start:end] in forms:
            yield (*words[:start], _ANSWER, *words[end:]), forms[words[start:end]]


def about_a_player(words: Words, names: Mapping[str, str], values: Sequence[str], by_ear: bool) -> About | None:
    for slotted, value in _with_a_slot(words, values):
        for start, end in reversed(list(spans(slotted, longest=4))):
            if slotted[:start][-1:] in (("i",), ("you",)):  # "I'll pass" is not about Will
                continue
            frame = (*_spare(slotted[:start]), _NAME, *_spare(slotted[end:]))
            what = _frames().get(frame)
            if what and bool(value) == (_ANSWER in frame) and (name := player(slotted[start:end], names, by_ear)):
                return About(what, name, value)
    return None


def around_the_name(text: str, name: str, names: Mapping[str, str]) -> tuple[str, str] | None:
    """What comes before and after that player's name, as it is written."""
    pieces = re.findall(r"'s\b|[\w']+?(?='s\b|[^\w']|$)", text)
    for by_ear in (False, True):
        for start, end in spans(pieces, longest=3):
            if player(words_of(" ".join(pieces[start:end])), names, by_ear) == name:
                before, after = (" ".join(part).replace(" 's", "'s") for part in (pieces[:start], pieces[end:]))
                return f"{before} ", after if after.startswith("'s") else f" {after}"
    return None


def with_name_marked(words: Words, names: Mapping[str, str]) -> tuple[Words, str]:
    """The first one is marked. Also whose it is, unless the sentence has none or several."""
    found = {
        (start, end): name
        for start, end in spans(words, longest=3)
        if words[:start][-1:] not in (("i",), ("you",)) and (name := player(words[start:end], names, by_ear=False))
    }
    if not found:
        return words, ""
    start, end = min(found)
    marked = (*words[:start], gist.NAME, *words[end:])
    return marked, found[start, end] if len(found) == 1 else ""
