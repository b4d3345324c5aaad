"""What holds for ``app.py`` and for the plain script alike, each on a fresh server."""

import asyncio
from contextlib import AsyncExitStack
from typing import NamedTuple

import psutil
import pytest
import urllib3
from playwright.sync_api import expect

from bandit_app import links
from bandit_app.experiments.presets import DEFAULT
from bandit_app.text.i18n import Texts
from benchmarks.visitors import visiting
from tests.support.apps import experiment
from tests.support.browser import nudge, verdict
from tests.support.server import APP, PLAIN_SCRIPT, Server, free_port, run_apart, serving

pytestmark = pytest.mark.slow

# A plugin can break a page in a way that nobody foresaw.
BREAKING_PLUGIN = """
import streamlit as st
from bandit_app.ui import session
from bandit_app.visit import Visit
from bandit_core import UCB1

class Unused(UCB1):
    kind = "unused"

def break_if(wanted, function):
    def broken(*given):
        if st.query_params.get("break") == wanted:
            raise RuntimeError("a private detail")
        return function(*given)
    return broken

session.fits = break_if("page", session.fits)
Visit.edit = break_if("callback", Visit.edit)
"""


class Started(NamedTuple):
    server: Server
    first_errors: list


@pytest.fixture(scope="module", params=[APP, PLAIN_SCRIPT], ids=lambda script: script.stem)
def started(request, tmp_path_factory):
    """Configured as Community Cloud does it, from macOS's limit. Its first visitors follow ten deep links."""
    errors, plugin = [], tmp_path_factory.mktemp("plugin") / "breaking.py"
    plugin.write_text(BREAKING_PLUGIN)

    async def open_page(url, page):
        async with visiting(url, errors) as visitor:
            await visitor.open(DEFAULT, page)
            if "history" not in visitor.components:
                errors.append(f"{page} ran without the frame")

    async def arrive(url):
        pages = "join", "host", "", "lesson", "your_data", "play", "replay", "formula", "ucb1", "join"
        await asyncio.gather(*(open_page(url, page) for page in pages))

    forced = "--client.showErrorDetails=full", "--runner.fastReruns=true"
    environment = {"BANDIT_ARENA_PLUGINS": str(plugin)}
    with serving(
        *forced, script=request.param, port=free_port(), env=environment, ulimit="-Sn 256"
    ) as server:
        run_apart(arrive(server.url))
        yield Started(server, errors)


def test_different_pages_open_together(started):
    assert started.first_errors == []


def test_a_hundred_visitors_stay_connected_though_the_limit_was_256_files(started):
    errors = []

    async def stay():
        async with AsyncExitStack() as stack:
            for _ in range(100):
                visitor = await stack.enter_async_context(visiting(started.server.url, errors))
                await visitor.open(None, "host")
            return psutil.Process(started.server.pid).num_fds()

    assert run_apart(stay()) > 256
    assert errors == []


@pytest.mark.parametrize("place", ["page", "callback"])
@pytest.mark.parametrize("language", ["en", "id"])
def test_an_unforeseen_error_gets_our_message_though_tracebacks_are_forced_on(started, place, language):
    errors = []

    async def fail():
        async with visiting(started.server.url, errors) as visitor:
            await visitor.open(experiment("ucb1"), lang=language, **{"break": place})
            if place == "callback":
                await visitor.move(Texts(language)("strategies.ucb1.c.label"), "1")

    run_apart(fail())
    assert errors == [Texts(language)("shell.failure")]


@pytest.mark.browser
def test_compare_draws_and_answers_in_the_oldest_browser(started, visit):
    page = visit(f"{started.server.url}/?e={links.encode(experiment('ucb1', 'uniform'))}")
    expect(page.locator('[data-chart="reward"] .js-line')).to_have_count(2)
    before = verdict(page)
    nudge(page, "Bonus weight c", "End")
    assert verdict(page) != before


def test_past_the_hard_limit_newcomers_are_told_why_and_those_inside_carry_on():
    errors = []

    def ask_for_page(url):
        return urllib3.request("GET", f"{url}/?lang=id", headers={"Accept": "text/html"}, retries=False)

    async def fill(url):
        async with AsyncExitStack() as stack:
            inside = []
            while (answer := ask_for_page(url)).status == 200:
                inside.append(await stack.enter_async_context(visiting(url, errors)))
                await inside[-1].open(experiment("ucb1"))
            await inside[0].move("Bonus weight c", "1")
            return answer

    with serving(ulimit="-n 160") as server:
        refusal = run_apart(fill(server.url))
    assert (refusal.status, errors) == (503, [])
    assert "Server sedang penuh" in refusal.data.decode()
