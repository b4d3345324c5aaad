"""How final regret varies from seed to seed."""

import numpy as np

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel, Table, axis, figure, literal, owned_by, packed, rows_axis, tinted
from bandit_core.arrays import Floats, Ints

MOST_DOTS = 200
WORST_DOTS = 40  # always among them, because a sample would miss the rare bad runs
PERCENTILES = (5, 25, 50, 75, 95)
BOX_MARKS = ("lowerfence", "q1", "median", "q3", "upperfence")


def _shown_seeds(regrets: Floats) -> Ints:
    """The worst, and the first of the others."""
    worst_first = np.argsort(-regrets, kind="stable")
    worst, others = worst_first[:WORST_DOTS], np.sort(worst_first[WORST_DOTS:])
    return np.union1d(worst, others[: MOST_DOTS - WORST_DOTS])


def regret_spread(comparison: Comparison) -> Panel:
    t, data = comparison.t, []
    headings = t("verdict.column.strategy"), t("board.column.mean")
    table: Table = [[*headings, *(t("charts.percentile", rank=rank) for rank in PERCENTILES)]]
    for row, (style, outcome) in enumerate(zip(comparison.styles, comparison.result.outcomes, strict=True)):
        seeds = _shown_seeds(outcome.regret)
        scatter = (seeds * 0.618034 % 1 - 0.5) * 0.56  # golden-ratio steps spread evenly
        mean, quantiles = float(outcome.regret.mean()), np.percentile(outcome.regret, PERCENTILES)
        marks = dict(zip(BOX_MARKS, quantiles[:, None].tolist(), strict=True))
        table.append([style.name, mean, *quantiles.tolist()])
        strip = {
            "type": "scatter",
            "mode": "markers",
            "x": packed(outcome.regret[seeds]),
            "y": packed(row + scatter),
            "marker": {"color": tinted(style.color, 0.35), "size": 4},
            "hoverinfo": "skip",
        }
        box = {
            "type": "box",
            "orientation": "h",
            "y": [row],
            "mean": [mean],
            "width": 0.66,
            "line": {"color": style.color},
            "fillcolor": tinted(style.color, 0.12),
            "hoverinfo": "x",
            **marks,
        }
        data += [strip | owned_by(style), box | owned_by(style)]
    x = axis(t("charts.final_regret_axis"), rangemode="tozero", hoverformat=",.3~r")
    y = rows_axis([literal(style.name, 22, 2) for style in comparison.styles])
    view = figure(t, data, x, y, uirevision=comparison.experiment.steps, meta={"table": table})
    note = t("charts.spread_note", dots=MOST_DOTS, worst=WORST_DOTS)
    return Panel("spread", t("charts.spread"), {"": view}, note)
