import re
from pathlib import Path

import pytest

from host.scripting import Night, Refused


def test_the_manuals_example(capsys):
    manual = (Path(__file__).parents[1] / "docs/python.md").read_text(encoding="utf-8")
    exec(re.search(r"(?s)```python\n(.*?)```", manual)[1], {})
    assert "Ann wins, with 20!" in capsys.readouterr().out


def test_a_whole_game_of_six_men():
    night = Night(["Ann", "Bo", "Cy"], "six-men", seed=2)
    while not night.winners:
        question = night.questions[0]
        choices = night.snapshot(question.player).private.choices if question.about == "keep" else question.choices
        night.answer(question, choices[0])
    assert max(night.snapshot().view.scores.values()) >= 16


def test_a_question_is_answered_once():
    night = Night(["Ann", "Bo", "Cy"])
    night.answer(debate := night.questions[0], "vote")
    with pytest.raises(Refused, match="is over"):
        night.answer(debate, "vote")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"players": []}, "3 to 8"),
        ({"game": "chess"}, "The games are"),
        ({"variants": ["hard"]}, "no variant"),
        ({"house_rules": {"votes": "loud"}}, "choices for votes"),
        ({"house_rules": {"vote": "sealed"}}, "no house rule"),
        ({"secrets": "phone"}, "paper"),
        ({"cards": "missing.csv"}, "No such file"),
        ({"target": -1}, "1 or more"),
    ],
)
def test_a_bad_start_names_its_cause(wrong, cause):
    with pytest.raises(Refused, match=cause):
        Night(**{"players": ["Ann", "Bo", "Cy"], **wrong})
