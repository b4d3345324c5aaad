"""Decide and Plan in Chromium. All data here is made up."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from bandit_app.features.your_data.arms_link import encode_arms
from tests.support.browser import LARGE_PROJECTOR, PHONE, SMALL_PROJECTOR, scrolls_sideways, settle, verdict
from tests.support.tab import PATIENCE, press
from tests.support.your_data import HOSTILE, dated

pytestmark = pytest.mark.browser

NAMES = [HOSTILE, *(f"A variant with a long name, number {number}" for number in range(11))]
TRIALS = np.full((9, 12), 800)
CROWDED = encode_arms(
    dated(TRIALS, np.random.default_rng(0).binomial(TRIALS, np.linspace(0.03, 0.04, 12)), NAMES)
)


def switch(page, view, chart):
    page.locator(".st-key-data-switches").get_by_text(view, exact=True).click()
    expect(page.locator(f'[data-chart="{chart}"]')).to_be_visible(timeout=PATIENCE)
    settle(page)


def test_both_views_on_a_phone_in_indonesian_with_copy_and_back(visit, server):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit(
        f"{server}/your_data?view=decide&arms={CROWDED}", PHONE, locale="id-ID", permissions=clipboard
    )
    decision = verdict(page)
    assert "Peluangnya menjadi yang terbaik" in decision
    assert not scrolls_sideways(page)
    chances, card = (page.locator(f".st-key-{key}").bounding_box() for key in ("decide-chances", "data-card"))
    assert chances["y"] < card["y"]
    press(page, "Salin pembagian")
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert len(copied) == 12
    assert re.fullmatch(rf"'{re.escape(HOSTILE)}\t\d+,\d%", copied[0])
    switch(page, "Rencanakan", "traffic")
    assert "dibanding bagi rata" in verdict(page)
    assert not scrolls_sideways(page)
    page.go_back()
    expect(page.locator('[data-chart="by_date"]')).to_be_visible(timeout=PATIENCE)
    assert verdict(page) == decision


def test_each_view_downloads_as_one_printed_page(visit, server, tmp_path):
    page = visit(f"{server}/your_data?view=decide&lang=id&arms={CROWDED}")
    for view, chart in (("Putuskan", "by_date"), ("Rencanakan", "traffic")):
        if view != "Putuskan":
            switch(page, view, chart)
        with page.expect_download(timeout=PATIENCE) as download:
            press(page, "Unduh laporan")
        download.value.save_as(tmp_path / "report.html")
        report = page.context.new_page()
        report.goto((tmp_path / "report.html").as_uri())
        expect(report.locator(".ba-card[data-drawn]")).to_have_count(2, timeout=PATIENCE)
        assert report.locator(".verdict").inner_text() == verdict(page).strip()
        assert not report.locator("body b").count()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", report.pdf(format=paper))) == 1, (view, paper)
        report.close()


def test_answer_controls_and_charts_fit_a_projector(visit, server):
    page = visit(f"{server}/your_data?projector=1&lang=id", SMALL_PROJECTOR)
    for part in (".st-key-verdict", ".st-key-decide-chances"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    switch(page, "Rencanakan", "traffic")
    for width, height in (SMALL_PROJECTOR, LARGE_PROJECTOR):
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        for part in (".st-key-verdict", ".st-key-plan-controls", ".st-key-plan-charts"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
