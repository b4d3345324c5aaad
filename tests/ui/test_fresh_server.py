"""A class that arrives all at once, as after a restart."""

import asyncio
import re

import pytest

from bandit_app.experiments.presets import DEFAULT
from benchmarks.visitors import visiting
from tests.support.server import ROOT, serving


@pytest.mark.parametrize(
    "script", [ROOT / "app.py", *sorted(ROOT.glob("pages/*.py"))], ids=lambda path: path.stem
)
def test_a_script_preloads_before_any_other_import_of_ours(script):
    assert (
        re.search(r"(?m)^(?:from|import) (bandit_[\w.]+)", script.read_text("utf-8"))[1]
        == "bandit_app.preload"
    )


@pytest.mark.slow
def test_different_pages_open_together():
    errors = []

    async def open_page(url, page):
        async with visiting(url, errors) as visitor:
            await visitor.open(DEFAULT, page)

    async def arrive(url):
        pages = "join", "host", "", "lesson", "your_data", "play", "replay", "formula", "ucb1", "join"
        await asyncio.gather(*(open_page(url, page) for page in pages))

    with serving() as server:
        asyncio.run(arrive(server.url))
    assert errors == []
