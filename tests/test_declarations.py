"""Declaring a show of hands, by voice and by keys."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .table import Table

PLAYERS = ["Ann", "Tom", "Di", "Josh", "Priya"]
VOTES = {"e": "east", "w": "west", "a": "abstain"}


def hands_out(players=PLAYERS, **options):
    return Table(players=players, house_rules={"votes": "together"}, **options).play("")


def cast(table):
    return "".join(table.state.turn.votes.get(name, "-")[0] for name in table.state.table.seats[1:])


@pytest.mark.parametrize(
    ("text", "votes"),
    [
        ("everyone East except Tom", "weee"),
        ("everybody but Tom and Di went West", "eeww"),
        ("aside from Josh, they all voted West", "wwew"),
        ("all East except Josh, who abstained", "eeae"),
        ("only Di is West", "ewee"),
        ("Di's the only West", "ewee"),
        ("only Di is West, the other three are East", "ewee"),
        ("only Di abstained", "-a--"),
        ("Tom just went East", "e---"),
        ("East: Tom and Priya. West: Di and Josh", "ewwe"),
        ("Josh went West, Di too, and the other two East", "ewwe"),
        ("Tom's West, and Josh and Priya went the other way", "w-ee"),
        ("three to one East, Di's the West", "ewee"),
        ("three for East, and Priya for West", "eeew"),
        ("four nil to West", "wwww"),
        ("Priya's got a fist, the rest are open hands", "eeew"),
        ("Di has a fist, and the others have their hands open", "ewee"),
        ("Tom East, Di West, and Josh and Priya are with Tom", "ewee"),
        ("Di's West, Josh is the same as Di, the rest East", "ewwe"),
        ("Tom is with Di and Josh on West, Priya East", "wwwe"),
        ("no vote from Tom, the rest West", "awww"),
        ("me and Di East, Josh and Priya West", "eeww"),  # Only Tom is left to be "me".
    ],
)
def test_a_declaration_is_cast_with_no_question(tell, text, votes):
    assert cast(tell(hands_out(), text)) == votes


@pytest.mark.parametrize(
    ("text", "conversation", "votes"),
    [
        ("three East, one West", ["Who's West?", "Di"], "ewee"),
        ("three East, one West", ["Who's West?", "Di is West"], "ewee"),
        ("two West, two East", ["Who's East?", "it's Tom and Priya"], "ewwe"),
        ("two all", ["Who's East?", "Tom", "Who else is East?", "Josh"], "ewew"),
        ("two West, one East and one abstention", ["Who's East?", "Di", "Who abstained?", "Tom"], "aeww"),
        ("all East but one", ["Who's West?", "me", "Who's speaking?", "Josh"], "eewe"),
        ("me and Josh went East", ["Who's speaking?", "this is Priya"], "--ee"),
        ("Blorp West, the rest East", ["Who's West?", "Priya"], "eeew"),
    ],
)
def test_the_host_asks_for_the_names_and_casts_nothing_until_it_has_them(tell, text, conversation, votes):
    table = tell(hands_out(), text)
    for question, reply in zip(conversation[::2], conversation[1::2], strict=True):
        assert (table.said, cast(table), table.ask) == (question, "----", ("vote", "Tom"))
        assert table.of("ask")[-1]["hint"] == question
        tell(table, reply)
    assert cast(table) == votes
    assert cast(table.play("undo")) == "----"


@pytest.mark.parametrize("text", ["two East, one West", "three East", "four East, one West"])
def test_a_count_must_add_up(tell, text):
    table = tell(hands_out(), text)
    assert "I expect 4 votes" in table.rejected
    assert cast(table) == "----"


def test_a_count_is_of_the_voters_still_to_declare(tell):
    assert cast(tell(hands_out(), "Tom West", "two East, one West", "Josh")) == "wewe"


@pytest.mark.parametrize(("reply", "why"), [("Di and Josh", "I expect"), ("Ann", "no vote")])
def test_after_names_that_cannot_be_right_it_asks_again(tell, reply, why):
    table = tell(hands_out(), "three East, one West", reply)
    assert why in table.rejected
    assert table.said.endswith("Who's West?")
    assert cast(table) == "----"
    assert cast(tell(table, "Di")) == "ewee"


@pytest.mark.parametrize("way_out", ["never mind", "Kipling, undo"])
def test_a_count_can_be_dropped(tell, way_out):
    table = tell(hands_out(), "three East, one West", way_out)
    assert (cast(table), table.ask) == ("----", ("vote", "Tom"))
    assert cast(tell(table, "west")) == "w---"


def test_a_side_that_only_echoes_the_question_is_nobodys_vote():
    assert cast(hands_out().speak("three East, one West").speak("West")) == "----"


def test_an_unanswered_count_lapses_and_the_vote_is_asked_for_again():
    table = hands_out().speak("three East, one West").wait(21)
    assert table.speech[-1] == "Votes, Tom?"
    assert cast(table.speak("Di")) == "----"


@pytest.mark.parametrize("text", ["Tom East, Blorp West, Josh East", "Tom East, Di mumble, Josh East"])
def test_what_was_understood_is_kept_and_only_the_rest_is_asked_for(tell, text):
    table = tell(hands_out(), text)
    assert (cast(table), table.ask) == ("e-e-", ("vote", "Di"))


@pytest.mark.parametrize(
    "text",
    [
        "is everyone East except Tom",
        "last time everyone was East except Tom",
        "I bet only Di is West",
        "Tom and Di always go East",
        "Tom and Priya versus Josh and Di, and we're East",
        "one West, Di, Tom and Josh East",
        "Tom didn't go East",
        "East is East and West is West",
    ],
)
def test_talk_and_anything_with_two_readings_casts_nothing_unchecked(tell, text):
    assert cast(tell(hands_out(), text)) == "----"


def test_a_typed_count_is_not_asked_about_aloud_at_a_sealed_vote():
    table = Table(players=PLAYERS, house_rules={"votes": "sealed"}).play("").type("three East, one West")
    assert table.rejected
    assert "West" not in table.said + table.rejected


def test_the_smaller_camp_is_said_back_and_then_the_result():
    table = hands_out().speak("only Di is West")
    assert table.said.startswith("Di: West. East, 3 to 1.")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ewa", min_size=2, max_size=7), st.randoms())
def test_any_count_and_true_replies_give_the_true_votes(truth, rng):
    voters = ["Tom", "Di", "Josh", "Priya", "Kofi", "Mei", "Lars"][: len(truth)]
    counts = [f"{truth.count(letter)} {vote}" for letter, vote in VOTES.items() if letter in truth]
    table = hands_out(["Ann", *voters]).speak(", ".join(rng.sample(counts, len(counts))))
    for _ in range(2):
        if table.said.startswith("Who"):
            letter = table.said.split()[-1][0].lower()
            table.speak(" and ".join(name for name, own in zip(voters, truth, strict=True) if own == letter))
    assert cast(table) == truth


def guessing():
    return Table(players=PLAYERS[:4], game="six-men", secrets="paper").play("no/done/good bad neutral")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("same as Tom", "good bad neutral"),
        ("I'm with Tom", "good bad neutral"),
        ("same as Tom but the tone is good", "good bad good"),
    ],
)
def test_a_guess_may_follow_another_players(tell, text, guess):
    assert tell(guessing().play("why good"), text).state.turn.guesses["Di"] == guess


def test_nobody_can_follow_a_guess_that_has_not_been_made(tell):
    assert "Di" not in tell(guessing().play("why good"), "same as Josh").state.turn.guesses


@pytest.mark.parametrize(
    ("text", "cube"),
    [
        ("put it on the tone", "how neutral"),
        ("stack it on my motive", "why good"),
        ("the tone, bad", "how bad"),
        ("I'll stick the last cube on good for the tone", "how good"),
    ],
)
def test_the_fourth_cube_on_a_row_goes_on_the_players_own_guess(tell, text, cube):
    assert tell(guessing(), text).state.turn.cube == cube


@pytest.mark.parametrize("text", ["what", "hedge the tone"])
def test_a_row_alone_is_no_cube_unless_it_is_plainly_stacked(tell, text):
    assert tell(guessing(), text).state.turn.cube is None


@pytest.mark.parametrize(("text", "votes"), [("only Di is West", "ewee"), ("sorry, everyone East", "eeee")])
def test_a_declaration_that_contradicts_a_cast_vote_is_checked(tell, text, votes):
    table = tell(hands_out(), "Tom West", text)
    assert (table.ask[0], cast(table)) == ("confirm", "w---")
    assert cast(tell(table, "yes")) == votes


def test_the_rest_leaves_cast_votes_alone(tell):
    assert cast(tell(hands_out(), "Tom West", "everyone else East")) == "weee"


def test_a_vote_that_a_declaration_changes_is_said_back(tell):
    assert "Tom" in tell(hands_out(), "Tom West", "Tom and Di East, Josh West, Priya East").said


def test_the_speaker_is_nobody_who_was_named_as_well(tell):
    table = tell(hands_out(), "me and Josh East, Di West", "Di")
    assert (table.said, cast(table)) == ("Who's speaking?", "----")


def test_a_name_that_could_be_on_either_side_is_checked(tell):
    table = tell(hands_out(), "Priya is East with Di, and Tom and Josh are West")
    assert (table.ask[0], cast(table)) == ("confirm", "----")


@pytest.mark.parametrize(
    ("lines", "votes"),
    [
        (["three East, one West", "no wait, three West, one East", "Di"], "weww"),
        (["three to one", "West", "Di"], "weww"),
        (["four nil", "East has it"], "eeee"),
        (["Tom and Di West", "nobody went West", "yes"], "eeee"),
        (["Tom West", "everyone else East", "no wait, everyone East", "yes"], "eeee"),
        (["it's unanimous", "West"], "wwww"),
        (["nobody went West", "yes"], "eeee"),
        (["only Di is West", "no wait, only Josh is West"], "eewe"),
        (["only Di is West", "sorry, Tom and Josh are West"], "wwwe"),
        (["only Di is West", "no wait, three West, one East", "Priya"], "wwwe"),
        (["only Di is West", "no wait, I meant East", "yes"], "eeee"),
        (["all East", "no wait, I meant all West"], "wwww"),
        (["all East", "no wait, I meant West", "yes"], "wwww"),
    ],
)
def test_a_declaration_is_completed_or_made_again(tell, lines, votes):
    table = tell(hands_out(), *lines)
    assert (cast(table), table.ask) == (votes, ("pick", "Ann"))


@pytest.mark.parametrize("line", ["no wait, only Josh is West?", "no wait, three West, one East?"])
def test_a_declaration_stands_until_a_doubtful_second_one_is_confirmed(line):
    table = hands_out().play(f"only Di is West/{line}")
    assert (cast(table), table.ask) == ("ewee", ("confirm", None))
    assert (cast(table.play("no")), table.ask) == ("ewee", ("pick", "Ann"))


@pytest.mark.parametrize("line", ["no wait, only Ann is East", "no wait, three East, two West"])
def test_a_declaration_stands_if_the_next_is_refused(tell, line):
    table = hands_out().play("only Di is West")
    before = table.state
    assert tell(table, line).rejected
    assert table.state == before


def test_a_bare_count_that_does_not_add_up_is_refused_at_once(tell):
    assert "I expect 4 votes" in tell(hands_out(), "two to one").rejected


def test_an_echo_of_the_declaration_changes_nothing():
    assert hands_out().speak("all East").speak("wait, everyone's East").said == ""


def test_a_declaration_that_paid_the_turn_can_be_made_again(tell):
    table = Table("contender", players=PLAYERS, house_rules={"votes": "together"}).play("e/w//all east")
    assert tell(table, "no wait, only Di is East").scores == [0, 10, 0, 10, 20]
    assert table.resume().state.number == 2


def test_a_name_that_is_lost_after_except_is_asked_for():
    table = hands_out().speak("everyone's East except")
    assert (table.said, cast(table)) == ("Who's West?", "----")


def test_a_written_side_in_the_past_tense_is_no_mend():
    table = hands_out().play("all west").speak("Kipling, I had put East, actually")
    assert table.said.startswith("Was that East, Ann?")
    assert "Ann" not in hands_out().play("all west").speak("Kipling, my vote should have been East").said


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("everyone is East but it was close", "East for everyone?"),
        ("Tom abstains, Kipling, the rest East", "Abstain for Tom, East for the rest?"),
        ("Tom East, Di is with Tom and Josh, Priya West", "East for Tom, Di and Josh, West for Priya?"),
    ],
)
def test_a_declaration_with_an_aside_or_two_readings_is_checked_whole(text, question):
    assert hands_out().speak(text).said == question
