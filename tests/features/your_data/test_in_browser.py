"""The Your data page in Chromium. All data here is made up."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    navigate,
    scrolls_sideways,
    settle,
    type_in,
    verdict,
)
from tests.support.server import serving
from tests.support.tab import press, wait_until

pytestmark = pytest.mark.browser

SMALL = "/your_data?visitors=60&days=5&seeds=40"
HOSTILE = "<b>x</b> ![i](x) %{y} =1+1"
ROWS = [f"{HOSTILE},1,0", "B,1,1", f"{HOSTILE},0,1", "B,1,1"] * 50
LOG = "user id,group,day_1,day_7\n" + "".join(f"u{user},{row}\n" for user, row in enumerate(ROWS))
PATIENT = {"timeout": 60_000}


def upload(page, data, name="private.csv"):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def test_upload_answer_share_and_compare(visit, server):
    page = visit(server + SMALL)
    upload(page, LOG.encode())
    page.get_by_role("button", name="day_7").click(**PATIENT)
    expect(page.locator(".st-key-data-arms")).to_contain_text(HOSTILE, **PATIENT)
    type_in(page.get_by_label("Days", exact=True), "6")
    page.get_by_label("Days", exact=True).press("Enter")
    expect(page).to_have_url(re.compile("days=6"), **PATIENT)
    settle(page)
    assert "conversions over an even split" in verdict(page)
    assert not page.locator('[data-testid="stMain"] img').count()

    colleague = visit(page.url)
    assert verdict(colleague) == verdict(page)
    assert "private" not in colleague.content()
    assert "day_7" not in colleague.content()
    assert "made-up example" in visit(server + SMALL).inner_text("body")

    page.get_by_role("button", name="Open in Compare").click()
    expect(page.locator('[data-chart="pulls"]')).to_be_visible(**PATIENT)
    expect(page.locator(".ba-legend").first).to_contain_text("Even split")
    settle(page)
    navigate(page, "Your data")
    expect(page.locator(".st-key-data-origin")).to_contain_text("private.csv", **PATIENT)


def test_pasting_on_a_phone_in_indonesian(visit, server, tmp_path):
    page = visit(server + SMALL, PHONE, locale="id-ID")
    uploader = page.get_by_test_id("stFileUploaderDropzone")
    assert not re.search("Upload|per file", uploader.inner_text())
    expect(uploader.get_by_role("button", name="Pilih berkas")).to_be_visible()
    type_in(page.locator("textarea"), "varian;pengunjung;konversi\nLama;8.000;200\nBaru;8.000;1.000")
    assert "Press" not in page.inner_text("body")
    page.get_by_role("button", name="Baca tabel").click()
    expect(page.locator(".st-key-data-arms")).to_contain_text("12,50%", **PATIENT)
    settle(page)
    assert "konversi dibanding bagi rata" in verdict(page)
    assert not scrolls_sideways(page)

    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(60 * 2**20)
    page.locator("input[type=file]").set_input_files(huge.name)
    expect(page.get_by_test_id("stFileChipIconError")).to_be_visible(**PATIENT)
    assert "paling besar 50 MB" in uploader.evaluate("zone => getComputedStyle(zone, '::after').content")


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs Linux's count of bytes written")
def test_a_large_upload_is_never_written_to_disk(visit, tmp_path):
    def written(pid):
        return int(re.search(r"wchar: (\d+)", Path(f"/proc/{pid}/io").read_text())[1])

    with serving(env={"PYTHONDONTWRITEBYTECODE": "1"}) as running:
        page = visit(running.url + SMALL)
        before = written(running.pid)
        (log := tmp_path / "log.csv").write_text("arm,reward\n" + "A,1\nB,0\nA,0\nB,0\n" * 500_000)
        page.locator("input[type=file]").set_input_files(log)
        expect(page.locator(".st-key-data-arms")).to_contain_text("1,000,000", **PATIENT)
        assert written(running.pid) - before < 1_000_000


def type_table(page, table):
    type_in(page.locator(".st-key-data-card textarea"), table)
    press(page, "Read the table")


def expect_table(page, table, answer):
    expect(page.locator(".st-key-verdict")).to_contain_text(answer, **PATIENT)
    boxes = page.locator(".st-key-data-card textarea")
    wait_until(page, lambda: boxes.evaluate_all("boxes => boxes.map((box) => box.value)") == [table])
    settle(page)


def test_a_table_and_its_answers_survive_back_forward_and_a_reload_in_that_browser_alone(visit, server):
    cost, sales = (
        "mail,sent,unsubscribes\nOld,5000,90\nNew,5000,20",
        "arm,trials,successes\nA,900,9\nB,900,90",
    )
    page = visit(f"{server}/your_data")
    type_table(page, cost)
    expect_table(page, cost, "No verdict yet")
    page.locator(".st-key-data-doubt button").first.dblclick()
    expect_table(page, cost, "“New” is the best")
    type_table(page, sales)
    expect_table(page, sales, "“B” is the best")
    page.go_back()
    expect_table(page, cost, "“New” is the best")
    page.reload()
    expect_table(page, cost, "“New” is the best")
    expect_table(visit(page.url), "", "“New” is the best")
    another_tab = page.context.new_page()
    another_tab.goto(page.url)
    expect_table(another_tab, cost, "“New” is the best")
    another_tab.close()
    page.go_back()
    expect_table(page, cost, "No verdict yet")
    page.go_forward()
    expect_table(page, cost, "“New” is the best")


def test_two_tabs_whose_tables_have_no_arms_yet_each_keep_their_own(visit, server):
    first = visit(f"{server}/your_data")
    type_table(first, "arm,trials,successes\nA,10,3\nB,10,12")
    expect(first.locator(".st-key-data-refusal")).to_contain_text("12 successes", **PATIENT)
    (second := first.context.new_page()).goto(f"{server}/your_data")
    settle(second)
    assert "made-up example" in second.inner_text("body")
    type_table(second, "arm,trials,successes\nA,10,3\nB,10,77")
    expect(second.locator(".st-key-data-refusal")).to_contain_text("77 successes", **PATIENT)
    first.reload()
    expect(first.locator(".st-key-data-refusal")).to_contain_text("12 successes", **PATIENT)
    first.go_back()
    expect(first.locator("body")).to_contain_text("made-up example", **PATIENT)


def test_a_phone_is_shown_what_became_of_its_table(visit, server):
    page = visit(f"{server}/your_data", PHONE)
    type_table(page, "arm,trials,successes\nA,900,9\nB,900,90")
    expect(page.locator(".st-key-verdict")).to_contain_text("“B” is the best", **PATIENT)
    expect(page.locator(".st-key-verdict")).to_be_in_viewport()
    settle(page)
    type_table(page, "arm,trials,successes\nA,10,3\nB,10,12")
    expect(page.locator(".st-key-data-refusal")).to_contain_text("12 successes", **PATIENT)
    for part in (".st-key-data-refusal", ".st-key-data-card textarea"):
        expect(page.locator(part)).to_be_in_viewport()
    type_table(page, "id,group,day_1,day_7\nu1,A,1,0\nu2,B,1,1\nu3,A,0,1\nu4,B,0,0")
    expect(page.get_by_role("button", name="day_7")).to_be_in_viewport(**PATIENT)
