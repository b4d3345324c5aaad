"""The pages on worlds whose visitors differ, and on plugins' worlds."""

import os
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from bandit_app import exports, plugins
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.over_time import regret
from bandit_app.charts.pull_shares import total_pulls
from bandit_app.experiments.presets import PRESETS
from bandit_app.features.studies.axes import Axis, properties_of
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui.segments_editor import segments_table, with_segments
from bandit_app.ui.world_choice import BUILT_IN, PLUGIN, converted
from bandit_app.work import cost, shared
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core import ExperimentError, simulate
from tests.support.apps import current, experiment, labelled, open_app
from tests.support.worlds import BANDITS, EXAMPLES, example_worlds  # noqa: F401

pytestmark = pytest.mark.usefixtures("example_worlds")
every_world = pytest.mark.parametrize("world", BANDITS)


def shown(world):
    return experiment("linucb", "ucb1", steps=30, runs=30, **BANDITS[world])


@pytest.fixture(scope="module", autouse=True)
def _workers_with_the_plugins():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(plugins.VARIABLE, os.pathsep.join(map(str, EXAMPLES)))
        patch.setattr(shared, "_started", cache(shared._started.__wrapped__))
        yield
        shared.scheduler().close()


@pytest.mark.slow
@every_world
@pytest.mark.parametrize("page", ["compare", "replay", "play", "tune", "map", "linear_thompson", "ucb1"])
def test_a_page_draws_or_says_that_it_cannot(page, world):
    app = open_app(page, shown(world))
    assert not app.error
    assert page != "play" or "Play needs" in app.info[0].value


@every_world
def test_reports_map_axes_and_other_worlds_can_be_made(world):
    played = shown(world)
    assert "LinUCB" in exports.html_report(simulate(played), "id")
    for name in properties_of(played.bandit, "gap"):
        axis = Axis.first(name, played)
        assert len({axis.applied(played, value) for value in axis.values}) == len(axis.values)
    others = [converted(played, choice) for choice in (*BUILT_IN, PLUGIN + "table")]
    assert [other.contextual for other in others] == [False, True, True, True]


def test_the_first_two_segments_like_different_arms():
    first, second = converted(experiment("linucb", means=[0, 1, 0.4]), "segments").segments
    assert (first.means, second.means) == ((0, 1, 0.4), (1, 0, 0.4))


def test_the_charts_mark_each_segments_best_arm_and_price_the_best_single_arm():
    comparison = Comparison.of(Texts(), simulate(shown("segments")))
    rows = total_pulls(comparison).views[""]["layout"]["yaxis"]["ticktext"]
    assert ["★" in row for row in rows] == [True, False, False, False, False, True]
    assert "would lose 3.6" in regret(comparison).note  # 30 steps × 0.3 × (0.6 − 0.2)


@pytest.mark.parametrize(("arms", "columns"), [(5, 5), (30, 13)])
def test_many_segments_still_show_who_was_given_what(arms, columns):
    segments = [{"means": np.eye(arms)[row % arms].tolist()} for row in range(12)]
    comparison = Comparison.of(Texts(), simulate(experiment("linucb", segments=segments, noise=0, steps=900)))
    view = total_pulls(comparison).views[""]
    go.Figure(view)
    stars = [(star["y"], int(star["x"])) for star in view["layout"]["annotations"]]
    assert stars == [(row, row % arms) for row in range(12)]
    shares = np.reshape([row[2] for row in view["layout"]["meta"]["table"][1:]], (12, columns))
    assert shares.sum(1) == pytest.approx(1)
    assert list(enumerate(shares[:, :12].argmax(1))) == stars


@pytest.mark.slow
def test_a_world_is_chosen_and_switching_back_loses_nothing():
    start = experiment("ucb1", means=[0, 1, 2], drift=0.01)
    app = open_app("compare", start)
    labelled(app.selectbox, "Visitors").select("In segments").run()
    assert [segment.means for segment in current(app).bandit.segments] == [(0, 1, 2), (2, 1, 0)]
    labelled(app.selectbox, "Visitors").select("All alike").run()
    assert current(app) == start
    labelled(app.selectbox, "Visitors").select("Poisson (poisson)").run()
    labelled(app.select_slider, "rate").set_value("5").run()
    assert current(app).bandit.world.rate == 5


def test_the_table_of_segments_names_a_bad_cell():
    t, bandit = Texts(), shown("segments").bandit
    assert with_segments(t, bandit, segments_table(bandit, 3)) == bandit
    table = segments_table(bandit, 4)
    assert with_segments(t, bandit, table).segments[1].means == (0.2, 0.3, 0.6, 0.6)
    with pytest.raises(ExperimentError, match="The mean of Arm 2 in row 2 is 7"):
        with_segments(t, bandit, table.assign(**{"1": [0.3, 7]}))
    with pytest.raises(UserError, match="Row 1 needs a share"):
        with_segments(t, bandit, table.assign(share=[None, 1]))
    with pytest.raises(UserError, match="2 to 12 segments"):
        with_segments(t, bandit, table[:1])


def test_the_segments_preset_needs_no_click_on_run():
    assert cost.seconds(PRESETS["segments"]) < CLICK_SECONDS
