import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import PHONE, SMALL_PROJECTOR, scroll_down, scrolls_sideways, settle, verdict

pytestmark = pytest.mark.browser

QUICK = links.encode(experiment("ucb1", "epsilon_decay", "optimistic", "uniform", steps=100))

# Records, at every frame from the first line on, how many traces the study's chart has.
WATCH = """() => {
    window.seen = [];
    const look = () => {
        const lines = document.querySelectorAll('.st-key-study-chart .scatterlayer .trace').length;
        if ((lines || seen.length) && lines !== seen.at(-1)) seen.push(lines);
        requestAnimationFrame(look);
    };
    look();
}"""


def test_a_study_fills_in_without_a_blank_frame_goes_to_compare_and_is_there_after_back(server, visit):
    heavy = experiment("ucb1", "epsilon_decay", "optimistic", "epsilon_greedy", steps=1200, runs=500, seed=31)
    page = visit(f"{server}/tune?e={links.encode(heavy)}")
    page.evaluate(WATCH)
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".st-key-verdict")).to_contain_text("fresh seeds", timeout=120_000)
    settle(page)
    seen = page.evaluate("seen")
    assert seen == sorted(seen)
    assert seen[0] < seen[-1] == 4 * 3  # a band, a line and a star each
    fresh = page.locator(".st-key-study-side tbody td:last-child").all_inner_texts()
    study = page.url, verdict(page)
    page.get_by_role("button", name="Send the tuned field to Compare").click()
    ranking = page.locator(".ba-table").first
    expect(page.locator(".st-key-first-screen")).to_be_visible(timeout=60_000)
    settle(page)
    scroll_down(page)
    assert ranking.locator("tbody td:nth-child(2)").all_inner_texts() == fresh
    page.go_back()
    cells = page.locator(".st-key-study-side tbody td:last-child")
    expect(cells).to_have_text(fresh, use_inner_text=True, timeout=60_000)
    settle(page)
    assert (page.url, verdict(page)) == study


def test_a_clicked_cell_opens_in_compare_and_back_returns_to_the_map(server, visit):
    page = visit(f"{server}/map?e={links.encode(experiment('ucb1', 'uniform', steps=100))}")
    opened = page.url, verdict(page)
    box = page.locator(".st-key-map-chart .point").last.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    expect(page.locator(".hovertext")).to_contain_text("UCB1 wins", timeout=30_000)
    page.mouse.click(box["x"] + 10, box["y"] + 10)
    expect(page.locator(".st-key-verdict")).to_contain_text("UCB1 wins.", timeout=60_000)
    expect(page.get_by_text("noise 4 · 100 steps")).to_be_visible(timeout=60_000)
    page.go_back()
    expect(page.locator(".st-key-map-chart .point")).to_have_count(20, timeout=60_000)
    settle(page)
    assert (page.url, verdict(page)) == opened


@pytest.mark.parametrize(("name", "control"), [("tune", "study-send"), ("map", "map-open")])
def test_the_page_fits_a_projector_and_a_phone(server, visit, name, control):
    page = visit(f"{server}/{name}?e={QUICK}&projector=1&lang=id", size=SMALL_PROJECTOR)
    main_chart = page.locator(".ba-card").first  # the others are drawn below the fold
    for part in (page.locator(".st-key-verdict"), main_chart, page.locator(f".st-key-{control}")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert not scrolls_sideways(visit(f"{server}/{name}?e={QUICK}&lang=id", size=PHONE))
