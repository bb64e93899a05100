"""Synthesised speech, through the real listener with Whisper and without it."""

import pytest

from host.replay import decisions, responses
from host.speech.listen.decision import Action

from .scenarios import rows
from .sounds import blocks, scene

pytestmark = pytest.mark.slow
CASES = [
    pytest.param(row, name, id=f"{name} {row.voice} {row.question}: {row.speech}")
    for row in rows("speech.tsv")
    for name in (("whisper", "vosk") if row.recognisers == "both" else (row.recognisers,))
]


@pytest.mark.parametrize(("row", "recogniser"), CASES)
def test_speech(model, request, row, recogniser):
    whisper = request.getfixturevalue("whisper") if recogniser == "whisper" else None
    parts = [float(part) if part[0].isdigit() else part for part in row.speech.split("|")]
    sound, players = scene(*parts, name=row.voice or "en-us+m3"), row.players.split(",") if row.players else ()
    found = responses(decisions(model, row.question, blocks(sound), whisper, players))
    found = [response for response in found if response.action is not Action.IGNORE]
    acts = [response.line for response in found if response.is_an_act]
    kind, _, rest = row.expect.partition(" ")
    assert acts == [rest] * (kind == "take"), found
    if kind == "check":
        assert [(response.action, response.line) for response in found] == [(Action.CHECK, rest)]
    if kind == "reason":
        assert found[-1].reason == rest
    if kind == "silence":
        assert found == []
