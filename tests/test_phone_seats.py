"""A seat's secret is its owner's, and a seat comes back to its owner. The real program, over loopback."""

import json

import pytest

from .phones import LOOPBACK, QUIET, Party
from .process import eventually

pytestmark = pytest.mark.slow
SIX_MEN = ("--game", "six-men", "--variant", "hard")


def has_a_seat(phone):
    return phone.get("/api/view").ok


@pytest.mark.parametrize(
    ("options", "lines", "name"),
    [
        (SIX_MEN, [""], "Ann"),
        (("--game", "six-men"), [""], "Ann"),
        ((), ["east"], "Ann"),
        ((), ["east", "", "west"], "Bo"),
    ],
    ids=["a hand", "a draw", "a pick", "a sealed vote"],
)
def test_a_secret_from_the_laptop_goes_to_a_phone_only_if_the_laptop_agrees(options, lines, name):
    with Party.play(*options) as party:
        party.type(*lines)
        phone = party.phone()
        assert (phone.join(name).status_code, has_a_seat(phone)) == (409, False)
        party.until("say", containing=f"wants {name}'s seat, which holds a secret")
        party.type("allow")
        eventually(lambda: has_a_seat(phone))
        view = eventually(lambda: phone.view()["view"] and phone.view())
        assert view["private"] or view["view"]["turn"]["answers"][name] != "hidden"


def test_a_freed_seat_keeps_its_secret_and_goes_to_no_phone_that_asked_before():
    with Party.play() as party:
        party.phone("Ann").answer("east")
        wrong = party.phone()
        assert wrong.join("Ann").json()["waiting"]
        party.type("free Ann", "allow")
        party.until("say", containing="No phone is waiting")
        assert (has_a_seat(wrong), party.phone().join("Ann").status_code) == (False, 409)


def test_the_laptop_agrees_to_one_request_and_never_guesses_which():
    with Party.play() as party:
        party.phone("Bo"), party.phone("Cy")
        one, other, third = party.phone(), party.phone(), party.phone()
        one.join("Bo"), other.join("Bo")
        party.type("allow Bo")
        party.until("say", containing="Two phones asked")
        one.join("Bo"), third.join("Cy")
        party.type("allow")
        party.until("say", containing="allow NAME")
        assert third.post("leave").ok
        party.type("yes")
        eventually(lambda: has_a_seat(one))
        assert not any(map(has_a_seat, (other, third)))


def test_a_hand_that_a_phone_saw_and_gave_up_is_dealt_again():
    with Party.play(*SIX_MEN) as party:
        wrong = party.phone("Ann")
        seen = eventually(lambda: wrong.view()["private"])
        assert wrong.post("leave").ok
        party.until("say", containing="dealing again")
        ann = party.phone("Ann")
        assert eventually(lambda: ann.view()["private"]) != seen


def test_a_name_leaves_with_the_phone_that_added_it_unless_it_has_played():
    with Party.play("--secrets", "paper", players="Ann,Bo,Cy") as party:
        ghost, bo, di = party.phone("Dvae"), party.phone("Bo"), party.phone("Di")
        party.type("score Di 5")
        assert all(phone.post("leave").ok for phone in (ghost, bo, di))
        assert eventually(lambda: party.room()["view"]["absent"]) == ["Dvae"]


def test_in_the_lobby_only_the_phone_that_added_a_name_takes_it_away():
    with Party("play", "--phones", *LOOPBACK, *QUIET, lobby=True) as party:
        party.phone("Ann")
        party.send("free Ann")
        wrong = party.phone()
        eventually(lambda: wrong.join("Ann").ok)
        assert wrong.post("leave").ok
        assert 'data-join="Ann"' in wrong.get("/", code=party.code).text


def test_a_name_is_found_in_any_of_its_forms_and_a_newcomer_never_gets_anothers_seat():
    with Party.play(players="Zoë,Mia ❤️,Cy") as party:
        newcomer = party.phone().post("join", code=party.code, name="zoe", new=True)
        assert (newcomer.status_code, "add an initial" in newcomer.json()["reason"]) == (409, True)
        assert [party.phone().join(name).json()["seat"] for name in ("Zoe", "Mia")] == ["Zoë", "Mia ❤️"]
        assert party.phone().join("\u3164").status_code == 422


def test_a_latecomer_cannot_end_a_debate_that_they_are_not_in():
    with Party.play("--secrets", "paper") as party:
        late, bo = party.phone("Late"), party.phone("Bo")
        assert (late.ask, late.command("vote"), late.command("skip")) == (None, 409, 409)
        assert late.post("answer", id=bo.ask["id"], value="vote").status_code == 409
        assert "You play from the next turn" in late.get("/").text


def test_after_a_change_of_address_one_yes_gives_every_seat_back(home):
    with Party.play() as party:
        for name in ("Ann", "Bo", "Cy"):
            party.phone(name)
    (kept,) = (home / "saves").glob("*.phones")
    kept.write_text(json.dumps(json.loads(kept.read_text()) | {"address": "192.168.1.20"}))
    with Party("resume", *QUIET) as party:
        ann = party.phone()
        assert ann.join("Ann").status_code == 409
        party.type("yes")
        eventually(lambda: has_a_seat(ann))
        party.phone("Bo"), party.phone("Cy")
        assert party.phone().join("Bo").status_code == 409


def test_a_second_tap_that_comes_just_after_the_first_has_closed_the_vote_wins():
    with Party.play("--variant", "contender", players="Ann,Bo,Cy") as party:
        ann, bo, cy = map(party.phone, ["Ann", "Bo", "Cy"])
        ann.answer("east"), cy.answer("west"), bo.answer("vote")
        question = bo.ask["id"]
        bo.answer("west")
        assert bo.post("answer", id=question, value="east").status_code == 409
        assert all(bo.post("answer", id=question, value="east", again=True).ok for _ in range(2))
        party.until("say", containing="Bo tapped again")
        assert party.until("scores")["scores"] == {"Ann": 20, "Bo": 10, "Cy": 0}
        bo.answer("east")
        assert bo.post("answer", id=question, value="west", again=True).status_code == 409
