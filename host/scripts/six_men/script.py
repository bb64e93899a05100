"""What the host says in Six Honest Serving Men."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import cast

from msgspec.structs import replace

from host.engine.events import Answered
from host.engine.game import Ask, Shown
from host.engine.moves import Options
from host.engine.record import Played
from host.engine.six_men import SixMen, SixMenTurn
from host.engine.six_men.hand import GRADES, ROWS, rows
from host.engine.six_men.payout import perfect, right_rows
from host.engine.state import State
from host.engine.view import View
from host.grammar import UNKNOWN, Phrase
from host.intent import Meaning, answer

from ..say.wording import Wording, awards, listed, mark, named, with_breaths
from ..script import Award, Observation, Part, Script, Tap, Vocabulary
from ..understand.templates import expand
from . import guesses, remarks, rule_answers, warm_up
from .coaching import ROW_MEANINGS, coaching

RULES = """\
Six Honest Serving Men: 2 to 8 players, first to 16 (with 5 or more, 5 a player plus 1).

The Speaker holds three secret cards: Why (the motive), What (the words) and How (the tone). Each is \
good, neutral or bad. They say something that fits all three to the next player, the Spoken To. It needs \
a who, a when and a where. The others guess the three cards and get a point for each right one. \
The Spoken To guesses first and adds a fourth cube, to stack on a guess or to hedge one.

A voter who is right in all three rows is perfect. The Speaker scores as much as the best perfect \
voter, unless everyone was perfect. The Speaker may double perfect scores before speaking, and the \
Spoken To may then re-double. A tie on top goes to whoever has been Speaker most.

With real cards: Spades are Why, Clubs What, Hearts How; Ace is good, Two neutral, Three bad. \
House rule: two players get no Jokers, since the Speaker cannot score."""

_CUBE = "Whoever is spoken to also gets a fourth cube. I will explain it when we get there."
_JOKERS = "And there are Jokers, to double the stakes."
_PLAYING_CARDS = "With real cards, Spades are Why, Clubs What, and Hearts How. Ace is good, Two neutral, Three bad."
_DOUBLING = "A Joker doubles the points for a perfect guess. You score the same, unless everyone is perfect."
_REDOUBLING = "Sure that you can guess all three cards? Re-double, and a perfect guess scores four times."
_FOURTH_CUBE = "Repeat a guess that you are sure of, for an extra point, or have a second try at one that you doubt."
# Each routine line has five wordings, so that none comes twice in five turns. The first is the plain one.
_SPEAKS = (
    "{} speaks to {}.", "Now {}, to {}.", "{} has a word with {}.", "{} has something to tell {}.",
    "Next: {}, talking to {}.",
)  # fmt: skip
_ROW_TOLD = (
    "{} {}: {} had it.", "{} {}: {} saw that.", "{} {}, and {} got it.", "{} {}, as {} guessed.",
    "{} {}: {} knew.",
)  # fmt: skip
_PERFECT = ("Perfect: {}.", "All three for {}.", "Full marks to {}.", "A perfect guess from {}.", "Spot on, {}.")
_ALL_PERFECT = (
    "All perfect, so no points for {}.", "Too easy: no points, {}.", "Everyone had all three, so {} does not score.",
    "Nobody missed, so {} scores nothing.", "A full house, and that pays {} nothing.",
)  # fmt: skip
_PAID = ("{}", "That's {}", "That makes {}", "Points: {}", "It pays {}")
_ACT = ("{}, act your cards.", "Your statement, {}.", "{}, the floor is yours.", "We are listening, {}.", "Over to {}.")
_BOTH_JOKERS = 4
_TURN_MINUTES, _GUESS_MINUTES = 1.5, 0.25  # These are guesses at a table's pace.
_WINNERS_PACE = 3.0  # Points a turn come from simulated games in which two rows in three are guessed.

WHO = "a neighbour/your dentist/a taxi driver/an old teacher/the cat/a wedding guest/your boss/a magician/a plumber"
WHEN = "last night/next Tuesday/at dawn/ten years ago/at midnight/during lunch/on your birthday/last winter"
WHERE = "in a lift/at the beach/in the kitchen/on a night train/at the zoo/in a queue/on the roof/at the library"
_JOKER = "[yes] [i'll|i|let's|i'm going to] ({0} [it]|[play (my|the)] joker|play it)"
_NO_JOKER = """
    [no|nope|nah] (no (joker|{0})|(i won't|don't|i don't want to) ({0} [it]|play (my|the) joker)|[i'll|i] pass)
    [no|nope|nah] [i'll|i'm] (keep|keeping|save|saving|(hang|hold) on to) (it|mine|my joker) [for later]
"""
_REDOUBLE = "(redouble|re double)"
_WORDINGS = {
    "keep": {grade: f"[i'll|i] keep [the] {grade} [one|card]" for grade in GRADES},
    "hide": {"done": "hide [them|my cards|the cards]\n[i'm] ready"},
    "double": {"yes": _JOKER.format("double"), "no": _NO_JOKER.format("double")},
    "statement": {
        "done": "[i'm|we're|all] (done|finished)\n(that's (it|all|my statement) [from (me|my side)]|over to you)\n"
        "((let's|time to|(we|you) can) guess|start guessing)"
    },
    "redouble": {"yes": _JOKER.format(_REDOUBLE), "no": _NO_JOKER.format(_REDOUBLE)},
    "reveal": {"done": "(reveal|show us) [it|them|the cards]\n[we're] (ready [to reveal]|done)\n[no] no changes"},
}


def _meaning(row: str) -> str:
    """Aloud, "Why was good" would sound like a question."""
    return ROW_MEANINGS[row].removeprefix("your ")


def _labelled(hand: Mapping[str, str]) -> str:
    return ", ".join(f"{row.title()} {grade}" for row, grade in hand.items())


def _turned_over(whole: Shown, told: Sequence[str]) -> Shown:
    grid = {
        row: {grade: replace(cell, true=cell.true and row in told) for grade, cell in cells.items()}
        for row, cells in (whole.grid or {}).items()
    }
    return replace(whole, grid=grid, hand={row: grade for row, grade in (whole.hand or {}).items() if row in told})


def _who_had(turn: SixMenTurn, row: str) -> str:
    right = [name for name in turn.guesses if row in right_rows(turn, name)]
    if not right:
        return "nobody"
    return "everyone" if 1 < len(right) == len(turn.guesses) else named(right)


def _perfection(wording: Wording, turn: SixMenTurn) -> str:
    flawless = perfect(turn)
    if 1 < len(flawless) == len(turn.guesses):
        return wording.routine("all perfect", *_ALL_PERFECT).format(mark(turn.speaker))
    if not flawless:
        return ""
    shares = wording.once("perfect", f" {mark(turn.speaker)} scores too.") if len(turn.guesses) > 1 else ""
    return wording.routine("perfect line", *_PERFECT).format(named(flawless)) + shares


class SixMenScript(Script):
    game = SixMen.name
    title = "Six Honest Serving Men"
    blurb = "Act out a secret motive, words and tone, for the others to guess."
    lesson: Sequence[str] = (
        "The Speaker gets three secret cards. Why is your motive. What is your words. How is your tone.",
        "Each one is good, neutral, or bad. Say something to the next player that fits all three, "
        "with a who, a when and a where. Keep it in good taste.",
        "Say you hold Why good, What bad, How neutral. In a flat voice, you might say: "
        "Sam, your singing in the car this morning was dreadful, so I bought you lessons.",
        "A kind motive, harsh words, a flat tone.",
        "The others guess your cards, for a point each. You score when someone gets all three, but not everyone.",
    )
    introduction: Sequence[str] = warm_up.INTRODUCTION
    needs_lesson = True
    rules = RULES
    variants: Mapping[str, str] = {
        "regular": "When a suit comes up twice, the Speaker chooses which card to keep.",
        "hard": "The Speaker keeps the first card of each suit.",
    }
    hints: Mapping[str, str] = {
        "keep": "Keep which?",
        "hide": "Learn your cards, then hide them.",
        "double": "Play your Joker, to double? Yes or no.",
        "statement": "The statement: a person, a time and a place.",
        "redouble": "Re-double? Yes or no.",
        "guess": "Why, What, How? Each good, neutral or bad.",
        "cube": "The fourth cube, a bonus guess, such as: how bad.",
        "reveal": "Any changes? Then reveal.",
        "hand": "Your cards: Why, What, How?",
    }
    taps: Mapping[str, Tap] = {
        "keep": Tap("Your draw"),
        "hide": Tap("Your cards", buttons={"done": "I'm ready"}),
        "double": Tap(
            "Play your Joker?",
            "Will {who} double?",
            {"no": "No Joker", "yes": "Double"},
            _DOUBLING,
        ),
        "statement": Tap(
            "The statement",
            "The statement",
            {"done": "Start guessing"},
            "It must mention a person, a time and a place.",
        ),
        "redouble": Tap(
            "Re-double?",
            "Will {who} re-double?",
            {"no": "No Joker", "yes": "Re-double"},
            _REDOUBLING,
        ),
        "guess": Tap("Your guess", "{who} is guessing", note="Why is the motive, What the words, How the tone."),
        "cube": Tap(
            "Your fourth cube",
            "{who} places the fourth cube",
            note=_FOURTH_CUBE,
        ),
        "reveal": Tap("Any changes?", "Any changes?", {"done": "Reveal the cards"}, "To change a guess, say so."),
        "hand": Tap("What did you hold?", "{who} shows the cards"),
    }
    commands: Mapping[str, str] = {
        "peek": "the Speaker looks again",
        "topic": "a topic for a stuck Speaker",
        "bng": "short for bad neutral good",
        "NAME bad neutral good": "change a guess",
        "NAME why bad": "move the fourth cube",
    }
    topics: Sequence[Sequence[str]] = (WHO.split("/"), WHEN.split("/"), WHERE.split("/"))
    tie_break = "a tie goes to whoever has spoken most"
    reach, rest = 4, 0
    vocabulary = Vocabulary(
        common=("good", "bad"),
        reserved=(*GRADES, "why", "how"),
        # The grades lie as on the 3 by 3 table.
        arrows={"good": "left", "neutral": "down", "bad": "right", "why": "left", "what": "down", "how": "right"},
    )
    wordings: Mapping[str, Mapping[str, str]] = _WORDINGS
    rule_topics: Mapping[str, str] = rule_answers.TOPICS
    voting = ("guess", "cube")
    remarks: Mapping[str, Sequence[str]] = remarks.REMARKS

    def lesson_for(self, options: Options, players: int) -> Sequence[str]:
        lines = [*self.lesson, _CUBE]
        if players > 2:
            lines.append(_JOKERS)
        if "hard" in options.variants:
            lines.append("In this game you keep the first card of each kind, with no choice.")
        if options.secrets == "paper":
            lines.append(_PLAYING_CARDS)
        return lines

    def rules_for(self, options: Options, players: int) -> str:
        how = self.rules.partition("\n\n")[2]
        variant = options.variants[0]
        return f"{self.title}, first to {options.target}.\n\n{how}\n\n{variant.title()}: {self.variants[variant]}"

    def rule(self, topic: str, options: Options, players: int) -> str:
        return rule_answers.answer(topic, options, players)

    def lengths(self, players: int) -> Mapping[str, int]:
        return {"Long": SixMen().target(players) * 3 // 2, "Short": SixMen().lowest_target(players)}

    def minutes(self, options: Options, players: int) -> float | None:
        return options.target / _WINNERS_PACE * (_TURN_MINUTES + _GUESS_MINUTES * (players - 1))

    def floor(self, view: View) -> tuple[str, ...]:
        return (view.turn.roles["speaker"],)

    def observations(self, played: Played, past: Sequence[Played]) -> Iterable[Observation]:
        return remarks.observations(played)

    def most_points(self, state: State, name: str) -> int:
        speaker, spoken_to = SixMen().roles(cast(SixMenTurn, state.turn)).values()
        if name == speaker and len(state.table.present) == 2:
            return 0
        return len(ROWS) + (name in (speaker, spoken_to))  # The Speaker can match a stacked fourth cube.

    def most_in(self, turns: Sequence[State], name: str) -> int:
        playing = (state for state in turns if name in state.table.present)
        return sum(
            self.most_points(state, name) * (_BOTH_JOKERS if len(state.table.present) > 2 else 1) for state in playing
        )

    def warm_up_payout(self, turn: SixMenTurn, points: Mapping[str, int]) -> str:
        return warm_up.payout(turn, points)

    def awards(self, played: Played) -> Iterable[Award]:
        return remarks.awards(played)

    def opening(self, view: View) -> str:
        two = len(view.scores) - len(view.absent) == 2
        return "With two players the Speaker cannot score, so there are no Jokers." if two else ""

    def announce(self, wording: Wording, view: View) -> str:
        speaker, spoken_to = view.turn.roles.values()
        if view.number == 0:
            return warm_up.announce(speaker)
        return wording.routine("speaks", *_SPEAKS).format(mark(speaker), mark(spoken_to))

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        name, speaker = mark(ask.player), mark(view.turn.roles["speaker"])
        is_drawn = options.secrets == "paper" and ask.about in ("double", "statement")
        draw = (
            wording.once(
                "draw",
                f"{speaker}, draw a Spade for your motive, a Club for your words and a Heart for your tone. "
                "An Ace is good, a Two is neutral, and a Three is bad.",
            )
            if is_drawn
            else ""
        )
        match ask.about:
            case "double":
                first = f"{name}, you may raise the stakes. {_DOUBLING} Will you play your Joker?"
                return f"{draw} {wording.once('double', first, f'Joker, {name}?')}"
            case "statement":
                how = (
                    f"{speaker}, say something that fits your cards, with a person, a time and a place in it. "
                    f"For an idea, {wording.way('topic')}. When you have finished, {wording.way('done', enter=True)}."
                )
                reminder = wording.routine("act", *_ACT).format(speaker)
                return f"{draw} {wording.once('statement', how, reminder)}"
            case "redouble":
                return wording.once("redouble", f"{_REDOUBLING} Will you, {name}?", f"Re-double, {name}?")
            case "guess":
                how = (
                    "Was the motive good, neutral or bad? And the words? And the tone? "
                    "The screen calls them Why, What and How."
                )
                return wording.once(
                    "guess", f"{how} {name}, give me three, such as: bad, good, good. Yours?", f"{name}?"
                )
            case "cube":
                how = f"You were spoken to, so you get a bonus guess, the fourth cube. {_FOURTH_CUBE}"
                return wording.once("cube", f"{how} You might say: tone, bad. Yours?", "Bonus guess?")
            case "reveal":
                return wording.once(
                    "reveal",
                    f"Any changes? If not, {wording.way('reveal', enter=True)}.",
                    "Ready to reveal?",
                )
            case "hand":
                how = f"{name}, show your cards, and read them out: the motive, the words and then the tone."
                return wording.once("hand", how, f"{name}, your cards?")
        return ""  # Nothing is said while the Speaker looks at their cards.

    def echo(self, answered: Answered) -> str:
        match answered.about, answered.value:
            case "double", value:
                return "Doubled." if value == "yes" else "No Joker."
            case "redouble", value:
                return "Re-doubled." if value == "yes" else "Still doubled."
            case "cube", str(value):
                return f"{_meaning(value.split()[0]).title()}, {value.split()[1]}."
            case "guess", str(value):
                return f"{', '.join(value.split()).capitalize()}."
        return ""

    def reveal(self, wording: Wording, options: Options, turn: SixMenTurn, points: Mapping[str, int]) -> list[Part]:
        whole = SixMen().shown(options, turn, None, True)
        parts, told = [], wording.routine("row", *_ROW_TOLD)
        for count, (row, grade) in enumerate(rows(turn.hand or "").items(), 1):
            line = told.format(grade.title(), _meaning(row), _who_had(turn, row))
            parts.append(Part("row", line, _turned_over(whole, ROWS[:count]), suspense=count == 1))
        paid = wording.routine("paid", *_PAID).format(awards(points)) if points else awards(points)
        return [*parts, Part("payout", with_breaths(_perfection(wording, turn), paid), whole)]

    def private(self, shown: Shown) -> str:
        if not shown.offer:
            return f"Your cards: {_labelled(shown.hand)}.\n{coaching(shown.hand)}" if shown.hand else ""
        row, grades = shown.offer
        others = {other: grade for other, grade in (shown.hand or {}).items() if other != row}
        held = f"You hold {_labelled(others)}. " if others else ""
        return f"{held}For {row.title()}, keep {listed(grades, 'or')}?\n{row.title()} is {ROW_MEANINGS[row]}."

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        if about == "reveal":
            return [Phrase("reveal", answer(value))]
        if about in ("guess", "hand"):
            return [Phrase(" ".join(f"{row} {grade}" for row, grade in rows(value).items()), answer(value), 0)]
        return ()

    def parts(self, ask: Ask, so_far: str | None) -> Sequence[Phrase]:
        if ask.about not in ("guess", "hand"):
            return ()
        known = (so_far or "? ? ?").split()
        gaps = [place for place, grade in enumerate(known) if grade == "?"]

        def filled(places: Sequence[int], grades: Sequence[str]) -> str:
            heard = dict(zip(places, grades, strict=False))
            return " ".join(heard.get(place, grade) for place, grade in enumerate(known))

        found = [
            Phrase(f"{ROWS[place]} {grade}", answer(filled([place], [grade])), unfinished=True)
            for place, grade in product(range(3), GRADES)
        ]
        for count in range(1, len(gaps) + 1):
            for said in product((*GRADES, "?"), repeat=count):
                # An unclear word holds a row's place only if every row is accounted for.
                if "?" not in said or (count == 3 and said.count("?") == 1):
                    words, weight = (
                        " ".join(said).replace("?", UNKNOWN),
                        0 if "?" in said else 60 // 3 ** (count - 1) * 3,
                    )
                    found.append(Phrase(words, answer(filled(gaps, said)), weight, unfinished=count < 3))
        return found

    def meaning(self, words: tuple[str, ...], about: str, so_far: str | None, own: str | None) -> Meaning | None:
        if about in ("guess", "hand"):
            return guesses.guess(words, so_far)
        return guesses.cube(words, own) if about == "cube" else None

    def answer_within(self, words: tuple[str, ...], about: str, own: str | None) -> str:
        is_of_the_cube = self.about_within(words) == "cube"
        found = self.meaning(guesses.without_strays(words), about, None, own)
        return found.own_answer if found and is_of_the_cube == (about == "cube") else ""

    def about_within(self, words: tuple[str, ...]) -> str:
        return "cube" if guesses.THE_CUBE.intersection(words) else ""

    def part_within(self, words: tuple[str, ...]) -> str:
        return guesses.part_within(words)

    def examples(self, about: str) -> Sequence[str]:
        return expand(guesses.EXAMPLES) * 3 if about in ("guess", "hand", "cube") else ()

    def missing(self, so_far: str) -> str:
        heard = {row: grade for row, grade in rows(so_far).items() if grade != "?"}
        return f"{_labelled(heard)}. And {listed(row.title() for row in ROWS if row not in heard)}?"
