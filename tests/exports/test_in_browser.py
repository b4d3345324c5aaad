import csv
import json

import pytest
from playwright.sync_api import expect

from bandit_app import exports, links
from bandit_app.experiments.documents import read_experiment
from bandit_app.exports.sources import SCRIPT_NAME, python_snippet
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from tests.support.apps import experiment
from tests.support.browser import PHONE, scrolls_sideways, settle, verdict
from tests.support.command import bandit_arena, saved

pytestmark = pytest.mark.browser

LABEL = "=1+1 </script><b>x</b> <!--"
SHOWN = experiment(
    "uniform", {"kind": "ucb1", "label": LABEL}, means=[0, 1, 3], names=["</script>", "b", "c"]
)
PATIENT = 60_000


def download(page, name, folder):
    with page.expect_download(timeout=PATIENT) as started:
        page.get_by_role("button", name=name).first.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def script_on(page):
    return page.get_by_role("tabpanel", name="Python").get_by_test_id("stCode")


def test_the_downloads_hold_what_the_page_and_the_command_show(server, visit, tmp_path):
    page = visit(f"{server}/?e={links.encode(SHOWN)}")
    expect(page.get_by_test_id("stDownloadButton")).to_have_count(0)
    page.get_by_text("Export: report").click()
    expect(script_on(page)).to_contain_text(LABEL, timeout=PATIENT)

    script = download(page, "Script (Python)", tmp_path)
    assert (script.name, script.read_text("utf-8")) == (SCRIPT_NAME, python_snippet(Texts(), SHOWN))
    document = download(page, "Experiment (JSON)", tmp_path)
    assert read_experiment(document.read_bytes()) == SHOWN
    printed = bandit_arena("run", document, "--format=csv", "--report", tmp_path / "printed.html").stdout
    assert download(page, "Summary (CSV)", tmp_path).read_text(encoding="utf-8") == "\ufeff" + printed
    assert download(page, "Report (HTML)", tmp_path).read_bytes() == (tmp_path / "printed.html").read_bytes()
    assert verdict(page) in " ".join(bandit_arena("run", document).stdout.split())
    for name, count in (("Curves (CSV)", 2 * SHOWN.steps), ("Every seed (CSV)", 2 * SHOWN.runs)):
        rows = list(csv.DictReader(download(page, name, tmp_path).read_text("utf-8-sig").splitlines()))
        assert (len(rows), rows[-1]["label"]) == (count, "'" + LABEL)


def test_a_saved_experiment_opens_and_a_bad_one_changes_nothing(server, visit, tmp_path):
    page = visit(server, locale="id-ID")
    before = page.url, verdict(page)
    page.get_by_text("Buka eksperimen tersimpan").click()
    section = page.locator(".st-key-open-experiment")
    expect(section.get_by_role("button", name="Pilih berkas")).to_be_visible(timeout=PATIENT)
    assert not {"Upload", "per", "file"} & set(section.inner_text().split())

    section.locator("input[type=file]").set_input_files(saved(tmp_path, SHOWN.to_dict() | {"steps": 0}))
    expect(section.get_by_role("alert")).to_contain_text("steps bernilai 0", timeout=PATIENT)
    settle(page)
    assert (page.url, verdict(page)) == before

    section.locator("input[type=file]").set_input_files(saved(tmp_path, SHOWN.to_dict()))
    page.wait_for_url(f"**/*{links.encode(SHOWN)}*", timeout=PATIENT)
    settle(page)
    assert verdict(page).startswith(f"{LABEL} menang.")
    expect(section.get_by_role("alert")).to_have_count(0)

    twice = b'{"steps": 20, "steps": 30, "strategies": [{"kind": "ucb1"}]}'
    section.locator("input[type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": twice})
    expect(page.get_by_text("30 langkah")).to_be_visible(timeout=PATIENT)
    settle(page)
    expect(section.get_by_role("alert")).to_contain_text('lebih dari sekali dalam dokumen: "steps"')


@pytest.mark.parametrize(("scheme", "ink"), [("light", "rgb(38, 39, 48)"), ("dark", "rgb(250, 250, 250)")])
def test_the_report_opens_offline(chromium, tmp_path, scheme, ink):
    path = tmp_path / "report.html"
    path.write_text(exports.html_report(simulate(SHOWN)), encoding="utf-8")
    phone = {"width": PHONE[0], "height": PHONE[1]}
    with chromium.new_context(offline=True, color_scheme=scheme, viewport=phone) as context:
        page, requests, problems = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.goto(path.as_uri())
        expect(page.locator(".ba-card[data-drawn]")).to_have_count(9, timeout=PATIENT)
        expect(page.locator(".verdict strong")).to_have_text(f"{LABEL} wins.")
        expect(page.locator(".ba-legend button").nth(1)).to_have_text(LABEL)
        expect(page.locator(".xtick text").first).to_have_css("fill", ink)
        assert json.loads(page.locator("pre").text_content()) == SHOWN.to_dict()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert (requests, problems) == ([path.as_uri()], [])


def test_the_export_section_fits_a_phone(server, visit):
    page = visit(f"{server}/?e={links.encode(SHOWN)}", size=PHONE)
    page.get_by_text("Export: report").click()
    expect(script_on(page)).to_be_visible(timeout=PATIENT)
    assert not scrolls_sideways(page)


# In place of the dialog: the charts that have a picture, shrinkable to the paper, at the moment of printing.
NOTE_PRINTING = """() => { window.print = () => {
    dispatchEvent(new Event('beforeprint'));
    window.printed = [...document.querySelectorAll('.ba-card:has(.main-svg[viewBox] .xtick)')].length;
    dispatchEvent(new Event('afterprint'));
} }"""


def test_printing_before_scrolling_gives_every_chart_or_says_what_is_missing(server, visit):
    address, low = f"{server}/?e={links.encode(SHOWN)}", (1366, 600)
    page = visit(address, low)
    expect(page.locator(".ba-card")).to_have_count(3)
    page.evaluate(NOTE_PRINTING)
    page.keyboard.press("ControlOrMeta+p")
    assert page.wait_for_function("window.printed", timeout=PATIENT).json_value() == 9
    expect(page.locator(".ba-plot [viewBox].main-svg")).to_have_count(0)

    page = visit(address, low)  # from the browser's menu, which cannot be held up
    page.add_style_tag(content=".st-key-below-fold { margin-top: 200vh }")  # paper has no fold to scroll to
    page.emulate_media(media="print")
    rest = page.locator("[data-unprinted]")
    assert "Print again" in rest.evaluate("(rest) => getComputedStyle(rest, '::after').content")
    assert page.locator(".st-key-below-fold").bounding_box()["height"] < 100
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".ba-card")).to_have_count(9, timeout=PATIENT)
