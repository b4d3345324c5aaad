"""Browser profiles that tests take turns with.

More than half the cost of opening a page in a new profile is fetching and compiling Streamlit's and
Plotly's scripts. A profile that is used again keeps those, and nothing that a page stored.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Request

from tests.support.browser import LAPTOP, prepare

FLAGS = (
    "--renderer-process-limit=1",  # a profile's tabs share one process, and so its compiled scripts
    # Compiled code stays, garbage is collected less often, and few pages live to repay optimising.
    "--js-flags=--no-flush-bytecode --min-semi-space-size=32 --initial-old-space-size=256"
    " --single-threaded-gc --no-opt --invocation-count-for-maglev=5000",
    # The last page's files stay in memory, large ones too.
    "--enable-features=MemoryCacheStrongReference:memory_cache_strong_ref_total_size_threshold/100000000"
    "/memory_cache_strong_ref_resource_size_threshold/20000000",
    "--disable-gpu",  # an emulated one is slower than none
    "--disable-software-rasterizer",
)
# The first compiles a script while it arrives, without asking whether it is compiled already.
SLOW_FEATURES = "ScriptStreaming", "CompressParkableStrings"
MOST_KEPT = 8  # each holds a few hundred megabytes


class Profile:
    def __init__(self, browser: Browser, oldest: bool, options: dict[str, Any]) -> None:
        self.kind = oldest, options
        self.context = browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}, **options)
        prepare(self.context, oldest)
        self.context.add_init_script(path=Path(__file__).with_name("still_spinners.js"))
        self._origins: set[str] = set()
        self.context.on("request", self._note_origin)
        self._blank_tab = self.context.new_page()  # keeps the process alive
        self._devtools = self.context.new_cdp_session(self._blank_tab)

    def _note_origin(self, request: Request) -> None:
        if (url := urlsplit(request.url)).scheme == "http":
            self._origins.add(f"http://{url.netloc}")

    def forget_visitor(self) -> None:
        for page in self.context.pages:
            if page is not self._blank_tab:
                page.close()
        self.context.set_offline(False)
        self.context.clear_cookies()
        while self._origins:
            stored = {"origin": self._origins.pop(), "storageTypes": "local_storage,indexeddb"}
            self._devtools.send("Storage.clearDataForOrigin", stored)


class Profiles:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._free: list[Profile] = []  # the one that came back last is first

    @contextmanager
    def lend(self, oldest: bool, cold: bool, options: dict[str, Any]) -> Iterator[BrowserContext]:
        """A profile that nobody else has. ``options`` are Playwright's. A ``cold`` one has cached nothing."""
        if not cold and (alike := [each for each in self._free if each.kind == (oldest, options)]):
            self._free.remove(profile := alike[0])
        else:
            profile = Profile(self._browser, oldest, options)
        yield profile.context
        profile.forget_visitor()
        self._free.insert(0, profile)
        if len(self._free) > MOST_KEPT:
            self._free.pop().context.close()
