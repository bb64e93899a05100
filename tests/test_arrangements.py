"""A name, a seat, the target and the clock, changed in mid-game."""

import io

import pytest

from host.conductor import inputs
from host.storage import history

from .intents import line_of
from .table import FIVE, Table


def test_a_new_name_keeps_seat_score_votes_and_history():
    table = Table().play("/e e e w/e//w/rename cy to Mary Jo")
    assert table.of("scores")[-1]["scores"] == {"Ann": 20, "Bo": 5, "Mary Jo": 5, "Di": 5, "Ed": 0}
    assert table.resume().play("Mary Jo east/e e e/w").state.table.scores["Mary Jo"] == 10
    history.export(table.conductor.talk.record.games()[-1], text := io.StringIO())
    assert (text.getvalue().count("Mary Jo"), text.getvalue().count("Cy")) == (2, 0)


def test_a_renamed_speaker_keeps_the_hand_and_the_winner_is_not_crowned_again():
    table = Table("hard", game="six-men").play("")
    hand = table.of("private")[-1]["text"]
    assert table.play("rename Ann to Annie").of("private")[-1] == {"type": "private", "player": "Annie", "text": hand}
    assert table.play("score Annie 1/end/rename Annie to A").state.winners == ("A",)
    assert len(table.of("game_over")) == 1


def test_a_new_seat_counts_from_the_next_turn_and_costs_no_vote():
    table = Table(players=FIVE[:4]).play("join Cy after Ann/")
    assert table.of("ask")[-1]["waiting"] == ["Bo", "Cy", "Di"]
    assert table.resume().play("e e e/e").of("scores")[-1]["scores"] == {"Ann": 20, "Cy": 5, "Bo": 5, "Di": 5}
    assert (table.state.table.seats, table.roles) == (["Ann", "Cy", "Bo", "Di"], ("Cy",))


def test_a_new_target_and_clock():
    table = Table("speed", players=FIVE[:3], scores=[40, 55, 20]).play("target 80/seconds 60").resume()
    assert (table.of("board")[-1]["view"]["target"], table.scores) == (80, [40, 55, 20])
    assert table.play("e/w").conductor.talk.left == 60


def test_a_new_clock_leaves_this_debate_alone():
    table = Table(seconds=100).send(inputs.Spoken()).wait(10).play("seconds 0")
    assert table.conductor.talk.left == 90
    assert table.play("/all east/e").conductor.talk.left is None


def test_a_new_clock_does_not_move_the_floor_of_a_resumed_duel():
    table = Table("speed").play("e/w").send(inputs.Spoken()).wait(10).play("seconds 10 minutes").resume()
    assert (table.state.options.seconds, table.of("board")[-1]["floor"]) == (600, ["Ann", "Ed"])


def test_a_rematch_keeps_them():
    options = Table("speed").play("target 80/seconds off/end/yes").state.options
    assert (options.target, options.seconds) == (80, None)


def test_a_higher_target_plays_on_after_a_win():
    table = Table(target=20).play("/all east/e/target 50")
    assert (table.state.winners, table.ask, table.scores[0]) == ((), ("debate", None), 20)


@pytest.mark.parametrize("line", ["rename Bo to Bob", "join Cy after Ann", "target 99", "seconds 30"])
def test_each_is_undone(line):
    table = Table().play("/e")
    before = table.state
    assert table.play(line).state != before
    assert table.resume().play("undo").state == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("target 55", "more than 55"),
        ("target 9999999", "99999"),
        ("target lots", "Type: target N"),
        ("seconds 99999", "86400"),
        ("rename Bo to ann", "Two players"),
        ("rename Zed to Z", "Nobody"),
        ("rename Bo to A, B", "comma"),
        (f"rename Bo to {'x' * 41}", "40 characters"),
        ("rename Bo", "OLD to NEW"),
        ("join Bo after Bo", "somebody else"),
    ],
)
def test_a_refusal_names_the_cause(line, reason):
    assert reason in Table(scores=[0, 55, 0, 0, 0]).type(line).rejected


def test_someone_who_is_back_needs_no_name_but_in_a_debate():
    def meaning(table, words):
        return line_of(table.listen.grammar.sentences.meaning(words))

    table = Table().play("leave Ed")
    assert (meaning(table, "Ed is back"), meaning(table, "Kipling, Ed is back")) == ("", "join Ed")
    assert (meaning(table.play(""), "Ed is back"), meaning(table, "Di is back")) == ("join Ed", "")
