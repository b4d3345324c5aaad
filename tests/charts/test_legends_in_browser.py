"""Every view of every chart is downloaded, and the picture's legend is held against the screen's."""

from itertools import chain, pairwise
from xml.etree import ElementTree

import pytest

from bandit_app.charts.figure import literal
from bandit_app.exports.page import board_html, html_page
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from tests.support.apps import boards, experiment, open_app
from tests.support.downloads import SVG
from tests.support.tab import PATIENCE

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LONG = "A name that is longer than a hover shows, <b>"
FIELD = "epsilon_decay", {"kind": "ucb1", "c": 2**0.5, "label": LONG}
COINS = experiment(*FIELD, steps=30, runs=30, rewards="bernoulli", means=[0.2, 0.5, 0.8])
TABLE = """date,device,variant,visitors,conversions
2025-03-01,phone,A,900,30
2025-03-01,phone,B,900,50
2025-03-01,desk,A,900,60
2025-03-01,desk,B,900,70
2025-03-02,phone,A,900,35
2025-03-02,phone,B,900,45
2025-03-02,desk,A,900,55
2025-03-02,desk,B,900,75"""
PLAN = {"view": "plan", "visitors": "40", "days": "16", "seeds": "30"}

# Presses each view's button, then its SVG button. The names on screen are the board's legend and the names
# that a hover gives, by colour. Those of Plotly's own legend are part of the plot, in the picture too.
EVERY_VIEW = """async () => {
    const found = [];
    HTMLAnchorElement.prototype.click = () => {};  // the file is read here, and not saved
    for (const root of document.querySelectorAll('.ba-board')) {
        const legend = [...root.querySelectorAll('.ba-legend button')].map((button) => button.title);
        const colors = root.board.board.legend.map(({ color }) => color);
        for (const card of root.board.cards.values()) {
            for (const [view, [name]] of card.panel.views.entries()) {
                card.buttons.children[view]?.click();
                await drawCard(root.board, card);
                const saved = new Promise((done) => (URL.createObjectURL = (file) => done(file.text())));
                card.download.click();
                card.element.querySelectorAll('.ba-download button')[1].click();
                const traces = card.plot.data.filter((trace) => trace.name && trace.mode !== 'none');
                const own = (trace) => colors.includes(trace.legendgroup);
                found.push({
                    chart: `${card.panel.title} · ${name}`,
                    svg: await saved,
                    inPlot: card.plot.querySelector('.legend') !== null,
                    legend: legend.filter((_, i) => traces.some((trace) => trace.legendgroup === colors[i])),
                    hovers: traces.filter((trace) => !own(trace)).map((trace) => trace.name),
                });
            }
        }
    }
    return found;
}"""


def picture_legend(svg):
    parts = list(ElementTree.fromstring(svg))
    entries = (text for swatch, text in pairwise(parts) if swatch.get("class") == "swatch")
    return [text.text for text in entries if text.tag == f"{SVG}text"]


def boards_of(page, **query):
    app = open_app(page, COINS, **query)
    if page == "your_data":
        app.text_area[0].set_value(TABLE).run()
    drawn = [
        board_html(board) for data in boards(app.run()) if "panels" in (board := data.get("board", data))
    ]
    assert drawn, page
    return drawn


def test_a_pictures_legend_is_the_screens(visit):
    pages = "compare", "thompson", "gradient", "tune", "map", "your_data"
    drawn = [*chain.from_iterable(map(boards_of, pages)), *boards_of("your_data", **PLAN)]
    tab = visit("about:blank", settled=False)
    tab.context.set_offline(True)
    tab.set_content(html_page(Texts(), "Every chart", Sentence("", ""), drawn), timeout=PATIENCE)
    views = tab.evaluate(EVERY_VIEW)
    assert len(views) >= len(drawn)
    for view in views:
        names = picture_legend(view["svg"])
        if view["inPlot"]:
            assert not names and 'class="legend"' in view["svg"], view["chart"]
            continue
        assert sorted(name for name in names if name in view["legend"]) == sorted(view["legend"]), view[
            "chart"
        ]
        others = [name for name in names if name not in view["legend"]]
        assert len(set(others)) == len(others), view["chart"]
        assert {literal(name, 40) for name in others} | set(others) >= set(view["hovers"]), view["chart"]
        assert all({name, literal(name, 40)} & set(view["hovers"]) for name in others), view["chart"]
