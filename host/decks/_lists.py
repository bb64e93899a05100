"""Takes the bullets and numbers off a list, and leaves a card that starts with a number."""

import re
from collections import Counter
from itertools import pairwise

from ._parts import Entry, Part, Report, examples

_BULLET = re.compile(r"(?:[-*+–—](?: |$)|[•◦▪▫‣⁃·●○■□◆►▶➢➤→☐☑☒✓✔]\ufe0f? ?|\[[ xX]?\](?: |$))+")
_NUMBER = re.compile(r"\(?(?:\d{1,7}(?:\.\d{1,3}){0,3}|[a-z]|[ivx]{2,6})\\?(?:\.\)|[.)])(?: |$)")
# Cards start in these ways too: "7 wonders", "3.14", "4-wheel drive", "E. coli", "-40 degrees".
_LOOSE_NUMBER = re.compile(r"(?P<before>[#(\[]?)(?P<count>\d{1,7}|[A-Z](?=[.)]))(?P<after> ?[-–—:.,;)\]、]{1,2} ?| )")
_LOOSE_BULLET = re.compile(r"[-*+–>](?![-*]) ?")


def unmarked(entries: list[Entry], part: Part, titled: bool, report: Report) -> list[Entry]:
    """With `titled`, the lines around a list may be titles or remarks."""
    cards = [card for _, card, _ in entries]
    bare = [_without(_BULLET, card) for card in cards]
    bare = _without_numbers(bare)
    bare = _without_loose_bullets(bare)
    marked = [card for card, rest in zip(cards, bare, strict=True) if card != rest]
    if not marked:
        return entries
    report.notes.append(f"Took the bullets or numbers off {examples(marked)}.")

    is_list = titled and (part.prose or (len(marked) > 1 and 2 * len(marked) >= len(cards)))
    kept: list[Entry] = []
    left_out = []
    for (number, card, sound), rest in zip(entries, bare, strict=True):
        # A line straight under an item is a card that someone added in a hurry.
        added = bool(kept) and kept[-1][0] == number - 1 and not card.endswith(":")
        if is_list and card == rest and not added:
            left_out.append(card)
        else:
            kept.append((number, rest, sound))
    if left_out:
        report.warnings.append(f"Left out what is not in the list: {examples(left_out)}.")
    return kept


def _without(marker: re.Pattern[str], card: str) -> str:
    found = marker.match(card)
    return card[found.end() :] if found else card


def _without_numbers(cards: list[str]) -> list[str]:
    numbered = sum(bool(_NUMBER.match(card)) for card in cards)
    if numbered > 1 or numbered == len(cards):  # one alone may be "1. FC Köln"
        return [_without(_BULLET, _without(_NUMBER, card)) for card in cards]
    return _without_loose_numbers(cards)


def _without_loose_numbers(cards: list[str]) -> list[str]:
    """Only where most lines are numbered in one style, and the numbers count up."""
    starts = {place: found for place, card in enumerate(cards) if (found := _LOOSE_NUMBER.match(card))}
    if not starts:
        return cards
    style, _ = Counter(_style(found) for found in starts.values()).most_common(1)[0]
    starts = {place: found for place, found in starts.items() if _style(found) == style}
    counts = [int(found["count"]) if found["count"].isdecimal() else ord(found["count"]) for found in starts.values()]
    rests = {place: cards[place][found.end() :] for place, found in starts.items()}

    if style == ("", ""):  # nothing but a space follows the number, so the count must be perfect
        counts_up = len(counts) > 2 and counts == list(range(1, len(counts) + 1))
    else:
        counts_up = any(second == first + 1 for first, second in pairwise(counts))
    decimals = all(rest[:1].isdecimal() for rest in rests.values()) and not any(" " in s[0] for s in starts.values())
    if 2 * len(starts) <= len(cards) or not counts_up or decimals:
        return cards
    return [rests.get(place, card) for place, card in enumerate(cards)]


def _style(found: re.Match[str]) -> tuple[str, str]:
    return found["before"], found["after"].strip()


def _without_loose_bullets(cards: list[str]) -> list[str]:
    """Only where every line has one, and they are not all signs of numbers or the start of emphasis."""
    bulleted = len(cards) > 1 and all(_LOOSE_BULLET.match(card) and card[0] not in card[-1] for card in cards)
    if bulleted and not all(card[1:2].isdecimal() for card in cards):
        return [_without(_LOOSE_BULLET, card) for card in cards]
    return cards
