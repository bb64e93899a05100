"""Several votes in one breath: "Bo and Di East, the rest West", or "East: Bo and Di. West: Cy"."""

from itertools import groupby

from host.intent import DECLARATION, Intent

from .templates import Fields, Match, Slots, matches
from .wordings import BUT, LINKS, THE_REST, VERBS
from .words import AUXILIARIES, Words


def _may_follow(terms: list[Fields], last: str) -> tuple[str, ...]:
    """Return the templates to try next, in order."""
    if last in ("{name}", THE_REST, VERBS):  # Here, the "will" of "Cy will pass" is no second name.
        return (VERBS, LINKS, "{answer}", "{name}")
    opens_a_group = last == "{answer}" and "player" in terms[0]  # "But" may open a group: "all East but Bo West".
    return ("{name}", THE_REST, "{answer}", LINKS, *[BUT] * opens_a_group)


def _terms(words: Words, slots: Slots) -> list[Fields] | None:
    """List each player and answer in turn, with no player for everyone else. Return None if a word is left over."""
    terms: list[Fields] = []
    at, template = 0, ""
    while at < len(words):
        fits = ((each, match) for each in _may_follow(terms, template) for match in _longest(each, words, at, slots))
        if not (fit := next(fits, None)):
            return None
        template, (at, fields, _) = fit
        terms += [{"player": None}] if template is THE_REST else [fields] if fields else []
    return terms


def _longest(template: str, words: Words, at: int, slots: Slots) -> list[Match]:
    return sorted(matches(template, words, at, slots), key=lambda match: match.end)[-1:]


def declaration(words: Words, slots: Slots) -> Intent | None:
    terms = _terms(words, slots) or []
    runs = [list(run) for _, run in groupby(terms, key=lambda term: "value" in term)]
    if not runs or len(runs) % 2:
        return None
    if words[0] in AUXILIARIES and any(matches("{name}", words, 1, slots)):  # "Will Cy vote East" may be a question.
        return None
    groups, values = (runs[1::2], runs[::2]) if "value" in terms[0] else (runs[::2], runs[1::2])
    if any(len(run) > 1 for run in values):
        return None
    votes = [(term["player"], run[0]["value"]) for group, run in zip(groups, values, strict=True) for term in group]
    names = [name for name, _ in votes]
    shares_with_the_rest = any(len(group) > 1 and {"player": None} in group for group in groups)
    if len(set(names)) < len(names) or shares_with_the_rest or (len(names) == 1 and names[0]):
        return None
    return Intent(DECLARATION, votes=tuple(sorted(votes, key=lambda vote: vote[0] is None)))
