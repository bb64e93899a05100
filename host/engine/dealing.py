"""Which cards come next: a guest's, one that an undo gave back, or the deck's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from random import Random
from zlib import crc32

from host.text import fold

from . import guests, play
from .guests import GuestCard
from .moves import Draw, Rematch
from .record import Added, Record


def next_draw(record: Record, deck: Sequence[str], seed: int) -> Draw:
    state, rules = record.state, play.rules_of(record.state)
    pile = rules.pile(state.turn)
    if state.is_warming_up:
        pile = f"{pile} warm-up"
    elif rules.uses_deck and (draw := _guests_draw(record)):
        return draw
    elif rules.uses_deck and (decks := new_decks(record)):
        pile, deck = f"{pile} {crc32(chr(10).join(decks[-1]).encode())}", decks[-1]
    place, earlier = state.draws.get(pile, 0), record.drawn.get(pile, ())
    if place < len(earlier):
        return Draw(pile, place, earlier[place])
    deck = _past_the_guests(record, deck, earlier) if record.added and rules.uses_deck else deck
    return Draw(pile, place, rules.draw(deck, earlier, Random(f"{seed} {pile} {place}")))


def new_decks(record: Record) -> list[tuple[str, ...]]:
    """List the decks that rematches have brought in. Each has a pile of its own."""
    return [step.move.deck for step in record.steps if isinstance(step.move, Rematch) and step.move.deck]


def with_card(record: Record, card: GuestCard) -> tuple[Record, Added]:
    places, draws = record.state.draws, guests.all_draws(record.state)
    waiting = guests.waiting(record.added, places.get(guests.PILE, 0), draws)
    undone = [text for pile, each in record.drawn.items() for cards in each[places.get(pile, 0) :] for text in cards]
    card = guests.accepted(card, waiting, [*_cards_of_this_game(record), *undone], draws)
    return replace(record, added=(*record.added, card)), Added(card)


def _cards_of_this_game(record: Record) -> Iterator[str]:
    """Yield the cards that have been played, and the one in play. After the game, there are none."""
    steps = takewhile(lambda step: not isinstance(step.move, Rematch), reversed(record.steps))
    scored = (step.standing.last.turn for step in steps if step.standing and step.standing.last)
    for turn in () if record.state.over else (record.state.turn, *scored):
        yield from play.rules_of(record.state).cards(turn) or ()


def _guests_draw(record: Record) -> Draw | None:
    place = record.state.draws.get(guests.PILE, 0)
    if not (waiting := guests.to_deal(record.added, place)) or _was_just_put_back(record, place):
        return None
    author = next((name for name, key in record.seat_keys.items() if key == waiting[0].author), "")
    return Draw(guests.PILE, place, (waiting[0].text,), author)


def _was_just_put_back(record: Record, place: int) -> bool:
    """Whoever takes over from a player who has left gets a new card, so a guest's that was in play waits a turn."""
    last = next((step.move for step in reversed(record.steps) if isinstance(step.move, Draw | Rematch)), None)
    return isinstance(last, Draw) and (last.pile, last.place) == (guests.PILE, place)


def _past_the_guests(record: Record, deck: Sequence[str], earlier: Sequence[tuple[str, ...]]) -> Sequence[str]:
    """Return the deck as far as its next card that no guest has brought into this game."""
    dealt, played = [card for cards in earlier for card in cards], set(map(fold, _cards_of_this_game(record)))
    gone = set(dealt)
    fresh = next((card for card in deck if card not in gone and fold(card) not in played), None)
    return (*dealt, fresh) if fresh else deck
