"""What the host says in East and West."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from host.engine.east_west import EastWest, EastWestTurn
from host.engine.east_west.house import sealed
from host.engine.east_west.turn import SIDES, VOTES
from host.engine.events import Answered
from host.engine.game import HIDDEN, Ask
from host.engine.moves import Options
from host.engine.view import View
from host.grammar import Phrase

from .script import Part, Script, Vocabulary
from .wording import Wording, awards, mark, named

RULES = """\
East and West: 3 to 8 players, first to 150.

Each turn has a card. Is it more East, or more West? There is no right answer: only the vote scores. \
The dealer picks a side in secret and stays out of the debate. The others argue, then vote in turn. \
Each voter in the majority gets 5, and the dealer gets 20 for having picked that side. \
Abstainers get nothing, and a tie pays nobody.

Once a turn is paid, the highest score at or over the target wins. A tie on top goes to that \
turn's dealer, then its contender, and is otherwise shared.

House rule: in Ken Jennings, a pair who agree lose their roles but stay at the table."""


class EastWestScript(Script):
    game = EastWest.name
    title = "East and West"
    lesson: Sequence[str] = (
        "I read a card. Is it more East, or more West? There is no right answer.",
        "Argue it out, then say: Kipling, call the vote. I ask each of you, and you answer East, West, or abstain.",
        "Side with the majority to score. Dealers score by foreseeing it.",
    )
    rules = RULES
    variants: Mapping[str, str] = {
        "regular": "The dealer picks in secret, and everyone else debates.",
        "contender": "Two pick. If they agree, 10 each. If not they debate: 20 to the winner, 10 to each backer.",
        "speed": "Contender, with two minutes on the clock.",
        "sweepstakes-lite": "Contender, but the winner gets 10, plus 5 for each backer.",
        "sweepstakes-plus": "As Lite, but if every voter agrees, the winner takes double and they get nothing.",
        "ken-jennings": "Contender, but whoever wins the debate stays on.",
    }
    hints: Mapping[str, str] = {"pick": "East or West?", "debate": "Debate!", "vote": "East, West or abstain?"}
    commands: Mapping[str, str] = {
        "skip": "draw another card",
        "all east": "vote for everyone still to vote",
        "e w a": "vote for the next three",
        "NAME east": "cast or change a vote",
        "change NAME west": "mend a vote of the last turn",
    }
    reach = 20
    vocabulary = Vocabulary(
        weights={"east": 1500, "west": 1500, "abstain": 15, "pass": 6},
        sure={"east": 0.7, "west": 0.7},
        contested=SIDES,
        common=SIDES,
        arrows={"west": "left", "abstain": "down", "east": "right"},  # as on a map
    )
    voting = ("vote",)

    def announce(self, wording: Wording, view: View) -> str:
        roles, card = view.turn.roles, view.turn.card
        who = f"{mark(roles['dealer'])} deals" + (
            f", {mark(roles['contender'])} contends." if "contender" in roles else "."
        )
        if card is None:
            return f"{who} Draw a card."
        lead = wording.once("card", "The card is:") or wording.vary("card", "The card:", "It's", "On the table:")
        return f"{who} {lead} {mark(card)}."

    def prompt(self, wording: Wording, ask: Ask, view: View, options: Options) -> str:
        name, duel = mark(ask.player), "contender" in view.turn.roles
        if ask.about == "vote" and ask.kind.secret:
            how = f"Sealed votes. {name}, left arrow for West, right for East, down to abstain. Nobody look."
            return wording.once("sealed", how, f"{name}, your key.")
        if ask.about == "vote":
            return wording.once("vote", f"{name}, East or West?", f"{name}?")
        if ask.about == "pick" and ask.kind.secret:
            return wording.once(
                "key", f"{name}, left arrow for West, right for East. Nobody look.", f"{name}, your key."
            )
        if ask.about == "pick" and not duel:
            votes = _who_voted_how(view.turn.answers) if sealed(options) else ""
            return f"{votes} {wording.once('wrote', f'{name}, which side did you write?', f'And {name}?')}".strip()
        if ask.about == "pick":
            return f"{'' if view.turn.answers else wording.once('both', 'Both write a side, then show.')} {name}?"
        if duel and options.secrets == "screen":
            before = " ".join(f"{mark(who)} says {side.title()}." for who, side in view.turn.answers.items())
        elif options.secrets == "paper" and not duel:
            before = wording.once("write", f"{mark(view.turn.roles['dealer'])}, write a side and keep quiet.")
        else:
            before = ""
        return before + wording.once("call", f" To vote, {wording.way('call the vote', enter=True)}.")

    def echo(self, answered: Answered) -> str:
        if answered.player is None:
            return ""
        if answered.value is None:
            return "Got it."
        return f"{answered.value.title()}."

    def reveal(self, wording: Wording, options: Options, turn: EastWestTurn, points: Mapping[str, int]) -> list[Part]:
        whole = EastWest().shown(options, turn, None, True)
        if turn.agreed:
            return [Part("tally", f"Both {turn.picks[turn.dealer].title()}.", whole), Part("payout", "10 each.", whole)]
        held = options.secrets == "screen" and not turn.contender
        told_before_the_pick = turn.unsealed and not held and not turn.contender
        votes = _who_voted_how(turn.votes) if sealed(options) and not told_before_the_pick else ""
        tally = f"{votes} {_outcome(wording, turn)}".strip()
        before_the_pick = replace(whole, answers={**whole.answers, turn.dealer: HIDDEN}) if held else whole
        parts = [Part("tally", tally, before_the_pick)]
        if not turn.contender:
            pick = f"{mark(turn.dealer)} had {turn.picks[turn.dealer].title()}." if held else ""
            parts.append(Part("pick", pick, whole))
        again = turn.majority is None and "ken-jennings" in options.variants and not points
        return [*parts, Part("payout", awards(points) + " Same pair again." * again, whole)]

    def phrases(self, about: str, value: str) -> Sequence[Phrase]:
        if value not in SIDES:
            return ()
        forms = ("i vote {}", "vote {}", "i say {}", "i think {}", "definitely {}", "{} definitely", "{} please")
        return [Phrase(form.format(value), value, 24, sure=0.6) for form in forms]


def _who_voted_how(votes: Mapping[str, str]) -> str:
    camps = {vote: [name for name in votes if votes[name] == vote] for vote in VOTES}
    return " ".join(f"{vote.title()}: {named(names)}." for vote, names in camps.items() if names)


def _outcome(wording: Wording, turn: EastWestTurn) -> str:
    if turn.majority is None:
        return wording.vary("tie", "A tie.", "Dead heat.", "All square.")
    side = turn.majority.title()
    fewer, more = sorted(len(turn.voters(each)) for each in SIDES)
    if more >= 3 and not fewer:
        return wording.vary("landslide", f"{side}, by a landslide.", f"A clean sweep for {side}.", f"All {side}.")
    return f"{side} {wording.vary('wins', 'wins', 'takes it', 'has it')}, {more} to {fewer or 'none'}."
