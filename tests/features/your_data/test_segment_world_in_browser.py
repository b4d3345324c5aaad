"""From a made-up table's segments to their world, in Chromium."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.features.your_data.arms_link import encode_arms
from bandit_app.tables import Segment
from tests.support.browser import LAPTOP, PHONE, photograph, scrolls_sideways, settle, type_in
from tests.support.your_data import counted

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 45_000}


def address(server, successes, language="en"):
    segments = tuple(
        Segment(f"Region {number}", counted(*((each, 1000) for each in row)).arms)
        for number, row in enumerate(successes.tolist(), 1)
    )
    whole = counted(*((each, 1000 * len(segments)) for each in successes.sum(0).tolist()))
    token = encode_arms(replace(whole, segment_column="region", segments=segments))
    return f"{server}/your_data?view=decide&lang={language}&arms={token}"


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_answer_follows_the_traffic_and_one_click_opens_the_world(server, visit, size):
    page = visit(address(server, 100 + 200 * np.eye(5, dtype=int)[np.arange(14) % 5]), size)
    answer, traffic = page.locator(".st-key-personalising"), page.get_by_label("Visitors to come")
    expect(answer).to_contain_text("would pay over the next 70,000 visitors", **PATIENT)
    type_in(traffic, "50k")
    traffic.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="whole number")).to_be_visible(**PATIENT)
    type_in(traffic, "5e6")
    traffic.press("Enter")
    expect(answer).to_contain_text("would pay over the next 5,000,000 visitors", **PATIENT)
    settle(page)
    assert not scrolls_sideways(page)
    photograph(page, f"personalising-{size[0]}")
    type_in(traffic, "3000")
    page.get_by_role("button", name="in Compare").click()
    expect(page.locator(".st-key-verdict")).to_contain_text("with personalising wins", **PATIENT)
    settle(page)
    world = links.decode(parse_qs(urlsplit(page.url).query)["e"][0])
    assert (world.steps, len(world.bandit.segments)) == (3000, 12)
    page.locator('[data-chart="pulls"]').scroll_into_view_if_needed()
    expect(page.locator('[data-chart="pulls"]')).to_contain_text("A full cell")
    photograph(page, f"segment-world-{size[0]}")
    page.go_back()
    expect(answer).to_contain_text("would pay over the next", **PATIENT)


def test_segments_that_differ_only_in_level_are_promised_nothing(server, visit):
    page = visit(address(server, np.array([[10, 14], [300, 360]]), "id") + "&projector=1")
    expect(page.locator(".st-key-personalising")).to_contain_text("tidak menunjukkan", **PATIENT)
    page.get_by_role("button", name="Lihat di Bandingkan").dblclick()
    expect(page.locator(".st-key-verdict")).to_contain_text("tanpa personalisasi", **PATIENT)
    settle(page)
    at_line_ends = page.locator('[data-chart="reward"] .ba-labels span').all_text_contents()
    assert sorted(name.split()[-2] for name in at_line_ends) == ["dengan", "tanpa"]
