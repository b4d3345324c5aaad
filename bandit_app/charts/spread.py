"""How final regret varies from seed to seed."""

import numpy as np

from bandit_app.charts.comparison import Scene
from bandit_app.charts.figure import Panel, axis, figure, literal, owned_by, packed, rows_axis, tinted

MOST_DOTS = 200


def regret_spread(scene: Scene) -> Panel:
    t, data = scene.t, []
    for row, (actor, outcome) in enumerate(zip(scene.cast, scene.result.outcomes, strict=True)):
        dots = outcome.regret[:MOST_DOTS]
        scatter = (np.arange(len(dots)) * 0.618034 % 1 - 0.5) * 0.56  # golden-ratio steps spread evenly
        quantiles = np.percentile(outcome.regret, [5, 25, 50, 75, 95])[:, None].tolist()
        marks = dict(zip(("lowerfence", "q1", "median", "q3", "upperfence"), quantiles, strict=True))
        strip = {
            "type": "scatter",
            "mode": "markers",
            "x": packed(dots),
            "y": packed(row + scatter),
            "marker": {"color": tinted(actor.color, 0.35), "size": 4},
            "hoverinfo": "skip",
        }
        box = {
            "type": "box",
            "orientation": "h",
            "y": [row],
            "mean": [float(outcome.regret.mean())],
            "width": 0.66,
            "line": {"color": actor.color},
            "fillcolor": tinted(actor.color, 0.12),
            "hoverinfo": "x",
            **marks,
        }
        data += [strip | owned_by(actor), box | owned_by(actor)]
    x = axis(t("charts.final_regret_axis"), rangemode="tozero", hoverformat=",.3~r")
    y = rows_axis([literal(actor.name, 22, 2) for actor in scene.cast])
    view = figure(t, data, x, y, uirevision=scene.experiment.steps)
    note = t("charts.spread_note", dots=MOST_DOTS)
    return Panel("spread", t("charts.spread"), {"": view}, note)
