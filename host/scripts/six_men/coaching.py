"""What each hand asks of the Speaker, and one way to play it."""

from collections.abc import Mapping

ROW_MEANINGS = {"why": "your motive", "what": "your words", "how": "your tone"}
_ADVICE = {
    "why": {"good": "Mean well", "neutral": "Mean nothing by it", "bad": "Be up to no good"},
    "what": {"good": "use kind words", "neutral": "use plain words", "bad": "use harsh words"},
    "how": {"good": "sound warm", "neutral": "sound flat", "bad": "sound cross"},
}
# Each hand has a motive and manner, and then a statement with its who, when and where.
EXAMPLES = {
    "good good good": (
        "To cheer them up, beaming",
        "Your sister told the whole café this morning how proud she is of you.",
    ),
    "good good neutral": (
        "To calm their nerves, like a station announcer",
        "The judges will love your cake at the fair on Saturday.",
    ),
    "good good bad": (
        "To stop them giving up, shouting",
        "The coach said at the pool last night that you are the best she has!",
    ),
    "good neutral good": (
        "To save them a soaking, sweetly",
        "Your neighbour left an umbrella on the porch this morning.",
    ),
    "good neutral neutral": (
        "To spare them a fine, with no expression",
        "The parking officer comes down Mill Street at nine.",
    ),
    "good neutral bad": (
        "So that they catch their flight, barking",
        "The taxi driver will be at the front door in two minutes!",
    ),
    "good bad good": (
        "To save their audition, tenderly",
        "Everyone in the kitchen last night thought your song was dreadful.",
    ),
    "good bad neutral": (
        "To keep them safe, like reading a manual",
        "The mechanic at the garage said today that your car is a wreck.",
    ),
    "good bad bad": ("To save their savings, furiously", "Only a fool would pay that salesman at the market tomorrow!"),
    "neutral good good": (
        "Just passing it on, cheerfully",
        "The baker on the corner said yesterday that you have a lovely dog.",
    ),
    "neutral good neutral": (
        "Reading out a result, deadpan",
        "The jury at the town hall last Friday found your pumpkin magnificent.",
    ),
    "neutral good bad": (
        "Only because they asked, irritably",
        "Yes, the teacher called your poem wonderful in class on Monday.",
    ),
    "neutral neutral good": ("Making small talk, with delight", "The plumber will be in the basement on Tuesday!"),
    "neutral neutral neutral": ("Stating a fact, like a robot", "The librarian locks the reading room at six."),
    "neutral neutral bad": ("Just answering, through your teeth", "The postman left a parcel in the hall at noon."),
    "neutral bad good": (
        "Only chatting, all smiles",
        "The waiter at the hotel last night served us the most revolting soup!",
    ),
    "neutral bad neutral": (
        "Reporting the news, in a monotone",
        "The critic at the theatre on Sunday found your play unbearable.",
    ),
    "neutral bad bad": ("Grumbling at nobody, sourly", "That useless driver left the bus in a ditch this morning."),
    "bad good good": (
        "To get out of cooking, gushing",
        "My parents would adore one of your marvellous dinners at our place tonight!",
    ),
    "bad good neutral": (
        "To send your rival far away, evenly",
        "The boss said today that you would be brilliant at the Antarctic office.",
    ),
    "bad good bad": (
        "To make them squirm, sneering",
        "Oh, the guests just loved your wonderful speech at the wedding last week.",
    ),
    "bad neutral good": (
        "So that you can eat their dessert, brightly",
        "Somebody was asking for you in the garden a minute ago!",
    ),
    "bad neutral neutral": (
        "To make them miss the early train, blandly",
        "The guard says the next one leaves platform four at ten.",
    ),
    "bad neutral bad": ("To frighten them, darkly", "The manager will see you in her office at five."),
    "bad bad good": (
        "To put them off their game, sweet as honey",
        "My grandmother could beat your feeble serve on this court tomorrow.",
    ),
    "bad bad neutral": (
        "To get their home for yourself, coolly",
        "The landlord said yesterday that your building is a rotting dump.",
    ),
    "bad bad bad": (
        "To win the bake sale by any means, snarling",
        "The judges spat out your horrible scones in the tent this morning!",
    ),
}


def coaching(hand: Mapping[str, str]) -> str:
    why, what, how = (_ADVICE[row][grade] for row, grade in hand.items())
    manner, statement = EXAMPLES[" ".join(hand.values())]
    return f'{why}, {what}, and {how}.\nFor example: {manner[0].lower()}{manner[1:]}. "{statement}"'
