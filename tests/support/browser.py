"""Driving the dashboard in Chromium."""

import base64
import io
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import Browser, BrowserContext, Frame, Locator, Page, Playwright

CHROMIUM = "chromium", "chromium-browser"
LAPTOP, SMALL_PROJECTOR, LARGE_PROJECTOR, PHONE = (1366, 768), (1280, 720), (1920, 1080), (390, 844)

# The first two load the address bar's menus in a process each, for every window. This list replaces
# Playwright's own, from which the rest come.
UNWANTED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
)

# Asked once a frame. Where tasks are not counted, or one keeps coming back, a longer quiet stands in.
SETTLED = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    const finished = app?.dataset.testScriptState === 'notRunning' && !window.pendingRun && !app.inert
        && document.querySelector('[data-testid="stMain"] [data-testid="stElementContainer"]')
        && !document.querySelector('[data-testid="stSkeleton"], .ba-board:empty, .ba-board[aria-busy]')
        && ![...document.querySelectorAll('.ba-card:not([data-drawn])')].some((card) => card.offsetWidth);
    const quiet = (window.quiet ??= { since: performance.now(), checks: 0, frames: 0 });
    quiet.frames = window.pendingTasks?.size === 0 ? quiet.frames + 1 : 0;
    const isLong = ++quiet.checks > 5 && performance.now() - quiet.since > 700;
    const settled = finished && (quiet.frames > 5 || isLong);
    if (settled || !finished) window.quiet = undefined;
    return settled;
}"""


def launch(
    playwright: Playwright, path: str | None = None, flags: Sequence[str] = (), without: Sequence[str] = ()
) -> Browser:
    """By default, the whole browser as visitors have it. ``without`` names further features to turn off."""
    return playwright.chromium.launch(
        executable_path=path or next(filter(None, map(shutil.which, CHROMIUM)), None),
        args=["--disable-quic", f"--disable-features={','.join([*UNWANTED_FEATURES, *without])}", *flags],
    )


def prepare(context: BrowserContext, oldest: bool = True) -> None:
    """Lets ``settle`` see runs and tasks. By default, pages run as in the oldest supported browser."""
    for script in ("pending_runs.js", "pending_tasks.js", *["oldest_browser.js"] * oldest):
        context.add_init_script(path=Path(__file__).with_name(script))


def is_local(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme in ("data", "blob", "file") or parts.hostname == "127.0.0.1"


def settle(page: Page | Frame) -> None:
    """Waits until the run has ended, every chart is drawn and no control is about to ask for another run."""
    page.wait_for_function(SETTLED, timeout=120_000)


def open_in_place(page: Page, url: str) -> None:
    """Opens an address as Back does. Streamlit does not start again, which is most of what a load costs."""
    page.evaluate("url => History.prototype.pushState.call(history, null, '', url)", url)
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    settle(page)


def type_in(field: Locator, text: str) -> None:
    """Replaces a field's text with real key presses, which ``fill`` would skip."""
    field.click(timeout=60_000)
    field.press("ControlOrMeta+a")
    field.press("Backspace")
    field.press_sequentially(text)


def nudge(page: Page, label: str, key: str = "ArrowLeft") -> None:
    """Moves the first slider with this label by one stop."""
    page.get_by_role("slider", name=label).first.press(key)
    settle(page)


def scroll_down(page: Page | Frame) -> None:
    """Goes to the charts under Compare's first screen, and waits for them."""
    page.get_by_role("heading", level=2).first.evaluate("heading => heading.scrollIntoView()")
    page.locator('[data-chart="spread"]').wait_for(timeout=120_000)
    settle(page)


def navigate(page: Page, title: str, menu: str = "") -> None:
    """Taps a page's name in the top bar, or in one of its menus."""
    if menu:
        page.get_by_test_id("stTopNavSection").filter(has_text=menu).first.click(delay=10)
    page.get_by_role("menuitem" if menu else "link", name=title, exact=True).click(delay=10)


def scanned(image: Locator) -> str:
    """The text of the QR code in an ``img``."""
    picture = base64.b64decode((image.get_attribute("src", timeout=60_000) or "").partition(",")[2])
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)).convert("L"))
    return str(code.text)


def verdict(page: Page | Frame) -> str:
    return page.locator(".st-key-verdict").inner_text().replace("\u2060", "")


def scrolls_sideways(page: Page) -> bool:
    boxes = "[document.documentElement, document.querySelector('[data-testid=\"stMain\"]')]"
    return bool(page.evaluate(f"{boxes}.some((box) => box && box.scrollWidth > box.clientWidth + 1)"))


def photograph(page: Page, name: str) -> None:
    """Saves the screen for a person to look at, if SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")
