"""Typed lines, spoken ones, the clock and the host's manners."""

import pytest

from host.conductor import inputs

from .intents import meant
from .table import Table


@pytest.mark.parametrize(
    ("line", "value"),
    [("E", "east"), (" wEsT ", "west"), ("a", "abstain"), ("pass", "abstain"), ("east.", "east"), ("bo, w", "west")],
)
def test_a_vote_may_be_typed_many_ways(line, value):
    assert Table().play("").type(line).of("answer")[-1]["value"] == value


@pytest.mark.parametrize(
    "line",
    ["", "Ed", "eastern", "un", "e w x", "e e e e e", "Zed east", "all", "e" * 501, "score Bo -5", "mic", "join"],
)
def test_a_bad_line_leaves_the_question_open(line):
    table = Table().play("")
    before = table.state
    assert table.type(line).rejected
    assert (table.state, table.of("ask")[-1]) == (before, table.of("ask")[-2])


def test_an_exact_command_beats_a_prefix_and_three_letters_are_enough():
    assert Table().play("/end").ask == ("rematch", None)
    assert Table().play("/e/und").ask == ("vote", "Bo")


def test_any_name_plays():
    table = Table(players=["Ann", "West", "Zoë", "李明", "Mary Ann"]).play("/west/west east/zoe w/李明 e/mary ann a")
    assert table.state.turn.votes == {"West": "east", "Zoë": "west", "李明": "east", "Mary Ann": "abstain"}


def test_a_name_that_is_an_answer_is_never_listened_for():
    table = Table(players=["Ann", "West", "Zoë", "No"]).play("")
    phrases = {phrase.words: phrase.intent for phrase in table.listen.grammar.phrases}
    assert phrases["kipling zoe east"] == meant("Zoë east")
    assert not {"kipling west east", "kipling no east", "kipling west is leaving"} & set(phrases)


def test_a_pronunciation_changes_the_speech_and_not_the_text():
    table = Table(players=["Ann", "West", "Cy"]).play("pronounce west as Vest//Cy west")
    assert table.said == "Cy: West. West?"
    assert table.speech[-2:] == ["Cy: West.", "Vest?"]


def test_a_late_answer_never_counts_for_the_next_player():
    table = Table().play("")
    late = inputs.Heard(table.listen.token, meant("east"))
    assert table.play("w").send(late).ask == ("vote", "Cy")


def test_a_key_that_crosses_with_a_spoken_answer_is_not_the_next_players_vote():
    table = Table().play("").say("west")
    assert table.send(inputs.Typed("west", live=True)).ask == ("vote", "Cy")
    assert table.wait(0.5).send(inputs.Typed("west", live=True)).ask == ("vote", "Di")


def test_an_answer_taken_back_is_asked_again():
    table = Table().play("")
    token = table.listen.token
    assert table.say("west").send(inputs.TakenBack(token)).ask == ("vote", "Bo")
    assert table.play("e").send(inputs.TakenBack(token)).ask == ("vote", "Cy")


def test_spoken_end_and_quit_are_confirmed():
    table = Table().say("kipling end")
    assert table.say("no").ask == ("debate", None)
    assert table.say("kipling quit").say("yes").reply[-1] == {"type": "exit"}
    assert Table(scores=[5, 0, 0, 0, 0]).say("kipling end").say("yes").winners == ["Ann"]


def test_after_two_misses_the_host_offers_the_keys_and_stops():
    table = Table().play("")
    said = [table.send(inputs.Missed(table.listen.token, "quiet")).said for _ in range(4)]
    assert said == ["A little louder, Bo?", "Again, Bo, or type it.", "", ""]
    assert len(table.of("ask")) == 2


def test_an_untimed_debate_is_never_hurried():
    table = Table().send(inputs.Spoken())
    before = len(table.events)
    assert len(table.wait(900).events) == before


def test_a_landslide_is_not_counted_out():
    assert "to none" not in Table().play("/all east").said


def debate(**options):
    return Table("speed", **options).play("e/w")


def test_the_clock_starts_when_the_announcement_ends_and_warns_three_times():
    table = debate().wait(20).send(inputs.Spoken())
    table.speech.clear()
    assert table.wait(119.5).ask == ("debate", None)
    assert table.speech == ["Ed, your answer.", "1 minute.", "Open floor.", "30 seconds.", "10 seconds."]
    assert table.wait(0.5).ask == ("vote", "Bo")
    assert not table.state.turn.votes


def test_pause_continue_time_and_more():
    table = debate().send(inputs.Spoken()).wait(30).play("pause").wait(500)
    assert table.play("time").said == "1 minute 30 seconds left, paused."
    assert table.play("more/continue").send(inputs.Spoken()).wait(100).play("time").said == "20 seconds left."
    assert table.play("pause/").ask == ("vote", "Bo")


def test_more_starts_a_clock_in_an_untimed_debate():
    assert Table().play("more").wait(30).ask == ("vote", "Bo")


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: table.play("/undo"),
        lambda table: table.type("quit").resume(),
        lambda table: table.send(inputs.Woke(table.now)),
    ],
    ids=["undo", "resume", "sleep"],
)
def test_the_clock_comes_back_paused(interrupt):
    table = interrupt(debate().send(inputs.Spoken()).wait(45)).send(inputs.Spoken()).wait(200)
    assert table.play("time").said == "1 minute 15 seconds left, paused."


def test_an_answer_that_cannot_be_saved_is_not_taken():
    table, event = Table().play(""), inputs.Typed("e")
    table.conductor.handle(event, 0)
    table.take(table.conductor.unsaved(event, "No space left on device", 0))
    assert "No space left" in table.rejected
    assert (table.ask, table.state.turn.votes) == (("vote", "Bo"), {})


def test_the_next_lines_are_foreseen():
    table = Table("contender").play("e")
    foreseen = table.conductor.foresee()
    table.speech.clear()
    assert set(table.play("e").speech) <= set(foreseen)
