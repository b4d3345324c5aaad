"""The formula workbench in Chromium."""

import pytest
from playwright.sync_api import expect

from bandit_app import links
from tests.support.apps import experiment
from tests.support.browser import LAPTOP, PHONE, photograph, scrolls_sideways, settle, type_in, verdict
from tests.support.tab import PATIENCE, experiment_in, press

pytestmark = pytest.mark.browser
SMALL = links.encode(experiment("ucb1", "uniform", steps=300, runs=100))


def write(page, text):
    field = page.locator(".st-key-workbench input[type=text]").first
    type_in(field, text)
    field.press("Enter")
    settle(page)
    return field


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_mistake_keeps_the_result_and_its_cure_plays(server, visit, size):
    page = visit(f"{server}/formula?e={SMALL}", size)
    before = verdict(page)
    expect(page.get_by_role("button", name="Use in Compare")).to_be_in_viewport()
    field = write(page, "q + 1/N")
    expect(page.locator(".st-key-workbench .ba-formula-mistake")).to_contain_text("Q", timeout=PATIENCE)
    photograph(page, f"formula-mistake-{size[0]}")
    assert verdict(page) == before and not scrolls_sideways(page)
    page.locator(".st-key-workbench .ba-formula-mistake button").click()
    expect(field).to_have_value("Q + 1/N", timeout=PATIENCE)
    settle(page)
    cured = verdict(page)
    assert cured != before
    page.reload()
    settle(page)
    assert verdict(page) == cured


def test_a_formula_from_the_gallery_goes_to_compare_and_one_without_numbers_says_so(server, visit):
    page = visit(f"{server}/formula?e={SMALL}")
    write(page, "sqrt(-1 - N)")
    expect(page.locator(".st-key-verdict")).to_contain_text("no number", timeout=PATIENCE)
    page.locator(".st-key-workbench").get_by_text("MOSS").click()
    settle(page)
    photograph(page, "formula-gallery")
    press(page, "Use in Compare")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bandit Arena", timeout=PATIENCE)
    settle(page)
    assert "T" in next(each for each in experiment_in(page).strategies if each.kind == "formula").score
