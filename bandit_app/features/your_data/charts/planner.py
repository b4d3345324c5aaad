"""Plan's charts: the range of the gain, where the traffic goes, and the bias that it leaves."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bandit_app.charts.comparison import NEUTRAL, StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, figure, literal, owned_by, packed, rows_axis, tinted
from bandit_app.features.your_data.charts.arm_labels import WIDTH, arms_axis
from bandit_app.features.your_data.outlook import Outlook
from bandit_core.ab_test.forecast import period_ends
from bandit_core.arrays import Floats
from bandit_core.stats.intervals import Moments

ROW_SHARE = 0.6  # of an arm's row that its strategies' dots spread over


def planner_charts(outlook: Outlook) -> list[Panel]:
    return [_gain(outlook), _traffic(outlook)]


def _marks(style: StrategyStyle, rows: ArrayLike, values: ArrayLike, margins: ArrayLike, size: float) -> Json:
    """A dot with whiskers on each row."""
    whiskers = {"type": "data", "array": packed(margins)}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": packed(values),
        "y": packed(rows),
        "marker": {"color": style.color, "size": size},
        "error_x": whiskers | {"color": style.color, "thickness": size / 4, "width": size / 2.5},
        "hovertemplate": "%{x:,.3~r}",
        **owned_by(style),
    }


def _strategy_axis(styles: Sequence[StrategyStyle]) -> Json:
    return rows_axis([literal(style.name, 13, 2) for style in styles])


def _gain(outlook: Outlook) -> Panel:
    t, left_out = outlook.t, ["uniform", *outlook.unfinished]
    kinds = [kind for kind in outlook.forecasts if kind not in left_out]
    table: list[list[object]] = [[t("verdict.column.strategy"), t("planner.column.gain"), "5%", "95%"]]
    data = []
    for row, kind in enumerate(kinds):
        style, gain = outlook.styles[kind], float(outlook.forecasts[kind].gains.mean())
        low, high = outlook.forecasts[kind].gain_range
        bar = {"type": "bar", "orientation": "h", "base": [low], "x": [high - low], "y": [row], "width": 0.5}
        dot = {"type": "scatter", "mode": "markers", "x": [gain], "y": [row], "hovertemplate": "%{x:,.3~r}"}
        data += [
            bar | {"marker": {"color": tinted(style.color, 0.4)}, "hoverinfo": "skip"} | owned_by(style),
            dot | {"marker": {"color": style.color, "size": 12}} | owned_by(style),
        ]
        table.append([style.name, gain, low, high])
    x = axis(t(f"planner.unit.{outlook.outcome}"), rangemode="tozero")
    y = _strategy_axis([outlook.styles[kind] for kind in kinds])
    view = figure(t, data, x, y, barmode="overlay", uirevision=str(table), meta={"table": table})
    return Panel("gain", t("planner.chart.gain"), {"": view}, t("planner.chart.gain_note"))


def _traffic(outlook: Outlook) -> Panel:
    t, thompson = outlook.t, outlook.forecasts["thompson"]
    views = {
        t(f"planner.chart.{name}"): _stacked(outlook, shares, t(f"planner.chart.{name}_note"))
        for name, shares in (("average", thompson.traffic), ("one_test", thompson.first_traffic))
    }
    return Panel("traffic", t("planner.chart.traffic"), views)


def _stacked(outlook: Outlook, shares: Floats, note: str) -> Json:
    """A bar per day, or per period of days, divided among the arms."""
    t, arms, ends = outlook.t, outlook.arms, period_ends(outlook.plan)
    layers = [(arms.styles[arm], arms.name(arm, WIDTH), shares[:, arm]) for arm in arms.shown]
    if len(layers) < arms.samples.arms:
        others = StrategyStyle(t("planner.chart.other_arms"), NEUTRAL, "solid")
        layers.append((others, others.name, np.delete(shares, arms.shown, 1).sum(1)))
    lengths = np.diff(ends, prepend=0)
    data = [
        {
            "type": "bar",
            "x": packed(ends - (lengths - 1) / 2),
            "y": packed(100 * layer),
            "width": packed(0.92 * lengths),
            "marker": {"color": style.color, "line": {"width": 0}},
            "hovertemplate": "%{y:.1f}%",
            **owned_by(style),
            "name": literal(name),
        }
        for style, name, layer in layers
    ]
    x = axis(t("planner.chart.day"), tickformat=",d", **({"dtick": 1} if ends[-1] < 8 else {}))
    y = axis(t("planner.chart.share"), range=[0, 100], ticksuffix="%")
    layout = {"barmode": "stack", "hovermode": "x unified", "showlegend": True, "uirevision": str(ends[-1])}
    return figure(t, data, x, y, meta={"note": note}, **layout)


def bias_charts(outlook: Outlook) -> list[Panel]:
    t, arms, styles = outlook.t, outlook.arms, list(outlook.styles.values())
    sign = -1 if arms.lower_is_better else 1

    def marks(style: StrategyStyle, rows: ArrayLike, bias: Moments, kept: list[int], size: float) -> Json:
        values = np.ravel(np.where(bias.count > 0, sign * arms.scale * bias.mean, np.nan))[kept]
        return _marks(style, rows, values, arms.scale * np.ravel(bias.margin)[kept], size)

    winners, by_arm = [], []
    offsets = np.linspace(-ROW_SHARE / 2, ROW_SHARE / 2, len(styles))
    for row, (style, forecast) in enumerate(zip(styles, outlook.forecasts.values(), strict=True)):
        winners.append(marks(style, [row], forecast.winner_bias, [0], 9))
        by_arm.append(marks(style, np.arange(len(arms.shown)) + offsets[row], forecast.bias, arms.shown, 6))
    x = axis(t(f"planner.chart.bias_axis.{arms.fit.rewards}"))
    arm_axis = arms_axis(arms)
    return [
        Panel(
            name,
            t(f"planner.chart.{name}"),
            {"": figure(t, data, x, y, uirevision=str(outlook.plan))},
            t("planner.chart.bias_note"),
        )
        for name, data, y in (("winner_bias", winners, _strategy_axis(styles)), ("bias", by_arm, arm_axis))
    ]
