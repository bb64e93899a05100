import sys

import pytest
from hypothesis import HealthCheck, settings

from host.engine.registry import GAMES
from host.scripts.registry import SCRIPTS

from .room import Room
from .third_game.rules import OddOneOut
from .third_game.script import OddOneOutScript

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"empty_room", "pane"} & set(item.fixturenames):
            item.add_marker(pytest.mark.linux)
            item.add_marker(pytest.mark.slow)
        if {"run", "Host"} & set(item.function.__code__.co_names):  # it launches the program
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("linux") and sys.platform != "linux":
            item.add_marker(pytest.mark.skip(reason="needs Linux"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KIPLING_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("KIPLING_MODEL", raising=False)
    return tmp_path / "home"


@pytest.fixture
def third_game(monkeypatch):
    monkeypatch.setitem(GAMES, OddOneOut.name, OddOneOut())
    monkeypatch.setitem(SCRIPTS, OddOneOut.name, OddOneOutScript())


@pytest.fixture
def empty_room():
    """A room with no sound devices in it yet."""
    room = Room()
    yield room
    room.close()


@pytest.fixture
def room(empty_room):
    return empty_room.start()
