"""The picture of who wins in each segment."""

import numpy as np

from bandit_app.charts.figure import Json, Panel, axis, figure, literal, owned_by, packed, rows_axis
from bandit_app.features.your_data.charts.arm_labels import legend_name
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.text.names import told_apart
from bandit_core.ab_test.posteriors import Posteriors

ROW_SHARE = 0.6  # of a segment's row that its arms' dots spread over


def segment_charts(segmented: Segmented) -> list[Panel]:
    """A row per segment, labelled with its leader, with a dot and a 95% interval for each arm."""
    arms, t, standings = segmented.arms, segmented.arms.t, segmented.shown
    if not standings:
        return []
    rows, figures = [], []
    for row, standing in enumerate(standings):
        quantiles = Posteriors.of(standing.samples).quantiles(0.5, 0.025, 0.975)
        rows += [(row, place) for place in standing.ran]
        figures += quantiles.tolist()
    (row_of, arm_of), (medians, lows, highs) = np.array(rows).T, arms.scale * np.array(figures).T
    offsets = ROW_SHARE * ((np.arange(len(arms.shown)) + 0.5) / len(arms.shown) - 0.5)
    data: list[Json] = []
    for arm, offset in zip(arms.shown, offsets, strict=True):
        own, style = arm_of == arm, arms.styles[arm]
        stars = [standings[row].proven and standings[row].leader == arm for row in row_of[own]]
        reach = {"array": packed((highs - medians)[own]), "arrayminus": packed((medians - lows)[own])}
        marks = {
            "type": "scatter",
            "mode": "markers",
            "x": packed(medians[own]),
            "y": packed(row_of[own] + offset),
            "marker": {
                "color": style.color,
                "symbol": ["star" if star else "circle" for star in stars],
                "size": [17 if star else 9 for star in stars],
                "opacity": 1,
            },
            "error_x": {"type": "data", "color": style.color, "thickness": 2, "width": 0} | reach,
            "hovertemplate": f"%{{x:,.{arms.decimals}f}}{'%' * arms.samples.bernoulli}",
        }
        data.append(marks | owned_by(style) | legend_name(arms, arm))
    names = told_apart([segmented.label(standing) for standing in standings], 20)
    labels = [
        f"<b>{literal(name)}</b><br>{literal(segmented.leader_text(standing), 22, 2)}"
        for name, standing in zip(names, standings, strict=True)
    ]
    headings = [t(f"decide.column.{column}") for column in ("segment", "arm", "median", "low", "high")]
    table = [
        [standings[row].segment.name, arms.styles[arm].name, *values]
        for (row, arm), values in zip(rows, figures, strict=True)
    ]
    x = axis(
        t(f"decide.chart.axis.{arms.fit.rewards}"), ticksuffix="%" * arms.samples.bernoulli, zeroline=False
    )
    layout = {"showlegend": True, "uirevision": str(names), "meta": {"table": [headings, *table]}}
    view = figure(t, data, x, rows_axis(labels), **layout)
    return [Panel("segments", t("decide.chart.segments"), {"": view}, t("decide.chart.segments_note"))]
