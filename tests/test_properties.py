"""Properties that hold in every game, over seeded random play."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.conductor import inputs
from host.engine import play
from host.engine.moves import Answer, IllegalMove
from host.engine.record import Record, Step
from host.engine.six_men.hand import CARDS
from host.engine.soundness import check_sound

from .table import FIVE, Table

SETUPS = [
    ("east-west", variants, secrets, ties)
    for variants, ties in [
        ("regular", "do-over"),
        ("contender", "do-over"),
        ("speed sweepstakes-lite", "do-over"),
        ("sweepstakes-plus ken-jennings", "do-over"),
        ("ken-jennings", "agree"),
        ("ken-jennings", "rollover"),
    ]
    for secrets in ("paper", "screen")
] + [("six-men", variant, secrets, "do-over") for variant in ("regular", "hard") for secrets in ("paper", "screen")]
SETUPS += [("east-west", variant, "paper", "sealed") for variant in ("regular", "contender")]
SETUPS += [("east-west", "regular", "paper", "together")]
SETUPS += [("odd-one-out", "regular", "screen", "do-over")]
pytestmark = pytest.mark.usefixtures("third_game")
every_setup = pytest.mark.parametrize("setup", SETUPS, ids="-".join)
NAMES = [*FIVE, "Fay"]


def table_for(setup, seed):
    game, variants, secrets, house_rule = setup
    house = {"votes" if house_rule in ("sealed", "together") else "ties": house_rule}
    players, target = FIVE[: 3 + seed % 3], 60 if game == "east-west" else 8
    return Table(
        *variants.split(), game=game, secrets=secrets, house_rules=house, players=players, seed=seed, target=target
    )


def answer(table, rng):
    ask = table.of("ask")[-1]
    if ask["about"] == "keep":
        return rng.choice(table.of("private")[-1]["choices"])
    return rng.choice([choice for choice in ask["choices"] if (ask["about"], choice) != ("rematch", "no")])


def anything(table, rng):
    name, other = rng.sample(NAMES, 2)
    commands = "undo,undo,skip,pause,continue,more,repeat,peek,all east,e w,end,topic".split(",")
    commands += [f"join {name}", f"join {name} after {other} 7", f"leave {name}", f"score {name} {rng.randrange(70)}"]
    commands += [f"change {name} west", f"{name} east", f"{name} gnb", f"{name} how bad"]
    commands += [f"join {name} after {other}", f"rename {name} to {other}", f"target {rng.randrange(90)}", "rules"]
    commands += [f"seconds {rng.choice([0, 30])}", f"{name} and {other} east, the rest west"]
    commands += [rng.choice(["last round", "last card", "minutes 5", "minutes 0"]), f"add card {rng.randrange(9)}"]
    return answer(table, rng) if rng.random() < 0.65 else rng.choice(commands)


@pytest.mark.slow
@every_setup
def test_every_offered_move_is_legal_and_the_game_ends(setup):
    table, rng = table_for(setup, 1), random.Random(1)
    while not table.state.winners:
        ask = play.asks(table.state)[0]
        offered = (
            table.of("private")[-1]["choices"] if table.ask[0] == "keep" else [] if ask.kind.private else ask.choices
        )
        for value in offered:
            assert play.apply(table.state, Answer(ask.about, ask.player, value))[0] != table.state
        table.play(answer(table, rng))
    assert max(table.scores) >= table.state.options.target


@pytest.mark.slow
@every_setup
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_typed_one_question_follows_and_the_save_agrees(setup, seed):
    table, rng = table_for(setup, seed), random.Random(seed)
    for _ in range(200):
        kinds = [event["type"] for event in table.type(anything(table, rng)).reply]
        assert (kinds.count("ask"), kinds[-1]) == (1, "ask")
        assert table.ask[1] in (None, *table.state.table.present)
        assert table.of("scores")[-1]["scores"] == table.state.table.scores
        assert Record.of(table.start, table.entries).state == table.state
    assert Record.of(table.start, table.entries).added == table.conductor.talk.record.added
    check_sound(table.conductor.talk.record)


def anything_spoken(table, rng):
    """Any answer or command may be heard clearly or doubtfully, and any speech may be missed or taken back."""
    token, phrases = table.listen.token, table.listen.grammar.phrases
    answers = [each.intent for each in phrases if each.intent.own_answer and not each.unfinished]
    others = [each.intent for each in phrases if each.intent.kind != "quit"]
    intent = rng.choice(answers if answers and rng.random() < 0.7 else others)
    missed = inputs.Missed(token, rng.choice(["unclear", "two_answers", "refusal", "not_understood"]))
    taken_back = inputs.TakenBack(token - 1)
    return rng.choice([inputs.Heard(token, intent), inputs.Doubted(token, intent)] * 3 + [missed, taken_back])


@pytest.mark.slow
@every_setup
def test_whatever_is_heard_or_doubted_the_game_goes_on_and_the_save_agrees(setup):
    table, rng = table_for(setup, 4), random.Random(4)
    for _ in range(150):
        if table.conductor.talk.ask.kind.keys_only or table.ask[0] == "rematch":
            table.type(answer(table, rng))
        else:
            table.wait(1).send(anything_spoken(table, rng))
        assert Record.of(table.start, table.entries).state == table.state
    check_sound(table.conductor.talk.record)


@pytest.mark.slow
@every_setup
def test_undo_after_any_move_restores_the_state(setup):
    table, rng = table_for(setup, 2), random.Random(2)
    for _ in range(150):
        before, line = table.conductor.talk.record, anything(table, rng)
        after = table.type(line).conductor.talk.record
        if len(after.steps) > len(before.steps):
            assert table.type("undo").state == before.state
            table.type(line)


@pytest.mark.slow
@every_setup
def test_typed_and_spoken_games_give_the_same_moves(setup):
    typed, spoken, rng = table_for(setup, 3), table_for(setup, 3), random.Random(3)
    while not typed.state.winners:
        value, ask = answer(typed, rng), typed.conductor.talk.ask
        typed.play(value)
        spoken.play(value) if ask.kind.keys_only else spoken.say(f"kipling {value}" if ask.kind.talk else value)
    assert [e for e in spoken.entries if isinstance(e, Step)] == [e for e in typed.entries if isinstance(e, Step)]
    vias = {event["via"] for event in spoken.of("answer")}
    assert "voice" in vias or all(ask["secret"] for ask in spoken.of("ask")[:-1])


def public(table):
    told = [(beat.scene, beat.sentences) for beat in table.beats]
    return [event for event in table.events if event["type"] != "private"], table.speech, table.listen, told


INTERRUPTIONS = ["repeat", "scores", "nonsense", "peek/", "undo", "resume", "help", "pause"]


@pytest.mark.slow
@given(st.permutations(CARDS), st.permutations(["good", "neutral", "bad"]), st.integers(0, 999), st.booleans())
def test_nothing_public_depends_on_the_speakers_cards(pack, grades, seed, hard):
    """Relabelling grades and suits changes every hand, but not how many duplicates the table sees turned over."""
    swap = dict(zip(["good", "neutral", "bad", "why", "what", "how"], [*grades, "how", "why", "what"], strict=True))
    seen = []
    for cards in (pack, [" ".join(swap[word] for word in card.split()) for card in pack]):
        table, rng = Table(*["hard"] * hard, game="six-men", pack=cards), random.Random(seed)
        while table.ask[0] != "reveal":
            line = rng.choice(INTERRUPTIONS) if rng.random() < 0.3 else answer(table, rng)
            table.resume() if line == "resume" else table.type(*line.split("/"))
        seen.append(public(table))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("variant", "before_reveal"), [("regular", "/e/w/e"), ("contender", "repeat")])
def test_nothing_public_depends_on_a_held_pick(variant, before_reveal):
    seen = [
        public(
            Table(variant, secrets="screen").type(f"{side}x").play(f"{side}/undo/{side}").resume().play(before_reveal)
        )
        for side in ("east", "west")
    ]
    assert seen[0] == seen[1]


@given(st.sampled_from(SETUPS), st.lists(st.text(max_size=12) | st.text(max_size=8).map("join {}".format), max_size=8))
def test_no_text_breaks_the_dialogue_or_reaches_the_terminal_as_a_control(setup, lines):
    table = table_for(setup, 0)
    for line in lines:
        assert table.send(inputs.Typed(line)).reply[-1]["type"] in ("ask", "exit")
        assert not set(table.said) & set("\x1b\x00\x01\x07\r\ue000\ue001")


def test_a_move_out_of_place_is_refused():
    with pytest.raises(IllegalMove):
        play.apply(Table().state, Answer("pick", "Ann", "east"))
