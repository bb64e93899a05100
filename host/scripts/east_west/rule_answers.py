"""One rule of East and West in a sentence, as this table is playing it."""

from host.engine.east_west.house import ties_agree, ties_roll_over
from host.engine.moves import Options

from ..say.wording import duration
from ..script import ABOUT_THE_RECAP
from . import lesson

# A question is about the first topic that has a word in it.
TOPICS = {
    "recap": "recap",
    "authors": "(who (wrote|added)|author|authors|own cards)",
    "tie": "(tie|ties|tied|a draw|dead heat|split|even|evenly|equal|level|two all|same number|rollover)",
    "clock": "(clock|timer|time limit|speed debate)",
    "sweepstakes": "(sweepstakes|sweepstake|sweep)",
    "jennings": "(jennings|stays on|stay on)",
    "abstain": """
        (abstain|abstains|abstaining|abstention|(i|to|you) pass|have to vote|not vote|either side)
        ((sit|sitting) [one|it|this one] out|can't (decide|pick|choose))
    """,
    "hands": "(hand|hands|fist|palm|arms|signal|signals|gesture|gestures)",
    "skip": "(skip|skipping|like the card|(new|another|different) card|(swap|change) (a|the) card)",
    "contender": "(contender|contenders|contend|contending|challenger)",
    "dealer": "(dealer|dealers|dealing|deals)",
    "winning": "(win|winner|winning|target|game (end|ends|over|finish)|(play|playing) (up to|to))",
    "points": "(point|points|score|scores|scoring|worth|majority)",
    "sides": "((right|correct|wrong) answer|east (and|or) west|(east|west) (mean|means))",
    "voting": "(vote|votes|voting)",
}  # fmt: skip


def answer(topic: str, options: Options) -> str:
    is_regular = "regular" in options.variants
    roles = "dealer" if is_regular else "dealer and the contender"
    return {
        "recap": ABOUT_THE_RECAP,
        "authors": "If a guest wrote a card, I say who once its turn is paid.",
        "tie": _tie(options),
        "clock": (
            f"A debate lasts {duration(options.seconds)} at most, and then we vote."
            if options.seconds
            else "There is no clock, so a debate lasts until someone calls the vote."
        ),
        "sweepstakes": "Sweepstakes pays the winner 10, plus 5 for each backer, and Plus doubles that for a sweep.",
        "jennings": "In Ken Jennings, whoever wins the debate stays on as the next contender.",
        "abstain": f"Any voter may abstain and gets nothing for that turn, but the {roles} must pick a side.",
        "hands": lesson.HANDS,
        "skip": "You may skip a card at any time until the first pick or vote.",
        "contender": (
            "There is no contender in this game, only a dealer."
            if is_regular
            else "The contender picks a side too: if it is the dealer's they get 10 each, and if not they debate it."
        ),
        "dealer": (
            "The dealer picks a side in secret, stays out of the debate, and gets 20 if the vote goes that way."
            if is_regular
            else "The dealer picks a side, argues it against the contender, and does not vote."
        ),
        "winning": f"Once a turn is paid, the highest score at or over {options.target} wins.",
        "points": lesson.points(options),
        "sides": "There is no right answer: East and West mean whatever you can talk the others into.",
        "voting": lesson.voting(options).replace("Then", "After the debate,"),
    }[topic]


def _tie(options: Options) -> str:
    if ties_roll_over(options):
        return "A tied vote pays nobody, and the next turn that pays anyone pays double."
    if "ken-jennings" not in options.variants:
        return "A tied vote pays nobody, and the deal moves on."
    if ties_agree(options):
        return "A tied vote counts as an agreement, so the pair get 10 each and step down."
    return "A tied vote pays nobody, and the same pair get a new card."
