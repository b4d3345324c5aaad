"""Fresh servers: cold links, restarts, a base path and a frame."""

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.assets import web_file
from bandit_app.experiments.documents import read_experiment
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence
from bandit_app.ui.streamlit_internals.selectors import STATES, TEST_IDS, with_selectors
from bandit_core import simulate
from tests.support.apps import experiment
from tests.support.browser import nudge, photograph, settle, verdict
from tests.support.server import serving
from tests.support.tab import PATIENCE, entries, experiment_in, wait_until

pytestmark = pytest.mark.browser

NOTE_PAINTED_DIALOGS = """() => {
    const found = () => Boolean(document.querySelector('[role="dialog"]'));
    window.dialogs = {};
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        dialogs.opened ||= added.some((node) => node.textContent.includes('Connection error'));
    }).observe(document.body, { childList: true });
    const look = () => ((dialogs.painted ||= found()), requestAnimationFrame(look));
    look();
}"""


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_an_open_tab_works_after_a_restart_and_so_does_a_reload(visit):
    with serving() as first:
        page = visit(f"{first.url}/?e={links.encode(experiment('ucb1', 'uniform'))}")
        nudge(page, "Bonus weight c")
        page.locator(".st-key-export summary").click()
        expect(page.locator(".st-key-export-json button:visible")).to_be_enabled(timeout=PATIENCE)
        before = entries(page)
    expect(page.get_by_role("slider").first).to_be_disabled(timeout=PATIENCE)
    with serving():
        with page.expect_download(timeout=PATIENCE) as download:
            page.locator(".st-key-export-json button:visible").click(timeout=PATIENCE)
        assert read_experiment(download.value.path().read_bytes()).strategies[0].c == 1.95
        page.get_by_role("slider", name="Bonus weight c").press("ArrowLeft")
        wait_until(page, lambda: experiment_in(page).strategies[0].c == 1.9)
        settle(page)
        shown = verdict(page)
        page.reload()
        settle(page)
        assert (verdict(page), entries(page)) == (shown, before + 1)


@pytest.mark.parametrize("state_at_answer", ["running", "notRunning"])
def test_a_reconnected_page_waits_for_the_new_server_even_if_it_is_never_seen_running(visit, state_at_answer):
    page = visit("about:blank", settled=False)
    page.set_content(f'<div data-testid="{TEST_IDS["app"]}" {STATES["idle"][0]}="notRunning"></div>')
    page.add_script_tag(content=with_selectors(web_file("interruptions.js")))
    page.evaluate("watchInterruptions(window.tab = { key: 'old server' })")

    def inert_after(name, value):
        page.locator("div").evaluate("(app, pair) => app.setAttribute(...pair)", [name, value])
        return page.locator("div").evaluate("app => app.inert")

    assert inert_after(*STATES["connected"])
    assert inert_after(STATES["idle"][0], "rerunRequested") and inert_after(*STATES["idle"])
    assert inert_after(STATES["idle"][0], state_at_answer)
    page.evaluate("tab.key = 'new server'; tab.onAnswer()")
    assert not inert_after(*STATES["idle"])


def test_under_a_base_path_inside_a_frame_with_a_public_address(visit, tmp_path):
    with serving(base_path="arena", env={"BANDIT_ARENA_PUBLIC_URL": "https://example.org/class"}) as hosted:
        page = visit(hosted.url)
        expect(page.locator('[data-chart="reward"] .js-line')).to_have_count(4)
        page.get_by_role("link", name="Lesson").click()
        page.wait_for_url(f"{hosted.url}/lesson?e=*")
        page.go_back()
        expect(page.locator('[data-chart="reward"] .js-line')).to_have_count(4, timeout=PATIENCE)
        host_page = tmp_path / "course.html"
        host_page.write_text(f'<iframe src="{hosted.url}/ucb1" width="1300" height="740"></iframe>')
        page.goto(host_page.as_uri())
        frame = page.frames[1]
        settle(frame)
        expect(frame.locator('[data-chart="reward"] .js-line')).to_have_count(2)
        frame.get_by_role("button", name="Share").click()
        assert (
            frame.get_by_role("textbox", name="Link")
            .input_value()
            .startswith("https://example.org/class/ucb1?e=1.")
        )


def test_a_deep_link_opens_a_fresh_server_whose_outage_shows_one_line_and_the_next_tap_counts(visit):
    played, t = experiment({"kind": "ucb1", "c": 0.7}, "epsilon_decay", steps=300, seed=5), Texts("id")

    def line():
        return page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app, '::after').content")

    with serving() as fresh:
        page = visit(f"{fresh.url}/ucb1?e={links.encode(played)}&lang=id")
        assert verdict(page) == " ".join(verdict_sentence(t, simulate(played), names.labels(t, played)))
        expect(page.get_by_role("link", name="Bandingkan")).to_be_visible()
        assert line() == "none"
        page.evaluate(NOTE_PAINTED_DIALOGS)
    wait_until(page, lambda: page.evaluate("dialogs.opened"))
    assert t("shell.offline") in line()
    photograph(page, "outage")
    with serving():
        wait_until(page, lambda: line() == "none")
        page.mouse.click(*centre(page.get_by_role("radio", name="EN", exact=True).bounding_box()))
        wait_until(page, lambda: "lang=en" in page.url)
    assert not page.evaluate("dialogs.painted")
