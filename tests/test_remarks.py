"""Remarks and awards, checked against a plain account of each game that is kept from its public events."""

import random
import re
from collections import Counter

import pytest

from host.scripts.east_west import remarks as east_west_remarks
from host.scripts.say import remarks
from host.scripts.six_men import remarks as six_men_remarks

from .table import FIVE, Table

WORDINGS = remarks._WORDINGS | east_west_remarks.REMARKS | six_men_remarks.REMARKS
NAMES = "|".join(FIVE)
SLOTS = {"who": f"(?P<who>(?:{NAMES})(?:(?:,| and) (?:{NAMES}))*)", "n": r"(?P<n>\d+)", "word": "(?P<word>East|West)"}
SIDES = ("east", "west")
GAMES = [("east-west", "regular"), ("east-west", "contender"), ("east-west", "ken-jennings"), ("six-men", "hard")]


def pattern(wording):
    text = re.escape(wording)
    for slot, form in SLOTS.items():
        text = text.replace(re.escape(f"{{{slot}}}"), form, 1).replace(re.escape(f"{{{slot}}}"), f"(?P={slot})")
    return re.compile(text)


PATTERNS = [(kind, wording, pattern(wording)) for kind, own in WORDINGS.items() for wording in own]


class Turn:
    def __init__(self, view, said):
        self.roles, self.answers, self.grid = (view["last"][field] for field in ("roles", "answers", "grid"))
        self.paid, self.scores, self.target, self.stakes = (
            view["paid"],
            view["scores"],
            view["target"],
            view["last"]["stakes"],
        )
        self.votes = {name: side for name, side in self.answers.items() if name not in self.roles.values()}
        east, west = (list(self.votes.values()).count(side) for side in SIDES)
        self.majority = None if east == west else SIDES[west > east]
        self.winner = next((name for name in self.roles.values() if self.answers.get(name, "") == self.majority), None)
        self.alone = [
            name
            for name, side in self.votes.items()
            if side != self.majority and min(east, west) == 1 < max(east, west)
        ]
        self.alone = [name for name in self.alone if list(self.answers.values()).count(self.answers[name]) == 1]
        true = [cell["cubes"] for row in (self.grid or {}).values() for cell in row.values() if cell["true"]]
        self.right = {name: sum(name in cubes for cubes in true) for name in self.answers}
        self.perfect = [name for name, count in self.right.items() if count == 3]
        self.remarks = [
            (kind, wording, found.groupdict()) for kind, wording, form in PATTERNS if (found := form.search(said))
        ]


def play(game, variant, seed, resumes=False, **options):
    """Each player leans one way, so that streaks and alliances come about."""
    rng, turns = random.Random(seed), []
    table = Table(variant, game=game, secrets="paper", seed=seed, **options)
    leanings = {name: rng.choice([0.1, 0.5, 0.9]) for name in FIVE}
    sameness = rng.choice([0.5, 0.85])
    while not table.state.winners:
        (about, player), choices, number = table.ask, table.of("ask")[-1]["choices"], table.state.number
        if about in ("guess", "hand"):
            table.play("".join("g" if rng.random() < sameness else "b" for _ in range(3)))
        else:
            table.play(choices[rng.random() < leanings.get(player, 0)])
        if table.state.number > number:
            turns.append(Turn(table.of("board")[-1]["view"], table.said))
            if resumes and not table.state.winners:
                table.resume()
    return table, turns


def meetings(turns, pair):
    return [len({turn.answers[name] for name in pair}) == 1 for turn in turns if set(pair) <= set(turn.answers)]


def is_true(kind, names, n, word, turns):
    last, name = turns[-1], names[0] if names else None
    leads = name and all(last.scores[name] > total for other, total in last.scores.items() if other != name)
    return {
        "near": lambda: all(last.target - last.scores[each] == n for each in names),
        "lead": lambda: leads and n in (0, last.scores[name]),
        "comeback": lambda: leads and any(turn.scores[name] == min(turn.scores.values()) for turn in turns),
        "run": lambda: all(each in turn.paid for each in names for turn in turns[-n:]),
        "first points": lambda: last.scores[name] == last.paid[name],
        "reign": lambda: [turn.winner for turn in turns[-n:]] == [name] * n,
        "reads the room": lambda: [turn.winner for turn in turns if turn.roles["dealer"] == name][-n:] == [name] * n,
        "alone": lambda: last.alone == names,
        "alone again": lambda: last.alone == turns[-2].alone == names,
        "agree": lambda: all(meetings(turns, names)) and n in (0, len(meetings(turns, names))),
        "differ": lambda: not any(meetings(turns, names)) and n in (0, len(meetings(turns, names))),
        "side": lambda: [turn.majority for turn in turns[-n:]] == [word.lower()] * n,
        "perfect run": lambda: [name in turn.perfect for turn in turns if name in turn.answers][-n:] == [True] * n,
        "joker": lambda: last.stakes > 1 and last.perfect == names,
        "only one": lambda: last.perfect == names,
        "unread": lambda: name == last.roles["speaker"] and not last.perfect,
    }[kind]()


@pytest.mark.slow
def test_every_remark_is_true_and_alone_in_its_turn_and_no_wording_comes_twice():
    kinds = set()
    for game, variant in GAMES:
        for seed in range(12):
            _, turns = play(game, variant, seed, resumes=seed == 0)
            said = [(count, *remark) for count, turn in enumerate(turns, 1) for remark in turn.remarks]
            for count, kind, wording, slots in said:
                names = re.findall(NAMES, slots.get("who", ""))
                assert is_true(kind, names, int(slots.get("n", 0)), slots.get("word"), turns[:count]), (seed, wording)
                kinds.add(kind)
            assert len({count for count, *_ in said}) == len({wording for _, _, wording, _ in said}) == len(said)
            assert len(said) < len(turns)
    assert kinds | {"first points", "backer"} == set(WORDINGS)


def test_someone_who_scores_late_is_cheered():
    table = Table(players=FIVE[:3], scores=[50, 0, 0]).play("/a a/e" + "//a a/e" * 3 + "//e a/w")
    assert [kind for kind, _, _ in Turn(table.of("board")[-1]["view"], table.said).remarks] == ["first points"]


@pytest.mark.parametrize(
    ("variant", "script", "kinds"),
    [
        ("regular", "/e e e e w/e", ["alone"]),
        ("regular", "/e e e e w/w", []),
        ("contender", "e/w//e e e w", ["backer"]),
    ],
)
def test_nobody_is_alone_whose_side_was_picked(variant, script, kinds):
    said = Table(variant, players=["Al", *FIVE]).play(script).said
    assert [kind for kind, _, form in PATTERNS if form.search(said)] == kinds


def test_a_remark_is_under_ten_words():
    assert [wording for own in WORDINGS.values() for wording in own if len(wording.split()) > 9] == []


@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_brief_makes_none(game, variant):
    assert [turn.remarks for turn in play(game, variant, 1, lively=False)[1] if turn.remarks] == []


@pytest.mark.slow
@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_an_award_goes_to_one_or_two_for_a_true_reason(game, variant):
    given = 0
    for seed in range(5):
        table, turns = play(game, variant, seed)
        won, perfect = Counter(turn.winner for turn in turns), Counter(name for turn in turns for name in turn.perfect)
        counts = {
            "Best persuader": won,
            "Mind reader": perfect if game == "six-men" else won,
            "Free spirit": Counter(name for turn in turns for name in turn.alone),
            "Voice of the table": Counter(
                name for turn in turns for name, side in turn.votes.items() if side == turn.majority
            ),
            "Best actor": Counter(turn.roles.get("speaker") for turn in turns for _ in turn.perfect),
            "Poker face": Counter(turn.roles.get("speaker") for turn in turns if not turn.perfect),
            "Best ear": Counter(
                name
                for turn in turns
                for cell in (turn.grid or {}).get("how", {}).values()
                if cell["true"]
                for name in set(cell["cubes"])
            ),
        }
        for line in (line for line in table.of("board")[-1]["honours"] if "divisive" not in line):
            title, who, number = re.fullmatch(r"(.+): (.+), for \D*(\d+).*", line).groups()
            names = who.split(" and ")
            if title == "Kindred spirits":
                assert sum(meetings(turns, names)) == int(number)
            else:
                assert names == [
                    name
                    for name in names
                    if counts[title][name] == max(counts[title][each] for each in FIVE) == int(number)
                ]
            given += len(names) <= 2
    assert given >= 5


def test_an_award_that_three_would_share_is_not_given():
    assert Table().play("/all east/w" + "//all east/w" * 4 + "/end").of("board")[-1]["honours"] == []
