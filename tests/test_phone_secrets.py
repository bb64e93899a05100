"""No byte sent to a phone or the television depends on another player's secret. The real server, in this process."""

import random
import threading
from contextlib import contextmanager
from datetime import datetime
from types import SimpleNamespace

import pytest

from host.conductor import inputs
from host.conductor.conductor import Conductor
from host.engine import setup
from host.engine.record import Record
from host.engine.six_men.hand import CARDS
from host.runtime import Runtime
from host.screens.web.service import Service
from host.screens.web.tokens import Tokens
from host.speech.models.folders import BUILT_IN
from host.speech.workers.protocol import Choices
from host.storage.journal import FORMAT, Header, Journal
from host.storage.settings import Memory

from .phones import Phone
from .table import DECK

NAMES = ["Ann", "Bo", "Cy", "Di"]
pytestmark = pytest.mark.slow


@contextmanager
def served(home, game, *variants, pack=None):
    start = setup.start(setup.options(game, len(NAMES), variants, phones=True), NAMES, "Ann")
    record = Record(start, start, (), {f"{game} Ann": (tuple(pack),)} if pack else {})
    journal = Journal.create(home, Header(FORMAT, datetime.now().astimezone(), 1, DECK, {}, start))
    conductor = Conductor(record, DECK, 1, {})
    runtime = Runtime(conductor, journal, Choices(BUILT_IN, False, False), Memory(home, print))
    party = Service(Tokens("BCDFG", bind="127.0.0.1", port=0))
    party.attach(runtime, journal.path)
    screen = SimpleNamespace(show=lambda batch: None, sound=lambda state, level: None)
    thread = threading.Thread(target=runtime.run, args=(screen, conductor.start(0)))
    thread.start()
    try:
        yield Onlookers(runtime, SimpleNamespace(code="BCDFG", origin=party.sessions.serving.url.partition("/?")[0]))
    finally:
        runtime.post(inputs.Stop())
        thread.join()
        party.close()
        journal.close()


class Onlookers:
    """Everything that each phone and the television are sent."""

    def __init__(self, runtime, address):
        self.runtime, self.address = runtime, address
        self.phones = {name: Phone(address) for name in [*NAMES, None]}
        for name in NAMES:
            self.phones[name].join(name)
        self.seen = {name: [] for name in self.phones}
        self.streams = {name: self.phones[name].stream() for name in NAMES}
        self.streams[None] = self.phones[None].stream(code=address.code, page="tv")

    def answer(self, name, value):
        self.phones[name].answer(value)

    def look(self):
        """A typed line also skips the show, so that the moment of looking is the same each time."""
        self.runtime.call(lambda: self.runtime.act(inputs.Key())).result()
        for name, phone in self.phones.items():
            query = {} if name else {"code": self.address.code}
            responses = [phone.get(route, **query) for route in ("/api/view", "/", "/tv")]
            responses += [phone.post("answer", id=guess, value="north") for guess in range(1, 9) if name]
            self.seen[name] += [self._kept(response) for response in responses]

    def streamed(self):
        """Up to a change that every page shows."""
        self.runtime.post(inputs.Typed("target 987"))
        for name, stream in self.streams.items():
            self.seen[name] += [self._plain(page) for page in stream.until("First to 987")]
        return self.seen

    def _kept(self, response):
        return response.status_code, sorted(response.headers), self._plain(response.text)

    def _plain(self, text):
        """Each run has a port of its own, which the television also shows as a QR code."""
        head, _, rest = text.partition('<div class="qr"')
        return head.replace(self.address.origin.rpartition(":")[2], "PORT") + rest.partition("</svg>")[2]


def but_for(seen, *names):
    return {name: sent for name, sent in seen.items() if name not in names}


@pytest.mark.parametrize("seed", range(3))
def test_picks_and_sealed_votes(home, seed):
    def played(pick, votes):
        with served(home, "east-west") as table:
            table.answer("Ann", pick)
            table.look()
            table.answer("Bo", "vote")
            table.look()
            table.answer("Bo", "east")
            table.look()
            for vote in votes:
                table.answer("Cy", vote)
            table.look()
            return table.streamed()

    rng = random.Random(seed)
    votes = rng.sample(["east", "west", "abstain"], 3)
    one, other = played("east", votes[:1]), played("west", votes[: rng.choice([2, 3])])
    assert but_for(one, "Ann", "Cy") == but_for(other, "Ann", "Cy")
    assert one["Ann"] != other["Ann"]
    assert one["Cy"] != other["Cy"]


@pytest.mark.parametrize("seed", range(3))
def test_the_speakers_draw_even_how_long_it_was(home, seed):
    def played(pack):
        with served(home, "six-men", pack=pack) as table:
            table.look()
            while table.phones["Ann"].ask["about"] == "keep":
                table.answer("Ann", rng.choice(table.runtime.conductor.snapshot("Ann").private.choices))
            table.look()
            for name, value in [("Ann", "done"), ("Ann", "no"), ("Cy", "done"), ("Bo", "bad good bad")]:
                table.answer(name, value)
                table.look()
            return table.streamed()

    rng = random.Random(seed)
    one, other = played(rng.sample(CARDS, len(CARDS))), played(CARDS)
    assert but_for(one, "Ann") == but_for(other, "Ann")
    assert one["Ann"] != other["Ann"]
