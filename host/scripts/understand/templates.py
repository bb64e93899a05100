"""Templates, which both match sentences and list them.

`(one|other)` is a choice, `[one|other]` may be left out, and `{name}` is a slot. Each line is a template of its own.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from .words import Words, words_of

Fields = dict[str, Any]
Slots = Mapping[str, Callable[[int, int], Fields | None]]  # Each slot reads the words from a start to an end.
_Parts = tuple["str | _Choice", ...]


class _Choice(NamedTuple):
    options: tuple[_Parts, ...]
    by_first_word: Mapping[str, list[_Parts]]  # Options that open with no plain word are under "".


class Match(NamedTuple):
    end: int
    fields: Fields
    in_slots: int = 0  # This many of the matched words were not in the template itself.


def _parse(pieces: Iterator[str], split: Callable[[str], Words]) -> _Choice:
    """Parse up to the bracket that closes this choice."""
    options: list[_Parts] = [()]
    for piece in pieces:
        if piece in (")", "]"):
            options += [()] * (piece == "]")
            break
        if piece in ("|", "\n"):
            options.append(())
        elif piece in ("(", "["):
            options[-1] += (_parse(pieces, split),)
        else:
            options[-1] += (piece,) if piece.startswith("{") else split(piece)
    by_first_word: dict[str, list[_Parts]] = {}
    for option in options:
        first = option[0] if option and isinstance(option[0], str) and not option[0].startswith("{") else ""
        by_first_word.setdefault(first, []).append(option)
    return _Choice(tuple(options), by_first_word)


@cache
def _parsed(templates: str, split: Callable[[str], Words] = words_of) -> _Choice:
    lines = "\n".join(line for line in templates.splitlines() if line.strip())
    return _parse(iter(re.findall(r"{\w+}|[()\[\]|\n]|[^(){}\[\]|\n]+", lines)), split)


def _as_written(text: str) -> Words:
    return tuple(text.split())


def _sentences(part: "str | _Choice") -> list[Words]:
    if isinstance(part, str):
        return [(part,)]
    return [sum(pieces, ()) for option in part.options for pieces in product(*map(_sentences, option))]


@cache
def expand(templates: str) -> tuple[str, ...]:
    """List every sentence that the templates stand for, with its slots unfilled."""
    return tuple(dict.fromkeys(map(" ".join, _sentences(_parsed(templates, _as_written)))))


def _matches(parts: _Parts, words: Words, slots: Slots, so_far: Match) -> Iterator[Match]:
    if not parts:
        yield so_far
        return
    (first, rest), (at, fields, in_slots) = (parts[0], parts[1:]), so_far
    word = words[at] if at < len(words) else None
    if isinstance(first, _Choice):
        for option in (*(first.by_first_word.get(word, ()) if word else ()), *first.by_first_word.get("", ())):
            yield from _matches(option + rest, words, slots, so_far)
    elif first.startswith("{"):
        follows = rest[0] if rest and isinstance(rest[0], str) and not rest[0].startswith("{") else None
        for end in range(len(words), at, -1):
            if follows and words[end : end + 1] != (follows,):
                continue
            if (found := slots[first[1:-1]](at, end)) is not None and fields | found == found | fields:
                yield from _matches(rest, words, slots, Match(end, fields | found, in_slots + end - at))
    elif first == word:
        yield from _matches(rest, words, slots, Match(at + 1, fields, in_slots))


def matches(templates: str, words: Words, start: int = 0, slots: Slots | None = None) -> Iterator[Match]:
    """Yield each way in which a template fits the words from `start` on. Words may be left over."""
    return _matches((_parsed(templates),), words, slots or {}, Match(start, {}))


def holds(templates: str, words: Words) -> bool:
    return any(any(matches(templates, words, at)) for at in range(len(words)))


@lru_cache(256)
def past(templates: str, words: Words, start: int = 0) -> tuple[int, ...]:
    """List each place that is reached from `start` by any number of these phrases, the nearest first."""
    places = [start]
    for place in places:
        places += {match.end for match in matches(templates, words, place)}.difference(places)
    return tuple(sorted(places))


def opens_with(templates: str, words: Words, before: str) -> bool:
    """Say whether a template fits at the start, or after any number of the phrases that may stand `before` it."""
    return any(any(matches(templates, words, at)) for at in past(before, words))


def whole(templates: str, words: Words, slots: Slots | None = None, before: str = "", after: str = "") -> Fields | None:
    """Return the slots of the template that fits every word, but for phrases that may stand before and after it.

    Where a word could be the template's own or a slot's, as "will" could, it is the template's.
    """
    found = (match for start in past(before, words) for match in matches(templates, words, start, slots))
    complete = [match for match in found if match.end == len(words) or past(after, words, match.end)[-1] == len(words)]
    return min(complete, key=lambda match: match.in_slots).fields if complete else None
