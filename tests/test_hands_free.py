"""What the keys can do, done by voice, and the host's ear for a lull."""

import pytest

from host.conductor import effects, inputs
from host.conductor.delivery import Delivery
from host.engine.registry import GAMES
from host.scripts.registry import SCRIPTS
from host.scripts.understand.commands import COMMANDS

from .table import Table
from .test_declarations import PLAYERS


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Kipling, Sarah just got here, can you deal her in?", "Sarah"),
        ("Kipling, add Zoë", "Zoë"),
        ("Kipling, hang on, Will just got here", "Will"),
        ("Kipling, my brother Mark would like a go", "Mark"),
    ],
)
def test_a_new_guests_name_is_said_back_and_they_are_told_the_game(tell, text, name):
    table = tell(Table(players=PLAYERS), text)
    assert table.said == f"Deal {name} in?"
    assert table.state.table.seats == PLAYERS
    assert SCRIPTS["east-west"].blurb in tell(table, "yes").said
    assert table.state.table.seats[-1] == name


def test_a_name_that_was_not_given_or_was_misheard_is_asked_for():
    table = Table(players=PLAYERS).speak("Kipling, add a player")
    assert table.said == "What's the name?"
    assert table.speak("her name is Zara").said == "Deal Zara in?"
    assert table.speak("no").said.endswith("nickname, or type it. What's the name?")
    assert table.speak("Sara").speak("yes").state.table.seats == [*PLAYERS, "Sara"]


@pytest.mark.parametrize("name", ["Will", "Mark", "May"])
def test_a_new_name_may_be_a_common_word(name):
    assert Table(players=PLAYERS).speak("Kipling, add a player").speak(name).said == f"Deal {name} in?"


def test_a_few_words_may_come_before_the_hosts_name():
    assert Table(players=PLAYERS).speak("Right then, Kipling, let's vote").ask == ("vote", "Tom")
    table = Table(players=PLAYERS, game="six-men", secrets="paper").play("no")
    assert table.speak("That's it, Kipling, I'm finished").said == "Move on?"
    assert table.speak("yes").ask == ("guess", "Tom")


def test_a_command_typed_while_a_name_is_wanted_is_no_name():
    table = Table(players=PLAYERS).play("add a player/vote")
    assert table.ask == ("vote", "Tom")
    assert table.state.table.seats == PLAYERS


def test_somebody_who_comes_back_is_not_told_the_game_again():
    assert SCRIPTS["east-west"].blurb not in Table(players=PLAYERS).play("leave Di/join Di").said


@pytest.mark.parametrize(
    ("lines", "target", "seconds"),
    [
        (["Kipling, let's play to a hundred"], 100, 90),
        (["Kipling, change the target", "two hundred"], 200, 90),
        (["Kipling, one minute each turn"], 150, 60),
        (["Kipling, change the clock", "two minutes"], 150, 120),
        (["Kipling, turn off the timer"], 150, None),
    ],
)
def test_the_target_and_the_clock(tell, lines, target, seconds):
    options = tell(Table(players=PLAYERS, seconds=90), *lines).state.options
    assert (options.target, options.seconds) == (target, seconds)


@pytest.mark.parametrize(
    ("text", "delivery"),
    [
        ("speak up", Delivery(boost=1)),
        ("quieter", Delivery(volume=67)),
        ("slow down", Delivery(rate=150)),
        ("talk faster", Delivery(rate=200)),
    ],
)
def test_the_voice_moves_by_one_step(text, delivery):
    table = Table(players=PLAYERS)
    assert effects.SetDelivery(delivery) in table.conductor.handle(inputs.Typed(text), 0)
    assert Table(players=PLAYERS).speak(f"Kipling, {text}").conductor.talk.delivery == delivery


@pytest.mark.parametrize(("way", "back"), [("quieter", "louder"), ("louder", "quieter"), ("slower", "faster")])
def test_the_voice_has_limits_and_each_step_can_be_taken_back(way, back):
    assert Delivery().after(way).after(back) == Delivery()
    table = Table().play("/".join([way] * 9))
    assert table.said.startswith(f"I can go no {way}.")
    assert table.conductor.talk.delivery.volume > 0


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ({}, "what happens on a tie?", "pays nobody"),
        ({"variants": ["ken-jennings"]}, "what happens on a tie?", "same pair"),
        ({"target": 80}, "how do we win?", "80"),
        ({}, "am I allowed to abstain?", "may abstain"),
        ({}, "can I abstain?", "may abstain"),
        ({}, "who wrote this card?", "once its turn is paid"),
        ({}, "show us the recap", "when the night closes"),
        ({}, "what does the Joker do?", "other game"),
        ({"game": "six-men", "secrets": "paper"}, "what does the Joker do?", "doubles"),
        ({"game": "six-men", "secrets": "paper"}, "what's the fourth cube for?", "fourth cube"),
    ],
)
def test_a_question_about_one_rule_gets_that_rule_alone(tell, options, text, words):
    options = dict(options)
    table = tell(Table(*options.pop("variants", ()), **options), f"Kipling, {text}")
    assert words in table.said.partition(". ")[0]
    assert not [event for event in table.reply if event.get("kind") == "page"]


@pytest.mark.parametrize("game", GAMES)
def test_every_topic_can_be_typed_in_every_variant(game):
    for variant in GAMES[game].variants:
        table = Table(variant, game=game, secrets="paper")
        answers = {table.play(f"rules {topic}").said for topic in SCRIPTS[game].rule_topics}
        assert len(answers) == len(SCRIPTS[game].rule_topics)


def test_when_it_cannot_help_it_offers_the_nearest_thing():
    table = Table()
    assert "add a player" in table.send(inputs.Missed(table.listen.token, "not_understood", "join")).said
    assert "let's vote" in Table().speak("Hey Kipling, order us a pizza").said


@pytest.mark.parametrize("command", [each for each in COMMANDS.values() if each.offer], ids=lambda each: each.name)
def test_what_it_suggests_saying_is_understood(command):
    meaning = Table().listen.grammar.sentences.meaning(f"Kipling, {command.offer[1]}")
    assert COMMANDS[meaning.intent.kind].at_the_keys == command.at_the_keys


def argued(table, talk=5, quiet=8.5):
    return table.send(inputs.Talking(True)).wait(talk).send(inputs.Talking(False)).wait(quiet)


def asks_if_ready(table):
    return table.speech.count("Ready to vote?")


def test_after_talk_and_then_quiet_it_asks_and_a_plain_yes_calls_the_vote():
    table = argued(Table(), quiet=7.5)
    assert asks_if_ready(table) == 0
    assert asks_if_ready(table.wait(1)) == 1
    assert table.speak("yes").ask == ("vote", "Bo")


@pytest.mark.parametrize("reply", ["no", "not yet", None])
def test_after_a_no_or_no_answer_it_waits_for_more_talk(reply):
    table = argued(Table())
    if reply:
        table.speak(reply)
    assert asks_if_ready(table.wait(60)) == 1
    assert table.ask == ("debate", None)
    assert asks_if_ready(argued(table)) == 2


@pytest.mark.parametrize(
    "table",
    [
        lambda: Table().wait(60),
        lambda: argued(Table(), talk=0.5),
        lambda: argued(argued(Table(), quiet=6), quiet=6),
        lambda: argued(Table(lively=False)),
        lambda: argued(Table().play("pause")),
        lambda: argued(Table().play("")),
        lambda: argued(Table(), quiet=0).play("skip").wait(9),
        lambda: argued(Table(game="six-men", secrets="paper").play("no")),
    ],
    ids=["no talk", "a cough", "short gaps", "brief", "paused", "voting", "a new card", "a statement"],
)
def test_otherwise_it_does_not_ask(table):
    assert asks_if_ready(table()) == 0


def test_enter_and_a_phone_still_call_the_vote_while_it_asks():
    assert argued(Table()).play("").ask == ("vote", "Bo")
    assert argued(Table(phones=True, secrets="paper").pair("Cy")).tap("Cy", "vote").ask[0] == "vote"


def test_what_the_table_has_learnt_is_no_longer_said():
    table = Table(players=PLAYERS[:3], lively=False, house_rules={"votes": "together"})
    for _ in range(4):
        table.speech.clear()
        table.play("/all east/east")
    assert table.speech == [
        *("Three.", "Two.", "One.", "Show!"),
        "Votes, Tom?",
        "East, 2 to none.",
        "Ann?",
        "East.",
        "20 to Ann.",
        "Tom's card: card e.",
        "Go.",
    ]


def test_a_typed_name_is_not_the_start_of_a_side():
    table = Table().play("/add a player/Wes")
    assert "Wes" in table.state.table.seats
    assert table.state.turn.votes == {}


def test_after_an_amount_is_refused_it_asks_again(tell):
    table = tell(Table().play("score Bo 120"), "Kipling, change the target", "a hundred")
    assert table.said.endswith("First to what?")
    assert tell(table, "two hundred").state.options.target == 200


def test_quiet_in_a_break_or_while_the_host_talks_is_no_lull():
    after_a_break = argued(Table().play("pause"), quiet=20).play("continue").send(inputs.Spoken()).wait(9)
    interrupted = argued(Table(), quiet=6).play("topic").wait(9)
    assert not asks_if_ready(after_a_break)
    assert not asks_if_ready(interrupted)
    assert asks_if_ready(interrupted.send(inputs.Spoken()).wait(8.5))


@pytest.mark.parametrize("reply", ["Yeah, go on then", "Yes, we're ready", "Okay then", "Spot on", "Yup, you got it"])
def test_a_yes_may_have_a_tail(reply):
    assert argued(Table()).speak(reply).ask == ("vote", "Bo")


def test_a_sentence_that_opens_with_no_is_offered_back_at_the_joker():
    table = Table(game="six-men", secrets="paper").speak("No, I'll leave it this time")
    assert (table.said.startswith("Was that No, Ann?"), table.ask) == (True, ("double", "Ann"))


def test_a_reply_to_a_check_that_is_not_made_out_is_asked_for_once_more():
    table = argued(Table())
    said = [table.send(inputs.Missed(table.listen.token, "unclear")).said for _ in range(2)]
    assert (said, table.speak("yes").ask) == (["Yes or no?", ""], ("vote", "Bo"))


def test_a_check_does_not_cut_off_a_sentence_as_it_lapses():
    table = Table().type("skip?").wait(9)
    token = table.listen.token
    assert table.send(inputs.Talking(True)).wait(3).listen.token == token
    assert table.wait(4).ask == ("debate", None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Right, that's enough arguing, Kipling, let's have a show of hands", "Call the vote?"),
        ("It's getting late, Kipling, so we'll stop after this card", "Stop after this turn?"),
        ("I think somebody should ask Kipling who's winning", ""),
    ],
)
def test_the_hosts_name_may_stand_in_the_middle_of_a_sentence(text, said):
    assert Table().speak(text).said == said


@pytest.mark.parametrize(
    ("before", "text", "offer"),
    [
        ("", "According to me the intention is good, the wording is bad and tone is neutral", "Good Bad Neutral, Tom"),
        ("/gbn", "Please keep the last cube in the how row", "How Neutral, Tom"),
        ("/gbn/why good", "Whatever Tom said, put that for me also", "Good Bad Neutral, Di"),
    ],
)
def test_a_guess_among_stray_words_is_offered_back(before, text, offer):
    table = Table(players=PLAYERS, game="six-men", secrets="paper").play(f"no/done{before}").speak(text)
    assert table.said.startswith(f"Was that {offer}?")
    assert table.speak("yes").of("answer")[-1]["value"] == offer.partition(",")[0].lower()


def test_a_question_about_the_cube_does_not_place_it():
    table = Table(players=PLAYERS, game="six-men", secrets="paper").play("no/done/gbn")
    assert "has a fourth cube" in table.speak("Kipling, what is the fourth cube for?").said


def test_a_yes_that_comes_too_late_gets_the_games_question_again():
    table = Table().play("").type("skip?").wait(9).send(inputs.Talking(True)).wait(1.5).speak("yes")
    assert (table.said, table.card) == ("Bo?", Table().card)


def test_only_a_plain_yes_ends_the_game():
    assert not Table().speak("Kipling, end the game").speak("exactly").state.over


def test_a_longer_no_to_a_rematch_is_checked():
    assert Table().play("end").speak("No thanks, that'll do for tonight").ask[0] == "confirm"


@pytest.mark.parametrize(
    ("game", "before", "text"),
    [
        ("east-west", "rules", "I don't want Kipling to end the game"),
        ("east-west", "rules", "I don't think Kipling should skip this card"),
        ("east-west", "/east", "whatever, Tom"),
        ("east-west", "/east", "do you agree with Tom"),
        ("east-west", "/all west", "Kipling, I never wrote East"),
        ("east-west", "/all west", "Kipling, what happens if I put East"),
        ("six-men", "no/done", "a bit harsh"),
        ("six-men", "no/done/gbn", "how kind"),
        ("six-men", "no/done/gbn", "Kipling, what's the fourth cube good for?"),
        ("six-men", "no/done/gbn", "Kipling, can the cube go on the tone?"),
    ],
)
def test_a_remark_or_a_question_is_neither_taken_nor_offered(game, before, text):
    table = Table(players=PLAYERS, game=game, secrets="paper").play(before)
    state = table.state
    assert (table.speak(text).state, table.conductor.talk.check) == (state, None)
