"""Questions as a real game puts them, for `hear` and the sound check."""

from host.engine import play, setup
from host.engine.moves import Answer
from host.engine.record import Record
from host.grammar import Grammar

from . import spoken
from .registry import SAMPLE_QUESTIONS

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed")


def sample_grammar(question: str, so_far: str | None = None) -> Grammar:
    game, about = SAMPLE_QUESTIONS[question]
    record = Record.of(setup.start(setup.options(game, len(PLAYERS), secrets="paper"), PLAYERS, PLAYERS[0]))
    record = record.after(record.next_draw((), 0))[0]
    while (ask := play.asks(record.state)[0]).about != about:
        record = record.after(Answer(ask.about, ask.player, ask.choices[-1]))[0]
    return spoken.grammar(ask, record.state, {}, so_far)
