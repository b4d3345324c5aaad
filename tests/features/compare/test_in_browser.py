import re

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import (
    LAPTOP,
    LARGE_PROJECTOR,
    PHONE,
    SMALL_PROJECTOR,
    navigate,
    nudge,
    scroll_down,
    settle,
    type_in,
    verdict,
)
from tests.support.tab import PATIENCE, entries

pytestmark = pytest.mark.browser

FIRST_SCREEN = ".st-key-first-screen .ba-card"


def check_first_screen(page, width, height):
    assert verdict(page).startswith("UCB1")
    boxes = [card.bounding_box() for card in page.locator(FIRST_SCREEN).all()]
    assert len(boxes) == 3 and len({box["y"] for box in boxes}) == 1
    for box in boxes:
        assert box["x"] + box["width"] <= width and 300 < box["height"] <= height - box["y"]


def test_the_verdict_and_three_charts_fill_a_laptop_in_the_browsers_or_the_chosen_language(server, visit):
    page = visit(server, locale="id")
    assert "menang" in verdict(page)
    expect(page.locator('[data-chart="reward"] .ytick').last).to_have_text("2.000")
    check_first_screen(page, *LAPTOP)
    page.get_by_text("EN", exact=True).click()
    settle(page)
    assert "wins" in verdict(page) and "lang=en" in page.url
    check_first_screen(page, *LAPTOP)


@pytest.mark.parametrize(("size", "language"), [(SMALL_PROJECTOR, "id"), (LARGE_PROJECTOR, "en")])
def test_the_verdict_three_charts_and_a_slider_fill_a_projector(server, visit, size, language):
    page = visit(f"{server}/?projector=1&lang={language}", size)
    check_first_screen(page, *size)
    expect(page.locator('[data-chart="reward"] .ba-labels span')).to_have_count(4)
    expect(page.get_by_role("group", name="UCB1: c")).to_be_in_viewport(ratio=1)
    assert page.locator(".xtick text").first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > 16


def test_a_slider_updates_the_charts_in_place_and_keeps_zoom_view_and_legend(server, visit):
    page = visit(server)
    before, plot = verdict(page), page.locator('[data-chart="reward"] .ba-plot')
    page.get_by_role("button", name="Difference").click()
    page.locator(".ba-legend").first.get_by_role("button", name="Constant ε").click()
    box = plot.bounding_box()
    page.mouse.move(box["x"] + 120, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + 240, box["y"] + 200, steps=5)
    page.mouse.up()
    zoom = plot.evaluate("plot => plot.layout.xaxis.range")
    assert zoom[0] > 100
    plot.evaluate("""plot => {
        window.blanks = 0;
        (function watch() {
            if (!plot.isConnected || !plot.querySelector('.js-line')) window.blanks++;
            requestAnimationFrame(watch);
        })();
    }""")
    drawn = plot.evaluate("plot => JSON.stringify(plot.data)")
    nudge(page, "Bonus weight c")
    assert verdict(page) != before and plot.evaluate("plot => JSON.stringify(plot.data)") != drawn
    assert plot.evaluate("plot => plot.layout.xaxis.range") == zoom
    assert page.evaluate("blanks") == 0
    assert plot.evaluate("plot => plot.data.filter(trace => trace.visible === false)[0].name") == "Constant ε"
    assert verdict(visit(page.url)) == verdict(page)


def test_a_search_builds_the_rest_and_only_the_charts_on_screen_are_drawn_at_once(server, visit):
    page = visit(server)
    page.keyboard.press("Control+f")
    expect(page.get_by_role("columnheader", name="Median")).to_be_attached(timeout=PATIENCE)
    scroll_down(page)
    page.get_by_role("heading", level=1).scroll_into_view_if_needed()
    settle(page)
    cards = page.evaluate("""() => [...document.querySelectorAll('.ba-board')]
        .flatMap((root) => [...root.board.cards.values()])
        .map((card) => [card.inView, card.plot.getBoundingClientRect().top < innerHeight])""")
    assert cards == [[True, True]] * 3 + [[False, False]] * 6


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_rest_is_built_when_it_is_scrolled_to_and_then_stays(server, visit, size):
    page = visit(server, size)
    start, cards = (page.url, entries(page)), page.locator(".ba-card")
    assert cards.count() == 3
    page.mouse.move(size[0] - 8, 400)
    page.mouse.wheel(0, 900 if size == PHONE else 60)
    expect(cards).to_have_count(9, timeout=PATIENCE)
    settle(page)
    assert (page.url, entries(page)) == start
    page.locator('[data-chart="regret"] .ba-views button').nth(1).click()
    page.get_by_text("ID", exact=True).click()
    expect(page.locator(".st-key-verdict")).to_contain_text("menang", timeout=PATIENCE)
    expect(cards).to_have_count(9)


def test_the_rest_is_built_for_a_tall_window(server, visit):
    expect(visit(server, (1366, 1400)).locator(".ba-card")).to_have_count(9, timeout=PATIENCE)


def test_settings_survive_page_switches_and_the_back_button_restores_a_page(server, visit):
    page = visit(server)
    nudge(page, "Bonus weight c")
    moved, address = verdict(page), page.url
    navigate(page, "UCB1", "Strategies")
    page.wait_for_url(re.compile(r"/ucb1\?e="))
    settle(page)
    expect(page.get_by_role("slider", name="Bonus weight c")).to_have_attribute("aria-valuetext", "1.95")
    page.go_back()
    expect(page.locator(".st-key-first-screen")).to_be_visible(timeout=60_000)
    settle(page)
    assert (page.url, verdict(page)) == (address, moved)


def test_duplicating_from_the_menu_and_typing_a_value(server, visit):
    page = visit(server)
    page.locator(".st-key-card-3").get_by_role("button", name="Edit").click()
    page.get_by_role("button", name="Duplicate").click()
    settle(page)
    page.locator(".st-key-card-4").get_by_role("button", name="Edit").click()
    expect(page.get_by_role("textbox", name="Bonus weight c")).to_be_in_viewport(ratio=1)
    type_in(page.get_by_role("textbox", name="Bonus weight c"), "1.12")
    page.keyboard.press("Enter")
    settle(page)
    assert verdict(page).startswith("UCB1, c = 1.12 wins.")
    page.keyboard.press("Escape")
    page.get_by_role("slider", name="Bonus weight c").last.focus()
    for c in ("1.1", "1.05"):
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".st-key-verdict")).to_contain_text(f"c = {c} wins", timeout=60_000)


def test_the_projector_toggle_folds_the_sidebar_away_and_leaves_asking_the_room_in_view(server, visit):
    page = visit(server)
    for folded in (True, False):
        page.get_by_text("Projector", exact=True).click()
        settle(page)
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", str(folded).lower())
        assert ("projector=1" in page.url) == folded
        if folded:
            expect(page.locator(".st-key-ask-the-room button:visible")).to_be_in_viewport(ratio=1)


def test_charts_follow_the_theme(server, visit):
    page = visit(server, color_scheme="dark")
    red = "e => Number(getComputedStyle(e).fill.match(/\\d+/)[0])"
    assert page.locator(".xtick text").first.evaluate(red) > 200
    page.emulate_media(color_scheme="light")
    page.wait_for_function(f"({red})(document.querySelector('.xtick text')) < 100")


def test_long_work_shows_progress_and_can_be_stopped(server, visit):
    page = visit(f"{server}/?e={links.encode(experiment('ucb1', steps=500_000, runs=2000))}")
    progress = page.get_by_text(re.compile("Simulating: "))
    for place in ("stMain", "stHeader"):
        page.get_by_role("button", name="Run", exact=True).click()
        expect(progress).to_be_visible(timeout=60_000)
        page.get_by_test_id(place).get_by_role("button", name="Stop").click()
        expect(page.get_by_text("waits for you")).to_be_visible(timeout=60_000)
        expect(progress).to_have_count(0, timeout=60_000)


def test_share_copies_the_link_and_says_that_loopback_reaches_nobody(server, visit):
    page = visit(f"{server}/ucb1?projector=1", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy link").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.url.replace("&projector=1", "")
    expect(page.get_by_text("works on this computer only")).to_be_visible()
    expect(page.locator(".ba-qr")).to_be_in_viewport(ratio=1)
    assert page.locator(".ba-qr").bounding_box()["height"] > 450
