"""The planner's three charts: the gain, the wrong picks and the bias, each with 95% intervals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import (
    Json,
    Panel,
    axis,
    figure,
    literal,
    marker_line,
    owned_by,
    packed,
    rows_axis,
    tinted,
)
from bandit_app.charts.pulls import place_rows
from bandit_app.features.your_data.gains import Gains, Interval
from bandit_app.text import names

ROW_SHARE = 0.6  # of an arm's row that its strategies' dots spread over


def planner_charts(findings: Gains) -> list[Panel]:
    return [_gain(findings), _wrong_picks(findings), _bias(findings)]


def _marks(
    style: StrategyStyle, intervals: Sequence[Interval], rows: Sequence[float], size: float = 9
) -> Json:
    """A dot with whiskers per interval."""
    value, low, high = np.array(intervals, float).T
    whiskers = {"type": "data", "array": packed(high - value), "arrayminus": packed(value - low)}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": packed(value),
        "y": list(rows),
        "marker": {"color": style.color, "size": size},
        "error_x": whiskers | {"color": style.color, "thickness": size / 4, "width": size / 2.5},
        "hovertemplate": "%{x:,.3~r}",
        **owned_by(style),
    }


def _by_strategy(findings: Gains, intervals: Sequence[Interval], x: Json, **layout: object) -> Json:
    rows, data = findings.rows, []
    for place, (row, interval) in enumerate(zip(rows, intervals, strict=True)):
        bar = {"type": "bar", "orientation": "h", "x": [interval.value], "y": [place], "width": 0.55}
        look = {"marker": {"color": tinted(row.style.color, 0.35)}, "hoverinfo": "skip"}
        data += [bar | look | owned_by(row.style), _marks(row.style, [interval], [place])]
    y = rows_axis([literal(row.style.name, 12, 2) for row in rows])
    return figure(findings.comparison.t, data, x, y, barmode="overlay", uirevision=str(intervals), **layout)


def _gain(findings: Gains) -> Panel:
    t, rewards = findings.comparison.t, findings.rewards
    view = _by_strategy(findings, [row.gain for row in findings.rows], axis(t(f"planner.unit.{rewards}")))
    note = t("planner.chart.whiskers", seeds=findings.comparison.experiment.runs)
    return Panel("gain", t("planner.chart.gain"), {"": view}, note)


def _wrong_picks(findings: Gains) -> Panel:
    t, shares = findings.comparison.t, [row.wrong_pick for row in findings.rows]
    x = axis(t("planner.chart.wrong_axis"), ticksuffix="%", rangemode="tozero")
    view = _by_strategy(findings, shares, x, shapes=[marker_line(shares[0].value)])
    return Panel("wrong_pick", t("planner.chart.wrong"), {"": view}, t("planner.chart.wrong_note"))


def _bias(findings: Gains) -> Panel:
    t, arms = findings.comparison.t, place_rows(findings.comparison)
    arm_names = names.arm_names(t, findings.comparison.experiment.bandit)
    stars = ["★ " * (row in arms.best_rows) for row in range(len(arms.shown))]
    labels = [star + literal(arm_names[arm], 13) for star, arm in zip(stars, arms.shown, strict=True)]
    x = axis(t(f"planner.chart.bias_axis.{findings.rewards}"))
    offsets = np.linspace(-ROW_SHARE / 2, ROW_SHARE / 2, len(findings.rows))
    size = 9 if len(arms.shown) <= 5 else 5
    places = np.arange(len(arms.shown))
    data = [
        _marks(row.style, [row.biases[arm] for arm in arms.shown], (places + offset).tolist(), size)
        for row, offset in zip(findings.rows, offsets, strict=True)
    ]
    by_arm = replace(arms, labels=labels).figure(t, data, x, uirevision=str(findings.rows[0].biases[0]))
    by_arm["layout"]["hovermode"] = "closest"
    note = {"note": t("planner.chart.pick_note")}
    pick = _by_strategy(findings, [row.pick_bias for row in findings.rows], x, meta=note)
    views = {t("planner.chart.by_arm"): by_arm, t("planner.chart.pick"): pick}
    return Panel("bias", t("planner.chart.bias"), views, t("planner.chart.bias_note"))
