import gc
import sys
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import browser as driving
from tests.support.profiles import FLAGS, SLOW_FEATURES, Profiles
from tests.support.programs import program
from tests.support.server import free_port, serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Files with browser tests take longest. They go first, so that both processes end together."""
    with_browser = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: item.path not in with_browser)


def pytest_collection_finish():
    """The collector would otherwise scan every library and every test, again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No test touches the user's rooms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BANDIT_ARENA_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_search_for_components():
    """Every ``AppTest`` would read the metadata of all installed packages. None has a component."""
    with patch("streamlit.components.v2.manifest_scanner.scan_component_manifests", list):
        yield


@pytest.fixture(autouse=True)
def _own_main_module():
    """``AppTest`` leaves the dashboard as the main module, which a later test's workers would run."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main


@pytest.fixture(scope="session")
def server():
    """The address of a dashboard that the browser tests share."""
    with serving(port=free_port()) as running:
        yield running.url


@pytest.fixture(scope="session")
def chromium():
    """From here on Playwright keeps an event loop running in this thread: see ``run_apart``."""
    path = program("chromium-headless-shell", *driving.CHROMIUM)  # the first has no windows to build
    with sync_playwright() as playwright:
        yield driving.launch(playwright, path, FLAGS, SLOW_FEATURES)


@pytest.fixture(scope="session")
def profiles(chromium):
    return Profiles(chromium)


@pytest.fixture
def visit(profiles, request):
    """``visit(url, size=PHONE, locale="id")`` opens a page as a new visitor, in the oldest browser supported.

    Scripts may be in the browser's cache, unless it is ``cold``. Later tests use the page's context, so add
    scripts and routes to the page. The test fails if a page throws, or asks for anything from another host.
    """
    pages, problems = [], []

    def open_page(url, size=driving.LAPTOP, settled=True, oldest=True, cold=False, **options):
        pages.append(page := lent.enter_context(profiles.lend(oldest, cold, options)).new_page())
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: driving.is_local(request.url) or problems.append(request.url))
        page.goto(url)
        if settled:
            driving.settle(page)
        return page

    with ExitStack() as lent:
        yield open_page
        for number, page in enumerate(pages):
            if not page.is_closed():
                driving.photograph(page, f"{request.node.originalname}-{number}")
    assert not problems
