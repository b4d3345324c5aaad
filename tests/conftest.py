import sys

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import browser as driving
from tests.support.programs import program
from tests.support.server import serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No test touches the user's rooms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BANDIT_ARENA_DATA", str(tmp_path_factory.mktemp("data")))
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
    with serving() as running:
        yield running.url


@pytest.fixture(scope="module")
def chromium():
    program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield driving.launch(playwright)


@pytest.fixture
def visit(chromium, request):
    """``visit(url, size=PHONE, locale="id")`` opens a page as a new visitor, in the oldest browser supported.

    The test fails if a page throws, or asks for anything from another host.
    """
    contexts, problems = [], []

    def open_page(url, size=driving.LAPTOP, settled=True, oldest=True, **options):
        contexts.append(chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        driving.prepare(contexts[-1], oldest)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: driving.is_local(request.url) or problems.append(request.url))
        page.goto(url)
        if settled:
            driving.settle(page)
        return page

    yield open_page
    for number, context in enumerate(contexts):
        for page in context.pages:
            driving.photograph(page, f"{request.node.originalname}-{number}")
        context.close()
    assert not problems
