"""What holds on every page."""

from itertools import product

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.text.i18n import Texts
from bandit_app.ui.toolbar import page_title
from bandit_app.visit.pages import ROOM_PAGES
from tests.support.apps import experiment
from tests.support.browser import PHONE, open_in_place, scanned, scroll_down, scrolls_sideways
from tests.support.server import ROOT
from tests.support.tab import PATIENCE

pytestmark = pytest.mark.browser

PAGES = sorted(path.stem.replace("compare", "") for path in (ROOT / "pages").glob("*.py"))
FAILURES = '[data-testid="stException"], [data-testid="stAlertContentError"]'
LABEL = "<b>x</b> ![i](x) %{y} =1+1"
ARM = "<i>a</i> $b$"
MORE_MARKUP = "1. :red[x] :smile: www.example.org a@example.org **x** `x` -> &amp;"
MARKED_UP = experiment(
    {"kind": "ucb1", "label": LABEL},
    {"kind": "epsilon_decay", "epsilon0": 0.9, "label": MORE_MARKUP},
    steps=200,
    means=[0, 1, 2],
    names=[ARM, LABEL, "c"],
)
RENDERED_MARKUP = """() => [...document.querySelectorAll('b, i, strong, em, code, tspan[style]')]
    .filter((element) => ['x', 'a'].includes(element.textContent))
    .concat(...document.querySelectorAll('img[src$="/x"], img[src="x"], a[href*="example.org"]'))
    .map((element) => element.outerHTML)"""


def shown_text(page):
    return page.locator("body").inner_text().replace("\u2060", "")


def printed_link(page):
    """Share's link, which is also in its QR code and the address bar, and so opens what a reload does."""
    t = Texts("id")
    page.get_by_role("button", name=t("share.button")).click(timeout=PATIENCE)
    link = page.get_by_role("textbox", name=t("share.link")).input_value(timeout=PATIENCE)
    assert link == page.url == scanned(page.locator(".ba-qr"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0, timeout=PATIENCE)
    return link


def test_on_a_phone_in_indonesian_every_page_draws_fits_and_prints_its_own_link(server, visit):
    page = visit(server, PHONE, locale="id", user_agent="Mobile", has_touch=True)
    assert page.get_by_role("slider", name="UCB1: c").bounding_box()["y"] < PHONE[1]
    for path in (path for path in PAGES if path != "join"):
        open_in_place(page, f"{server}/{path}")
        assert page.title().startswith(page_title(Texts("id"), path or "compare")), path
        if not path:
            scroll_down(page)
        assert not scrolls_sideways(page), path
        assert not page.locator(FAILURES).count(), path
        assert not page.get_by_role("button", name="Jalankan", exact=True).count(), path
        if path not in (*ROOM_PAGES, "editor"):
            assert printed_link(page).startswith(f"{server}/{path}?")
    page.goto(f"{server}/join")  # which is not Streamlit's
    page.locator("input[name=nickname]").wait_for()
    assert not scrolls_sideways(page)


def check_verdict_ticks_and_hover(page):
    headline = page.locator(".st-key-verdict").inner_text().replace("\u2060", "")
    assert headline.startswith(f"{LABEL} wins.") and MORE_MARKUP in headline
    assert f"{ARM} (0.00)" in page.locator('[data-chart="pulls"] .ytick').all_text_contents()
    page.locator('[data-chart="reward"] .nsewdrag').hover(force=True)
    assert LABEL in page.locator(".hoverlayer .legend").text_content()
    assert page.evaluate(RENDERED_MARKUP) == []


def test_names_stay_text(server, visit):
    page = visit(f"{server}/?e={links.encode(MARKED_UP)}")
    check_verdict_ticks_and_hover(page)
    for projector, path in product((0, 1), ("", "ucb1", "replay", "tune", "map")):
        open_in_place(page, f"{server}/{path}?e={links.encode(MARKED_UP)}&projector={projector}")
        if not path:
            scroll_down(page)
        assert LABEL in shown_text(page) and MORE_MARKUP in shown_text(page), (projector, path)
        assert page.evaluate(RENDERED_MARKUP) == [], (projector, path)
