import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from bandit_app import exports, links
from bandit_app.charts.comparison import Comparison
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from tests.support.apps import experiment
from tests.support.browser import PHONE, scroll_down, settle
from tests.support.downloads import chart_file, csv_rows, download, svg_texts
from tests.support.tab import PATIENCE

pytestmark = pytest.mark.browser

LABEL = '=1+1, "<b>x</b>" & %{y} \x07with a name too long for a hover'
PRINTED = LABEL.replace("\x07", " ")
SHOWN = experiment(
    "epsilon_decay", {"kind": "ucb1", "label": LABEL}, "uniform", means=[0, 1, 3], names=["a" * 30, "@b", "c"]
)
# How far any text of an SVG file sticks out of the picture.
OVERHANG = """() => Math.max(...[...document.querySelectorAll('text')].map((text) => {
    const { left, top, right, bottom } = text.getBoundingClientRect();
    return Math.max(-left, -top, right - 1920, bottom - 1080);
}))"""
Y_RANGE = "(card) => card.querySelector('.ba-plot')._fullLayout.yaxis.range"


def card(page, name):
    return page.locator(f"[data-chart={name}]")


def zoom_in(chart):
    chart.scroll_into_view_if_needed()
    box, mouse = chart.locator(".nsewdrag").bounding_box(), chart.page.mouse
    mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 0.05 * box["height"])
    mouse.down()
    mouse.move(box["x"] + 0.95 * box["width"], box["y"] + 0.6 * box["height"], steps=4)
    mouse.up()
    chart.page.wait_for_function(
        "(plot) => !plot.layout.yaxis.autorange", arg=chart.locator(".ba-plot").element_handle()
    )


def test_pictures_stand_alone_on_white_in_the_visitors_language(server, visit, tmp_path):
    t, comparison = Texts("id"), Comparison.of(Texts("id"), simulate(SHOWN))
    page = visit(f"{server}/?lang=id&e={links.encode(SHOWN)}", color_scheme="dark", cold=True)
    scroll_down(page)
    page.context.set_offline(True)
    regret = card(page, "regret")
    texts = svg_texts(drawing := chart_file(regret, "SVG", tmp_path))
    assert drawing.name == "bandit-arena-regret-terukur.svg"
    wanted = "Regret · Terukur", "Peluruhan ε", PRINTED, t("charts.step"), t("charts.regret_axis")
    assert {*wanted, t("charts.band", runs=40), comparison.caption} <= set(texts)

    for picture in (chart_file(regret, "PNG", tmp_path), download(page, "Slide", tmp_path)):
        pixels = np.asarray(Image.open(picture).convert("RGBA"))
        assert pixels.shape == (1080, 1920, 4)
        assert (pixels[:20] == 255).all() and pixels[..., 3].min() == 255
        for style in comparison.styles:  # in the plot, below the legend
            assert (pixels[350:, :, :3] == tuple(bytes.fromhex(style.color[1:]))).all(2).sum() > 200

    card(page, "reward").locator("summary").click()
    slide = download(page, "berdampingan (SVG)", tmp_path)
    words = " ".join(svg_texts(slide))
    assert " ".join(" ".join(comparison.verdict).replace(LABEL, PRINTED).split()) in " ".join(words.split())
    assert all(t(f"charts.{title}") in words for title in ("cumulative_reward", "pulls", "exploration"))

    page.locator(".st-key-over-time .ba-legend button").first.click()
    regret.get_by_role("button", name="Asimtot").click()
    zoom_in(regret)
    texts = svg_texts(chart_file(regret, "SVG", tmp_path))
    assert "Peluruhan ε" not in texts and t("charts.lai_robbins_line") in texts
    assert t("charts.band", runs=40) in " ".join(texts)
    assert "50" in texts and "10" not in texts[: texts.index("50")]  # the x axis starts after step 30


def test_each_charts_csv_holds_its_numbers(chromium, tmp_path):
    """In the report, which has the same buttons as the dashboard."""
    result, report = simulate(SHOWN), tmp_path / "report.html"
    report.write_text(exports.html_report(result), encoding="utf-8")
    with chromium.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(report.as_uri())
        expect(page.locator(".ba-card[data-drawn]")).to_have_count(9, timeout=PATIENCE)
        page.get_by_role("button", name="Difference").click()
        regret, pulls, spread, lead = (
            csv_rows(chart_file(card(page, name), "CSV", tmp_path))
            for name in ("regret", "pulls", "spread", "reward")
        )
        card(page, "pulls").get_by_role("button", name="Over time").click()
        strips = {row[0] for row in csv_rows(chart_file(card(page, "pulls"), "CSV", tmp_path))}
        assert len(strips) == 1 + 3 * 3 and "Uniform random: c" in strips
        assert Image.open(chart_file(card(page, "spread"), "PNG", tmp_path)).size == (1920, 1080)
    name, outcome = f"'{PRINTED}", result.outcomes[1]

    def numbers(table, first):
        return np.array([row[first:] for row in table if row[0] == name], float)

    curve = outcome.curves.regret
    assert regret[0] == ["Series", "Step", "Reward given up so far", "Lower end", "Upper end"]
    ends = curve.mean - curve.margin, curve.mean + curve.margin
    expected = np.stack([outcome.curves.steps, curve.mean, *ends], 1)
    assert numbers(regret, 1) == pytest.approx(expected, rel=1e-6)
    assert [row[1] for row in pulls[:4]] == ["Arm", "a" * 30, "'@b", "c"]
    assert numbers(pulls, 2)[:, 0] == pytest.approx(outcome.pulls, rel=1e-6)
    summary = outcome.regret.mean(), *np.percentile(outcome.regret, [5, 25, 50, 75, 95])
    assert numbers(spread, 1)[0] == pytest.approx(summary)
    assert len(lead) == 1 + 3 * SHOWN.steps and lead[-2][3:] == ["", ""]
    assert float(lead[-1][3]) < float(lead[-1][2]) < float(lead[-1][4]) < 0


def test_twelve_long_names_can_be_told_apart_on_a_phone_and_on_a_slide(server, visit, tmp_path):
    long = [{"kind": "ucb1", "c": n / 4, "label": f"{'A very long name ' * 11}no. {n}"} for n in range(12)]
    page = visit(f"{server}/?e={links.encode(experiment(*long, steps=30, runs=30))}", PHONE)
    for n, entry in enumerate(page.locator(".st-key-first-screen .ba-legend button").all()):
        end = entry.get_by_text(f"no. {n}").bounding_box()
        assert end["x"] + end["width"] <= PHONE[0]
    card(page, "reward").locator("summary").click()
    slide = download(page, "side by side (SVG)", tmp_path)
    assert all(any(text.endswith(f"no. {n}") for text in svg_texts(slide)) for n in range(12))
    page.goto(slide.as_uri())
    assert page.evaluate(OVERHANG) <= 0


def test_a_zoom_outlasts_a_small_change_but_not_a_change_of_scale(chromium, tmp_path):
    def report(*means):
        return exports.html_report(simulate(experiment("ucb1", "uniform", means=list(means))))

    def redraw(*means):
        board = report(*means).partition('application/json">')[2].partition("</script>")[0]
        page.evaluate("(board) => drawBoard(document.querySelector('.ba-board'), JSON.parse(board))", board)
        return card(page, "reward").evaluate(Y_RANGE)

    (tmp_path / "report.html").write_text(report(0, 1), encoding="utf-8")
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        zoom_in(card(page, "reward"))
        zoomed = card(page, "reward").evaluate(Y_RANGE)
        assert redraw(0, 1.02) == zoomed
        low, high = redraw(100, 101)
        assert low < 100 < 6000 < high


def test_charts_say_so_when_plotly_fails_to_arrive_and_then_recover(server, visit):
    page = visit("about:blank", settled=False)
    page.route("**/plotly.min.js*", lambda route: route.abort())
    page.goto(f"{server}/lesson?step=seeds")
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded", timeout=PATIENCE)
    page.unroute("**/plotly.min.js*")
    settle(page)
    expect(page.locator("[data-chart=arms] .point")).to_have_count(10)
    expect(page.get_by_role("alert")).to_have_count(0)
