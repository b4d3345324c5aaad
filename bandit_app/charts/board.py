"""A group of charts under one legend, in the form that ``web/board.js`` draws."""

from collections.abc import Sequence

from bandit_app.charts import over_time
from bandit_app.charts.comparison import Actor, Scene
from bandit_app.charts.figure import Json, Panel
from bandit_app.charts.pulls import pull_histogram


def board(panels: Sequence[Panel], legend: Sequence[Actor] = (), *, projector: bool = False) -> Json:
    return {
        "panels": [vars(panel) | {"views": list(panel.views.items())} for panel in panels],
        "legend": [actor._asdict() for actor in legend],
        "projector": projector,
    }


def first_screen(scene: Scene) -> list[Panel]:
    return [over_time.cumulative_reward(scene), pull_histogram(scene), over_time.exploration(scene)]


def learning_curves(scene: Scene) -> list[Panel]:
    return [over_time.regret(scene), over_time.reward_per_step(scene), over_time.optimal_share(scene)]
