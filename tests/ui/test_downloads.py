"""A download arrives although runs end between the click and the browser's request for the file."""

import pytest

from bandit_app.experiments.documents import read_experiment
from bandit_app.text.i18n import Texts
from benchmarks.visitors import visiting
from tests.support.apps import experiment
from tests.support.server import run_apart


@pytest.mark.slow
def test_a_click_that_crosses_a_slider_move_gets_the_file_that_was_on_screen(server):
    t, shown = Texts(), experiment("ucb1", "uniform")

    async def click_late():
        async with visiting(server, []) as visitor:
            await visitor.open(shown)
            await visitor.unfold(t("export.title"))
            on_screen = dict(visitor.downloads)
            await visitor.move("Bonus weight c", "1")
            visitor.downloads = on_screen
            return await visitor.download(server, t("export.json.label"))

    assert read_experiment(run_apart(click_late())) == shown
