"""What the host says in East and West."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from host.engine.east_west import EastWest, EastWestTurn
from host.engine.east_west.house import sealed, ties_roll_over, together
from host.engine.east_west.payout import payout
from host.engine.east_west.turn import SIDES, VOTES
from host.engine.events import Answered
from host.engine.game import HIDDEN, Ask
from host.engine.moves import Options
from host.engine.record import Played
from host.engine.state import State
from host.engine.view import View
from host.grammar import Phrase
from host.intent import answer

from ..say.wording import BREATH, COUNT, Wording, awards, mark, named, with_breaths
from ..script import Award, Choice, Observation, Part, Script, Tap, Vocabulary
from . import lesson, remarks, rule_answers, warm_up

RULES = """\
East and West: 3 to 8 players, first to 150.

Each turn has a card. Is it more East, or more West? There is no right answer: only the vote scores. \
The dealer picks a side in secret and stays out of the debate. The others argue, then vote in turn. \
Each voter in the majority gets 5, and the dealer gets 20 for having picked that side. \
Abstainers get nothing, and a tie pays nobody.

Once a turn is paid, the highest score at or over the target wins. A tie on top goes to that \
turn's dealer, then its contender, and is otherwise shared.

House rule: in Ken Jennings, a pair who agree lose their roles but stay at the table."""

_ANY_CARD = (
    "Picture it on a postcard. Which way was the card posted?",
    "If it could retire anywhere, where would it go?",
    "Which side would miss it more?",
    "Think where you first met it, and argue from there.",
)
_PAYOUTS_IN_FULL, _COUNTS_IN_FULL = 2, 3
# Each routine line has five wordings, so that none comes twice in five turns. The first is the plain one.
_SHORT_COUNTS = ("Two./One.", "Hands./Ready.", "Ready./Steady.", "Vote time./Ready.", "On my word./Ready.")
_WRITE = ("{}, write a side.", "Write a side, {}.", "{}, your secret guess.", "Note your side, {}.", "{}, pick a side.")
_CORNERS = ("{}.", "It's {}.", "We have {}.", "So: {}.", "A quarrel: {}.")
_MAJORITY = ("{}, {}.", "{} wins, {}.", "{} takes it, {}.", "{} has it, {}.", "It's {}, {}.")
_LANDSLIDE = ("All {}.", "{}, by a landslide.", "A clean sweep for {}.", "{}, unanimously.", "Every vote for {}.")
_TIE = ("A tie.", "Dead heat.", "All square.", "Tied.", "Level.")
_PAID = ("{1} to {0}.", "{0} takes {1}.", "That's {1} for {0}.", "{0} collects {1}.", "{1} points, {0}.")
_UNPAID = ("Nothing for {}.", "Bad luck, {}.", "Not this time, {}.", "No points for {}.", "Alas, {}.")
_NO_POINTS = ("No points.", "Nobody scores.", "Honours even.", "All that, for no points.", "The points stay with me.")
_BOTH = ("Both {}.", "You both say {}.", "Agreed on {}.", "Two for {}.", "{}, and no quarrel.")
_EACH = ("{} each.", "{} apiece.", "That's {} each.", "{} to you both.", "An easy {} each.")
_ROLLS_OVER = (
    "It rolls over: the next card pays double.", "So the next one is for double.", "The points go in the pot.",
    "Double next time, then.", "I shall keep the pot warm.",
)  # fmt: skip
_STILL_ROLLING = (
    "Still double, then.", "The pot stays where it is.", "Nobody wants double points?", "Double is still on offer.",
    "And the pot rolls on.",
)  # fmt: skip
_FOR_DOUBLE = (
    "Double points!",
    "This one pays double.",
    "For double, now.",
    "Double stakes.",
    "Twice the points here.",
)
_POT_PAID = ("Doubled!", "There goes the pot!", "Jackpot!", "Twice over!", "Worth the wait!")
_GUESTS = ("One of you wrote this.", "From the table.", "A local one.", "Home-made, this.", "Here's one of yours.")
_AGAIN = ("Same pair again.", "Once more, you two.", "You two go again.", "Try another.", "Back you go.")
_DEBATE_MINUTES, _VOTING_MINUTES = 1.25, 0.5  # These are guesses at a table's pace.
# The winner's points a turn are keyed by (duels, votes can tie). They come from simulated cards that split 60 to 40.
_WINNERS_PACE = {(False, False): 6.2, (False, True): 4.4, (True, False): 8.8, (True, True): 6.0}


class EastWestScript(Script):
    game = EastWest.name
    title = "East and West"
    blurb = "Argue whether a thing is more East or more West, then vote."
    introduction: Sequence[str] = warm_up.INTRODUCTION
    warm_up_cards: Sequence[str] = tuple(warm_up.CARDS)
    rules = RULES
    variants: Mapping[str, str] = {
        "regular": "The dealer secretly predicts the vote, and everyone else argues.",
        "contender": "Two players each pick a side. If they differ, they argue it out and the rest vote.",
        "speed": "Contender, with two minutes on the clock.",
        "sweepstakes-lite": "Contender, but the winner gets 10, plus 5 for each backer.",
        "sweepstakes-plus": "As Lite, but if every voter agrees, the winner takes double and they get nothing.",
        "ken-jennings": "Contender, but whoever wins the debate stays on.",
    }
    hints: Mapping[str, str] = {"pick": "East or West?", "debate": "Debate!", "vote": "East, West or abstain?"}
    taps: Mapping[str, Tap] = {
        "pick": Tap("Pick your side", "{who} is picking a side", note="Which way will the vote go?"),
        "debate": Tap("Debate!", "Debate!", {"vote": "Call the vote"}, "Phone face down until the vote."),
        "vote": Tap("Your vote", "Waiting for {who} to vote"),
    }
    open_taps: Mapping[str, Tap] = {
        "pick": Tap("Which side did you write?", "{who}, which side did you write?"),
        "vote": Tap("Your open vote", "{who}: East or West?", note="It is not sealed: everyone will hear it."),
    }
    commands: Mapping[str, str] = {
        "skip": "draw another card",
        "topic": "a case for each side",
        "all east": "vote for everyone still to vote",
        "Bo and Di east, the rest west": "vote for several",
        "e w a": "vote for the next three",
        "NAME east": "cast or change a vote",
        "change NAME west": "mend their latest vote or pick",
    }
    tie_break = "a tie goes to whoever had the deal at the end, or else the contender"
    reach = 20
    vocabulary = Vocabulary(
        weights={"east": 1500, "west": 1500, "abstain": 15, "pass": 6},
        contested=SIDES,
        common=SIDES,
        arrows={"west": "left", "abstain": "down", "east": "right"},  # The sides lie as they do on a map.
    )
    wordings: Mapping[str, Mapping[str, str]] = {"debate": {"done": "done"}}
    other_words: Mapping[str, str] = {"east": "easts", "west": "wests", "abstain": "neutral"}
    rule_topics: Mapping[str, str] = rule_answers.TOPICS
    gestures: Mapping[str, str] = {
        "east": "([an|a] (open|flat) (hand|hands|palm|palms)|(hand|hands) [is|are] open|palm|palms) [for east]",
        "west": "([a] [closed] fist|fists) [for west]",
        "abstain": "([my] arms [are|were] (folded|crossed)|(folded|crossed) [my|his|her|their] arms) [to abstain]",
    }
    written_down = ("pick",)
    voting = ("vote",)
    remarks: Mapping[str, Sequence[str]] = remarks.REMARKS
    variant_titles: Mapping[str, str] = {"speed": "Speed Debate"}
    menus: Mapping[str, tuple[str, Mapping[str, Choice]]] = {
        "votes": (
            "How do you vote?",
            {
                "together": Choice("Together", "I count down and everyone shows a hand, so nobody follows the crowd."),
                "sealed": Choice("Sealed", "In secret, by phone or key, and I reveal them all at once."),
                "open": Choice("Open", "Aloud, one after another."),
            },
        ),
        "ties": (
            "What does a tied vote do?",
            {
                "do-over": Choice("Pay nobody", "A tied vote scores nothing."),
                "rollover": Choice("Rollover", "A tied vote doubles the next payout."),
                "agree": Choice("Agree", "In Ken Jennings, a tie pays the pair 10 each."),
            },
        ),
    }

    def lesson_for(self, options: Options, players: int) -> Sequence[str]:
        return lesson.lesson(options)

    def rules_for(self, options: Options, players: int) -> str:
        return lesson.rules(options)

    def rule(self, topic: str, options: Options, players: int) -> str:
        return rule_answers.answer(topic, options)

    def lengths(self, players: int) -> Mapping[str, int]:
        return {"Medium": 100, "Short": 60}

    def minutes(self, options: Options, players: int) -> float | None:
        duels = "regular" not in options.variants
        can_tie = (players - 1 - duels) % 2 == 0
        debate = min(_DEBATE_MINUTES, (options.seconds or 3600) / 60)
        share_debated = 0.5 if duels else 1.0  # In the other turns, the pair agree.
        return options.target / _WINNERS_PACE[duels, can_tie] * (_VOTING_MINUTES + debate * share_debated)

    def announce(self, wording: Wording, view: View) -> str:
        roles, card = view.turn.roles, view.turn.card
        who = f"{mark(roles['dealer'])} deals" + (
            f", {mark(roles['contender'])} contends." if "contender" in roles else "."
        )
        stakes = wording.routine("for double", *_FOR_DOUBLE) if view.turn.stakes > 1 else ""
        if card is None:
            return f"{stakes} {who} {wording.once('draw', 'Draw a card.')}".strip()
        whose = wording.routine("by a guest", *_GUESTS) if view.turn.by_a_guest else ""
        later = f"{named(roles.values())}, your card:" if "contender" in roles else f"{mark(roles['dealer'])}'s card:"
        return f"{stakes} {whose} {wording.once('card', f'{who} The card is:', later)} {mark(card)}.".strip()

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        name, duel = mark(ask.player), "contender" in view.turn.roles
        if ask.about == "vote" and ask.kind.secret:
            how = f"You vote in secret. {name}, left arrow for West, right for East, down to abstain. Nobody look."
            return wording.once("sealed", how, f"{name}, your key.")
        if ask.about == "vote" and together(options):
            is_first = set(view.turn.answers) <= set(view.turn.roles.values())
            how = f"Keep your hands out. {name}, tell me who went which way."
            return wording.once("declare", how, f"Votes, {name}?" if is_first else f"{name}?")
        if ask.about == "vote":
            return wording.once("vote", f"{name}, East or West?", f"{name}?")
        if ask.about == "pick" and ask.kind.secret:
            how = f"{name}, guess which way the vote will go: left arrow for West, right for East. Nobody look."
            return wording.once("key", how, f"{name}, your key.")
        if ask.about == "pick" and not duel:
            return wording.once(f"wrote {name}", f"And {name}, which side did you write?", f"{name}?")
        if ask.about == "pick":
            pair = named(view.turn.roles.values())
            how = f"{pair}, each write a side. Agree, and it's 10 each. Differ, and you debate it."
            return f"{'' if view.turn.answers else wording.once('both', how)} {name}?"
        dealer = mark(view.turn.roles["dealer"])
        if duel:
            before = f"{_corners(view, mark)}{wording.once('win them', '. Win the others over')}."
            if wording.lively and wording.uses["win them"] > 1:
                before = wording.vary("corners", *_CORNERS).format(_corners(view, mark))
        elif options.secrets == "paper":
            how = f"{dealer}, write down the side that you think will win, and keep quiet. The rest of you, argue."
            is_their_first = not wording.count(f"write {dealer} {view.number == 0}")
            before = wording.once("write", how, wording.vary("reminder", *_WRITE).format(dealer)) * is_their_first
        else:
            before = wording.once("quiet", f"{dealer} keeps quiet. The rest of you, argue.")
        example = wording.once("example", warm_up.debate(view.turn.card)) if view.number == 0 else ""
        call = wording.once("call", f"When you have heard enough, {wording.way('call the vote', enter=True)}.")
        return f"{before} {example} {call}"

    def hint(self, ask: Ask, view: View) -> str:
        if ask.about != "debate":
            return self.hints[ask.about]
        return _corners(view, str) if self.floor(view) else f"Debate! {view.turn.roles['dealer']} keeps quiet."

    def floor(self, view: View) -> tuple[str, ...]:
        roles = view.turn.roles
        return (roles["dealer"], roles["contender"]) if "contender" in roles else ()

    def call_for_votes(self, wording: Wording, options: Options) -> str:
        if not together(options):
            return ""
        is_learnt = wording.lively and wording.uses.get("hands", 0) >= _COUNTS_IN_FULL
        words = wording.vary("count", *_SHORT_COUNTS).split("/") if is_learnt else ("Three.", "Two.", "One.")
        how = f"On my count, all show a hand. {lesson.HANDS} {BREATH} Hands ready. {BREATH}"
        return " ".join([wording.once("hands", how), *(f"{word} {COUNT}" for word in (*words, "Show!"))])

    def declared(self, options: Options) -> bool:
        return together(options)

    def tally(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        if ask.about != "pick" or not _dealer_declares_last(options):
            return ""
        return _tally(wording, options, view.turn.answers)

    def topic(self, wording: Wording, cases: Sequence[str]) -> str:
        if not cases:
            return wording.vary("topic", *_ANY_CARD)
        return with_breaths(*(f"For {side.title()}: {case}" for side, case in zip(SIDES, cases, strict=True)))

    def observations(self, played: Played, past: Sequence[Played]) -> Iterable[Observation]:
        return remarks.observations(played, past)

    def case(self, played: Played, cases: Mapping[str, Sequence[str]]) -> Observation | None:
        return remarks.case(played, cases)

    def most_points(self, state: State, name: str) -> int:
        """A sweep pays a picker best, and may pay a voter nothing, so one vote against abstentions is tried too."""
        turn = state.turn
        assert isinstance(turn, EastWestTurn)
        picks = {picker: SIDES[picker != name] for picker in turn.pickers}
        picks |= {} if name in picks else {turn.dealer: SIDES[0]}
        voters = [voter for voter in state.table.present if voter not in picks]
        ways = (dict.fromkeys(voters, SIDES[0]), {voter: SIDES[0] if voter == name else "abstain" for voter in voters})
        return max(payout(state.options, replace(turn, picks=picks, votes=votes)).get(name, 0) for votes in ways)

    def most_in(self, turns: Sequence[State], name: str) -> int:
        """In Ken Jennings anyone may come to debate. With a rollover, a tie before a good turn may pay best."""
        plain = doubled = 0  # These are the most from this turn on, by its stakes.
        for state in reversed(turns):
            at_plain_stakes = replace(state, turn=replace(state.turn, stakes=1))
            as_whom = (
                state.table.present if "ken-jennings" in state.options.variants and state is not turns[0] else [name]
            )
            most = max(self.most_points(at_plain_stakes, each) for each in as_whom) * (name in state.table.present)
            after_a_tie = doubled * ties_roll_over(state.options)
            plain, doubled = max(most + plain, after_a_tie), max(2 * most + plain, after_a_tie)
        return doubled if turns[0].turn.stakes > 1 else plain

    def warm_up_payout(self, turn: EastWestTurn, points: Mapping[str, int]) -> str:
        return warm_up.payout(turn, points)

    def awards(self, played: Played) -> Iterable[Award]:
        return remarks.awards(played)

    def echo(self, answered: Answered) -> str:
        if answered.player is None:
            return ""
        if answered.value is None:
            return "Got it."
        return f"{answered.value.title()}."

    def reveal(self, wording: Wording, options: Options, turn: EastWestTurn, points: Mapping[str, int]) -> list[Part]:
        whole = EastWest().shown(options, turn, None, True)
        pot = wording.routine("pot paid", *_POT_PAID) if turn.stakes > 1 and points else ""
        if turn.agreed:
            each = wording.routine("ten each", *_EACH).format(points[turn.dealer])
            side = turn.picks[turn.dealer].title()
            both = wording.once(
                "agreed", f"Both {side}, so no debate.", wording.routine("both sides", *_BOTH).format(side)
            )
            steps_down = wording.once("step down", "And both step down.") * ("ken-jennings" in options.variants)
            return [
                Part("tally", both, whole),
                Part("payout", f"{pot} {each}".strip(), whole, ahead=steps_down),
            ]
        paid = f"{pot} {_paid(wording, turn, points)} {_why(wording, options, turn, points)}"
        ahead = _ahead(wording, options, turn, points)
        paying, is_unknown = Part("payout", paid.strip(), whole, ahead=ahead), not together(options)
        if turn.contender:
            return [Part("tally", _tally(wording, options, turn.votes), whole, suspense=is_unknown), paying]
        unpicked = replace(whole, answers={**whole.answers, turn.dealer: HIDDEN})
        if _dealer_declares_last(options):
            return [Part("pick", "", whole), paying]
        tally = with_breaths(_tally(wording, options, turn.votes), f"And {mark(turn.dealer)}?")
        pick = f"{turn.picks[turn.dealer].title()}{'!' if turn.winner else '.'}"
        return [Part("tally", tally, unpicked, suspense=is_unknown), Part("pick", pick, whole), paying]

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        if value not in SIDES:
            return ()
        forms = ("i vote {}", "vote {}", "i say {}", "i think {}", "definitely {}", "{} definitely", "{} please")
        return [Phrase(form.format(value), answer(value), 24) for form in forms]


def _dealer_declares_last(options: Options) -> bool:
    return "regular" in options.variants and options.secrets == "paper"


def _corners(view: View, spelt: Callable[[str], str]) -> str:
    answers = view.turn.answers
    return ", ".join(f"{spelt(name)} for {answers[name].title()}" for name in view.turn.roles.values())


def _tally(wording: Wording, options: Options, votes: Mapping[str, str]) -> str:
    camps = {vote: [name for name in votes if votes[name] == vote] for vote in VOTES}
    who = " ".join(f"{vote.title()}: {named(names)}." for vote, names in camps.items() if names and sealed(options))
    return f"{who} {_outcome(wording, {side: len(camps[side]) for side in SIDES})}".strip()


def _outcome(wording: Wording, counts: Mapping[str, int]) -> str:
    fewer, more = sorted(counts.values())
    if fewer == more:
        return wording.routine("tie", *_TIE)
    side = max(counts, key=counts.__getitem__).title()
    if more >= 3 and not fewer:
        return wording.routine("landslide", *_LANDSLIDE).format(side)
    return wording.routine("majority", *_MAJORITY).format(side, f"{more} to {fewer or 'none'}")


def _paid(wording: Wording, turn: EastWestTurn, points: Mapping[str, int]) -> str:
    """Once the table knows what a vote is worth, the screen carries the voters' points."""
    if not points:
        return wording.routine("nobody paid", *_NO_POINTS)
    if wording.count("paid") < _PAYOUTS_IN_FULL or not turn.majority:
        return awards(points)
    if turn.winner:
        return wording.routine("payout", *_PAID).format(mark(turn.winner), points[turn.winner])
    return wording.routine("no payout", *_UNPAID).format(mark(turn.dealer))


def _why(wording: Wording, options: Options, turn: EastWestTurn, points: Mapping[str, int]) -> str:
    """Explain the rule behind a payout, the first time that it comes up."""
    reigns = "ken-jennings" in options.variants
    if turn.majority is None and points:
        return wording.once("tie agrees", "A tie counts as agreeing.")
    if turn.majority is None:
        return "" if reigns or ties_roll_over(options) else wording.once("tie pays", "A tie pays nobody.")
    if turn.contender and len(points) == 1:
        return wording.once("sweep", "A sweep pays the winner double, and the voters nothing.")
    if {"sweepstakes-lite", "sweepstakes-plus"} & set(options.variants):
        return wording.once("backers", "The winner gets 10, plus 5 for each backer.")
    return ""


def _ahead(wording: Wording, options: Options, turn: EastWestTurn, points: Mapping[str, int]) -> str:
    """Say what the result means for the next turn."""
    lines = []
    if not points and ties_roll_over(options):
        is_new = turn.stakes == 1
        lines.append(wording.routine(f"rolls over {is_new}", *(_ROLLS_OVER if is_new else _STILL_ROLLING)))
    if "ken-jennings" in options.variants and turn.majority:
        lines.append(wording.once("stays on", "The winner stays on."))
    elif "ken-jennings" in options.variants and not points:
        lines.append(wording.routine("again", *_AGAIN))
    return " ".join(lines)
