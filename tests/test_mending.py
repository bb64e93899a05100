"""Mending votes, picks and points in ordinary words."""

import pytest

from host.conductor import inputs
from host.intent import answer

from .table import Table
from .test_declarations import PLAYERS, cast


def voting(**options):
    """Tom has just voted West."""
    return Table(players=PLAYERS, **options).play("/west")


def scored(**options):
    """East won 3 to 1 against Tom, as Ann had picked. Tom now deals."""
    return voting(**options).play("east/east/east/east")


@pytest.mark.parametrize("text", ["No wait, I meant East", "I meant East", "sorry, make that East", "no, Tom's East"])
def test_second_thoughts_mend_the_vote_that_was_just_said_back(tell, text):
    table = tell(voting(), text)
    assert (cast(table), table.ask) == ("e---", ("vote", "Di"))
    assert table.said == "Tom's vote is now East. Di?"


@pytest.mark.parametrize("text", ["no, East", "not West, East", "actually East", "I said East"])
def test_an_objection_that_could_be_the_next_players_vote_is_checked(tell, text):
    table = tell(voting(), text)
    assert (table.said, cast(table)) == ("Change Tom to East?", "w---")
    assert cast(tell(table, "no", "east")) == "we--"
    assert cast(tell(voting(), text, "yes")) == "e---"


def test_a_second_thought_that_could_be_the_next_players_own_is_never_taken_unchecked(tell):
    table = tell(voting(), "Actually, make mine East")
    assert (table.said, cast(table)) == ("Change Tom to East?", "w---")
    duel = Table("contender", players=PLAYERS).play("east/west//east/west/east")
    paid = duel.scores
    assert tell(duel, "Actually, make mine West").state.turn.picks == {"Tom": "west"}
    assert duel.scores == paid


def test_i_meant_after_several_votes_asks_whose(tell):
    table = tell(Table(players=PLAYERS, house_rules={"votes": "together"}).play(""), "Tom and Di East, Josh West")
    assert tell(table, "no wait, I meant West").said == "Who should I change?"
    assert cast(tell(table, "Di")) == "eww-"


def test_i_meant_after_an_agreement_takes_it_back_and_opens_the_debate():
    table = Table("contender", players=PLAYERS).play("east/east/no wait, I meant West")
    assert (table.scores, table.ask) == ([0] * 5, ("debate", None))
    assert table.state.turn.picks == {"Ann": "east", "Priya": "west"}


@pytest.mark.parametrize("text", ["Kipling, Di should be West", "Kipling, I think Di said West"])
@pytest.mark.parametrize("since", [[], [""]])
def test_a_plain_report_does_not_rescore_the_last_turn_unchecked(tell, text, since):
    table = tell(scored().type(*since), text)
    assert (table.said, table.scores) == ("Change Di to West last turn?", [20, 0, 5, 5, 5])


@pytest.mark.parametrize("line", ["Ann wrote {}", "change Ann {}", "Ann meant {}"])
def test_what_may_be_a_secret_pick_is_not_said_as_a_mend(line):
    tables = [Table("contender", players=PLAYERS, secrets="screen").play("e/w//e e w") for _ in range(2)]
    replies = [table.type(line.format(side)).reply for table, side in zip(tables, ("east", "west"), strict=True)]
    assert replies[0] == replies[1]
    assert tables[1].state.last.turn.picks["Ann"] == "east"


@pytest.mark.parametrize("reply", ["the other one", "not West"])
def test_a_denial_is_the_other_side(tell, reply):
    assert tell(scored(), "Kipling, you got Tom's vote wrong", reply).scores == [20, 5, 5, 5, 5]


def test_more_for_a_debater_is_not_taken_for_points():
    table = Table("speed", players=PLAYERS).play("east/west").speak("Kipling, give Ann another thirty")
    assert (table.ask[0], table.scores) == ("confirm", [0] * 5)


def test_after_a_miss_i_meant_is_not_taken_for_the_player_before():
    table = voting()
    table.send(inputs.Missed(table.listen.token, "unclear"))
    assert cast(table.speak("no wait, I meant East"))[0] == "w"


def test_i_meant_over_the_hosts_echo_mends_and_no_alone_asks_again():
    for meant, votes in ((answer("east"), "e---"), (None, "----")):
        table = Table(players=PLAYERS).play("")
        token = table.listen.token
        assert cast(table.say("west").send(inputs.TakenBack(token, meant))) == votes


@pytest.mark.parametrize(("reply", "votes"), [("yes", "e---"), ("no", "w---")])
def test_an_objection_that_opens_with_a_side_is_not_left_as_the_next_players_vote(reply, votes):
    table = Table(players=PLAYERS).play("").say("west")
    token, meant = table.listen.token, table.listen.grammar.sentences.meaning("East! I said East!").intent
    assert table.say("east").send(inputs.TakenBack(token, meant)).said == "Change Tom to East?"
    assert cast(table.speak(reply)) == votes
    assert table.ask == ("vote", "Di")


def test_a_vote_that_opens_with_no_just_after_another_is_checked():
    table = Table(players=PLAYERS).play("").say("west").speak("No, I'm sticking with West")
    assert cast(table) == "w---"
    assert cast(table.speak("yes")) == "ww--"


def test_the_vote_that_ended_the_turn_can_be_mended_at_once():
    table = Table("contender", players=PLAYERS).play("east/west//east/west/west").play("no wait, I meant East")
    assert table.state.last.turn.votes["Josh"] == "east"
    assert table.scores == [20, 10, 0, 10, 0]


@pytest.mark.parametrize("since", [[], ["", "east"], ["", "east", "east", "east", "west"]])
def test_last_time_mends_the_turn_just_scored_whatever_has_happened_since(tell, since):
    table = scored().type(*since)
    before = dict(table.state.turn.votes)
    tell(table, "Kipling, Di voted West last time, not East")
    assert table.state.last.turn.votes["Di"] == "west"
    assert table.state.turn.votes == before
    assert table.said.startswith("Di's last vote is now West, so Di, Josh and Priya lose 5 and Ann loses 20.")


def test_last_time_works_at_a_sealed_vote_and_tells_nothing_of_it(tell):
    said = set()
    for secret in ("east", "west"):
        table = tell(scored(house_rules={"votes": "sealed"}).play(f"/{secret}"), "Kipling, Di was West last turn")
        assert table.state.last.turn.votes["Di"] == "west"
        assert table.state.turn.votes == {"Di": secret}
        said.add(table.said)
    assert len(said) == 1


def test_a_secret_typed_while_the_host_waits_for_a_mend_is_not_taken_as_the_reply():
    table = scored(house_rules={"votes": "sealed"}).play("").speak("Kipling, you got Josh's vote wrong").type("west")
    assert table.state.last.turn.votes["Josh"] == "east"
    assert table.state.turn.votes == {}
    assert "West" not in table.said


def test_a_wrong_vote_with_no_side_gets_a_question_and_no_undo(tell):
    table = tell(scored(), "Kipling, you got Tom's vote wrong")
    assert table.said == "What did you have, Tom?"
    assert table.ask == ("debate", None)
    assert tell(table, "I had East").scores == [20, 5, 5, 5, 5]


def test_my_vote_gets_the_question_whose(tell):
    table = tell(scored(), "Kipling, you got my vote wrong")
    assert table.said == "Who should I change?"
    assert tell(table, "Priya").said == "What did you have, Priya?"
    assert tell(table, "abstain").scores == [20, 0, 5, 5, 0]


def test_a_reply_long_after_the_question_mends_nothing():
    table = scored().play("").speak("Kipling, you got Josh's vote wrong").wait(21).speak("west")
    assert table.state.last.turn.votes["Josh"] == "east"
    assert table.state.turn.votes == {"Di": "west"}


def test_a_vote_that_was_never_cast_is_not_asked_about(tell):
    assert tell(Table(players=PLAYERS), "Kipling, you got Tom's vote wrong").rejected


@pytest.mark.parametrize(
    "lines", [["Kipling, Ann picked West, not East"], ["Kipling, the dealer's pick was West", "yes"]]
)
def test_a_dealers_pick_can_be_mended(tell, lines):
    table = tell(scored(), *lines)
    assert table.said == "Ann's last pick is now West, so Ann loses 20."
    assert table.scores == [0, 0, 5, 5, 5]


def test_a_mend_to_what_is_on_record_changes_nothing(tell):
    table = scored()
    steps = len(table.entries)
    assert tell(table, "Kipling, Tom voted West").said == "That is what I have for Tom."
    assert len(table.entries) == steps


def test_one_row_of_a_guess_can_be_mended(tell):
    table = Table(players=PLAYERS, game="six-men", secrets="paper").play("no/done/good good good/why good")
    tell(table, "Kipling, Tom's guess is wrong", "the tone is bad")
    assert table.state.turn.guesses == {"Tom": "good good bad"}
    assert table.ask == ("guess", "Di")


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["Kipling, give Di ten points"], 15),
        (["Kipling, take five off Di"], 0),
        (["Kipling, put Di on a hundred and ten"], 110),
        (["Kipling, Di should be on twenty-five"], 25),
        (["Kipling, chuck Di a couple of points for that joke", "yes"], 7),
        (["Kipling, give me three points", "Di"], 8),
        (["Kipling, change Di's score from five to fifteen", "yes"], 15),
        (["Kipling, Di's score is wrong", "forty"], 40),
    ],
)
def test_points_are_given_taken_or_set_in_ordinary_words(tell, lines, total):
    table = tell(scored(), *lines)
    assert table.scores[2] == total
    assert table.said == f"Di goes from 5 to {total}."
    assert table.play("undo").scores[2] == 5


@pytest.mark.parametrize(
    ("line", "total"), [("score Di +10", 15), ("score di -5", 0), ("sco Di +1", 6), ("score Di 10", 10)]
)
def test_a_sign_adds_or_takes_and_a_bare_number_sets(line, total):
    assert scored().play(line).scores[2] == total


def test_a_score_cannot_be_taken_below_nothing():
    table = scored().type("score Di -6")
    assert "from 0" in table.rejected
    assert table.scores[2] == 5


def test_a_mend_of_the_last_turn_never_takes_back_an_answer_of_this_one(tell):
    table = Table("contender", players=PLAYERS).play("e/e/w")
    before = table.state
    assert "no vote in the last turn" in tell(table, "Kipling, Tom voted West last time").rejected
    assert table.state == before


def test_a_revealed_guess_is_refused_before_the_host_asks_for_it(tell):
    table = Table(players=PLAYERS[:3], game="six-men", secrets="paper").play("no//bbb/why bad/ggg/bbb")
    assert "revealed" in tell(table, "Kipling, you got Di's guess wrong").rejected
    assert not table.conductor.talk.follow_up


@pytest.mark.parametrize("votes", ["all east", "east/east/east"])
@pytest.mark.parametrize("name", ["Tom", "Di"])
def test_an_objection_as_the_turn_is_paid_is_about_that_turn(tell, votes, name):
    table = tell(Table("contender", players=PLAYERS).play(f"e/w//{votes}"), f"no wait, {name} voted West", "yes")
    assert table.state.last.turn.votes[name] == "west"
    assert not table.state.turn.picks


def test_a_mend_that_no_reply_could_make_is_refused_once(tell):
    table = tell(Table("contender", players=PLAYERS).play("e/e"), "Kipling, you got Ann's pick wrong", "West")
    assert "They agreed" in table.rejected
    assert not table.conductor.talk.follow_up


def guessed(script):
    return Table(players=PLAYERS[:3], game="six-men", secrets="paper").play(f"no//{script}")


def test_a_mend_of_the_cube_asks_for_the_cube(tell):
    turn = tell(guessed("gbg/how bad"), "Kipling, you got Tom's bonus guess wrong", "tone neutral").state.turn
    assert (turn.guesses["Tom"], turn.cube) == ("good bad good", "how neutral")


def test_a_mend_of_the_cube_in_one_sentence_leaves_the_guess_alone():
    turn = guessed("gbg/how bad").speak("Kipling, change Tom's cube to neutral for the tone").speak("yes").state.turn
    assert (turn.guesses["Tom"], turn.cube) == ("good bad good", "how neutral")


@pytest.mark.parametrize(("script", "meant"), [("gbg/how bad", "tone good"), ("gbg/how bad/ggg/bbg", "bad bad bad")])
def test_second_thoughts_that_are_no_vote_offer_an_undo(tell, script, meant):
    assert tell(guessed(script), f"no wait, I meant {meant}").said == "Undo that?"
