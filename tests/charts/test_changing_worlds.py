"""Changes, unscored steps and the shares of the pulls, as they are drawn."""

import re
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
    lines = {"{name}: {part}".format(**trace["meta"]): unpacked(trace["y"]) for trace in view["data"]}
    return lines, view["layout"]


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


@pytest.mark.parametrize(("score_from", "totals"), [(0, [20, 0, 60]), (13, [7, 0, 60]), (45, [0, 0, 35])])
def test_totals_follow_each_arm_through_a_change(score_from, totals):
    played = experiment("ucb1", steps=80, means=[0, 1, 2], changes=SWAP[:1])
    played = replace(played, strategies=(InTurn(),), score_from=score_from, runs=2100)  # in two shards
    [bars] = panels(comparison_of(played))["pulls"].views["Total"]["data"]
    assert unpacked(bars["x"]).tolist() == totals


NAMED = {"means": [0, 1, 2], "names": ["a", "b", "c"]}
DOUBLED = [{"step": 31, "means": [4, 2, 0]}]
RANKS = ["★ Rank 1 (2.00)", "Rank 2 (1.00)", "Rank 3 (0.00)"]
FINAL_RANKS = ["★ Rank 1 (4.00)", "Rank 2 (2.00)", "Rank 3 (0.00)"]


@pytest.mark.filterwarnings("ignore::bandit_core.NoEffectWarning")
@pytest.mark.parametrize(
    ("bandit", "labels", "note"),
    [
        ({}, ["a (0.00)", "b (1.00)", "★ c (2.00)"], "best arm; true means"),
        ({"changes": SWAP[1:]}, ["a (0.00)", "b (1.00)", "★ c (2.00)"], "best arm; true means"),
        ({"changes": SWAP}, ["★ a (0.00 → 2.00)", "b (1.00)", "★ c (2.00 → 0.00)"], "first → last"),
        (
            {"changes": [SWAP[0], {"step": 40, "means": [0, 1, 0]}]},
            ["★ a (0.00 → … → 0.00)", "★ b (1.00)", "★ c (2.00 → 0.00)"],
            "first → last",
        ),
        ({"shuffle_every": 7}, RANKS, "average true means"),
        ({"shuffle_start": True}, RANKS, "average true means"),
        ({"shuffle_every": 7, "changes": DOUBLED}, FINAL_RANKS, "final true means"),
        ({"shuffle_start": True, "changes": DOUBLED}, FINAL_RANKS, "final true means"),
        ({"drift": 1e-6, "means": [1e-3, 1, 2]}, RANKS, "final true means"),
    ],
)
def test_title_rows_and_note_of_the_pulls_agree_in_both_views(bandit, labels, note):
    panel = panels(comparison_of(experiment("ucb1", **NAMED | bandit)))["pulls"]
    assert panel.title == ("Pulls per rank, best first" if "Rank" in labels[0] else "Pulls per arm")
    for view in panel.views.values():
        axes = [axis for name, axis in view["layout"].items() if name.startswith("yaxis")]
        assert [re.sub("</?b>", "", label) for axis in axes for label in axis["ticktext"]] == labels
        assert note in view["layout"]["meta"].get("note", panel.note)


@pytest.mark.parametrize(
    "bandit",
    [
        {"arms": 200},
        {"means": [0, 1, 2]},
        {"arms": 4, "drift": 0.1},
        {"means": list(range(20)), "changes": [{"step": 31, "means": list(range(20, 0, -1))}]},
    ],
)
def test_shares_add_up_to_the_histogram_and_fit_their_strips_at_one_scale(bandit):
    played = experiment("ucb1", steps=80, **bandit)
    lines, layout = shares(played)
    [bars] = panels(comparison_of(played))["pulls"].views["Total"]["data"]
    assert [80 * line.mean() for line in lines.values()] == pytest.approx(unpacked(bars["x"]), rel=1e-5)
    axes = [axis for name, axis in layout.items() if name.startswith("yaxis")]
    assert all(line.max() < axis["range"][1] for line, axis in zip(lines.values(), axes, strict=True))
    assert np.ptp([np.ptp(axis["range"]) / np.ptp(axis["domain"]) for axis in axes]) < 1e-9
