"""Makes the README's animation of a drag, a picture per stop: ``python -m benchmarks.animation``."""

import io

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch, settle
from tests.support.dragging import Thumb
from tests.support.server import ROOT, serving

STOPS = range(10, 101, 6)  # of UCB1's c, from 0.5 to 5
SIZE, SHOWN_SIZE = (1366, 690), (1024, 517)
PICTURE_MILLISECONDS, END_MILLISECONDS = 220, 900


def main() -> None:
    pictures = []
    with serving() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
        page.goto(server.url)
        settle(page)
        thumb = Thumb(page, "Bonus weight c")
        thumb.take()
        for stop in STOPS:
            thumb.drag_to(stop)
            value = thumb.input.get_attribute("aria-valuetext")
            expect(page.locator(".ba-tag")).to_have_text(f"Bonus weight c = {value}", timeout=60_000)
            settle(page)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            pictures.append(picture.resize(SHOWN_SIZE, Image.Resampling.LANCZOS))
    palette = pictures[0].quantize(128, Image.Quantize.FASTOCTREE)
    there = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
    durations = [END_MILLISECONDS, *[PICTURE_MILLISECONDS] * (len(there) - 2)] * 2
    others = [*there[1:], *there[-2:0:-1]]
    there[0].save(ROOT / "docs" / "drag.gif", save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    main()
