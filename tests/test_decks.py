import re

import pytest

from host import decks
from host.scripts.phrases import COMMANDS

CARDS = ("tea, with milk", "crème brûlée", "Mum’s “famous” pie", "chess")
LINES = "\r\n".join(CARDS)
QUOTED = '"tea, with milk"\r\n' + "\r\n".join(CARDS[1:])
TABLE = 'Card,Say\r\n"tea, with milk",\r\ncrème brûlée,crem broolay\r\nMum’s “famous” pie,\r\nchess,\r\n'


def read(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return decks.read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deck.txt", LINES),
        ("deck.txt", f"Card\n\n  {LINES}  \n\nCHESS\n"),
        ("deck.CSV", QUOTED),
        ("deck.csv", f"Card\n{LINES}"),
        ("deck.csv", TABLE),
        ("deck.csv", f"Our cards,\n,\n{TABLE},\n"),
        ("deck.csv", "sep=;\nSAY;Notes;card\n" + "".join(f";;{card}\n" for card in CARDS)),
        ("deck.csv", "".join(f"{card};\n" for card in CARDS)),
    ],
)
def test_a_deck_reads_alike_however_it_was_saved(tmp_path, name, text, encoding):
    assert read(tmp_path, name, text.encode(encoding)).cards == CARDS


@pytest.mark.parametrize("text", ["Card;Say\ntea;\nGnocchi;nyokey\ngnocchi;other", "tea,\nGnocchi,nyokey\n"])
def test_the_say_column(tmp_path, text):
    deck = read(tmp_path, "deck.csv", text)
    assert (deck.cards, deck.say) == (("tea", "Gnocchi"), {"Gnocchi": "nyokey"})


@pytest.mark.parametrize("card", ["Straße", "½ pint"])
def test_a_short_old_file_is_not_mistaken_for_utf_16(tmp_path, card):
    assert read(tmp_path, "deck.txt", card.encode("cp1252")).cards == (card,)


def test_control_characters_never_survive(tmp_path):
    assert read(tmp_path, "deck.txt", "\x1b[31mred\x01 \u202ecard\n李明\n").cards == ("[31mred card", "李明")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("deck.txt", "\n \n", "no cards"),
        ("deck.csv", "Card,Say\n", "no cards"),
        ("deck.txt", "tea\n" + "x" * 201, "line 2 .* 200 characters"),
        ("deck.txt", "tea\n" * 1_300_000, "5 MB"),
        ("deck.csv", 'Card,Say\n"tea,\nchess,\n', "line 2 .* quotation mark"),
        ("deck.csv", "Card,Say\ntea, milk, sugar\n", "line 2 has more cells"),
        ("deck.csv", "a,b,c\nd,e,f\n", "header"),
        ("deck.xlsx", b"PK\3\4", "save it as"),
        ("deck.txt", bytes(range(256)) * 3 + b"\0", "not text"),
    ],
    ids=range(9),
)
def test_a_bad_deck_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(decks.DeckError, match=cause):
        read(tmp_path, name, content)


def test_the_built_in_deck():
    deck = decks.read(decks.BUILT_IN)
    banned = {"east", "west", "kipling", "vote", "done", *(command.name for command in COMMANDS)}
    assert (len(deck.cards), deck.merged) == (300, 0)
    for card in deck.cards:
        assert len(card.split()) <= 4
        assert not banned & set(re.findall("[a-z]+", card.lower()))


def test_cards_seen_lately_come_last_and_the_latest_last_of_all():
    assert decks.dealing_order(list("abcdef"), 1, seen=["C", "a", "c"])[-2:] == ("a", "c")
