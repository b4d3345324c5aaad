"""A group of charts under one legend, in the form that ``web/board.js`` draws."""

from collections.abc import Sequence

from bandit_app.charts import over_time
from bandit_app.charts.comparison import Comparison, StrategyStyle
from bandit_app.charts.figure import Json, Panel
from bandit_app.charts.pull_shares import pulls_with_shares
from bandit_app.text.for_browser import browser_texts
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence

# What a page needs beside Plotly. They load in any order.
SCRIPTS = ("board.js", "board_figure.js", "board_downloads.js", "board_picture.js", "board_table.js")


def board(
    t: Texts,
    panels: Sequence[Panel],
    legend: Sequence[StrategyStyle] = (),
    *,
    caption: str,
    verdict: Sentence | None = None,
    projector: bool = False,
) -> Json:
    """A downloaded picture ends with ``caption``, which says what was measured and on how much.

    The picture of all panels side by side is headed by ``verdict``.
    """
    return {
        "panels": [vars(panel) | {"views": list(panel.views.items())} for panel in panels],
        "legend": [style._asdict() for style in legend],
        "caption": caption,
        "verdict": verdict,
        "projector": projector,
        "texts": browser_texts(t, "board")["messages"],
    }


def first_screen(comparison: Comparison) -> list[Panel]:
    return [
        over_time.cumulative_reward(comparison),
        pulls_with_shares(comparison),
        over_time.exploration(comparison),
    ]


def learning_curves(comparison: Comparison) -> list[Panel]:
    return [
        over_time.regret(comparison),
        over_time.reward_per_step(comparison),
        over_time.optimal_share(comparison),
    ]
