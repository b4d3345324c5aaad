"""A control never reports a value that nobody chose, and loses none that somebody did."""

import time

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import PHONE, settle, type_in, verdict
from tests.support.tab import PATIENCE, address, experiment_in, press, throttle, wait_until

pytestmark = pytest.mark.browser

OWN = experiment("epsilon_decay", "ucb1", "optimistic", means=[0, 0.5, 1], runs=100)
LINK = f"e={links.encode(OWN)}"


def load_slowly(page, url):
    """Without the cache, so that each kind of control mounts when its script has arrived."""
    throttle(page).send("Network.setCacheDisabled", {"cacheDisabled": True})
    page.goto(url, wait_until="commit")


def test_reveal_tapped_as_soon_as_it_appears_stays_on_its_step(server, visit):
    page = visit("about:blank", PHONE, settled=False)
    held = []
    page.route("**/Selectbox.*.js", lambda route: held.append(route))
    load_slowly(page, f"{server}/lesson?step=ucb")
    press(page, "Reveal")
    wait_until(page, lambda: address(page).query.get("show") == "answer" and held)
    held.pop().continue_()
    settle(page)
    assert not page.get_by_role("combobox").first.input_value().startswith("1/")
    page.get_by_role("slider").press("ArrowRight")
    wait_until(page, lambda: "value" in address(page).query)
    assert address(page).query["step"] == "ucb"


def test_reloading_a_finished_game_keeps_its_number_length_and_score(server, visit):
    page = visit(f"{server}/play?{LINK}&game=1&pulls=20", PHONE)
    for _ in range(20):
        page.locator(".ba-play-arms button").first.click()
    expect(page.locator(".ba-play-scored")).to_be_visible(timeout=PATIENCE)
    settle(page)
    score, link = verdict(page), page.url
    load_slowly(page, link)
    expect(page.locator(".ba-play-scored")).to_be_visible(timeout=PATIENCE)
    settle(page)
    press(page, "Share")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(link, timeout=PATIENCE)
    assert verdict(page) == score


def test_typing_in_a_menu_and_tapping_elsewhere_changes_that_setting_alone(server, visit):
    page = visit(f"{server}/?{LINK}", cold=True)
    throttle(page)
    first, *others = OWN.strategies
    for attempt in range(6):
        label, setting, value = [("Name", "label", f"Mine {attempt}"), ("ε₀", "epsilon0", attempt / 8)][
            attempt % 2
        ]
        page.locator(".st-key-card-0").get_by_role("button", name="Edit").click()
        type_in(page.get_by_role("dialog").get_by_role("textbox", name=label), str(value))
        away = page.locator(".st-key-verdict") if attempt < 3 else page.locator(".st-key-card-0 .ba-name")
        away.click(delay=10, position={"x": 20, "y": 5}, force=True)
        first = first.changed(**{setting: value})
        wait_until(page, lambda first=first: experiment_in(page).strategies[0] == first)
    settle(page)
    assert (experiment_in(page).strategies, experiment_in(page).bandit) == ((first, *others), OWN.bandit)


def in_menu(page, position, button):
    page.locator(f".st-key-card-{position}").get_by_role("button", name="Edit").click()
    return page.get_by_role("dialog").get_by_role("button", name=button)


def double_click(page, button, pause):
    """After a ``pause`` the page may have changed, and the second click lands on whatever is there."""
    button.hover(timeout=PATIENCE)
    click = centre(button) | {"button": "left", "clickCount": 1}
    events = [click | {"type": kind} for kind in ("mousePressed", "mouseReleased")]
    send_twice(page, "Input.dispatchMouseEvent", events, pause)


def double_tap(page, button, pause):
    button.scroll_into_view_if_needed()
    events = [
        {"type": "touchStart", "touchPoints": [centre(button)]},
        {"type": "touchEnd", "touchPoints": []},
    ]
    send_twice(page, "Input.dispatchTouchEvent", events, pause)


def centre(button):
    box = button.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def send_twice(page, method, events, pause):
    """Events carry their time, as a device's do, so a busy machine cannot make the pause longer."""
    device, start = page.context.new_cdp_session(page), time.time()
    for wait in (0, pause):
        page.wait_for_timeout(wait)
        for event in events:
            device.send(method, event | {"timestamp": start + wait / 1000})
    settle(page)


def test_a_double_click_acts_once_and_a_hidden_line_stays_with_its_strategy(server, visit):
    page = visit(f"{server}/?{LINK}")
    decay, ucb, optimistic = OWN.strategies
    legend = page.locator(".st-key-first-screen .ba-legend button")

    def shown_lines():
        return [button.get_attribute("aria-pressed") == "true" for button in legend.all()]

    double_click(page, in_menu(page, 1, "Duplicate"), 0)
    assert experiment_in(page).strategies == (decay, ucb, ucb, optimistic)
    legend.nth(1).click()
    double_click(page, in_menu(page, 1, "Remove"), 250)  # its twin inherits the colour
    assert experiment_in(page).strategies == (decay, ucb, optimistic) and all(shown_lines())
    expect(page.get_by_text("UCB1 was removed.")).to_be_in_viewport()
    legend.nth(1).click()
    double_click(page, page.get_by_role("button", name="Undo"), 0)
    assert shown_lines() == [True, True, False, True]


def test_on_a_phone_typing_arrives_before_the_tap_and_a_double_tap_skips_no_game(server, visit):
    page = visit(f"{server}/play?{LINK}&game=4", PHONE, has_touch=True, is_mobile=True)
    double_tap(page, page.get_by_role("button", name="New game"), 200)
    assert address(page).query["game"] == "5"
    page.get_by_test_id("stExpandSidebarButton").tap()
    duplicate = in_menu(page, 1, "Duplicate")
    type_in(page.get_by_role("textbox", name="Name"), "Bold")
    duplicate.element_handle().evaluate("button => button.click()")  # as in Safari, the field keeps the focus
    wait_until(page, lambda: len(experiment_in(page).strategies) == 4)
    settle(page)
    assert [each.label for each in experiment_in(page).strategies] == [None, "Bold", None, None]


def test_quick_arrow_presses_move_the_slider_and_pin_no_seed_or_rival(server, visit):
    page = visit(f"{server}/?{LINK}", cold=True)
    throttle(page)
    page.get_by_role("slider", name="Bonus weight c").focus()
    for _ in range(12):
        page.keyboard.press("ArrowLeft", delay=120)
    wait_until(page, lambda: experiment_in(page).strategies[1].c == 1.4)
    settle(page)
    assert address(page).query.keys() == {"e"}
