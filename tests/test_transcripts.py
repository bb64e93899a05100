"""One whole game of each variant, as the table hears it. UPDATE_TRANSCRIPTS=1 rewrites them."""

import os
import random
from pathlib import Path

import pytest

from host import decks

from .table import FIVE, Table
from .test_properties import answer

GAMES = {
    **{
        variant: {"variants": [variant]}
        for variant in ("regular", "contender", "speed", "sweepstakes-lite", "sweepstakes-plus", "ken-jennings")
    },
    "ken-jennings-agree": {"variants": ["ken-jennings"], "ties": "agree", "secrets": "screen"},
    "six-men": {"variants": [], "game": "six-men", "target": 16},
    "six-men-hard": {"variants": ["hard"], "game": "six-men", "target": 16},
}
SHOWN = {"say": "HOST  {text}", "private": "      (to {player}) {text}"}


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_reads_as_it_did(name):
    options, rng, lines = dict(GAMES[name]), random.Random(name), []
    table = Table(*options.pop("variants"), players=FIVE[:4], deck=decks.read(decks.BUILT_IN).cards, **options)
    while True:
        lines += [SHOWN[event["type"]].format(**event) for event in table.reply if event["type"] in SHOWN]
        if table.state.winners:
            break
        lines.append(f"{table.ask[1] or 'All':5} > {(line := answer(table, rng))}")
        table.play(line)
    path, text = Path(__file__).with_name("transcripts") / f"{name}.txt", "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
