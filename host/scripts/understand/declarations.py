"""Several votes in one breath: "Bo and Di East, the rest West", or "East: Bo and Di. West: Cy"."""

from itertools import groupby

from host.intent import DECLARATION, Intent

from .templates import Fields, Slots, matches
from .wordings import JOINING, THE_REST
from .words import Words


def _terms(words: Words, slots: Slots) -> list[Fields] | None:
    """Each player and each answer in turn, with no player for everyone else. It is None if any word is left over."""
    terms: list[Fields] = []
    at, follows_a_name = 0, False
    while at < len(words):
        # Straight after a name, the "will" of "Cy will pass" is no second name.
        order = (JOINING, "{answer}", "{name}") if follows_a_name else ("{name}", THE_REST, "{answer}", JOINING)
        for template in order:
            if found := max(matches(template, words, at, slots), key=lambda match: match.end, default=None):
                break
        else:
            return None
        terms += [{"player": None}] if template is THE_REST else [found.fields] if found.fields else []
        at, follows_a_name = found.end, template == "{name}"
    return terms


def declaration(words: Words, slots: Slots) -> Intent | None:
    terms = _terms(words, slots) or []
    runs = [list(run) for _, run in groupby(terms, key=lambda term: "value" in term)]
    if not runs or len(runs) % 2:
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
