"""Typed lines, spoken ones, the clock and the host's manners."""

import pytest

from host.conductor import inputs
from host.engine.moves import Join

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


def closed_by(source):
    """Bo has just answered."""
    table = Table(secrets="paper", house_rules={"votes": "open"}, phones=True).pair("Bo", "Cy").play("").wait(1)
    return table.tap("Bo", "west") if source == "phone" else table.say("west") if source == "voice" else table.play("w")


@pytest.mark.parametrize("first", ["phone", "voice", "keys"])
@pytest.mark.parametrize("second", ["voice", "keys"])
@pytest.mark.parametrize("later", [0.3, 0.5])
def test_an_answer_just_after_another_sources_is_not_the_next_players(first, second, later):
    table = closed_by(first)
    table.now += later
    table.send(inputs.Typed("east") if second == "keys" else inputs.Heard(table.listen.token, meant("east")))
    is_refused = first != second and later < 0.4
    assert (bool(table.rejected), table.ask) == (is_refused, ("vote", "Cy" if is_refused else "Di"))


@pytest.mark.parametrize("first", ["phone", "voice", "keys"])
def test_a_tap_with_a_valid_id_and_a_command_are_never_too_soon(first):
    assert closed_by(first).tap("Cy", "east").state.turn.votes == {"Bo": "west", "Cy": "east"}
    assert not closed_by(first).send(inputs.Typed("scores")).rejected


def test_a_key_that_crosses_a_tap_is_not_the_contenders_secret_pick():
    table = Table("contender", phones=True).pair("Ann").tap("Ann", "west").send(inputs.Typed("west"))
    assert table.state.turn.picks == {"Ann": "west"}


@pytest.mark.parametrize("secrets", ["paper", "screen"])
def test_undo_after_the_clock_has_run_out_brings_the_debate_back_paused(secrets):
    table = Table(seconds=10, secrets=secrets).play("/all east/e" if secrets == "paper" else "e//all east/e")
    before = table.send(inputs.Spoken()).state
    assert table.wait(11).ask[0] == "vote"
    assert (table.play("undo").ask, table.state, table.conductor.talk.paused) == (("debate", None), before, True)


@pytest.mark.parametrize(
    ("seated", "typed"), [("Zoë", "Zoe"), ("Mia ❤️", "MIA"), ("Jean-Luc", "jean luc"), ("Łucja", "Lucja"), ("🦊", "🦊️")]
)
def test_a_name_that_differs_only_in_case_accents_punctuation_or_emoji_is_that_name(seated, typed):
    table = Table(players=["Ann", "Bo", "Cy", seated])
    assert "already playing" in table.type(f"join {typed}").rejected
    assert "Two players" in table.type(f"rename Bo to {typed}").rejected
    assert table.play(f"leave {typed}").state.table.absent == (seated,)


@pytest.mark.parametrize("names", [("🦊", "🐼"), ("李明", "黎明"), ("राम", "रोम"), ("Sam", "Sam 2")])
def test_other_names_are_told_apart(names):
    assert Table(players=["Ann", *names]).play(f"leave {names[1]}").state.table.absent == names[1:]


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\u200d", "...", "\ufe0f"])
def test_a_name_must_show_something(name):
    assert "needs a letter" in Table().type(f"join {name}").rejected


def test_an_old_save_that_holds_both_forms_of_a_name_still_plays():
    table = Table(players=["Ann", "Zoë", "Cy"])
    table.entries.append(table.conductor.talk.record.after(Join("Zoe"))[1])
    assert table.resume().play("score Zoe 5/score Zoë 7/join Di").scores == [0, 7, 0, 5, 0]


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
    said = [table.send(inputs.Missed(table.listen.token, "too_quiet")).said for _ in range(4)]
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
