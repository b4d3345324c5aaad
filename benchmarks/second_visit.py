"""What Compare downloads, against an earlier commit: ``python -m benchmarks.second_visit [COMMIT]``."""

import sys

from playwright.sync_api import sync_playwright

from benchmarks.earlier import serving_commit
from tests.support.browser import launch
from tests.support.server import serving
from tests.support.traffic import downloaded


def main() -> None:
    with sync_playwright() as playwright, serving() as present, serving_commit(*sys.argv[1:]) as earlier:
        browser = launch(playwright)
        for name, server in (("now", present), ("before", earlier)):
            context = browser.new_context()
            for visit in ("first", "second"):
                counted = downloaded(context.new_page(), server.url)
                parts = ", ".join(f"{kind} {size / 1000:,.0f}" for kind, size in counted.items())
                print(f"{name}, {visit} visit: {counted.total() / 1000:,.0f} kB ({parts})")


if __name__ == "__main__":
    main()
