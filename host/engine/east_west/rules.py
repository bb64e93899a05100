from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from ..game import Ask, Shown, Verdict
from ..moves import Answer, IllegalMove, Options
from ..table import Table
from . import rotation
from .payout import payout
from .turn import SIDES, VOTES, EastWestTurn

DEBATE = Ask("debate", None, ("vote", "done"), talk=True, timed=True)
SPEED_SECONDS = 120


class EastWest:
    name = "east-west"
    fewest = 3
    variants: tuple[str, ...] = (
        "regular",
        "contender",
        "speed",
        "sweepstakes-lite",
        "sweepstakes-plus",
        "ken-jennings",
    )
    secrets = "paper"
    uses_deck = True
    amendable: Mapping[str, tuple[str, ...]] = {"vote": VOTES}

    def options(self, options: Options) -> Options:
        variants = options.variants or ("regular",)
        if "regular" in variants and len(variants) > 1:
            raise IllegalMove("regular-alone", variants[1])
        if "sweepstakes-lite" in variants and "sweepstakes-plus" in variants:
            raise IllegalMove("one-sweepstakes")
        return replace(
            options, variants=variants, seconds=options.seconds or (SPEED_SECONDS if "speed" in variants else None)
        )

    def target(self, players: int) -> int:
        return 150

    def lowest_target(self, players: int) -> int:
        return 1

    def first(self, options: Options, table: Table, leader: str) -> EastWestTurn:
        return rotation.first(options, table, leader)

    def following(self, options: Options, table: Table, turn: EastWestTurn) -> EastWestTurn:
        return rotation.following(options, table, turn)

    def recast(self, options: Options, table: Table, turn: EastWestTurn) -> EastWestTurn:
        return rotation.recast(table, turn)

    def roles(self, turn: EastWestTurn) -> dict[str, str]:
        return dict(zip(("dealer", "contender"), turn.pickers, strict=False))

    def pile(self, turn: EastWestTurn) -> str:
        return self.name

    def draw(self, deck: Sequence[str], earlier: Sequence[tuple[str, ...]], rng: Random) -> tuple[str, ...]:
        """The deck comes shuffled. Once it is empty it is shuffled again, and no card comes twice running."""
        if not deck:
            return ()
        if len(earlier) < len(deck):
            return (deck[len(earlier)],)
        used = {card for (card,) in earlier[len(earlier) - max(1, len(earlier) % len(deck)) :]}
        return (rng.choice([card for card in deck if card not in used] or deck),)

    def cards(self, turn: EastWestTurn) -> tuple[str, ...] | None:
        return turn.cards

    def dealt(self, turn: EastWestTurn, cards: tuple[str, ...]) -> EastWestTurn:
        return replace(turn, cards=cards)

    def asks(self, options: Options, table: Table, turn: EastWestTurn) -> list[Ask]:
        if turn.agreed:
            return []
        held = options.secrets == "screen"
        picks = [Ask("pick", name, SIDES, secret=held) for name in turn.pickers if name not in turn.picks]
        voters = table.after(turn.dealer, {*turn.pickers, *turn.votes})
        voting = ([] if turn.debated else [DEBATE]) + [Ask("vote", name, VOTES, anyone=True) for name in voters]
        return picks + voting if held or turn.contender else voting + picks

    def answered(self, options: Options, table: Table, turn: EastWestTurn, answer: Answer) -> EastWestTurn:
        if answer.player is None:
            return replace(turn, debated=True)
        if answer.about == "pick":
            return replace(turn, picks={**turn.picks, answer.player: answer.value})
        if not turn.debated:
            raise IllegalMove("vote-not-open")
        if answer.player in turn.pickers or answer.player not in table.present:
            raise IllegalMove("no-vote", answer.player)
        return replace(turn, votes={**turn.votes, answer.player: answer.value})

    def may_skip(self, turn: EastWestTurn) -> bool:
        return not turn.picks and not turn.votes

    def without(self, turn: EastWestTurn, name: str) -> EastWestTurn:
        return replace(turn, votes={voter: vote for voter, vote in turn.votes.items() if voter != name})

    def mended(self, turn: EastWestTurn, player: str, value: str) -> EastWestTurn:
        if player not in turn.votes or value not in VOTES:
            raise IllegalMove("did-not-vote", player)
        return replace(turn, votes={**turn.votes, player: value})

    def verdict(self, options: Options, turn: EastWestTurn) -> Verdict:
        fewer, more = sorted(len(turn.voters(side)) for side in SIDES)
        if turn.contender:
            swayed = {name: len(turn.voters(side)) for name, side in turn.picks.items()}
        else:  # everyone debates, so each voter is credited with those who ended on their side
            swayed = {name: len(turn.voters(side)) - 1 for name, side in turn.votes.items() if side in SIDES}
        return Verdict(payout(options, turn), (more, fewer), swayed)

    def winners(self, tied: Sequence[str], turn: EastWestTurn) -> list[str]:
        return [name for name in turn.pickers if name in tied][:1] or list(tied)

    def shown(self, options: Options, turn: EastWestTurn, viewer: str | None, scored: bool) -> Shown:
        revealed = scored or options.secrets == "paper" or len(turn.picks) == 2
        picks = {name: side if revealed or name == viewer else "hidden" for name, side in turn.picks.items()}
        return Shown(self.roles(turn), turn.cards[0] if turn.cards else None, picks | turn.votes)
