"""How the first screen follows a slider: ``python -m benchmarks.slider``.

Compare and a bare page show the same nine charts, and take turns. Every round opens Compare on another
seed, so that nobody has used its stops. The mouse comes to the slider at the moment that it presses.
"""

import json
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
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
from tests.support.dragging import Thumb
from tests.support.server import serving

LABEL = "Bonus weight c"
ROUNDS = 3
DRAG_STOPS, DRAG_SECONDS = 30, 3
CLICKED_STOPS = 95, 5, 80, 20  # the thumb starts at 40

# The first task after a paint. A timer would also wait for other work.
AFTER_PAINT = "(value) => scheduler.postTask(value, { priority: 'user-blocking' })"
# Resolves with the milliseconds from an event until the two charts that depend on c are painted anew.
WATCH = f"""(type) => {{
    const plots = () => [...document.querySelectorAll('.js-plotly-plot')].slice(0, 3);
    const old = new Set(plots().map((plot) => plot.calcdata));
    const fresh = (plot) => plot.calcdata && !old.has(plot.calcdata) && plot.querySelector('.trace');
    window.timing = new Promise((go) => addEventListener(type, go, {{ once: true, capture: true }}))
        .then(async ({{ timeStamp }}) => {{
            while (plots().filter(fresh).length < 2) await new Promise(requestAnimationFrame);
            return ({AFTER_PAINT})(() => performance.now() - timeStamp);
        }});
}}"""
# Notes, for each value, when the pointer brought the thumb there and when its picture was painted.
WATCH_DRAG = f"""(input) => {{
    const drag = (window.drag = {{ reached: {{}}, painted: {{}} }});
    addEventListener('pointermove', ({{ timeStamp }}) => (drag.moved = timeStamp), true);
    new MutationObserver(() => (drag.reached[input.getAttribute('aria-valuetext')] ??= drag.moved))
        .observe(input, {{ attributeFilter: ['aria-valuetext'] }});
    const curves = document.querySelector('.js-plotly-plot .scatterlayer');
    new MutationObserver(() => {{
        const value = document.querySelector('.ba-tag')?.textContent.split(' = ').at(-1);
        requestAnimationFrame(() => ({AFTER_PAINT})(() => (drag.painted[value] ??= performance.now())));
    }}).observe(curves, {{ subtree: true, attributeFilter: ['d'] }});
}}"""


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


def timed(page: Page, event: str, act: Callable[[], None]) -> float:
    page.bring_to_front()
    page.evaluate(WATCH, event)
    act()
    milliseconds: float = page.evaluate("timing")
    settle(page)
    return milliseconds


def press(page: Page, key: str) -> float:
    page.get_by_role("slider", name=LABEL).focus()
    return timed(page, "keydown", partial(page.keyboard.press, key))


def click(page: Page, stop: int) -> float:
    place = Thumb(page, LABEL).place(stop)
    return timed(page, "pointerdown", partial(page.mouse.click, *place, delay=60))


def drag(page: Page) -> tuple[int, list[float]]:
    """How many stops were painted while the thumb moved, and each one's wait in milliseconds."""
    page.bring_to_front()
    thumb = Thumb(page, LABEL)
    places = [thumb.place(thumb.stop + step + 1) for step in range(DRAG_STOPS)]
    thumb.input.evaluate(WATCH_DRAG)
    thumb.take()
    start = time.monotonic()
    for step, place in enumerate(places, 1):
        page.mouse.move(*place)
        time.sleep(max(start + DRAG_SECONDS * step / DRAG_STOPS - time.monotonic(), 0))
    seen = page.evaluate("drag")
    page.mouse.up()
    settle(page)
    waits = [seen["painted"][value] - at for value, at in seen["reached"].items() if value in seen["painted"]]
    return len(waits), waits


def opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": LAPTOP[0], "height": LAPTOP[1]})
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .trace")
    settle(page)
    return page


def measure(browser: Browser, url: str, bare: Page) -> None:
    seeds, redraws, waits = count(), [], defaultdict[str, list[float]](list)

    def fresh_page() -> Page:
        return opened(browser, f"{url}/?e={links.encode(replace(presets.DEFAULT, seed=next(seeds)))}")

    def time_bare_page() -> None:
        waits["the bare page"] += [press(bare, key) for key in ("ArrowRight", "ArrowLeft")]

    for _ in range(ROUNDS):
        with fresh_page() as page:
            painted, lags = drag(page)
            redraws.append(painted)
            waits["thumb at a stop, in a drag"] += lags
        time_bare_page()
        with fresh_page() as page:
            waits["a click far along the track"] += [click(page, stop) for stop in CLICKED_STOPS]
            waits["an arrow key"] += [press(page, "ArrowRight") for _ in range(4)]
        time_bare_page()
    print(f"stops painted in a drag over {DRAG_STOPS} in {DRAG_SECONDS} s: {redraws}")
    baseline = statistics.median(waits["the bare page"])
    for name, times in waits.items():
        print(f"{name}: {statistics.median(times):.0f} ms, {statistics.median(times) / baseline:.2f}×")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        stored = Path(folder) / "figures.json"
        stored.write_text(json.dumps({c: page_figures(c) for c in (2, 2.05)}))
        bare_page = Path(__file__).with_name("bare_page.py")
        with serving() as ours, serving(script=bare_page, env={"FIGURES": str(stored)}) as bare:
            browser = launch(playwright)
            measure(browser, ours.url, opened(browser, bare.url))


if __name__ == "__main__":
    main()
