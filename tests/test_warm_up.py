"""The practice turn."""

import pytest

from host.scripts.registry import SCRIPTS

from .table import CASES, DECK, FIVE, Table

TURNS = {"east-west": "/all east/east", "six-men": "gbn/why good/gbn/ggg/bbb"}
both_games = pytest.mark.parametrize("game", TURNS)


def warming_up(game="east-west", **options):
    return Table(game=game, warm_up=True, secrets="paper", **options)


@both_games
def test_two_sentences_and_then_a_turn_numbered_nought_that_pays_nothing(game):
    table = warming_up(game)
    assert [event["text"] for event in table.of("say") if event["kind"] == "lesson"] == list(SCRIPTS[game].introduction)
    assert len(SCRIPTS[game].introduction) == 2
    table.play(TURNS[game])
    assert [(turn["number"], next(iter(turn["roles"].values()))) for turn in table.of("turn")] == [
        (0, "Ann"),
        (1, "Ann"),
    ]
    assert (table.scores, table.state.last, table.taught) == ([0] * 5, None, [game])
    assert "would" in table.said
    assert table.conductor.talk.record.games()[0].turns == []


def test_its_card_is_one_that_the_game_will_not_use():
    table = warming_up(deck=("Porridge", *DECK))
    assert table.card.lower() not in (*table.deck, "porridge", *CASES)
    assert table.play(TURNS["east-west"]).card == "Porridge"


@pytest.mark.parametrize("secrets", ["paper", "screen"])
def test_in_six_men_the_table_guesses_a_worked_statement_before_any_joker(secrets):
    table = Table(game="six-men", warm_up=True, secrets=secrets)
    assert "bought you lessons" in table.said
    assert "Joker" not in " ".join(table.play("gbn/why good/gbn/ggg").speech)
    assert table.play("gbn").ask == ("double" if secrets == "paper" else "peek", "Ann")
    assert not table.of("private")


@pytest.mark.parametrize(("game", "before"), [("east-west", []), ("east-west", ["", "east"]), ("six-men", ["gbn"])])
def test_skip_ends_it_at_any_point_and_the_table_is_still_new(game, before):
    table = warming_up(game).type(*before).play("skip")
    assert (table.of("turn")[-1]["number"], table.roles[0], table.taught) == (1, "Ann", [])
    assert table.play("undo").state.number == 0


@both_games
def test_after_a_crash_it_goes_on_and_after_end_nobody_has_won(game):
    table = warming_up(game).play(TURNS[game].split("/")[0])
    assert table.state == table.resume().state
    assert table.play("end").winners == []
    assert table.play("yes").state.number == 1


@both_games
def test_it_goes_on_if_the_first_player_leaves(game):
    table = warming_up(game).play("leave Ann")
    assert (table.state.number, table.roles[0], table.ask[0]) == (0, "Bo", "debate" if game == "east-west" else "guess")


@pytest.mark.parametrize(
    ("night", "number"), [({}, 1), ({"warms_up": True}, 0), ({"warms_up": True, "taught": ["six-men"]}, 1)]
)
def test_a_rematch_has_one_only_for_a_new_game_after_the_set_up(night, number):
    assert Table(players=FIVE, night=night).play("end/change/six/").state.number == number


@pytest.mark.parametrize("text", ["Kipling, skip the warm-up", "Kipling, can we skip the practice"])
def test_it_can_be_skipped_by_name(tell, text):
    assert tell(Table(warm_up=True), text).state.number == 1
