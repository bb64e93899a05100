"""Cards that guests add, and the pack that they collect in."""

import json
import random
import shutil
from pathlib import Path

import pytest

from host.conductor import effects, inputs
from host.scripting import Night, Refused
from host.scripts.plan import Pack
from host.storage import ours

from .phones import LOOPBACK, QUIET, Party
from .process import run
from .table import Table

TURN = "/all east/e"
PLAY = ("play", "--players", "Ann,Bo,Cy", "--first", "Ann", "--json", *QUIET)
ODD = [
    "undo",
    "quit?",
    "# 1. <b>&amp; {0} %s",
    "Bo east; end",
    "=SUM(A1)",
    "- [x] *tea*",
    "שלום 🎉",
    "word " * 39 + "end",
]


def write(table, *cards):
    for author, text in cards:
        table.send(inputs.Card(author, text))
    return table


def dealt(table, turns):
    return [table.play(TURN).card for _ in range(turns)]


def test_they_are_dealt_in_the_order_added_before_the_decks_next():
    table = write(Table(target=999), ("Cy", "the bypass"), ("Bo", "Dave's van")).play("add card our kettle")
    assert table.card == "card a"
    assert dealt(table, 4) == ["the bypass", "Dave's van", "our kettle", "card b"]


def test_the_author_is_named_when_the_turn_is_paid_and_not_before():
    table = write(Table(), ("Di", "the bypass")).play(TURN).play("/all east")
    assert {event["view"]["turn"]["author"] for event in table.of("board")} == {None}
    scenes = len(table.beats)
    assert "And that card was by Di." in table.play("e").said
    assert table.of("board")[-1]["view"]["last"]["author"] == "Di"
    told = {beat.scene.name: beat.scene.view.turn.author for beat in table.beats[scenes:] if beat.scene}
    assert (told["pick"], told["payout"]) == (None, "Di")


def test_a_card_from_the_laptop_has_no_author_and_its_text_is_not_read_back():
    table = Table().play("add card the bypass")
    assert "bypass" not in table.said
    assert table.play(TURN).play(TURN).of("board")[-1]["view"]["last"]["author"] is None


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_anyone_sees_or_hears_depends_on_who_wrote_an_unpaid_card(seed):
    seen = []
    for author in ("Bo", "Ed"):
        table, rng = Table(secrets="screen", phones=True).pair("Bo", "Ed"), random.Random(seed)
        assert write(table, (author, "the bypass")).reply == []
        table.play("e//all east") if seed % 2 else table.play("skip")
        views = []
        for line in rng.choices(["repeat", "scores", "e", "", "undo", "topic", "resume", "rename Bo to Zed"], k=6):
            table.resume() if line == "resume" else table.type(line)
            views.append([table.conductor.snapshot(viewer) for viewer in (None, *table.state.table.seats)])
        views.append(table.type("end").conductor.snapshot())
        seen.append((table.events, table.speech, table.beats, views))
    assert seen[0] == seen[1]


def test_a_repeat_gets_the_same_reply_and_is_not_dealt():
    replies = [Table().play("add card Soup").play(f"add card {text}").reply for text in ("soup", "CARD A", "new")]
    assert replies[0] == replies[1] == replies[2]
    assert dealt(Table().play("add card Soup/add card soup/add card CARD A"), 2) == ["Soup", "card b"]


def test_a_card_that_the_deck_holds_too_comes_once():
    assert dealt(Table(target=999).play("add card Card C"), 4) == ["Card C", "card b", "card d", "card e"]


def test_undo_passes_over_the_adding_and_puts_a_dealt_card_back_at_the_front():
    table = write(Table().play(""), ("Bo", "first"), ("Cy", "second")).play("undo")
    assert table.ask == ("debate", None)
    assert table.play(TURN).card == "first"
    assert table.play("undo").card == "card a"
    assert [table.resume().play("e").card, *dealt(table, 1)] == ["first", "second"]


def test_the_author_keeps_the_credit_under_a_new_name():
    assert "by Zed" in write(Table(), ("Bo", "the bypass")).play(f"rename Bo to Zed/{TURN}").play(TURN).said


def test_they_wait_through_a_warm_up_and_six_men_and_an_unplayed_one_comes_again():
    assert Table(warm_up=True).play("add card ours").play(TURN).card == "ours"
    table = write(Table(game="six-men"), ("Bo", "ours")).play("end/change/east-west/regular")
    assert table.card == "ours"
    assert table.play("end/yes").card == "ours"


@pytest.mark.parametrize("text", ODD)
def test_a_card_is_only_ever_text(text):
    table = Table().play("").type(f"add card {text}")
    assert (table.ask, table.rejected) == (("vote", "Bo"), "")
    assert text in table.play("all east/e").said
    assert table.card == text


@pytest.mark.parametrize(("text", "reason"), [("", "words"), (" \u200b ?!", "words"), ("x" * 201, "200 characters")])
def test_an_empty_or_overlong_card_gets_its_reason(text, reason):
    assert reason in Table().type(f"add card {text}").rejected


def test_a_repeat_counts_towards_a_guests_five_so_that_the_limit_tells_nothing():
    table = write(Table(), ("Cy", "soup"), *(("Bo", text) for text in ("one", "two", "three", "four", "soup")))
    (refused,) = table.conductor.handle(inputs.Card("Bo", "six"), table.now)
    assert isinstance(refused, effects.ToSeat)
    assert "5 cards waiting" in refused.message.reason


def test_python_takes_cards():
    night = Night(["Ann", "Bo", "Cy"], seed=1)
    for line in ("add card the bypass", "skip"):
        night.type(line)
    assert night.snapshot().view.turn.card == "the bypass"
    with pytest.raises(Refused, match="words"):
        night.type("add card")


def test_they_collect_in_ours_but_for_those_that_were_skipped():
    assert "no cards yet" in run("deck", "--pack", "ours", check=False).stderr
    adding = [f"add card {text}" for text in ("dropped", "restored", *ODD)]
    run(*PLAY, lines=[*adding, "skip", "skip", "skip", "undo", "quit"])
    assert run("deck", "--pack", "ours").stdout.splitlines() == [*ODD, "restored"]
    turn = next(e for e in map(json.loads, run(*PLAY, "--pack", "ours").stdout.splitlines()) if e["type"] == "turn")
    assert turn["card"] in ("restored", *ODD)


def test_the_sample_of_the_pack_opens_and_an_editor_cannot_spoil_it(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("samples") / "ours-format-1.txt", ours.path(home))
    cards = ("the bypass", "# 1 fan", "Zoë's van")
    assert ours.cards(home) == cards
    ours.path(home).write_bytes(b"\xef\xbb\xbf" + ours.path(home).read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    ours.add(home, "tea")
    ours.add(home, "THE BYPASS")
    assert ours.cards(home) == (*cards, "tea")
    ours.path(home).write_text("# kipling-host cards, format 2\ntea\n")
    with pytest.raises(ours.PackError, match="newer"):
        ours.cards(home)
    with pytest.raises(ours.PackError, match="newer"):
        ours.add(home, "soup")


@pytest.mark.slow
def test_the_route_saves_a_card_before_it_answers(home):
    with Party.play() as party:
        bo = party.phone("Bo")
        assert party.phone().post("card", text="soup").status_code == 401
        texts = ["", "x" * 201, "one", "two", "three", "four", "five", "six"]
        assert [bo.post("card", text=text).status_code for text in texts] == [422, 422, *[200] * 5, 409]
        party.process.kill()
    assert ours.cards(home) == ("one", "two", "three", "four", "five")
    assert '"card": "one"' in run("resume", "--json", "--no-phones", *QUIET, lines=["skip"]).stdout.replace(
        '":"', '": "'
    )
    with Party.play("--printed-cards") as party:
        assert party.phone("Bo").post("card", text="soup").status_code == 409


@pytest.mark.slow
def test_a_card_from_the_lobby_is_the_first_of_the_game(home):
    with Party("play", "--phones", "--votes", "open", *LOOPBACK, *QUIET, lobby=True) as party:
        ann, _, _ = map(party.phone, ("Ann", "Bo", "Cy"))
        assert ann.post("card", text="the bypass").status_code == 200
        assert ours.cards(home) == ("the bypass",)
        for line in ("rename Ann to Anna", "add card our kettle", ""):
            party.send(line)
        assert party.until("turn")["card"] == "the bypass"
        for line in ("e", "", "all east"):
            party.send(line)
        party.until("say", containing="by Anna")
        assert party.until("turn")["card"] == "our kettle"


def test_a_card_that_was_never_played_can_be_added_again():
    assert Table().play("add card soup/skip/skip/add card soup/skip").card == "soup"
    assert Table().play(f"add card soup/{TURN}/leave Bo/add card soup/skip").card == "soup"


def test_a_card_that_an_undo_will_deal_again_comes_once():
    table = Table().play(f"{TURN}/undo/add card card b/e")
    assert [table.card, *dealt(table, 1)] == ["card b", "card c"]


def test_tonights_cards_come_again_in_a_later_game_from_a_pack_that_has_them():
    pack = Pack("", lambda: ("old", "one", "two"))
    table = Table(phones=True, secrets="paper", target=999, night={"packs": {"ours": pack}}).pair("Bo")
    table.play(f"add card one/add card two/{TURN}/{TURN}/{TURN}/end").send(inputs.Choice("Bo", "cards", "ours"))
    assert {table.play("yes").card, *dealt(table, 2)} == {"old", "one", "two"}


@pytest.mark.parametrize("line", ["please add card Bo east", "add cards Bo east", "Add a card, Bo east"])
def test_other_ways_to_type_it(line):
    assert Table().play(line).play("skip").card == "Bo east"


def test_asked_aloud_the_host_says_how_to_add_one():
    assert "type: add card" in Table().speak("Kipling, I want to add a card").said


def test_skipping_a_card_leaves_the_same_one_from_an_earlier_night(home):
    for card in ("tea", "soup", "tea"):
        ours.add(home, card)
    ours.remove(home, "tea")
    assert ours.cards(home) == ("tea", "soup")


def test_a_card_whose_dealer_leaves_waits_for_the_next_turn():
    table = Table().play("add card the bypass/skip/leave Ann")
    assert table.card != "the bypass"
    assert table.resume().play("/all east/e").card == "the bypass"
    assert table.play("/all east/e").card != "the bypass"


@pytest.mark.parametrize(
    ("line", "card"), [("add a card about Bo's van", "Bo's van"), ("add card about time", "about time")]
)
def test_only_the_usual_form_takes_every_word_as_the_card(line, card):
    assert Table().play(f"{line}/skip").card == card


@pytest.mark.parametrize(
    ("way", "line"), [("type", "add a card please"), ("speak", "Kipling, add a card about Dave's van")]
)
def test_a_wish_to_add_a_card_gets_the_way_to(way, line):
    assert "add card" in getattr(Table(), way)(line).rejected
