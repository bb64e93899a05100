"""The acceptance rules, on evidence that is written out and needs no sound."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.scripts.samples import sample_grammar
from host.speech.listen.accept import RECOGNISED, SCREENING, accept
from host.speech.listen.decision import Action
from host.speech.listen.evidence import Answered
from host.speech.listen.gathering import from_the_first_pass, with_hypotheses
from host.speech.listen.recogniser import Hypothesis
from host.speech.listen.segmenter import Utterance
from host.speech.vosk.first_pass import Word
from host.speech.vosk.phrasebook import Phrasebook

from .scenarios import rows
from .sounds import brief
from .table import Table

ROWS = rows("evidence.tsv")
REASONS = {reason for reason, *_ in (*SCREENING, *RECOGNISED)}
LEVEL = 60.0


@cache
def book(question):
    """The questions "who" and "check" are the host's own, after a count with no names and a doubtful request."""
    own = {
        "who": Table(house_rules={"votes": "together"}).play("").speak("three East, one West"),
        "check": Table().type("skip?"),
    }
    return Phrasebook(own[question].listen.grammar if question in own else sample_grammar(question), lambda word: True)


def hypothesis(written, recogniser, misfit):
    text, _, probability = written.strip().rpartition(" ")
    root = 1 / (len(text.split()) + 1) if recogniser == "whisper" else 1
    return Hypothesis(text.replace(",", ""), float(probability), float(probability) ** root, "," in text, misfit)


def evidence(question, first_pass, setting="", keywords="", recogniser="", hypotheses=""):
    has, said = setting.split().__contains__, first_pass.split()
    step = 0.35 if has("short") or len(said) == 1 else 0.6
    words = tuple(Word(text, 5 + step * at, 5.3 + step * at, 1.0, LEVEL) for at, text in enumerate(said))
    room = LEVEL - (3 if has("faint") else 12 if has("noisy") else 30)
    utterance = Utterance(
        b"", 5.0, 5.3 + step * max(len(said) - 1, 0), words, has("alone"), has("talk"), has("early"), has("long"), room
    )
    found = from_the_first_pass(utterance, book(question), host_level=LEVEL if has("echo") else 0.0)
    if keywords:
        east, west, both = map(float, keywords.split())
        found = replace(found, keywords={"east": east, "west": west, "other": 1 - east - west - both, "both": both})
    if has("answered"):
        value, end = "yes" if question == "check" else "east", 5.3 if has("joined") else 4.0
        found = replace(found, answered=Answered(value, end, LEVEL, found.host_level, has("overtaken")))
    if not recogniser:
        return found
    written = [hypothesis(each, recogniser, 30.0 if has("misfit") else -1.0) for each in hypotheses.split(";")]
    return with_hypotheses(found, recogniser, written, book(question).grammar.sentences)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " / ".join(filter(None, vars(row).values())))
def test_evidence(row):
    decision = accept(evidence(row.question, row.first_pass, row.setting, row.keywords, row.recogniser, row.hypotheses))
    assert (brief(decision), decision.reason) == (row.expect, row.reason)


def test_every_rule_has_a_scenario():
    assert {row.reason for row in ROWS} == REASONS


def test_the_manual_lists_every_reason():
    manual = (Path(__file__).parents[1] / "docs/json.md").read_text(encoding="utf-8").partition("### Reasons")[2]
    assert set(re.findall(r"^\| `(\w+)` \|", manual, re.M)) == REASONS | {"unreadable"}


SHARES = st.floats(0.01, 0.33)
SETTINGS = st.sets(st.sampled_from(["alone", "talk", "noisy", "faint", "short"])).map(" ".join)
RECOGNISERS = st.sampled_from(["whisper", "vosk"])


@given(SETTINGS, RECOGNISERS, st.tuples(SHARES, SHARES, SHARES), SHARES, SHARES)
def test_a_side_is_never_taken_if_the_first_pass_or_the_classifier_prefers_the_other(
    setting, recogniser, keywords, east, west
):
    given_keywords = " ".join(map(str, keywords))
    decision = accept(evidence("vote", "west", setting, given_keywords, recogniser, f"east {east}; west {west}"))
    assert brief(decision) != "take east"
    assert brief(decision) != "take west" or keywords[1] >= keywords[0]


@given(RECOGNISERS, st.sampled_from(["skip", "call the vote", "pause", "undo"]), st.floats(0.45, 1), st.booleans())
def test_a_listed_request_after_the_name_in_a_lull_is_never_met_with_silence(recogniser, request, probability, comma):
    for name in ("Kipling", "Kaplan", "crippling", "kip ling"):
        written = f"{name}{',' * comma} {request} {probability}"
        decision = accept(evidence("debate", "kipling [unk]", "", "", recogniser, written))
        assert decision.action in (Action.TAKE, Action.CHECK)
        assert name == "Kipling" or decision.action is Action.CHECK
