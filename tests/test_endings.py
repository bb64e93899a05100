"""A game that fits the evening, and ties that roll over."""

import random
from copy import copy
from itertools import product

import pytest

from host.conductor import inputs
from host.engine import play
from host.engine.moves import Answer
from host.engine.view import view
from host.scripting import Night, Refused
from host.scripts.say import ending

from .table import FIVE, Table

TURN, TIE = "/all east/e", "/e e w w/e"
ROLLOVER = {"ties": "rollover"}


def left(table):
    return table.of("board")[-1]["view"]["turns_left"]


def test_the_last_round_is_a_turn_for_each_player_and_a_tie_counts_but_a_skip_does_not():
    table = Table(players=FIVE)
    assert left(table) is None
    counts = [left(table.play(line)) for line in ("last round", "skip", TIE, TURN, TURN, TURN)]
    assert counts == [5, 5, 4, 3, 2, 1]
    assert "Last card." in table.said
    assert (table.play(TURN).winners, left(table)) == (["Ed"], 0)


def test_after_the_last_card_the_leader_wins_by_the_games_own_tie_break():
    assert Table(scores=[0, 30, 0, 0, 0]).play(f"last card/{TURN}").winners == ["Bo"]
    assert Table(scores=[0, 15, 15, 0, 0]).play(f"last card/{TURN}").winners == ["Ann"]
    six_men = Table(game="six-men", players=FIVE[:2], secrets="paper").play("last card")
    assert six_men.play("done/ggg/why good/bbb").winners == ["Ann"]


def test_the_target_still_ends_it_sooner_and_a_new_target_plays_on():
    table = Table(scores=[140, 0, 0, 0, 0]).play(f"last round/{TURN}")
    assert table.winners == ["Ann"]
    assert (left(table.play("target 300")), table.state.over) == (None, False)


@pytest.mark.parametrize("ending_", ["last round", "last card", "minutes 5"])
def test_an_ending_survives_resume_and_is_taken_back_by_undo_or_minutes_0(ending_):
    plain = Table().state
    table = Table().play(ending_)
    assert table.state != plain
    assert table.state == copy(table).resume().state
    assert table.play("undo").state == plain
    assert table.play(f"{ending_}/minutes 0").state == plain


def test_when_the_minutes_are_up_the_turn_is_finished_and_the_next_is_the_last():
    table = Table().play("minutes 1").wait(59)
    spoken = len(table.speech)
    assert left(table) is None
    assert (left(table.wait(2)), len(table.speech)) == (2, spoken)
    assert "Last card." in table.play(TURN).said
    assert table.play(TURN).state.over


def test_breaks_sleep_and_time_away_do_not_count():
    table = Table(minutes=2).wait(50).play("pause").wait(100).play("continue")
    table.now += 3600
    table.wait(20).play("quit").now += 3600
    assert left(table.resume().wait(45)) is None
    assert "About 1 minute" in table.play("time").said
    assert left(table.wait(10)) == 2


def test_undo_gives_no_time_back_and_a_rematch_has_its_minutes_afresh():
    table = Table(minutes=1).play("").wait(62).play("undo")
    assert (left(table), table.ask) == (2, ("debate", None))
    assert left(table.play(f"{TURN}/{TURN}/yes").wait(55)) is None
    assert left(table.wait(10)) == 2


def test_a_warm_up_is_none_of_the_last_turns():
    table = Table(warm_up=True).play("last card")
    assert not table.play(TURN).state.over
    assert table.play(TURN).state.over


@pytest.mark.parametrize(
    ("lines", "turns", "seconds"),
    [
        (["Kipling, can we make this the last round"], 5, None),
        (["Kipling, one more turn each"], 5, None),
        (["Kipling, let's stop after this one"], 1, None),
        (["Kipling, we've got ten minutes"], None, 600),
        (["Kipling, we have to finish in a quarter of an hour"], None, 900),
        (["Kipling, we've got three quarters of an hour"], None, 2700),
        (["Kipling, the taxi will be here in half an hour", "yes"], None, 1800),
        (["Kipling, set a time limit for the game", "twenty"], None, 1200),
        (["Kipling, last round", "Kipling, cancel the last round"], None, None),
    ],
)
def test_an_ending_in_ordinary_words(tell, lines, turns, seconds):
    table = tell(Table(), *lines)
    assert (left(table), table.state.ends_at, table.ask) == (turns, seconds, ("debate", None))


def test_thats_it_for_tonight_is_checked_and_names_the_winner(tell):
    table = tell(Table().play(TURN), "Kipling, that's it for tonight, who won?")
    assert table.said == "End the game now?"
    assert tell(table, "yes").winners == ["Ann"]


@pytest.mark.parametrize("line", ["minutes 1441", "minutes -5", "minutes soon"])
def test_a_bad_number_of_minutes_changes_nothing(line):
    table = Table().type(line)
    assert table.state == Table().state


def test_a_phone_may_call_the_last_round_and_the_host_says_who():
    table = Table(phones=True).pair("Cy").send(inputs.Command("Cy", "last round"))
    assert table.said.startswith("Cy calls it. Last round: 5 turns to go.")
    assert left(table.send(inputs.Command("Cy", "last card"))) == 5


def test_python_has_the_last_round_and_the_rollover_and_no_clock():
    night = Night(["Ann", "Bo", "Cy"], house_rules=ROLLOVER)
    for line in ("last round", "", "e w", "e"):
        night.type(line)
    assert (night.snapshot().view.turns_left, night.snapshot().view.turn.stakes) == (2, 2)
    with pytest.raises(Refused, match="no clock"):
        night.type("minutes 5")


def test_the_last_card_is_called_with_who_can_still_win():
    said = Table(scores=[30, 50, 45, 44, 0]).play("last card").said
    assert said == "Last card. Bo leads on 50, and only Ann and Cy can catch up."
    assert "nobody can catch up" in Table(scores=[0, 50, 0, 0, 0]).play("last card").said


def endings_of(state):
    """Yield the scores after every way to play the game out."""
    if state.over:
        yield state.table.scores
    elif play.needs_draw(state):
        yield from endings_of(play.apply(state, Table().conductor.talk.record.steps[0].move)[0])
    else:
        ask = play.asks(state)[0]
        for value in ask.choices[:1] if ask.kind.talk else ask.choices:
            yield from endings_of(play.apply(state, Answer(ask.about, ask.player, value))[0])


@pytest.mark.parametrize(("variant", "ties"), list(product(["regular", "sweepstakes-plus"], ["do-over", "rollover"])))
def test_those_who_can_catch_up_are_exactly_those_who_could(variant, ties):
    rng = random.Random(variant + ties)
    for _ in range(4):
        scores = [rng.randrange(0, 60, 5) for _ in range(3)]
        table = Table(variant, players=FIVE[:3], scores=scores, house_rules={"ties": ties}).play("minutes 1").wait(61)
        state = table.state
        could = {name for end in endings_of(state) for name in end if end[name] >= max(scores)}
        assert set(ending.can_catch_up(state)) == could - set(state.table.leaders())


def stakes(table):
    return view(table.state).turn.stakes


def test_a_tie_doubles_the_next_payout_once():
    table = Table(house_rules=ROLLOVER).play(TIE)
    assert "next card pays double" in table.said
    assert (stakes(table), stakes(table.play(f"skip/{TIE}")), table.scores) == (2, 2, [0] * 5)
    assert (table.resume().play(TURN).scores, stakes(table)) == ([10, 10, 40, 10, 10], 1)
    assert stakes(table.play("undo")) == 2
    assert stakes(Table().play(TIE)) == 1


def test_an_agreement_is_doubled_and_in_ken_jennings_the_tie_is_a_do_over():
    table = Table("ken-jennings", players=FIVE[:4], house_rules=ROLLOVER).play("e/w//e w")
    assert table.roles == ("Ann", "Di")
    assert table.play("e/e").scores == [20, 0, 0, 20]
    assert "20 each" in table.said


def test_mending_a_tie_away_or_into_being_changes_the_stakes():
    table = Table(house_rules=ROLLOVER).play(f"{TIE}/change Ed east")
    assert stakes(table) == 1
    assert stakes(table.play("change Ed west")) == 2


def test_a_rematch_starts_afresh():
    assert stakes(Table(house_rules=ROLLOVER).play(f"{TIE}/end/yes")) == 1


def test_the_minutes_running_out_is_nothing_to_undo_and_an_undo_keeps_the_last_turn():
    table = Table(minutes=1, seconds=200).play(TURN).wait(58).play("more 60").wait(3).play("undo")
    assert table.scores == [20, 5, 5, 5, 5]
    assert left(table.play("undo/e")) == 2


def test_calling_the_last_round_again_starts_no_other():
    table = Table().play(f"last round/{TURN}").speak("Kipling, this is the last round")
    assert (left(table), table.said) == (4, "4 turns to go.")


def test_the_time_limit_is_the_games_while_it_has_one(tell):
    table = tell(Table(minutes=10, seconds=60), "Kipling, turn off the time limit")
    assert (table.state.ends_at, table.state.options.seconds) == (None, 60)
    assert tell(table, "Kipling, turn off the time limit").state.options.seconds is None


def test_after_the_last_card_nothing_is_said_of_a_next_one():
    assert "double" not in Table(house_rules=ROLLOVER).play(f"{TURN}/last card/{TIE}").said
    assert "Same pair" not in Table("ken-jennings", players=FIVE[:4]).play("last card/e/w//e w").said


def test_a_mend_says_that_it_has_changed_the_stakes_and_does_so_after_the_end_too():
    assert "no longer pays double" in Table(house_rules=ROLLOVER).play(f"{TIE}/change Ed east").said
    assert stakes(Table(house_rules=ROLLOVER).play(f"{TIE}/end/change Ed east/target 300")) == 1


def test_a_time_of_day_is_neither_a_target_nor_the_end_of_a_limit():
    assert Table().play("minutes 50").speak("Kipling, we need to stop at nine thirty").said == "How many minutes?"
