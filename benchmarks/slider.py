"""From a key press on a slider to the painted first screen: ``python -m benchmarks.slider``.

Compare and a bare page show the same nine charts.
No press moves c to a value that anybody has used: a jump goes ten stops, and a step goes to the next,
which an idle server has foreseen.
"""

import json
import statistics
import tempfile
from dataclasses import replace
from itertools import cycle, permutations
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from bandit_app import links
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
# From c = 2. The arrows are not timed: they lead to stops that no earlier jump has landed on or next to.
SIDESTEP = ["ArrowLeft"] * 3
JUMPS = [*["PageUp"] * 5, *SIDESTEP, *["PageDown"] * 8, *SIDESTEP, *["PageUp"] * 8]

# Resolves with the milliseconds until the two charts of the first screen that depend on c are painted anew.
WATCH = """() => {
    const plots = () => [...document.querySelectorAll('.js-plotly-plot')].slice(0, 3);
    const old = new Set(plots().map((plot) => plot.calcdata));
    const fresh = (plot) => plot.calcdata && !old.has(plot.calcdata) && plot.querySelector('.trace');
    window.timing = new Promise((go) => addEventListener('keydown', go, { once: true, capture: true }))
        .then(async ({ timeStamp }) => {
            while (plots().filter(fresh).length < 2) await new Promise(requestAnimationFrame);
            // The first task after the paint. A timer would also wait for the charts further down.
            return scheduler.postTask(() => performance.now() - timeStamp, { priority: 'user-blocking' });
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


def press(page: Page, key: str) -> float:
    page.bring_to_front()
    page.get_by_role("slider", name="Bonus weight c").focus()
    page.evaluate(WATCH)
    page.keyboard.press(key)
    milliseconds: float = page.evaluate("timing")
    settle(page)
    return milliseconds


def opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": LAPTOP[0], "height": LAPTOP[1]})
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .trace")
    settle(page)
    return page


def compare(name: str, pages: list[Page], keys: list[str], untimed: set[int]) -> None:
    """The pages take turns, in every order, since each leaves some work behind for the next.

    Every stop costs the last one, the bare page, the same, so it goes back and forth.
    """
    times: dict[Page, list[float]] = {page: [] for page in pages}
    for turn, (key, order) in enumerate(zip(keys, cycle(permutations(pages)))):
        for page in order:
            taken = press(page, ("ArrowRight", "ArrowLeft")[turn % 2] if page is pages[-1] else key)
            if turn not in untimed:
                times[page].append(taken)
    now, baseline = map(statistics.median, times.values())
    print(f"{name}: {now:.0f} ms; {now / baseline:.2f}× the bare page's {baseline:.0f}")
    for page in pages:
        page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        stored = Path(folder) / "figures.json"
        stored.write_text(json.dumps({c: page_figures(c) for c in (2, 2.05)}))
        bare_page = Path(__file__).with_name("bare_page.py")
        with (
            serving() as ours,
            serving(script=bare_page, env={"FIGURES": str(stored)}) as bare,
        ):
            browser = launch(playwright)

            def pages(seed: int) -> list[Page]:
                query = f"/?e={links.encode(replace(presets.DEFAULT, seed=seed))}"
                return [opened(browser, url) for url in (ours.url + query, bare.url)]

            compare("a jump", pages(0), JUMPS, {turn for turn, key in enumerate(JUMPS) if key in SIDESTEP})
            compare("a step", pages(1), ["ArrowRight"] * (1 + PRESSES), {0})


if __name__ == "__main__":
    main()
