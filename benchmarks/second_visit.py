"""What Compare downloads at a first and a second visit: ``python -m benchmarks.second_visit``."""

from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.server import serving
from tests.support.traffic import downloaded


def main() -> None:
    with sync_playwright() as playwright, serving() as server:
        context = launch(playwright).new_context()
        for visit in ("first", "second"):
            counted = downloaded(context.new_page(), server.url)
            parts = ", ".join(f"{kind} {size / 1000:,.0f}" for kind, size in counted.items())
            print(f"{visit} visit: {counted.total() / 1000:,.0f} kB ({parts})")


if __name__ == "__main__":
    main()
