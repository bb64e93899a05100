"""One rule of Six Honest Serving Men in a sentence, as this table is playing it."""

from host.engine.moves import Options

from ..say.wording import duration
from ..script import ABOUT_THE_RECAP

# A question is about the first topic that has a word in it.
TOPICS = {
    "recap": "recap",
    "joker": "(joker|jokers|double|doubles|doubled|doubling|redouble|redoubling|re double)",
    "cube": "(cube|cubes|hedge|hedging|stack|stacking|spoken to)",
    "perfect": "(perfect|all three right|all (3|three) correct)",
    "tie": "(tie|ties|tied|a draw|dead heat|same score)",
    "clock": "(clock|timer|time limit)",
    "draw": "(draw|drawing|drawn|duplicate|same suit|keep)",
    "statement": "(statement|statements|sentence|(allowed|have|supposed|meant) to say|(can|should|do) i say)",
    "speaker": "(speaker|speakers|speaking)",
    "rows": """
        (row|rows|suit|suits|spades|clubs|hearts|ace|motive|tone|neutral)
        (why what|the (why|what|how)|(why|what|how) (mean|means))
    """,
    "winning": "(win|winner|winning|target|game (end|ends|over|finish)|(play|playing) (up to|to))",
    "points": "(point|points|score|scores|scoring|worth)",
}  # fmt: skip


def answer(topic: str, options: Options, players: int) -> str:
    suits = ": Spades, Clubs and Hearts, with Ace good, Two neutral and Three bad" * (options.secrets == "paper")
    choice = "keep the first" if "hard" in options.variants else "choose which to keep"
    return {
        "recap": ABOUT_THE_RECAP,
        "joker": (
            "The Speaker's Joker doubles the points of anyone who guesses all three cards, and the Speaker's too, "
            "and the next player's Joker can double that again."
            if players > 2
            else "With two players there are no Jokers, since the Speaker cannot score."
        ),
        "cube": (
            "The player who is spoken to has a fourth cube: on one of their own guesses it makes that worth 2, "
            "and on another card it is a second guess at that row."
        ),
        "perfect": "A guess is perfect if it is right in all three rows.",
        "tie": "A tie at the end goes to whoever has been Speaker most often, and is otherwise shared.",
        "clock": f"The Speaker has {duration(options.seconds) if options.seconds else 'as long as they like'}.",
        "draw": f"You draw until you have a card for each row, and if a row comes up twice you {choice}.",
        "statement": "Say one thing to the next player that fits your three cards, with a who, a when and a where.",
        "speaker": "The Speaker scores as much as the best player who got all three cards, unless everyone did.",
        "rows": f"Why is your motive, What is your words, and How is your tone{suits}.",
        "winning": f"Once a turn is paid, the highest score at or over {options.target} wins.",
        "points": "Each card that you guess is a point, and the Speaker scores if some but not all get all three.",
    }[topic]
