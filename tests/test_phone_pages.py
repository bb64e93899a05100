"""The pages, in Chromium, on an origin that is not secure."""

import pytest

from .phones import LOOPBACK, QUIET, TELEVISION, Party, open_page, seat, shows, tap

pytestmark = [pytest.mark.slow, pytest.mark.linux]
NARROW = {"width": 320, "height": 568}
STILL = {"reduced_motion": "reduce"}
LONG_NAMES = [
    "Maximiliana Wolfeschlegelsteinhausenberg",
    "王小明",
    "فاطمة الزهراء",
    "<b>Bo</b>",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
]
# Every name that is meant to show lies inside the window, and inside any box that would crop it.
CROPPED = """() => Array.from(document.querySelectorAll("bdi:not(.unseen), .subtitles p")).filter(text => {
  const own = text.getBoundingClientRect(), box = (text.closest("[data-fit]") || document.body).getBoundingClientRect();
  return own.width && (own.left < box.left - 1 || own.right > box.right + 1 || own.bottom > box.bottom + 1);
}).map(text => text.textContent)"""


def audit(*pages):
    from axe_playwright_python.sync_playwright import Axe

    for page in pages:
        page.locator("fieldset:disabled").wait_for(state="detached")
        found = Axe().run(page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert page.evaluate(CROPPED) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_game_of_east_and_west_from_the_lobby(browser):
    options = ("--first", "Ann", "--target", 25, "--seed", 1)
    with Party("play", "--phones", *options, *LOOPBACK, *QUIET, lobby=True) as party:
        tv = open_page(browser, party, "/tv", TELEVISION, code=False, **STILL)
        ann, bo, cy = (open_page(browser, party, code=code, **STILL) for code in (False, True, True))
        assert not ann.evaluate("isSecureContext")
        audit(tv, ann, bo)
        for page in (tv, ann):
            page.get_by_label("Type the code").fill(party.code.lower())
            page.keyboard.press("Enter")
        cy.get_by_label("Add yourself").fill("Cy")
        for name, page in (("Ann", ann), ("Bo", bo), ("Cy", cy)):
            if name != "Cy":  # whose typing must outlast the others' arrival
                page.get_by_label("Add yourself").fill(name)
            tap(page, "Join")
            shows(page, "You're in")
        party.send("Di")
        bo.get_by_label("Clock").select_option("3 minutes")
        shows(ann, "Bo sets the clock: 3 minutes.")
        shows(tv, "Di")
        tv.locator("dl div", has_text="Clock").get_by_text("3 minutes").wait_for()
        audit(tv, ann)
        tap(cy, "Start")
        shows(tv, "Ann is picking a side")
        audit(tv, ann, bo)
        tap(ann, "East")
        shows(tv, "Debate!")
        assert "East" not in ann.locator("#play").inner_text()
        tap(bo, "Menu")
        audit(tv, ann, bo)
        tap(bo, "Take a break")
        shows(tv, "On a break")
        audit(tv, bo)
        tap(cy, "Carry on")
        tap(bo, "Call the vote")
        tap(bo, "West")
        shows(bo, "You can still change it")
        audit(tv, bo, cy)
        tap(bo, "East")
        tap(cy, "East")
        shows(tv, "Di, East or West?")
        party.send_after_a_tap("west")
        tv.locator(".camp1", has_text="Cy").wait_for()
        assert "20" not in tv.locator(".scores").inner_text()
        shows(tv, "+20")
        audit(tv)
        tap(bo, "West")
        tap(ann, "Call the vote")
        for page in (ann, cy):
            tap(page, "West")
        shows(tv, "Di?")
        party.send_after_a_tap("west")
        assert party.until("game_over")["winners"] == ["Bo"]
        shows(tv, "wins!")
        shows(ann, "Save the picture")
        audit(tv, ann)
        tap(ann, "Play again")
        shows(tv, "Turn 1")


def test_a_whole_game_of_six_men(browser):
    with Party.play("--game", "six-men", "--target", 3, players="Ann,Bo,Cy") as party:
        tv = open_page(browser, party, "/tv", TELEVISION, **STILL)
        ann, bo = (seat(browser, party, name, **STILL) for name in ("Ann", "Bo"))
        shows(tv, "Ann is drawing cards")
        assert "keep" not in ann.locator("body").inner_text()
        audit(tv, ann, bo)
        tap(ann, "Touch to see your cards")
        audit(ann)
        while ann.get_by_role("heading", name="Your draw").count():
            question = ann.locator("[data-ask]").get_attribute("id")
            ann.locator(".choices button").first.tap()
            ann.locator(f"#{question}").wait_for(state="detached")
        shows(ann, "For example")
        cards = ann.locator(".hand").inner_text().removeprefix("Your cards: ").removesuffix(".").split(", ")
        tap(ann, "I'm ready")
        tap(ann, "Double")
        shows(tv, "The statement")
        assert "Your cards:" not in ann.locator("body").inner_text()
        audit(tv, ann)
        tap(ann, "Start guessing")
        tap(bo, "Re-double")
        bo.get_by_label(cards[0]).tap()
        party.type("target 4")  # an update must not undo a tick
        shows(tv, "First to 4")
        audit(tv, bo)
        for card in cards[1:]:
            bo.get_by_label(card).tap()
        tap(bo, "That's my answer")
        shows(bo, "Your fourth cube")
        bo.get_by_label(cards[0]).tap()
        tap(bo, "That's my answer")
        shows(tv, "Cy is guessing")
        party.send_after_a_tap("bad bad bad" if "good" in " ".join(cards) else "good good good")
        shows(tv, "Any changes?")
        audit(tv, ann)
        tap(ann, "Reveal the cards")
        tv.locator(".true").first.wait_for()
        assert tv.locator(".true").count() < 3
        shows(tv, "+16")
        audit(tv)
        shows(tv, "wins!")
        assert party.until("game_over")["winners"] == ["Ann"]
        assert not any("Look away" in say["text"] for say in party.of("say")[party.of("say").index(paired(party)) :])


def paired(party):
    return next(say for say in party.of("say") if "has taken Ann's seat" in say["text"])


def test_every_page_comes_back_by_itself_after_a_kill(browser):
    with Party.play() as party:
        tv, ann = open_page(browser, party, "/tv", TELEVISION), seat(browser, party, "Ann")
        ann.reload()
        shows(ann, "Pick your side")
    shows(ann, "Looking for the laptop")
    with Party("resume", *QUIET):
        shows(tv, "Welcome back")
        ann.locator("#offline:empty").wait_for(state="attached")
        tap(ann, "West")
        shows(tv, "Debate!")


def test_a_finger_that_came_down_on_one_question_does_not_answer_the_next(browser):
    with Party.play("--secrets", "paper") as party:
        bo = seat(browser, party, "Bo")
        bo.get_by_role("button", name="Call the vote").dispatch_event("pointerdown")
        party.type("vote")
        bo.locator("fieldset:enabled .camp0").dispatch_event("click")
        shows(bo, "That question is over")
        assert party.room()["view"]["turn"]["answers"] == {}


def test_a_lost_seat_is_taken_as_soon_as_the_laptop_agrees(browser):
    with Party.play() as party:
        old, new = seat(browser, party, "Ann"), open_page(browser, party)
        new.get_by_role("button", name="Ann").tap()
        shows(new, "allow Ann")
        party.type("allow Ann")
        shows(new, "Pick your side")
        shows(old, "Who are you?")


@pytest.mark.parametrize("size", [TELEVISION, {"width": 3840, "height": 2160}])
def test_long_names_in_any_script_show_whole_and_nothing_comes_from_outside(browser, size):
    with Party.play("--variant", "speed", players=",".join(LONG_NAMES)) as party:
        tv, own = open_page(browser, party, "/tv", size, **STILL), seat(browser, party, LONG_NAMES[0], size=NARROW)
        for line, text in [("east", "Hal is picking"), ("west", "has the floor"), ("vote", "To vote")]:
            party.type(line)
            shows(tv, text)
            assert tv.evaluate(CROPPED) == own.evaluate(CROPPED) == []
        shows(tv, "<b>Bo</b>")
        assert tv.evaluate("document.getAnimations().length") == 0
        fetched = own.evaluate("performance.getEntriesByType('resource').map(each => new URL(each.name).hostname)")
        assert set(fetched) == {"party.test"}
