"""A table where some have phones, in memory."""

import pytest

from host.conductor import effects, inputs

from .intents import meant
from .table import Table


def with_phones(*names, **options):
    return Table(phones=True, **options).pair(*names)


def voting(*names):
    return with_phones(*names).play("east/vote")


def test_phones_vote_in_silence_and_the_rest_are_then_asked_aloud():
    table = voting("Bo", "Di")
    assert "phones" in table.said
    assert table.tap("Di", "west").said == ""
    assert table.tap("Di", "east").said == ""
    assert table.of("ask")[-1]["secret"]
    assert table.tap("Bo", "west").said == "Cy, East or West?"
    assert table.conductor.snapshot("Bo").ask is None
    assert table.say("east").said.startswith("East. Ed")
    answers = table.conductor.snapshot().view.turn.answers
    assert answers == {"Ann": "hidden", "Di": "hidden", "Bo": "hidden", "Cy": "east"}
    assert "locked" in table.type("Bo east").rejected
    assert table.say("east").scores == [20, 0, 5, 5, 5]


def test_the_lock_outlasts_a_crash_and_goes_with_the_last_phones_vote():
    table = voting("Bo").tap("Bo", "west").resume()
    assert (table.ask, table.of("ask")[-1]["secret"]) == (("vote", "Cy"), False)
    assert "from Bo again" in table.pair("Bo").type("undo").said
    assert "west" not in table.said.lower()
    assert table.of("ask")[-1]["secret"]


def test_with_no_phone_at_the_table_votes_stay_sealed_at_the_laptop():
    assert voting().play("east").of("ask")[-1]["secret"]


@pytest.mark.parametrize("line", ["", "vote", "call the vote"])
def test_a_flat_phone_is_named_once_and_the_table_can_move_on(line):
    table = voting("Bo", "Cy").tap("Bo", "west").wait(120)
    assert [say["text"][:15] for say in table.of("say") if "Waiting" in say["text"]] == ["Waiting for Cy."]
    table.type(line)
    assert (table.ask, table.of("ask")[-1]["secret"]) == (("vote", "Cy"), False)
    table.type("undo")
    assert table.conductor.snapshot().view.turn.answers["Bo"] == "hidden"
    assert table.of("ask")[-1]["secret"]


def test_a_second_call_for_the_vote_does_not_shut_the_phones_out():
    table = voting("Bo", "Cy").type("")
    table.send(inputs.Heard(table.listen.token, meant("vote"))).send(inputs.Command("Bo", "vote"))
    assert table.send(inputs.Typed("vote", live=True)).rejected
    assert table.of("ask")[-1]["phones"] == ["Bo", "Cy"]
    assert table.of("ask")[-1]["secret"]
    assert not table.wait(20).send(inputs.Heard(table.listen.token, meant("vote"))).of("ask")[-1]["secret"]


def test_nobody_looks_away_for_a_speaker_with_a_phone():
    table = with_phones("Ann", game="six-men", watched=True)
    assert table.said.endswith("Ann, your cards are on your phone.")
    table.events.clear()
    table.send(inputs.Spoken()).send(inputs.Key())
    while (own := table.conductor.snapshot("Ann")).ask.private:
        table.tap("Ann", (own.private.choices or ["done"])[0])
    assert table.ask == ("double", "Ann")
    assert not table.of("private")
    assert not any("look" in say["text"].lower() for say in table.of("say"))


def test_a_speaker_with_a_flat_phone_gets_the_warning_before_the_laptop_shows_the_cards():
    table = with_phones("Ann", game="six-men", watched=True).send(inputs.Spoken()).wait(70)
    assert "Waiting for Ann" in table.of("say")[-1]["text"]
    assert "Look away" in table.type("").said
    assert not table.type("").of("private")
    assert table.wait(2).type("").of("private")


@pytest.mark.parametrize("command", ["vote", "pause", "continue", "more", "skip", "repeat", "topic", "undo"])
def test_the_host_says_who_gave_a_command(command):
    table = with_phones("Cy", secrets="paper").type("skip").send(inputs.Command("Cy", command))
    assert table.said.startswith(("Cy ", "For Cy:"))


@pytest.mark.parametrize(
    "event",
    [
        inputs.Command("Cy", "quit"),
        inputs.Command("Cy", "east"),
        inputs.Command("Cy", "undo"),
        inputs.Command("Cy", "more"),
        inputs.Command("Cy", "skip", question=99),
        inputs.Reply("Cy", 1, "east"),
        inputs.Arrival("ann"),
    ],
)
def test_a_refusal_goes_to_its_sender_and_leaves_no_trace(event):
    table = with_phones("Cy")
    before = table.conductor.snapshot()
    assert [type(effect) for effect in table.conductor.handle(event, 0)] == [effects.ToSeat]
    assert table.conductor.snapshot() == before


def test_a_phone_stays_with_its_player_through_a_new_name_and_its_undoing():
    table = with_phones("Bo").play("rename Bo to Zed/join Bo")
    assert table.conductor.talk.with_phones == ["Zed"]
    assert table.play("undo/undo").conductor.talk.with_phones == ["Bo"]


def test_the_room_is_told_when_a_phone_takes_a_seat_that_holds_a_secret():
    table = with_phones().play("east")
    table.speech.clear()
    assert table.pair("Bo").speech == []
    assert table.pair("Bo", "Ann").speech == ["A phone has taken Ann's seat, and can see Ann's secret."]


def test_a_change_of_game_keeps_the_secrets_on_the_phones():
    table = with_phones("Bo", game="six-men").play("end/change/east-west/regular")
    assert (table.state.options.secrets, table.state.options.house_rules["votes"]) == ("screen", "sealed")


@pytest.mark.parametrize("line", ["phones", "tv", "free Bo"])
def test_without_phones_their_commands_say_how_to_get_them(line):
    assert "resume --phones" in Table().type(line).rejected


def test_the_room_cannot_tell_a_second_tap_from_a_change_of_vote():
    same, changed = (voting("Bo", "Cy").tap("Bo", "west").tap("Bo", side).type("undo") for side in ("west", "east"))
    assert "The earlier vote from Bo stands." in same.said
    assert (same.events, same.speech) == (changed.events, changed.speech)


def test_two_who_press_undo_together_undo_one_thing():
    table = voting("Bo", "Cy", "Di").tap("Cy", "west").tap("Di", "west")
    called = table.conductor.snapshot().called.id
    table.send(inputs.Command("Bo", "undo", called)).send(inputs.Command("Cy", "undo", called))
    assert list(table.conductor.snapshot().view.turn.answers) == ["Ann", "Cy"]


def test_a_key_says_whose_vote_it_cast_while_phones_are_voting():
    assert voting("Bo", "Cy").type("west").said.startswith("Bo: Got it.")


def test_a_freed_seat_keeps_its_vote_sealed_for_the_new_phone():
    table = voting("Bo", "Cy").tap("Bo", "west").pair("Bo").pair("Bo", "Cy")
    assert table.conductor.snapshot("Cy").ask.secret


def test_a_locked_voter_who_left_and_is_back_in_play_can_vote():
    table = with_phones("Bo", players=["Ann", "Bo", "Cy", "Di"]).play("east/vote").tap("Bo", "west")
    assert table.play("leave Bo/leave Cy/join Bo/Bo east").ask == ("vote", "Di")


def test_a_speaker_who_asks_aloud_to_look_again_can_go_on_from_the_phone():
    table = with_phones("Ann", game="six-men", pack=["why good", "what bad", "how bad"]).tap("Ann", "done")
    assert table.say("kipling peek").tap("Ann", "done").ask == ("double", "Ann")


def test_the_laptop_hides_the_cards_once_the_speaker_takes_a_phone():
    table = with_phones(game="six-men").play("done")
    assert table.of("ask")[-1]["private"]
    assert not table.pair("Ann").of("ask")[-1]["private"]


def test_a_call_for_the_vote_drops_a_check_and_an_arrival_drops_nothing():
    table = with_phones("Bo").play("east")
    table.send(inputs.Doubted(table.listen.token, meant("undo"))).send(inputs.Arrival("Flo"))
    assert table.ask == ("confirm", None)
    assert "Vote on your phones" in table.tap("Bo", "vote").said
