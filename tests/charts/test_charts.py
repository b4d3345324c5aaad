import base64
import json

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings

from bandit_app.charts import standings
from bandit_app.charts.board import board, first_screen, learning_curves
from bandit_app.charts.comparison import Comparison, styles_of
from bandit_app.charts.figure import literal, packed
from bandit_app.charts.spread import regret_spread
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence
from bandit_core import simulate
from bandit_core.strategies import KINDS
from tests.support.apps import experiment
from tests.support.documents import experiments


def comparison_of(played, language="en"):
    return Comparison.of(Texts(language), simulate(played))


def panels(comparison):
    return {
        p.name: p
        for p in (*first_screen(comparison), *learning_curves(comparison), regret_spread(comparison))
    }


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])


def sentence(comparison):
    return " ".join(
        verdict_sentence(comparison.t, comparison.result, [style.name for style in comparison.styles])
    )


@settings(max_examples=40)
@given(experiments)
def test_any_result_can_be_shown(played):
    comparison = comparison_of(played, "id")
    assert json.dumps(board(comparison.t, list(panels(comparison).values()), caption=""), allow_nan=False)
    assert standings.ranking(comparison).count('scope="row"') == len(played.strategies)
    assert standings.pairwise(comparison).count('scope="row"') == len(played.strategies) - 1
    assert "{" not in verdict_sentence(comparison.t, comparison.result, ["a", "b", "c"]).evidence


def test_figures_are_valid_plotly():
    comparison = comparison_of(experiment("epsilon_decay", "ucb1", means=list(range(20))))
    for panel in panels(comparison).values():
        for view in panel.views.values():
            assert len(go.Figure(view).data) == len(view["data"]) > 0


def test_sentence_table_and_chart_agree_when_the_expected_winner_loses():
    comparison = comparison_of(experiment({"kind": "ucb1", "c": 50}, "epsilon_greedy", steps=300, runs=100))
    fooled = comparison.result.summary()["pairs"][0]["a_wins_share"]
    assert sentence(comparison).startswith("Constant ε wins.") and "than that of UCB1" in sentence(comparison)
    assert (f"{fooled:.0%} of the time" if fooled else "none of the 100 seeds") in sentence(comparison)
    assert standings.ranking(comparison).index("Constant ε") < standings.ranking(comparison).index("UCB1")
    lines = [
        trace for trace in panels(comparison)["regret"].views["Measured"]["data"] if trace["mode"] == "lines"
    ]
    assert min(lines, key=lambda trace: unpacked(trace["y"])[-1])["name"] == "Constant ε"


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (experiment("ucb1", {"kind": "ucb1", "c": 1.99}, runs=100), "seeds would settle it"),
        (experiment("ucb1", "ucb1"), "A dead heat."),
        (experiment("ucb1", "uniform", runs=1), "Too few seeds"),
        (experiment("ucb1"), "UCB1 plays alone."),
    ],
)
def test_no_winner_is_said_plainly(played, expected):
    assert expected in sentence(comparison_of(played))


def test_the_histogram_marks_the_best_arm_and_shows_true_means():
    view = panels(comparison_of(experiment("ucb1", means=[0.5, 2, 1], names=["a", "b", ""])))["pulls"].views[
        "Total"
    ]
    assert view["layout"]["yaxis"]["ticktext"] == ["a (0.50)", "<b>★ b (2.00)</b>", "Arm 3 (1.00)"]


def test_the_histogram_of_many_arms_loses_no_pulls():
    [bars] = panels(comparison_of(experiment("ucb1", arms=200)))["pulls"].views["Total"]["data"]
    assert len(unpacked(bars["x"])) == 12 and unpacked(bars["x"]).sum() == pytest.approx(60)


def test_change_points_are_marked():
    for panel in learning_curves(comparison_of(experiment("ucb1", shuffle_every=25))):
        for view in panel.views.values():
            assert [shape["x0"] for shape in view["layout"]["shapes"]] == [25, 50]


def test_a_kind_keeps_its_look_and_no_two_strategies_share_a_colour():
    alone = styles_of(Texts(), experiment("thompson"))[0]
    styles = styles_of(Texts(), experiment("ucb1", "ucb1", "thompson"))
    assert styles[2] == alone
    for kinds in (list(KINDS)[:12], list(KINDS)[-12:], ["ucb1"] * 12):
        assert len({style.color for style in styles_of(Texts(), experiment(*kinds))}) == 12


def test_users_text_is_no_markup_for_plotly():
    assert literal("<b>x</b> %{y}") == "&lt;b&gt;x&lt;/b&gt; %&#123;y}"


def test_small_differences_between_large_values_survive_packing():
    assert np.diff(unpacked(packed([1e9, 1e9 + 1]))) == 1
    assert packed([0, 1])["dtype"] == "f4"


def test_a_winner_that_loses_most_seeds_is_said_to_win_on_average():
    comparison = comparison_of(
        experiment("epsilon_greedy", {"kind": "epsilon_greedy", "epsilon": 0.01}, steps=1000, runs=2000)
    )
    assert comparison.result.summary()["pairs"][0]["a_wins_share"] < 0.5
    assert sentence(comparison).startswith(
        "Constant ε, ε = 0.1 wins on average; Constant ε, ε = 0.01 wins the typical"
    )


def test_long_names_keep_their_differing_ends():
    assert literal("A very long variant name 12", 14) == "A very …ame 12"


def test_the_spread_shows_every_rare_bad_run():
    result = simulate(
        {
            "bandit": {"means": [0, 0.5, 1], "noise_shape": "heavy"},
            "runs": 1000,
            "strategies": [{"kind": "ucb1", "c": 1}],
        }
    )
    dots = unpacked(regret_spread(Comparison.of(Texts(), result)).views[""]["data"][0]["x"])
    assert len(dots) == 200 and (dots > 100).sum() == (result.outcomes[0].regret > 100).sum() > 10
