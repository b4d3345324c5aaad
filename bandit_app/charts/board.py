"""A group of charts under one legend, in the form that ``web/board.js`` draws."""

from collections.abc import Sequence

from bandit_app.charts import over_time
from bandit_app.charts.comparison import Comparison, StrategyStyle
from bandit_app.charts.figure import Json, Panel
from bandit_app.charts.pulls import pull_histogram


def board(panels: Sequence[Panel], legend: Sequence[StrategyStyle] = (), *, projector: bool = False) -> Json:
    return {
        "panels": [vars(panel) | {"views": list(panel.views.items())} for panel in panels],
        "legend": [style._asdict() for style in legend],
        "projector": projector,
    }


def first_screen(comparison: Comparison) -> list[Panel]:
    return [
        over_time.cumulative_reward(comparison),
        pull_histogram(comparison),
        over_time.exploration(comparison),
    ]


def learning_curves(comparison: Comparison) -> list[Panel]:
    return [
        over_time.regret(comparison),
        over_time.reward_per_step(comparison),
        over_time.optimal_share(comparison),
    ]
