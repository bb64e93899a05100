"""One whole game of each variant, as heard and as --json gives it. UPDATE_TRANSCRIPTS=1 rewrites them."""

import json
import lzma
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
    "ken-jennings-agree": {"variants": ["ken-jennings"], "house_rules": {"ties": "agree"}, "secrets": "screen"},
    "six-men": {"variants": [], "game": "six-men", "target": 16},
    "six-men-hard": {"variants": ["hard"], "game": "six-men", "target": 16},
}
FOLDER = Path(__file__).with_name("transcripts")
SHOWN = {"say": "HOST  {text}", "private": "      (to {player}) {text}"}


def whole_game(name):
    """The table, and what it reads as."""
    options, rng, lines = dict(GAMES[name]), random.Random(name), []
    table = Table(*options.pop("variants"), players=FIVE[:4], deck=decks.read(decks.BUILT_IN).cards, **options)
    while True:
        lines += [SHOWN[event["type"]].format(**event) for event in table.reply if event["type"] in SHOWN]
        if table.state.winners:
            return table, "\n".join(lines) + "\n"
        lines.append(f"{table.ask[1] or 'All':5} > {(line := answer(table, rng))}")
        table.play(line)


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_reads_as_it_did(name):
    path, text = FOLDER / f"{name}.txt", whole_game(name)[1]
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def with_fields_of(pinned, event):
    """Fields may be added to an event, and nothing else about it may change."""
    if not (isinstance(pinned, dict) and isinstance(event, dict) and {"type", "number", "roles"} & set(pinned)):
        return event
    return {field: with_fields_of(pinned[field], event[field]) for field in pinned}


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_games_json_is_as_it_was(name):
    path, events = FOLDER / f"{name}.json.xz", whole_game(name)[0].events
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_bytes(lzma.compress(json.dumps(events).encode()))
    for pinned, event in zip(json.loads(lzma.decompress(path.read_bytes())), events, strict=True):
        assert with_fields_of(pinned, event) == pinned
