"""Keys at a terminal, with the real conductor behind them and a clock that the test turns."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.conductor import inputs, messages
from host.screens.terminal.answering import Answering
from host.screens.terminal.line import fitted

from .table import Table


class Keyboard(Table):
    def __init__(self, *variants, **options):
        self.keys, self.lines = Answering(self.post), []
        super().__init__(*variants, watched=True, **options)

    def post(self, event):
        if isinstance(event, inputs.Typed):
            self.lines.append(event.line)
        self.send(event)

    def take(self, reply):
        super().take(reply)
        for ask in (effect for effect in reply if isinstance(effect, messages.Ask)):
            self.keys.asked(ask, self.now)
        return self

    def press(self, *keys, gap=1.1):
        for key in keys:
            self.now += gap
            self.keys.press(key, self.now)
        return self

    def hold(self, key, first_repeat=0.5):
        return self.press(key, gap=3).press(key, gap=first_repeat).press(*[key] * 200, gap=0.035)

    @property
    def shows_cards(self):
        return self.of("ask")[-1]["private"]


def voting(**options):
    return Keyboard(**options).press("enter")


@pytest.mark.slow
@given(st.sampled_from(["help", "rules", "quit", "west", "abstain", "scores", "undo", "e w a"]), st.integers(0, 999))
def test_a_word_at_any_speed_does_what_it_says_once(word, seed):
    table, rng = voting(), random.Random(seed)
    for key in [*word, "enter"]:
        table.press(key, gap=rng.choice([0.001, 0.1, 0.5, 3, 30]))
    assert table.lines == ["", word]
    assert table.state == Table().play("").type(word).state


def test_lines_typed_back_to_back_all_count():
    table = voting().press("e", "enter", "e", "enter", "w", "enter", gap=0.01)
    assert table.state.turn.votes == {"Bo": "east", "Cy": "east", "Di": "west"}


def test_left_is_west():
    assert voting().press("left", "right", "down").state.turn.votes == {"Bo": "west", "Cy": "east", "Di": "abstain"}


@pytest.mark.parametrize("first_repeat", [0.2, 0.5, 0.66])
@pytest.mark.parametrize("key", ["left", "right", "down"])
def test_a_held_arrow_answers_one_question(key, first_repeat):
    assert list(voting().hold(key, first_repeat).state.turn.votes) == ["Bo"]


@pytest.mark.parametrize("second", ["left", "right"])
def test_the_guard_does_not_tell_whether_two_sealed_votes_match(second):
    table = voting(house_rules={"votes": "sealed"}).press("right").press(second, gap=0.5)
    assert (list(table.state.turn.votes), bool(table.keys.note)) == (["Bo"], True)


def test_a_held_letter_answers_nothing():
    assert voting().hold("e").press("enter").state.turn.votes == {}


@pytest.mark.parametrize("gap", [0.02, 0.3, 0.7])
def test_a_doubled_key_answers_one_question_and_says_so(gap):
    table = voting().press("right").press("right", gap=gap)
    assert (list(table.state.turn.votes), bool(table.keys.note)) == (["Bo"], True)
    assert list(table.press("right").state.turn.votes) == ["Bo", "Cy"]


def test_a_doubled_enter_after_the_last_pick_does_not_end_the_next_debate():
    table = voting().play("all east").press("e", "enter", "enter", gap=0.1)
    assert (table.state.number, table.ask) == (2, ("debate", None))


def test_a_guess_by_arrows_may_repeat_one_and_be_corrected():
    table = Keyboard(game="six-men", secrets="paper").play("no/")
    table.press("left", "right", "backspace", "left", gap=0.15)
    assert table.keys.shown == ("good good ", "")
    assert table.press("down", "down", gap=0.15).state.turn.guesses == {"Bo": "good good neutral"}


def test_a_held_arrow_does_not_finish_a_guess():
    assert Keyboard(game="six-men", secrets="paper").play("no/").hold("left").state.turn.guesses == {}


def test_a_key_that_does_nothing_does_not_end_the_guard():
    assert list(voting().press("down", "up", "down", "up", "down", gap=0.02).state.turn.votes) == ["Bo"]


def test_an_arrow_replaces_a_stray_letter_at_a_secret_pick():
    assert Keyboard(secrets="screen").press("x", "left").state.turn.picks == {"Ann": "west"}


def test_arrows_move_the_cursor_in_a_line_and_cast_no_vote():
    table = voting().press(*"scres", "left", "left", "left", "o", "end", *" now", "ctrl+w", "enter")
    assert (table.lines, table.state.turn.votes) == (["", "scores"], {})


def test_a_word_begun_for_one_player_is_not_the_next_players_vote():
    table = voting().press(*"we").say("west").press(*"st", "enter")
    assert (table.state.turn.votes, bool(table.rejected)) == ({"Bo": "west"}, True)


def test_a_command_outlives_the_question_that_it_was_begun_at():
    assert voting().press(*"un").say("west").press(*"do", "enter").ask == ("vote", "Bo")


def test_a_secret_stays_masked_when_its_question_goes():
    table = Keyboard(secrets="screen").play("e/undo").press(*"we")
    assert table.keys.shown == ("*", "")
    assert table.play("e").press("s").keys.shown == ("*", "")
    assert table.press("escape", "s").keys.shown == ("s", "")


def test_a_letter_of_another_alphabet_is_explained():
    assert "Latin" in voting().press("у").keys.note


def test_a_long_or_wide_line_keeps_its_cursor_in_view():
    assert fitted("李明" * 9, "tail", 7) == ("明李明", "t")


def at_the_reveal():
    table = Keyboard("hard", game="six-men", players=["Ann", "Bo"]).send(inputs.Spoken())
    assert table.press("enter").shows_cards
    return table.play("/done/ggg/why good")


@pytest.mark.parametrize("gap", [0.05, 0.4, 0.8, 0.95])
def test_no_run_of_enters_at_the_reveal_shows_the_next_hand(gap):
    table = at_the_reveal().press("enter").send(inputs.Spoken()).press(*["enter"] * 30, gap=gap)
    assert (table.ask, table.of("private")[-1]["player"]) == (("peek", "Bo"), "Ann")


def test_enter_during_the_result_brings_the_warning_and_not_the_cards():
    table = at_the_reveal().press("enter").press("enter", gap=5)
    assert (table.shows_cards, table.said) == (False, "Look away, everyone. Bo, press Enter.")
    assert table.press("enter").shows_cards


def test_a_key_that_cuts_the_result_short_does_not_cut_the_warning():
    assert "Look away" in at_the_reveal().press("enter").press(" ", gap=5).said


def test_a_typed_peek_warns_first():
    table = at_the_reveal().press(*"peek", "enter")
    assert (table.shows_cards, "Look away" in table.said) == (False, True)
    assert table.send(inputs.Spoken()).press("enter").shows_cards


def test_a_script_still_sees_its_cards_at_once():
    assert Table("hard", game="six-men").play("//peek").of("ask")[-1]["private"]


@pytest.mark.parametrize("event", [inputs.Left(), inputs.Typed("help"), inputs.Typed("rules")], ids=str)
def test_cards_do_not_come_back_unasked_after_the_screen_was_used_for_something_else(event):
    table = Keyboard("hard", game="six-men").send(inputs.Spoken()).press("enter")
    assert table.shows_cards
    assert table.send(event).ask == ("peek", "Ann")


@pytest.mark.parametrize("line", ["e", "west", "abstain"])
def test_a_secret_line_shows_as_one_star_whatever_its_length(line):
    assert Keyboard(secrets="screen").press(*line).keys.shown == ("*", "")
