"""The built-in cards."""

import re
from collections import Counter

import pytest

from host import decks
from host.scripts.understand.commands import COMMANDS
from host.scripts.understand.wordings import WAKE
from host.text import fold

CARDS = [card for name in decks.PACKS for card in decks.pack(name).cards]


@pytest.mark.parametrize("name", decks.PACKS)
def test_a_packs_size(name):
    count = len(decks.pack(name).cards)
    assert count == 300 if name == "classic" else count >= 50


def test_the_classic_pack_is_the_built_in_deck():
    assert decks.pack("classic") == decks.read(decks.BUILT_IN)


def test_cards_are_short_and_hold_no_side_or_command():
    never_heard = {"phones", "tv", "free"}
    barred = {"east", "west", "eastern", "western", WAKE, *COMMANDS} - never_heard
    assert [card for card in CARDS if len(card.split()) > 4 or barred & set(re.findall(r"\w+", fold(card)))] == []


def test_no_card_comes_twice_in_any_spelling():
    stems = Counter(re.sub(r"\b(the|a)\b|s\b|\W", "", fold(card)) for card in CARDS)
    assert [stem for stem, count in stems.items() if count > 1] == []


def test_every_card_has_one_sentence_of_its_own_for_each_side():
    by_card = decks.cases()
    cases = [case for card in CARDS for case in by_card[fold(card)]]
    assert len(set(cases)) == 2 * len(CARDS)
    assert [case for case in cases if not re.fullmatch(r"[A-Z][^.?!\d]{20,130}\.", case)] == []
