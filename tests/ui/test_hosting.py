"""Fresh servers: cold links, restarts, a base path and a frame."""

import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence
from bandit_core import simulate
from tests.support.apps import experiment
from tests.support.browser import nudge, settle, verdict
from tests.support.server import free_port, serving

pytestmark = pytest.mark.browser


def test_a_deep_link_is_a_fresh_servers_first_request(visit):
    played, t = experiment({"kind": "ucb1", "c": 0.7}, "epsilon_decay", steps=300, seed=5), Texts("id")
    with serving() as fresh:
        page = visit(f"{fresh.url}/ucb1?e={links.encode(played)}&lang=id")
        assert verdict(page) == " ".join(verdict_sentence(t, simulate(played), names.labels(t, played)))
        expect(page.get_by_role("link", name="Bandingkan")).to_be_visible()


def test_a_restart_loses_no_experiment(visit):
    port = free_port()
    with serving(port=port) as first:
        page = visit(first.url)
        nudge(page, "Bonus weight c")
        before = verdict(page)
    with serving(port=port):
        page.reload()
        settle(page)
        assert verdict(page) == before


def test_under_a_base_path_inside_a_frame_with_a_public_address(visit, tmp_path):
    with serving(base_path="arena", env={"BANDIT_ARENA_PUBLIC_URL": "https://example.org/class"}) as hosted:
        page = visit(hosted.url)
        expect(page.locator('[data-chart="reward"] .js-line')).to_have_count(4)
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
