"""Dragging a slider, and watching what the first screen does."""

from playwright.sync_api import Page

CURVES = """() => [...document.querySelector('.ba-board').querySelectorAll('.js-plotly-plot')]
    .map((plot) => plot.data.map(({ x, y }) => JSON.stringify([x, y])))"""
RANGES = """() => [...document.querySelector('.ba-board').querySelectorAll('.js-plotly-plot')]
    .map(({ layout }) => [...layout.xaxis.range, ...layout.yaxis.range].map((end) => end.toPrecision(10)))"""

# What is on the screen: every line and bar, the ticks, and the names at the lines' ends.
SHAPES = """() => [...document.querySelector('.ba-board')
    .querySelectorAll('.trace path, .ytick, .ba-labels span')]
    .map((shape) => shape.getAttribute('d') ?? [shape.textContent, shape.style.top])"""
DRAW_WHOLE = """() => {
    const { board: state } = document.querySelector('.ba-board');
    const forgetting = (card) => Object.assign(card, { drawn: '', outline: '' });
    return Promise.all([...state.cards.values()].map((card) => drawCard(state, forgetting(card))));
}"""


class Thumb:
    def __init__(self, page: Page, label: str) -> None:
        self.page, self.input = page, page.get_by_role("slider", name=label).first
        self.input.scroll_into_view_if_needed()
        self.last = int(self.input.get_attribute("max") or 0)

    @property
    def stop(self) -> int:
        return int(self.input.input_value())

    def place(self, stop: float) -> tuple[float, float]:
        box = self.input.evaluate(
            "input => input.closest('[data-rac]').parentElement.getBoundingClientRect()"
        )
        return box["x"] + box["width"] * stop / self.last, box["y"] + box["height"] / 2

    def take(self) -> None:
        self.page.mouse.move(*self.place(self.stop))
        self.page.mouse.down()

    def drag_to(self, stop: int) -> None:
        self.page.mouse.move(*self.place(stop))


def previewed_verdict(page: Page) -> str:
    return page.locator(".st-key-verdict .ba-cover").inner_text()
