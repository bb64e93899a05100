"""Taps as a real table makes them: late, doubled, and over a slow link. In Chromium."""

import pytest

from .phones import Party, open_page, seat, shows, tap
from .process import eventually

pytestmark = [pytest.mark.slow, pytest.mark.linux]
# The page's own clock stands still until a test moves it, so no test depends on the machine's speed.
A_TAP_LATER, A_THOUGHT_LATER, MUCH_LATER = 100, 700, 5000


def hold_posts(page):
    held = []
    page.route("**/api/answer", lambda route: held.append(route))
    return held


def next_post(page, held):
    eventually(lambda: page.wait_for_timeout(20) or held)
    return held.pop(0)


def stop_the_clock(page):
    page.locator("#play fieldset:enabled").wait_for()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def seat_with_a_clock(browser, party, name):
    page = seat(browser, party, name)
    page.clock.install()
    page.reload()
    return page


def finger_on(page, name):
    """A touch where the button is, whether or not the button is ready for it."""
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def votes(party):
    return party.room()["view"]["turn"]["answers"]


def test_over_a_slow_link_the_latest_tap_wins_and_a_lost_post_is_sent_again(browser):
    with Party.play(players="Ann,Bo,Cy") as party:
        bo, cy = seat(browser, party, "Bo"), party.phone("Cy")
        party.type("east", "vote")
        held = hold_posts(bo)
        tap(bo, "West")
        tap(bo, "East")
        shows(bo, "Sending…")
        next_post(bo, held).abort()
        next_post(bo, held).continue_()
        last = next_post(bo, held)
        assert "Got it" not in bo.locator("#toast").inner_text()
        last.continue_()
        shows(bo, "Got it")
        cy.answer("east")
        assert party.until("scores")["scores"] == {"Ann": 20, "Bo": 5, "Cy": 5}


@pytest.mark.parametrize(
    ("options", "name", "before", "after"),
    [(("--secrets", "paper"), "Bo", "vote", "Abstain"), ((), "Ann", "east", "Call the vote")],
    ids=["another guest called the vote", "the dealer taps twice"],
)
def test_a_button_that_has_just_come_under_a_finger_does_nothing(browser, options, name, before, after):
    with Party.play(*options) as party:
        page = seat_with_a_clock(browser, party, name)
        stop_the_clock(page)
        held = hold_posts(page)
        party.type(before)
        shows(page, after)
        page.clock.run_for(A_THOUGHT_LATER)
        finger_on(page, after)
        page.clock.run_for(MUCH_LATER)
        assert held == []
        finger_on(page, after)
        next_post(page, held).abort()


def test_sure_is_not_passed_by_a_double_tap_and_lapses(browser):
    with Party.play("--secrets", "paper") as party:
        bo = seat_with_a_clock(browser, party, "Bo")
        stop_the_clock(bo)
        tap(bo, "Menu")
        tap(bo, "Give up this seat")
        bo.clock.run_for(A_TAP_LATER)
        tap(bo, "Sure? Tap again")
        bo.clock.run_for(MUCH_LATER)
        tap(bo, "Give up this seat")
        assert party.phone().join("Bo").status_code == 409
        bo.clock.run_for(A_THOUGHT_LATER)
        tap(bo, "Sure? Tap again")
        shows(bo, "Who are you?")


def test_the_menu_closes_for_a_vote_that_is_wanted(browser):
    with Party.play("--secrets", "paper") as party:
        bo = seat(browser, party, "Bo")
        tap(bo, "Menu")
        party.type("vote")
        tap(bo, "West")
        assert eventually(lambda: votes(party)).keys() == {"Bo"}


def test_a_refused_tap_waits_in_plain_sight_and_never_takes_a_seat_that_is_freed(browser):
    with Party.play() as party:
        party.phone("Ann")
        wrong = open_page(browser, party)
        wrong.get_by_role("button", name="Ann").tap()
        tap(wrong, "Never mind")
        wrong.locator("#waiting").wait_for(state="hidden")
        wrong.get_by_role("button", name="Ann").tap()
        shows(wrong, "allow Ann")
        party.type("free Ann")
        shows(wrong, "did not let you in")
        assert party.phone().join("Ann").ok


def test_a_ninth_guest_is_told_that_the_table_is_full_and_can_watch(browser):
    with Party.play(players="Ann,Bo,Cy,Di,Ed,Flo,Gus,Hal") as party:
        ninth = open_page(browser, party)
        shows(ninth, "The table is full")
        ninth.get_by_role("link").tap()
        shows(ninth, "Ann is picking a side")
