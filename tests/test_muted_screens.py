"""A table that hears nothing can play from the television and the phones. In Chromium."""

import pytest

from .phones import TELEVISION, Party, open_page, seat, shows, tap
from .process import eventually

pytestmark = [pytest.mark.slow, pytest.mark.linux]
STILL = {"reduced_motion": "reduce"}
NAMES = "Gemma,Wendy,Maximilianus,Wilhelmina Woodhouse,Mohammed,Christabelle,Bartholomew,Anne-Marie"
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen")) continue;
    for (const word of text.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (word[0].length <= 12 && range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
LOST = """() => Array.from(document.querySelectorAll("[data-fit] :is(bdi, p, h1, th, td, #seconds)"))
  .filter(part => !part.closest(".unseen")).filter(part => {
    const own = part.getBoundingClientRect(), box = part.closest("[data-fit]").getBoundingClientRect();
    return own.width && (own.top < box.top - 1 || own.bottom > box.bottom + 1 || own.right > box.right + 1);
  }).map(part => part.textContent)"""


def television(browser, party):
    return open_page(browser, party, "/tv", TELEVISION, **STILL)


def assert_whole(tv):
    assert (tv.evaluate(BROKEN_WORDS), tv.evaluate(LOST)) == ([], [])


def on_stage(tv, text):
    tv.locator(".stage", has_text=text).wait_for()


def test_the_television_shows_the_rules_help_and_a_refusal(browser):
    with Party.play("--secrets", "paper") as party:
        tv = television(browser, party)
        for line, text in [("rules", "points"), ("help", "undo")]:
            party.type(line)
            tv.locator(".stage .page", has_text=text).wait_for()
            assert_whole(tv)
        party.send("leave Nobody")
        shows(tv, party.until("rejected")["reason"])


def test_a_change_of_game_shows_the_variants_and_then_no_old_winner(browser):
    with Party.play("--target", 10, "--secrets", "paper", players="Ann,Bo,Cy") as party:
        tv = television(browser, party)
        party.type("vote", "all east", "east")
        on_stage(tv, "wins!")
        party.type("change", "six-men")
        tv.locator(".offers", has_text="hard").wait_for()
        party.type("hard")
        tv.locator("header", has_text="Six Honest").wait_for()
        assert tv.locator("#winners").count() == 0


def test_eight_long_names_and_a_long_card_lose_nothing_at_720_lines(browser, tmp_path):
    deck = tmp_path / "long.txt"
    deck.write_text("Accidentally replying to everyone with what you really think of the new manager's big idea")
    with Party.play("--deck", deck, "--seconds", 90, "--secrets", "paper", players=NAMES) as party:
        tv = television(browser, party)
        shows(tv, "Debate!")
        tv.locator("#seconds").wait_for()
        assert_whole(tv)
        party.type("vote", *["east", "west"] * 3)
        on_stage(tv, "Anne-Marie")
        assert_whole(tv)


def test_the_how_row_stays_on_the_screen_with_eight_long_names(browser):
    with Party.play("--game", "six-men", "--variant", "hard", "--secrets", "paper", players=NAMES) as party:
        tv = television(browser, party)
        party.type("no", "done", "good good good", "how bad", *["good good good"] * 5)
        on_stage(tv, "Anne-Marie")
        shows(tv, "How")
        assert_whole(tv)


def test_the_stage_says_who_must_answer_and_never_goes_back_to_the_debate(browser):
    with Party.play(players="Ann,Bo,Cy") as party:
        tv, bo, cy = television(browser, party), party.phone("Bo"), party.phone("Cy")
        on_stage(tv, "Ann is picking a side")
        party.send("east\nvote")
        eventually(lambda: bo.ask and bo.ask["about"] == "vote")
        bo.answer("west")
        tv.locator(".stage .doing", has_text="Cy").wait_for()
        stream = party.phone().stream(page="tv", code=party.code)
        cy.answer("east")
        assert not any('class="duel"' in page for page in stream.until("Turn 2")[:-1])


def test_a_phone_shows_what_the_host_says(browser):
    with Party.play("--secrets", "paper") as party:
        bo, cy = seat(browser, party, "Bo"), party.phone("Cy")
        party.type("vote")
        assert cy.command("undo") == 200
        bo.locator("#said", has_text="Cy").wait_for()
        tap(bo, "Menu")
        bo.locator("[data-command=topic]").tap()
        bo.locator("#said", has_text=party.until("say", containing="West")["text"][:30]).wait_for()


@pytest.mark.parametrize("lines", [["quit"], ["end", "no"]])
def test_every_page_says_goodbye_with_the_scores(browser, lines):
    with Party.play("--secrets", "paper") as party:
        pages = [television(browser, party), seat(browser, party, "Bo")]
        party.type("score Bo 35", *lines[:-1])
        shows(pages[0], "35")
        party.send(lines[-1])
        party.process.wait()
        for page in pages:
            page.locator("[data-farewell]", has_text="35").wait_for()
            assert (page.get_by_role("button").count(), page.locator("#offline").inner_text()) == (0, "")
