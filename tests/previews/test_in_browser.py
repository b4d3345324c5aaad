import re
import time

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import PHONE, photograph, settle, verdict
from tests.support.dragging import CURVES, DRAW_WHOLE, RANGES, SHAPES, Thumb, previewed_verdict
from tests.support.tab import PATIENCE, address, entries, experiment_in, wait_until

pytestmark = pytest.mark.browser

SMALL = links.encode(experiment("ucb1", "epsilon_decay", steps=200, runs=100, seed=26))


def expect_preview(page, thumb):
    value, deadline = thumb.input.get_attribute("aria-valuetext"), time.monotonic() + PATIENCE / 1000
    while not any(tag.endswith(f" = {value}") for tag in page.locator(".ba-tag").all_text_contents()):
        assert time.monotonic() < deadline, f"no preview of {value}"
        page.wait_for_timeout(100)
    settle(page)


@pytest.mark.parametrize(
    ("path", "label"),
    [
        (f"?e={SMALL}", "Bonus weight c"),
        (f"ucb1?e={SMALL}", "Bonus weight c"),
        ("lesson?step=decay&show=answer", re.compile(".")),
        ("lesson?step=lottery&show=answer", re.compile(".")),
    ],
    ids=["compare", "strategy", "lesson", "lottery"],
)
def test_a_drag_shows_what_its_release_and_a_fresh_load_show(server, visit, path, label):
    page = visit(f"{server}/{path}")
    thumb, before, ranges, curves = (
        Thumb(page, label),
        entries(page),
        page.evaluate(RANGES),
        page.evaluate(CURVES),
    )
    start, url = thumb.stop, page.url
    thumb.take()
    for stop in (start + 1, start + 3):
        thumb.drag_to(stop)
        expect_preview(page, thumb)
    previewed = previewed_verdict(page), page.evaluate(CURVES)
    assert (page.url, page.evaluate(RANGES)) == (url, ranges)
    assert previewed[1] != curves
    photograph(page, f"drag-{path[:3].strip('?=')}")
    page.mouse.up()
    expect(page.locator(".ba-tag, .ba-cover")).to_have_count(0, timeout=PATIENCE)
    settle(page)
    released = verdict(page), page.evaluate(CURVES), page.evaluate(RANGES)
    assert released[0].startswith(previewed[0]) and released[1] == previewed[1]
    assert entries(page) == before + 1
    page.reload()
    settle(page)
    assert (verdict(page), page.evaluate(CURVES), page.evaluate(RANGES)) == released


@pytest.mark.parametrize(
    ("path", "label"),
    [(f"?e={SMALL}&projector=1", "UCB1: c"), ("lesson?step=tuning&show=answer", re.compile("."))],
    ids=["projector", "lesson"],
)
def test_curves_that_are_only_moved_lie_where_a_whole_drawing_puts_them(server, visit, path, label):
    page = visit(f"{server}/{path}")
    thumb, moved, whole = Thumb(page, label), [], []
    thumb.take()
    for stop in (thumb.last // 2, thumb.last // 8):
        thumb.drag_to(stop)
        expect_preview(page, thumb)
        moved.append(page.evaluate(SHAPES))
        page.evaluate(DRAW_WHOLE)  # the first of these may still move a margin by a pixel
        whole.append(page.evaluate(SHAPES))
    assert whole[0] != whole[1] == moved[1]


def test_a_chart_says_when_its_curves_outgrow_the_held_axes(server, visit):
    page = visit(f"{server}/lesson?step=spread&show=answer")
    thumb, marked = Thumb(page, "Noise"), page.locator('[data-chart="regret"] [data-overflow^="Runs past"]')
    thumb.take()
    for stop, outgrown in ((thumb.stop - 1, 0), (thumb.last, 1)):
        thumb.drag_to(stop)
        expect_preview(page, thumb)
        assert marked.count() == outgrown
    expect(page.locator(".st-key-lesson-mark")).to_be_hidden()
    photograph(page, "drag-overflow")
    page.mouse.up()
    expect(marked).to_have_count(0, timeout=PATIENCE)
    expect(page.locator(".st-key-lesson-mark")).to_be_visible()


def test_on_a_slow_link_a_drag_ends_on_the_released_value(server, visit):
    page = visit(f"{server}/?e={SMALL}")
    thumb, link = Thumb(page, "Bonus weight c"), page.context.new_cdp_session(page)
    page.wait_for_function("window.toggleSweep")
    slow = {"offline": False, "latency": 900, "downloadThroughput": 30_000, "uploadThroughput": 30_000}
    link.send("Network.emulateNetworkConditions", slow)
    thumb.take()
    for stop in range(39, 19, -1):
        thumb.drag_to(stop)
        page.wait_for_timeout(50)
    page.mouse.up()
    wait_until(page, lambda: experiment_in(page).strategies[0].c == 1)
    expect(page.locator(".ba-tag, .ba-cover")).to_have_count(0, timeout=PATIENCE)
    settle(page)
    fresh = visit(page.url)
    assert (verdict(page), page.evaluate(SHAPES)) == (verdict(fresh), fresh.evaluate(SHAPES))


def test_a_sweep_on_a_phone_has_its_chart_and_its_button_in_view(server, visit):
    page = visit(f"{server}/lesson?step=tuning&show=answer&lang=id", (360, 640), has_touch=True)
    page.wait_for_function("window.toggleSweep")
    page.locator(".ba-sweep").tap()
    expect(page.locator(".ba-tag")).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".ba-plot").first).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".ba-sweep")).to_be_in_viewport()
    photograph(page, "sweep-phone")


def test_a_finger_is_followed_and_a_return_to_the_start_changes_nothing(server, visit):
    page = visit(f"{server}/?e={SMALL}&lang=id", PHONE, user_agent="Mobile", has_touch=True)
    thumb, before = Thumb(page, "UCB1: c"), (page.url, verdict(page), page.evaluate(CURVES))
    screen, start = page.context.new_cdp_session(page), thumb.stop

    def touch(kind, *stops):
        points = [dict(zip("xy", thumb.place(stop), strict=True)) for stop in stops]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", start)
    touch("touchMove", start + 30)
    wait_until(page, lambda: thumb.stop == start + 30)
    expect_preview(page, thumb)
    photograph(page, "drag-phone")
    touch("touchMove", start)
    touch("touchEnd")
    expect(page.locator(".ba-tag")).to_have_count(0)
    settle(page)
    assert (page.url, verdict(page), page.evaluate(CURVES)) == before


def test_quick_keys_end_on_the_last_value_and_another_sliders_move_drops_the_frames(server, visit):
    page = visit(f"{server}/?e={SMALL}")
    thumb = Thumb(page, "Bonus weight c")
    for _ in range(4):
        thumb.input.press("ArrowLeft")
    wait_until(page, lambda: experiment_in(page).strategies[0].c == 1.8)
    Thumb(page, "Starting ε₀").input.press("Home")
    settle(page)
    thumb.take()
    thumb.drag_to(thumb.stop + 1)
    expect_preview(page, thumb)
    previewed = page.evaluate(CURVES)
    page.mouse.up()
    wait_until(page, lambda: experiment_in(page).strategies[0].c == 1.85)
    page.reload()
    settle(page)
    assert page.evaluate(CURVES) == previewed


@pytest.mark.parametrize("trouble", ["busy", "unreachable"])
def test_without_frames_the_pages_own_picture_returns_until_the_release(server, visit, trouble):
    page = visit(f"{server}/?e={SMALL}")
    thumb, curves = Thumb(page, "Bonus weight c"), page.evaluate(CURVES)
    thumb.take()
    thumb.drag_to(thumb.stop + 1)
    expect_preview(page, thumb)
    page.route(
        "**/previews/**", lambda route: route.fulfill(status=204) if trouble == "busy" else route.abort()
    )
    thumb.drag_to(thumb.last)
    expect(page.locator(".ba-tag")).to_have_count(0, timeout=PATIENCE)
    settle(page)
    assert page.evaluate(CURVES) == curves
    page.mouse.up()
    wait_until(page, lambda: page.evaluate(CURVES) != curves)


def test_a_clicker_sweeps_the_lessons_slider_and_stops_it(server, visit):
    page = visit(f"{server}/lesson?step=tuning&show=answer&projector=1")
    thumb, before = Thumb(page, re.compile(".")), entries(page)
    page.wait_for_function("window.toggleSweep")
    page.keyboard.press(".")
    expect(page.get_by_role("button", name="Stop here")).to_be_visible()
    wait_until(page, lambda: thumb.stop < 5)
    wait_until(page, lambda: thumb.stop > 5)
    assert "value" not in address(page).query and page.locator(".ba-tag").count()
    photograph(page, "sweep")
    page.keyboard.press(".")
    wait_until(page, lambda: "value" in address(page).query)
    settle(page)
    assert address(page).query["value"].startswith(thumb.input.get_attribute("aria-valuetext"))
    assert entries(page) == before + 1
