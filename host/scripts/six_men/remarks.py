"""What is worth noticing in Six Honest Serving Men, during a game and at its end."""

from collections import Counter
from collections.abc import Iterator

from host.engine.record import Played
from host.engine.six_men import SixMenTurn
from host.engine.six_men.payout import perfect, right_rows

from ..script import Award, Observation, streak

REMARKS = {
    "perfect run": (
        "{who}: perfect {n} times running.",
        "Nothing gets past {who}. {n} in a row.",
        "That's {n} straight for {who}.",
    ),
    "joker": ("The Joker pays off for {who}!", "A good day to be perfect, {who}."),
    "only one": ("Only {who} saw it all.", "{who} alone read that one.", "Sharp ears, {who}."),
    "unread": ("What a poker face, {who}.", "{who} keeps the mystery.", "Nobody saw through {who}."),
}


def _turns(played: Played) -> list[SixMenTurn]:
    return [scored.turn for scored in played.turns if isinstance(scored.turn, SixMenTurn)]


def observations(played: Played) -> Iterator[Observation]:
    turns = _turns(played)
    last, flawless = turns[-1], perfect(turns[-1])
    for name in flawless:
        run = streak([name in perfect(turn) for turn in turns if name in turn.guesses])
        if run >= 2:
            yield Observation("perfect run", (name,), run)
    if last.stakes > 1 and 0 < len(flawless) <= 2:
        yield Observation("joker", tuple(flawless))
    if len(flawless) == 1 and len(last.guesses) >= 3:
        yield Observation("only one", tuple(flawless))
    if len(last.guesses) >= 2 and all(len(set(right_rows(last, name))) <= 1 for name in last.guesses):
        yield Observation("unread", (last.speaker,))


def awards(played: Played) -> Iterator[Award]:
    turns = _turns(played)
    perfects = Counter((name,) for turn in turns for name in perfect(turn))
    understood = Counter((turn.speaker,) for turn in turns for _ in perfect(turn))
    unread = Counter((turn.speaker,) for turn in turns if not perfect(turn))
    tones = Counter((name,) for turn in turns for name in turn.guesses if "how" in right_rows(turn, name))
    yield Award("Mind reader", perfects, "{n} perfect guesses")
    yield Award("Best actor", understood, "{n} perfect readings")
    yield Award("Poker face", unread, "{n} unsolved hands")
    yield Award("Best ear", tones, "catching the tone {n} times", least=3)
