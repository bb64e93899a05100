"""Odd One Out: everyone secretly calls heads or tails at once, and those on the smaller side score."""

from msgspec import Struct
from msgspec.structs import replace

from host.engine.game import HIDDEN, Ask, Game, Shown, Verdict
from host.engine.kinds import Kind

FACES = ("heads", "tails")


class OddOneOutTurn(Struct, frozen=True, tag_field="game", tag="odd-one-out"):
    caller: str
    begun: bool = False
    calls: dict[str, str] = {}

    def camps(self):
        return {face: tuple(name for name, call in self.calls.items() if call == face) for face in FACES}


class OddOneOut(Game):
    name, fewest, variants, secrets, uses_deck = "odd-one-out", 3, ("regular",), "screen", False

    def target(self, players):
        return 3

    def first(self, options, table, leader):
        return OddOneOutTurn(leader)

    def following(self, options, table, turn):
        return OddOneOutTurn(table.after(turn.caller)[0])

    def recast(self, options, table, turn):
        return OddOneOutTurn(turn.caller if turn.caller in table.present else table.after(turn.caller)[0])

    def roles(self, turn):
        return {"caller": turn.caller}

    def draw(self, deck, earlier, rng):
        return ()

    def cards(self, turn):
        return () if turn.begun else None

    def dealt(self, turn, cards):
        return replace(turn, begun=True)

    def asks(self, options, table, turn):
        return [Ask("call", name, FACES, kind=Kind.SEALED) for name in table.after(turn.caller, turn.calls)]

    def answered(self, options, table, turn, answer):
        return replace(turn, calls={**turn.calls, answer.player: answer.value})

    def without(self, turn, name):
        return replace(turn, calls={other: call for other, call in turn.calls.items() if other != name})

    def verdict(self, options, turn):
        few, many = sorted(turn.camps().values(), key=len)
        return Verdict(dict.fromkeys(few if len(few) < len(many) else (), 1), (len(many), len(few)))

    def shown(self, options, turn, viewer, scored):
        calls = {name: call if scored or name == viewer else HIDDEN for name, call in turn.calls.items()}
        return Shown(self.roles(turn), None, calls, headline="Toss up", camps=replace(turn, calls=calls).camps())
