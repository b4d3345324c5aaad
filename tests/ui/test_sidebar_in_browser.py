"""A sidebar that was opened once does not cover a phone's page or a projector's slide ever after."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, settle
from tests.support.tab import PATIENCE

pytestmark = pytest.mark.browser


def expect_sidebar(page, state):
    settle(page)
    opener = page.get_by_test_id("stExpandSidebarButton")
    expect(opener).to_be_visible(visible=state == "closed", timeout=PATIENCE)


def open_sidebar(page):
    page.get_by_test_id("stExpandSidebarButton").click()
    expect_sidebar(page, "open")


def test_a_phone_that_used_the_menu_reloads_without_it(server, visit):
    page = visit(f"{server}/play", PHONE, has_touch=True)
    open_sidebar(page)
    page.get_by_role("link", name="Lesson", exact=True).tap()
    page.wait_for_url("**/lesson*")
    page.reload()
    expect_sidebar(page, "closed")


def test_projector_mode_closes_a_sidebar_that_was_opened_by_hand(server, visit):
    page = visit(f"{server}/play?projector=1", LAPTOP)
    open_sidebar(page)
    page.goto(f"{server}/play?projector=1&game=1")
    expect_sidebar(page, "closed")

    open_sidebar(page)
    for is_on, state in ((False, "open"), (True, "closed")):
        page.get_by_text("Projector", exact=True).click()
        page.wait_for_url(lambda url, is_on=is_on: ("projector=1" in url) == is_on)
        expect_sidebar(page, state)
