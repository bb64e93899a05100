"""The words that the model must tell apart, and how often to practise each kind."""

import random

from host.scripts.understand import commands

NEAR_EAST = """least beast feast yeast eat eats ease easy easter eastern eased each peace piece these cheese
priest is it's heat seat ceased he's geese niece lease list mist fist iced ace eight please teased keys""".split()
NEAR_WEST = """best rest test guest nest vest chest pest zest wet went waste worst wrist western well web less
mess guess left next just first fast last quest was wait with wish once past wed when dressed pressed blessed
lest jest worse twist wept whisk what's""".split()
CLOSEST = {
    "east": "least beast yeast feast eat heat peace each".split(),
    "west": "rest best vest nest wet went waste worst".split(),
}
ANSWERS = "abstain pass yes no yeah nope good bad neutral why what how".split()
COMMANDS = [words for command in commands.COMMANDS.values() for words in (*command.short, *command.short[:1] * 2)]
COMMANDS += [*["call the vote"] * 7, *["done", "reveal", "all east", "all west"] * 3]
WRAPPED = """um {}, uh {}, i vote {}, {} definitely, not {}, no {}, i say {}, {} please, i think {}, definitely {},
the {}, {} no {}""".replace("\n", " ").split(", ")
OTHER = """okay right sure maybe sorry thanks hello really please water pizza chess dinner never table people funny
drink question because think again nothing actually exactly probably kicking keeping giggling dumpling tickling
simply killing clipping nine now know so go oh not note bed dad back could would natural you um uh""".split()
GRADES = ("good", "neutral", "bad")
SIDES = ("east", "west")
VOCABULARY = sorted(
    {word for phrase in (*NEAR_EAST, *NEAR_WEST, *ANSWERS, *COMMANDS, *WRAPPED, *OTHER) for word in phrase.split()}
    - {"{}"}
    | {*SIDES, "kipling", "redouble", "unpause", "mic"}
)


def phrase(rng: random.Random) -> str:
    """Pick one thing that someone at the table might say."""
    kinds = [
        (rng.choice(SIDES), 24),
        (rng.choice(NEAR_EAST), 10),
        (rng.choice(NEAR_WEST), 10),
        (rng.choice(CLOSEST[rng.choice(SIDES)]), 22),
        (rng.choice(ANSWERS), 9),
        (f"kipling {rng.choice(COMMANDS)}", 11),
        (rng.choice(WRAPPED).format(*rng.sample(SIDES, 2)), 4),
        (" ".join(rng.choices(GRADES, k=3)), 3),
        (f"{rng.choice(('why', 'what', 'how'))} {rng.choice(GRADES)}", 2),
        (rng.choice(OTHER), 6),
    ]
    return rng.choices(kinds, [weight for _, weight in kinds])[0][0]


def long_phrase(rng: random.Random) -> str:
    """Pick a command, a guess, or a vote with words around it."""
    kinds = [
        (f"kipling {rng.choice(COMMANDS)}", 68),
        (rng.choice(WRAPPED).format(*rng.sample(SIDES, 2)), 17),
        (" ".join(rng.choices(GRADES, k=3)), 11),
        (rng.choice(("yes", "no", "abstain")), 4),
    ]
    return rng.choices(kinds, [weight for _, weight in kinds])[0][0]
