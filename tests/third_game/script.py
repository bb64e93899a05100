from types import MappingProxyType

from host.scripts.say.wording import awards, mark
from host.scripts.script import Part, Script, Vocabulary

from .rules import OddOneOut


class OddOneOutScript(Script):
    title, reach = "Odd One Out", 1
    rules = "Call heads or tails in secret. The smaller side scores."
    variants = MappingProxyType({"regular": "The only one."})
    hints = MappingProxyType({"call": "Heads or tails?"})
    vocabulary = Vocabulary(arrows={"heads": "left", "tails": "right"})
    voting = ("call",)

    def lesson_for(self, options, players):
        return (self.rules,)

    def announce(self, wording, view):
        return f"{mark(view.turn.roles['caller'])} tosses."

    def prompt(self, wording, ask, view, options):
        return f"{mark(ask.player)}?"

    def echo(self, answered):
        return "Got it."

    def reveal(self, wording, options, turn, points):
        shown = OddOneOut().shown(options, turn, None, True)
        return [Part("tally", f"Heads: {len(turn.camps()['heads'])}.", shown), Part("payout", awards(points), shown)]
