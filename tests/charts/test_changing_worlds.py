"""Changes, unscored steps and the shares of the pulls, as they are drawn."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_core import Strategy
from tests.charts.test_charts import comparison_of, panels, unpacked
from tests.support.apps import experiment

SWAP = [{"step": 31, "means": [2, 1, 0]}, {"step": 500, "means": [0, 0, 0]}]


class InTurn(Strategy):
    """The first arm for 20 steps, and then the last."""

    def choose(self, t):
        return np.full(self.runs, 0 if t < 20 else self.arms - 1)


def views_over_time(played):
    views = [view for panel in panels(comparison_of(played)).values() for view in panel.views.values()]
    return [view for view in views if view["layout"]["xaxis"]["title"]["text"].startswith("Step")]


def shares(played):
    view = panels(comparison_of(played))["pulls"].views["Over time"]
    return {trace["meta"]["name"]: unpacked(trace["y"]) for trace in view["data"]}, view["layout"]


@pytest.mark.filterwarnings("ignore::bandit_core.NoEffectWarning")
def test_every_chart_over_time_marks_the_changes_within_the_run_and_the_unscored_steps():
    played = replace(experiment("epsilon_greedy", "ucb1", means=[0, 1, 2], changes=SWAP), score_from=12)
    views = views_over_time(played)
    assert len(views) == 9
    for view in views:
        shapes = view["layout"]["shapes"]
        assert [shape["x0"] for shape in shapes if shape["type"] == "line"] == [31]
        first = int(view["layout"]["xaxis"].get("type") == "log")  # such an axis has no 0
        assert [(shape["x0"], shape["x1"]) for shape in shapes if "label" in shape] == [(first, 12)]


def test_bounds_that_count_from_the_first_step_are_not_laid_over_a_later_score():
    coins = experiment({"kind": "ucb1", "c": 2**0.5}, rewards="bernoulli", means=[0.9, 0.8])
    assert len(panels(comparison_of(coins))["regret"].views) == 4
    assert list(panels(comparison_of(replace(coins, score_from=30)))["regret"].views) == [
        "Measured",
        "Log steps",
    ]


@pytest.mark.parametrize("score_from", [0, 45])
def test_shares_follow_each_arm_through_a_change(score_from):
    played = experiment("ucb1", steps=80, means=[0, 1, 2], names=["a", "b", "c"], changes=SWAP[:1])
    lines, _ = shares(replace(played, strategies=(InTurn(),), score_from=score_from))
    assert {name: line.tolist() for name, line in lines.items()} == {
        "InTurn: a": [1] * 10 + [0] * 30,
        "InTurn: b": [0] * 40,
        "InTurn: c": [0] * 10 + [1] * 30,
    }


@pytest.mark.parametrize("bandit", [{"arms": 200}, {"means": [0, 1, 2]}, {"arms": 4, "drift": 0.1}])
def test_shares_add_up_to_the_histogram_and_fit_their_strips_at_one_scale(bandit):
    played = experiment("ucb1", steps=80, **bandit)
    lines, layout = shares(played)
    [bars] = panels(comparison_of(played))["pulls"].views["Total"]["data"]
    assert [80 * line.mean() for line in lines.values()] == pytest.approx(unpacked(bars["x"]), rel=1e-5)
    axes = [axis for name, axis in layout.items() if name.startswith("yaxis")]
    assert all(line.max() < axis["range"][1] for line, axis in zip(lines.values(), axes, strict=True))
    assert np.ptp([np.ptp(axis["range"]) / np.ptp(axis["domain"]) for axis in axes]) < 1e-9
