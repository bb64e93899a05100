"""Nothing outside a game's own two modules knows how it is played. It is in the property suite too."""

import asyncio
import io
import shutil
from pathlib import Path

import pytest

import host
from host.storage import history

from .process import events, run
from .table import Table
from .test_full_screen import Shown

pytestmark = pytest.mark.usefixtures("third_game")
THREE = {"game": "odd-one-out", "players": ["Ann", "Bo", "Cy"]}


def test_secret_answers_come_in_any_order_and_cannot_be_changed():
    table = Table(**THREE).play("Ann tails")
    assert (table.of("answer")[-1]["value"], table.of("ask")[-1]["waiting"]) == (None, ["Bo", "Cy"])
    assert table.type("Ann heads").rejected
    assert table.play("h/h").scores == [1, 0, 0]


def test_the_grammar_has_commands_and_no_secret_answer():
    table = Table(**THREE).play("h")
    assert not [phrase for phrase in table.listen.grammar.phrases if "heads" in phrase.words]
    assert table.say("kipling undo").said.endswith("I need the call from Bo again. Bo?")


def test_it_plays_on_the_full_screen():
    async def play():
        async with Shown(**THREE).screen() as table:
            screen = await table.after("right")
            assert all(text in screen for text in ("Toss up", "HIDDEN", "←  heads", "▶ Cy"))
            await table.after("space", "left", *"heads", "enter")
            assert table.scores == [0, 1, 0]

    asyncio.run(play())


def test_its_history_exports():
    history.export(Table(**THREE).play("t/h/h").conductor.talk.record.games()[0], text := io.StringIO())
    assert text.getvalue().split()[1:] == ["1,,Ann,caller,heads,0", "1,,Bo,voter,tails,1", "1,,Cy,voter,heads,0"]


def test_two_modules_and_two_registries_make_it_a_game_that_saves_and_resumes(tmp_path):
    own, copy = Path(__file__).with_name("third_game"), tmp_path / "host"
    shutil.copytree(Path(host.__file__).parent, copy, ignore=shutil.ignore_patterns("english", "__pycache__"))
    shutil.copy(own / "rules.py", copy / "engine/odd.py")
    script = (own / "script.py").read_text(encoding="utf-8").replace("from .rules", "from host.engine.odd")
    (copy / "scripts/odd.py").write_text(script, encoding="utf-8")
    for package, lines in {
        "engine": "from .odd import *\nTurn |= OddOneOutTurn\nGAMES[OddOneOut.name] = OddOneOut()\n",
        "scripts": "from .odd import *\nSCRIPTS[OddOneOut.name] = OddOneOutScript()\n",
    }.items():
        with open(copy / package / "registry.py", "a", encoding="utf-8") as registry:
            registry.write(lines)
    quiet = ("--mute", "--no-mic", "--json")
    play = ("play", "--game", "odd-one-out", "--players", "Ann,Bo,Cy", "--first", "Ann", "--target", 1)
    events(run(*play, *quiet, lines=["t", "h"], cwd=tmp_path))
    resumed = events(run("resume", *quiet, lines=["h"], cwd=tmp_path))
    assert [event["winners"] for event in resumed if event["type"] == "game_over"] == [["Bo"]]
    assert "1,,Bo,voter,tails,1" in run("history", "export", cwd=tmp_path).stdout
