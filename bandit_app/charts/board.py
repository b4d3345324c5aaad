"""A group of charts under one legend, in the form that ``web/board.js`` draws."""

import zlib
from collections.abc import Sequence

import orjson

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
        "verdict": verdict and list(verdict),
        "projector": projector,
        "texts": browser_texts(t, "board")["messages"],
    }


def encoded(drawn: Json) -> bytes:
    """A board as deflated JSON. Each packed array stands once, under ``arrays``; traces give its position."""
    places: dict[tuple[str, str], int] = {}

    def shared(trace: Json) -> Json:
        packed = {key: trace[key] for key in "xy" if isinstance(trace.get(key), dict)}
        return trace | {
            key: places.setdefault((array["dtype"], array["bdata"]), len(places))
            for key, array in packed.items()
        }

    def lighter(view: Json) -> Json:
        return view | {"data": list(map(shared, view["data"]))}

    panels = [
        panel | {"views": [(name, lighter(view)) for name, view in panel["views"]]}
        for panel in drawn["panels"]
    ]
    arrays = [{"dtype": dtype, "bdata": bdata} for dtype, bdata in places]
    text = orjson.dumps(drawn | {"panels": panels, "arrays": arrays}, option=orjson.OPT_SERIALIZE_NUMPY)
    return zlib.compress(text, level=1)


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
