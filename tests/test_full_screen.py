"""The full screen, under Textual's pilot, with the real conductor behind it."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from host.conductor import messages
from host.ui.full.app import FullScreen
from host.ui.full.keys import Spelling
from host.ui.full.letters import large

from .table import Table

LONG = [f"{name} Featherstonehaugh-Cholmondeley" for name in "Ann Bo Cy Di Ed Fay Gus".split()] + ["李明 [bold]x"]


class Shown(Table):
    """A table whose replies also go to a screen."""

    def __init__(self, *variants, **options):
        self.app, self.early = None, []
        super().__init__(*variants, **options)

    def take(self, reply):
        batch = [effect for effect in reply if isinstance(effect, messages.Message)]
        self.app.show(batch) if self.app else self.early.append(batch)
        return super().take(reply)

    @asynccontextmanager
    async def screen(self, size=(80, 24)):
        self.app = FullScreen(self.send, lambda: [self.app.show(batch) for batch in self.early], lambda: True)
        async with self.app.run_test(size=size) as self.pilot:
            yield self

    async def after(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


def piloted(test):
    return lambda: asyncio.run(test())


@piloted
async def test_single_keys_answer_and_votes_show_as_they_arrive():
    async with Shown(deck=("karaoke",)).screen() as table:
        screen = await table.after()
        assert large("karaoke", 78, 10)[0].strip() in screen
        assert "Enter vote" in screen
        screen = await table.after("enter", "e", "w", "a")
        assert table.state.turn.votes == {"Bo": "east", "Cy": "west", "Di": "abstain"}
        assert all(text in screen for text in ("EAST", "WEST", "ABSTAIN", "▶ Ed", "Abstain. Ed?"))


@piloted
async def test_slash_opens_a_line():
    async with Shown().screen() as table:
        assert "Wes" in await table.after("/", *"join", "space", *"Wes", "enter")
        await table.after("/", *"end", "escape", "enter")
        assert table.ask == ("vote", "Bo")


@piloted
async def test_eight_long_names_fit_80_by_24_with_a_clock():
    async with Shown("speed", players=LONG).play("e/w").screen() as table:
        table.app.sound("listening", -20)
        screen = await table.after()
        assert all(name[:6] in screen for name in LONG)
        assert all(
            text in screen for text in ("[bold]x", "LISTENING", "card a", "▮▮▮▮▮▮▮▮▯▯", large("2:00", 26, 3)[1], "save")
        )


@piloted
async def test_the_card_grows_with_the_window():
    async with Shown(deck=("tea",)).screen() as table:
        small = (await table.after()).count("█")
        await table.pilot.resize_terminal(160, 50)
        assert (await table.after()).count("█") > 2 * small
        await table.pilot.resize_terminal(20, 5)
        await table.after("enter")
        assert table.ask == ("vote", "Bo")


@piloted
async def test_a_secret_pick_changes_nothing_on_the_screen():
    screens = []
    for side in ("east", "west"):
        async with Shown(secrets="screen").screen() as table:
            screens.append([await table.after(side[0]), await table.after("u", "/", *side[:3], "t")])
    assert screens[0] == screens[1]


@piloted
async def test_the_sign_never_invites_a_secret():
    async with Shown(secrets="screen").screen() as table:
        table.app.sound("listening", -50)
        assert 'for "Kipling"' in await table.after()


@piloted
async def test_six_men_peek_cubes_and_reveal():
    async with Shown("hard", game="six-men", players=LONG).screen() as table:
        assert "Your cards" not in await table.after()
        assert "Your cards" in await table.after("enter")
        assert "Your cards" not in await table.after("enter")
        table.play("no/")
        screen = await table.after(*"ggg", "1", "g", *"ggg" * 6)
        assert (table.ask[0], screen.count("■")) == ("reveal", 22)
        screen = await table.after("space", "enter")
        assert all(text in screen for text in ("Last turn", "WHY ✓", "HOW ✓"))


@piloted
async def test_the_lesson_goes_away_once_it_has_been_read_out():
    async with Shown().screen() as table:
        table.take(table.conductor.start(0, lesson=True)).app.sound("talking", -50)
        assert "no right answer" in await table.after()
        table.app.show([messages.Listening()])
        table.app.sound("listening", -50)
        assert "LISTENING" in await table.after()


@piloted
async def test_help_is_a_page_that_any_key_closes():
    async with Shown().play("").screen() as table:
        assert "join NAME" in await table.after("?")
        assert "join NAME" not in await table.after("e")
        assert table.ask == ("vote", "Bo")


@pytest.mark.parametrize(
    ("word", "keys", "gap", "acted_on"),
    [
        ("east", ["a", "s", "t", "enter"], 0.15, []),
        ("west", ["e", "s", "t", "e"], 0.15, ["e"]),
        ("east", ["enter"], 0.15, []),
        ("east", ["enter"], 1, ["enter"]),
        ("east", ["a"], 1, ["a"]),
        ("west", ["e", "w"], 0.15, ["e", "w"]),
    ],
)
def test_a_word_typed_out_is_one_answer(word, keys, gap, acted_on):
    spelling = Spelling(at=0)
    spelling.began(word)
    assert [each for at, key in enumerate(keys, 1) for each in spelling.press(key, at * gap)] == acted_on


def test_a_card_in_another_script_is_left_to_the_terminal():
    assert large("餃子", 80, 10) == ()
    assert large("café", 80, 10) == large("CAFE", 80, 10) != ()
