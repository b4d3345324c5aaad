import re

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.visit.duels import Duel
from tests.support.apps import experiment
from tests.support.browser import LAPTOP, PHONE, photograph, scroll_down, scrolls_sideways, settle

pytestmark = pytest.mark.browser

# The shorter test saves 7 in nearly every run, but might lock in. The seeds that would settle it are
# so many that they would otherwise wait for a click on Run.
TESTS = [{"kind": "explore_then_commit", "pulls_per_arm": m, "label": f"Test of {m}"} for m in (10, 17)]
DUEL = experiment(*TESTS, steps=8000, runs=40, means=[0, 1], noise=0.6)


@pytest.mark.parametrize(
    ("path", "screen"),
    [("?", LAPTOP), (f"explore_then_commit?duel={Duel(*DUEL.strategies).token}&", PHONE)],
    ids=["laptop", "phone"],
)
def test_one_press_runs_the_seeds_that_the_verdict_asks_for(server, visit, path, screen):
    page = visit(f"{server}/{path}e={links.encode(DUEL)}", screen)
    answer = page.locator(".st-key-verdict")
    expect(answer).to_contain_text("wins the typical run; the average is still open")
    photograph(page, f"typical-{screen[0]}")
    assert not scrolls_sideways(page)
    button = page.get_by_role("button", name=re.compile(r"Run [\d,]+ seeds"))
    seeds = button.inner_text().removeprefix("Run ")
    button.press("Enter")
    expect(page.get_by_text(f"8,000 steps · {seeds}").first).to_be_visible(timeout=60_000)
    settle(page)
    expect(answer).not_to_contain_text("40 seeds")
    page.go_back()
    expect(answer).to_contain_text("of 40 seeds")


def test_the_regret_chart_has_a_logarithmic_step_axis(server, visit):
    page = visit(f"{server}/?e={links.encode(DUEL)}")
    scroll_down(page)
    page.get_by_role("button", name="Log steps").click()
    ticks = page.locator(".st-key-over-time .js-plotly-plot").first.locator(".xtick")
    expect(ticks).to_have_text(["1", "10", "100", "1,000"])
    photograph(page, "log-steps")


def test_tune_runs_them_in_compare(server, visit):
    study = {"version": 1, "sweeps": [{"strategy": test} for test in TESTS]}
    page = visit(f"{server}/tune?e={links.encode(DUEL)}&study={links.pack(study)}")
    expect(page.locator(".st-key-verdict")).to_contain_text("wins the typical run", timeout=60_000)
    photograph(page, "typical-tune")
    page.get_by_role("button", name=re.compile(r"Run [\d,]+ seeds")).click()
    expect(page.locator(".st-key-first-screen")).to_be_visible(timeout=60_000)
