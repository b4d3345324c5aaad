"""From a key press on a slider to painted charts, against a bare page: ``python -m benchmarks.slider``.

Both pages show the same figures, and each press moves c to a value that is not in the cache.
"""

import json
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bandit_app.charts.board import first_screen, learning_curves
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Json
from bandit_app.charts.lottery import Lottery
from bandit_app.charts.spread import regret_spread
from bandit_app.experiments import presets
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from tests.support.browser import LAPTOP, launch, settle
from tests.support.server import serving

PRESSES = 21

# Resolves with the milliseconds until the first two charts, and then all `changing` ones, are painted anew.
WATCH = """(changing) => {
    const plots = () => [...document.querySelectorAll('.js-plotly-plot')];
    const old = new Set(plots().map((plot) => plot.calcdata));
    const fresh = (plot) => plot.calcdata && !old.has(plot.calcdata) && plot.querySelector('.trace');
    const painted = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    window.timing = new Promise((go) => addEventListener('keydown', go, { once: true, capture: true }))
        .then(async ({ timeStamp }) => {
            const until = async (count, among) => {
                while (plots().slice(0, among).filter(fresh).length < count) await painted();
                return performance.now() - timeStamp;
            };
            return [await until(2, 3), await until(changing, Infinity)];
        });
}"""


def page_figures(c: float) -> list[list[Json]]:
    *others, ucb1 = presets.DEFAULT.strategies
    comparison = Comparison.of(
        Texts(), simulate(replace(presets.DEFAULT, strategies=(*others, ucb1.changed(c=c))))
    )
    lottery = Lottery.of(comparison)
    rows = (
        first_screen(comparison),
        learning_curves(comparison),
        [regret_spread(comparison)],
        [lottery.dots(0), lottery.settling()],
    )
    return [[next(iter(panel.views.values())) for panel in row] for row in rows]


def press(page: Page, changing: int) -> list[float]:
    page.bring_to_front()
    slider = page.get_by_role("slider", name="Bonus weight c")
    slider.focus()
    page.evaluate(WATCH, changing)
    page.keyboard.press("ArrowRight")
    milliseconds: list[float] = page.evaluate("timing")
    settle(page)
    return milliseconds


def main() -> None:
    figures = [page_figures(round(2 + 0.05 * stop, 2)) for stop in range(PRESSES + 1)]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        stored = Path(folder) / "figures.json"
        stored.write_text(json.dumps(dict(enumerate(figures))))
        bare_page = Path(__file__).with_name("bare_page.py")
        with serving() as ours, serving(script=bare_page, env={"FIGURES": str(stored)}) as bare:
            browser, pages = launch(playwright), []
            for server in (ours, bare):
                pages.append(browser.new_page(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}))
                pages[-1].goto(server.url)
                pages[-1].wait_for_selector(".js-plotly-plot .trace")
                settle(pages[-1])
            flat = [[figure for row in rows for figure in row] for rows in figures]
            changing = [sum(a != b for a, b in zip(*flat[i : i + 2], strict=True)) for i in range(PRESSES)]
            times = [[press(page, count) for page in pages] for count in changing]
    for index, name in enumerate(("first screen", f"all {len(flat[0])} charts")):
        dashboard, baseline = (statistics.median(pair[side][index] for pair in times) for side in (0, 1))
        print(
            f"{name}: dashboard {dashboard:.0f} ms, bare page {baseline:.0f} ms, {dashboard / baseline:.2f}×"
        )


if __name__ == "__main__":
    main()
