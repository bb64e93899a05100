"""The first game's settings and guests' cards, which the laptop and the phones both change in the lobby."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from host.engine import guests
from host.engine.guests import GuestCard
from host.engine.moves import IllegalMove
from host.engine.registry import GAMES
from host.scripts import plan
from host.scripts.plan import Plan, Setting
from host.scripts.say import phones
from host.scripts.say.wording import written
from host.storage import ours, settings
from host.text import clean


def kept(text: str, author: str | None, earlier: Sequence[GuestCard], is_printed: bool) -> GuestCard:
    """There is no save yet, so the pack `ours` is what keeps the card through a crash."""
    if is_printed:
        raise IllegalMove("printed-cards")
    card = guests.accepted(GuestCard(clean(text), author), earlier, (), 0)
    if card.repeat_at is None:
        ours.add(settings.home(), card.text)
    return card


class SettingUp:
    def __init__(
        self, chosen: Plan, menu: Callable[[Plan, Sequence[str]], tuple[Setting, ...]], is_printed: bool = False
    ) -> None:
        self.plan, self._menu = chosen, menu
        self.is_printed = is_printed  # A plan with no packs is played with printed cards.
        self.cards: list[GuestCard] = []
        self.started_by = ""
        self.news = ""  # This says who last did what.

    def menu(self, names: Sequence[str]) -> tuple[Setting, ...]:
        return () if self.started_by else self._menu(self.plan, names)

    def choose(self, names: Sequence[str], sender: str, name: str, value: str) -> None:
        if self.started_by:
            raise IllegalMove("not-now")
        self.plan, option = plan.changed(self.plan, self.menu(names), name, value)
        self.news = written(phones.chose(sender, name, option.title))

    def add_card(self, text: str, author: str | None) -> None:
        self.cards.append(kept(text, author, self.cards, self.is_printed and not self.plan.packs))

    def rename(self, old: str, new: str | None) -> None:
        self.cards = [replace(card, author=new) if card.author == old else card for card in self.cards]

    def start(self, names: Sequence[str], sender: str) -> None:
        if len(names) < GAMES[self.plan.game].fewest:
            raise IllegalMove("players", self.plan.game)
        self.started_by = self.started_by or sender
        self.news = f"{self.started_by} starts the game."
