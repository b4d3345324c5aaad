"""The addresses that pages print, and that they tell a page which frames them."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.ui.browser import COOKIE
from tests.support.apps import experiment
from tests.support.browser import navigate, nudge, scanned, settle
from tests.support.tab import PATIENCE, press, wait_until

pytestmark = pytest.mark.browser

SMALL = links.encode(experiment("ucb1", "uniform"))
# As Community Cloud does, it keeps the address that the app reports.
PARENT = """<iframe src="{}" width="1300" height="740"></iframe><script>
window.shown = {{}};
addEventListener("message", ({{ data }}) => {{
    if (data.type === "SET_QUERY_PARAM") shown.query = data.queryParams;
    if (data.type === "SET_CURRENT_PAGE_NAME") shown.page = data.currentPageName;
}});
</script>"""


@pytest.mark.parametrize(("stem", "title"), [("ucb1", "UCB1"), ("replay", "Replay")])
def test_a_printed_link_shows_another_visitor_the_senders_page_and_setting(server, visit, stem, title):
    sender = visit(f"{server}/{stem}?e={SMALL}")
    nudge(sender, "Bonus weight c")
    press(sender, "Share")
    other = visit(scanned(sender.locator(".ba-qr")))
    expect(other.get_by_role("heading", level=1)).to_have_text(title)
    expect(other.get_by_role("slider", name="Bonus weight c")).to_have_attribute("aria-valuetext", "1.95")
    assert other.url == sender.url == sender.get_by_role("textbox", name="Link").input_value()


def test_the_rooms_code_leads_to_join_after_a_visit_to_replay(server, visit):
    page = visit(f"{server}/replay?e={SMALL}")
    navigate(page, "Host a room", "Classroom")
    press(page, "Start a room")
    assert scanned(page.locator(".ba-qr").first).startswith(f"{server}/join?room=")


def test_behind_a_proxy_that_adds_a_prefix_links_keep_it(server, visit):
    page = visit("about:blank", settled=False)
    page.add_init_script("""const Native = URL;
        window.URL = class extends Native {
            constructor(url, base) { super(url === './' ? '/user/ani/~/+/' : url, base); }
        };""")
    page.goto(f"{server}/ucb1?e={SMALL}")
    settle(page)
    press(page, "Share")
    link = page.get_by_role("textbox", name="Link").input_value(timeout=PATIENCE)
    assert link.startswith(f"{server}/user/ani/ucb1?")


def test_identical_browsers_differ_and_tabs_of_one_agree(server, visit):
    def identity(page):
        return next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == COOKIE)

    first, second = visit(f"{server}/host"), visit(f"{server}/host")
    before = identity(first)
    (tab := first.context.new_page()).goto(f"{server}/host")
    settle(tab)
    assert identity(tab) == before != identity(second)


def test_a_framing_page_has_the_address_on_screen_after_back_and_forward(server, visit):
    page = visit("about:blank", settled=False)
    parent = PARENT.format(f"{server}/?e={SMALL}")
    page.route(f"{server}/parent", lambda route: route.fulfill(body=parent, content_type="text/html"))
    page.goto(f"{server}/parent")
    frame, seen = page.frames[1], []

    def check():
        settle(frame)
        inside = urlsplit(frame.url)
        assert page.evaluate("shown") == {"page": inside.path[1:], "query": f"?{inside.query}"}

    settle(frame)
    for act in (
        lambda: nudge(frame, "Bonus weight c"),
        lambda: nudge(frame, "Bonus weight c"),
        lambda: navigate(frame, "Lesson"),
    ):
        seen.append(frame.url)
        act()
        check()
    seen.append(frame.url)
    for step, place in ((-1, 2), (-1, 1), (-1, 0), (1, 1), (1, 2), (1, 3)):
        page.evaluate("step => history.go(step)", step)
        wait_until(page, lambda place=place: frame.url == seen[place])
        check()
