"""The night as a page, a picture, and a page of the history."""

import base64
import json
import random
import shutil
import struct
from datetime import datetime
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from host.conductor import inputs
from host.recap import page
from host.scripts import recap
from host.storage import journal

from .phones import PHONE, QUIET, TELEVISION, Party, open_page, seat, shows, tap
from .process import run
from .table import Table

PLAY = ("play", "--players", "Ann,Bo,Cy", "--first", "Ann", "--seed", "1", "--json", *QUIET)
TURN = ["", "all east", "e"]
SAMPLES = Path(__file__).with_name("samples")


def saved(table):
    header = journal.Header(journal.FORMAT, datetime(2027, 1, 2), 1, table.deck, {}, table.start)
    return journal.Saved(Path("night.jsonl"), header, table.conductor.talk.record, None, b"")


def of_the_game(table):
    return recap.of_a_game(table.conductor.talk.record.games()[-1])


def at_random(table, turns, seed=0):
    rng = random.Random(seed)
    while table.state.number <= turns:
        table.play(rng.choice(table.of("ask")[-1]["choices"][: None if table.ask[0] in ("guess", "hand") else 2]))
    return table


def three_turns():
    table = Table().send(inputs.Card("Di", "the bypass"))
    return table.play("/w w w w/w").play("/e e e w/w").play("/e e w w/e/end")


def test_the_cards_lie_from_west_to_east_and_the_race_ends_on_the_scores():
    game = of_the_game(three_turns())
    line = [(stop.title, [card.text for card in stop.cards]) for stop in game.line]
    assert line == [("All West", ["card a"]), ("Split", ["card b"]), ("Mostly East", ["the bypass"])]
    assert [(card.text, card.author) for card in game.guests_cards] == [("the bypass", "Di")]
    assert [(each.name, each.place) for each in game.standings] == [
        ("Ann", 1),
        ("Cy", 2),
        ("Di", 2),
        ("Ed", 2),
        ("Bo", 5),
    ]
    assert game.standings[1].race == ((0, 0), (1, 5), (2, 10), (3, 10))
    assert game.alike[0] == recap.Pair(("Ann", "Bo"), 3, 3)


def test_six_men_shows_each_hand_and_who_read_it():
    table = Table(game="six-men", players=["Ann", "Bo", "Cy"], secrets="paper").play("no/done/gbb/how good/bbb/gbg")
    assert of_the_game(table).hands == {"Ann": (recap.Hand({"why": "good", "what": "bad", "how": "good"}, ("Bo",)),)}


@pytest.mark.parametrize("ends", [[], ["end"]])
def test_it_holds_no_secret_of_an_unfinished_turn(ends):
    pages = set()
    for side, author, waiting in (("east", "Bo", "soup"), ("west", "Cy", "tea")):
        table = Table(secrets="screen", house_rules={"votes": "sealed"}).send(inputs.Card(author, "the bypass"))
        table.play("e//all east").send(inputs.Card(author, waiting)).play(f"{side}//{side}").type(*ends)
        pages.add(page.page(saved(table)))
    assert len(pages) == 1


def test_names_and_cards_stay_text_and_nothing_is_fetched():
    name, card = "</script><img src=//x>", '"><script>alert(1)</script> {{ 7*7 }}'
    table = Table(players=[name, "Bo", "Cy"]).send(inputs.Card(name, card))
    soup = BeautifulSoup(page.page(saved(at_random(table, 3).play("end"))), "html.parser")
    assert name in soup.text
    assert card in soup.text
    assert (len(soup.select("script")), soup.select("[src], [href], link")) == (1, [])
    assert name in [each["name"] for each in json.loads(soup.select_one("[data-picture]")["data-picture"])["standings"]]


@pytest.mark.slow
def test_every_card_of_a_long_game_fits_and_longer_lists_are_cut_to_the_limit():
    names = [f"{letter}{'界' * 39}" for letter in "ABCDEFGH"]
    for length, is_whole in ((12, True), (200, False)):
        deck = tuple(f"{number:03}".ljust(length, "界") for number in range(400))
        text = page.page(saved(at_random(Table(players=names, deck=deck, target=99999, lively=False), 400)))
        assert len(text.encode()) < 200_000
        assert (all(card in text for card in deck), "more cards" in text) == (is_whole, not is_whole)


def test_when_the_night_closes_the_host_says_where_the_recap_is(home):
    events = [json.loads(line) for line in run(*PLAY, lines=[*TURN, "end", "no"]).stdout.splitlines()]
    (path,) = home.glob("saves/*.html")
    assert any(str(path) in event.get("text", "") for event in events)
    assert "wins!" in path.read_text(encoding="utf-8")
    assert run("recap").stdout.strip() == str(path)


def test_recap_never_overwrites_a_file(home, tmp_path):
    assert "no such game" in run("recap", check=False).stderr
    run(*PLAY, lines=[*TURN, "quit"])
    first = Path(run("recap").stdout.strip())
    before = first.read_bytes()
    run("resume", "--json", *QUIET, lines=[*TURN, "quit"])
    assert Path(run("recap", "1").stdout.strip()) != first
    refused = run("recap", "-o", str(first), check=False)
    assert (refused.returncode, first.read_bytes()) == (1, before)
    assert run("recap", "-o", str(tmp_path / "ours.html")).stdout.strip() == str(tmp_path / "ours.html")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("save-*")), ids=lambda path: path.stem)
def test_a_night_from_any_release_gets_one(home, sample):
    (home / "saves").mkdir(parents=True)
    shutil.copy(sample, home / "saves")
    assert "The race" in Path(run("recap").stdout.strip()).read_text(encoding="utf-8")


def test_history_with_a_number_shows_that_game():
    run(*PLAY, lines=["add card the bypass", *TURN * 4, "end", "yes", "quit"])
    shown = run("history", "1").stdout
    assert "2. the bypass. East: Cy and Ann. Bo picked East. 20 to Bo, 5 each to Cy and Ann." in shown
    assert "Mind reader: Ann" in shown
    assert "bypass" not in run("history", "2").stdout
    assert "holds 2" in run("history", "3", check=False).stderr


def size_of(data_url):
    png = base64.b64decode(data_url.removeprefix("data:image/png;base64,"))
    return struct.unpack(">II", png[16:24])


@pytest.mark.slow
def test_the_route_needs_a_seat_or_the_code():
    with Party.play() as party:
        stranger = party.phone()
        responses = [
            stranger.get("/recap"),
            stranger.get("/recap", code="WRONG"),
            stranger.get("/recap", code=party.code),
        ]
        assert [each.status_code for each in (*responses, party.phone("Bo").get("/recap"))] == [401, 403, 200, 200]


@pytest.mark.slow
def test_a_guest_adds_a_card_and_at_the_end_saves_the_picture_and_opens_the_recap(browser, home):
    with Party.play("--votes", "open", "--secrets", "paper") as party:
        phone, television = seat(browser, party, "Bo"), open_page(browser, party, "/tv", TELEVISION)
        tap(phone, "Add a card of your own")
        phone.get_by_role("textbox").fill("<b>the bypass")
        party.send("scores")
        tap(phone, "Add")
        shows(phone, "It's in")
        tap(phone, "Close")
        for line in ("skip", "last card"):
            party.send(line)
        for screen in (phone, television):
            shows(screen, "<b>the bypass")
            shows(screen, "Last turn")
        for line in TURN:
            party.send(line)
        television.locator(".chart").wait_for()
        with phone.expect_download() as download:
            phone.get_by_role("link", name="Save the picture").tap()
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        phone.get_by_role("link", name="Open the recap").tap()
        shows(phone, "Your own cards")
        assert size_of(phone.locator("img").get_attribute("src")) == (1080, 1350)
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        phone.go_back()
        phone.locator("[data-ask]").wait_for()
        party.send("no")
        shows(phone, "Thanks for playing")
        shows(phone, "Save the picture")


def test_going_home_after_the_game_changes_nothing_in_it():
    table = three_turns()
    before = of_the_game(table)
    assert of_the_game(table.play("leave Cy")) == before
    assert recap.of_a_game(table.play("yes").conductor.talk.record.games()[0]) == before


@pytest.mark.slow
def test_a_phone_offers_the_nights_recap_after_a_game_with_no_scored_turn(browser, home):
    with Party.play("--votes", "open", "--secrets", "paper") as party:
        phone = seat(browser, party, "Bo")
        party.type(*TURN, "end", "yes")
        shows(phone, "Add a card of your own")
        assert not phone.get_by_role("link", name="Open the recap").count()
        party.type("end")
        phone.get_by_role("link", name="Open the recap").tap()
        shows(phone, "East and West")


@pytest.mark.slow
def test_of_those_who_end_level_only_the_winner_is_crowned(browser, home):
    with Party.play("--scores", "30,30,30,0") as party:
        television = open_page(browser, party, "/tv", TELEVISION)
        shows(television, "Ann")
        assert television.locator(".scores .crown").count() == 3
        party.type("end")
        shows(television, "Play again")
        assert television.locator(".scores .crown").count() == 1
