import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.experiments.presets import PRESETS
from bandit_core.engine.trace import trace_run
from tests.support.browser import nudge, settle, verdict

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 60_000}


def test_segments_follow_a_slider_and_have_their_table(server, visit):
    page = visit(f"{server}/?e={links.encode(PRESETS['segments'])}")
    expect(page.get_by_text("Who was given what").first).to_be_visible(**PATIENT)
    address = page.url
    nudge(page, "Bonus weight c")
    page.wait_for_url(lambda url: url != address, **PATIENT)
    settle(page)
    assert "Linear Thompson" in verdict(page)
    page.get_by_text("Bandit", exact=True).click()
    page.get_by_role("button", name="Edit the 2 segments").click(**PATIENT)
    page.get_by_role("button", name="Use these segments").click(**PATIENT)
    expect(page.get_by_role("dialog")).to_have_count(0, **PATIENT)


def test_a_replay_names_each_steps_visitor(server, visit):
    shown = PRESETS["segments"]
    page = visit(f"{server}/replay?step=40&e={links.encode(shown)}")
    segment = shown.bandit.segments[trace_run(shown, 0, 0, [39]).context[0].argmax()]
    expect(page.locator(".ba-replay-why").first).to_contain_text(f"Visitor: {segment.name}.", **PATIENT)
