"""Decide's charts: where each arm's true mean may lie, and how the chances moved by date."""

import numpy as np

from bandit_app.charts.figure import (
    Json,
    Panel,
    axis,
    figure,
    line,
    literal,
    owned_by,
    packed,
    tinted,
)
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.charts.arm_labels import arms_axis, legend_name
from bandit_core.ab_test.posteriors import Posteriors

POINTS = 81
HEIGHT = 0.85  # of an arm's row
MOST_IN_LEGEND = 4  # more would leave no room for the lines; the chart beside it names the colours


def decide_charts(advice: Advice) -> list[Panel]:
    """The chances by date are a verdict, which a doubt holds back."""
    return [_posteriors(advice), *([] if advice.arms.fit.doubts else _by_date(advice))]


def _posteriors(advice: Advice) -> Panel:
    """A hill per arm, each as high as its row, standing on its 95% interval."""
    t, arms = advice.t, advice.arms
    posteriors = Posteriors.of(arms.samples, only=arms.shown)
    quantiles = posteriors.quantiles(0.0005, 0.025, 0.5, 0.975, 0.9995)
    headings = [t(f"decide.column.{column}") for column in ("arm", "median", "low", "high")]
    data: list[Json] = []
    table: list[list[object]] = [[*headings]]
    for row, arm in enumerate(arms.shown):
        style, (first, low, median, high, last) = arms.styles[arm], quantiles[row]
        reach = 1.2 * (high - low)  # heavy tails would squeeze every hill
        edges = np.linspace(max(first, median - reach), min(last, median + reach), POINTS + 1)
        density = np.diff(np.interp(edges, posteriors.values[row], posteriors.below[row]))
        base, middles = row + 0.4, (edges[1:] + edges[:-1]) / 2
        hill = {
            "x": packed(arms.scale * np.r_[edges[0], middles, edges[-1]]),
            "y": packed(base - HEIGHT * np.r_[0, density / density.max(), 0]),
            "fill": "toself",
            "fillcolor": tinted(style.color, 0.3),
            "line": {"color": style.color, "width": 1},
            "hoverinfo": "skip",
        }
        interval = {
            "x": packed(arms.scale * np.array([low, median, high])),
            "y": [base] * 3,
            "line": {"color": style.color, "width": 4},
            "hovertemplate": f"%{{x:,.{arms.decimals}f}}{'%' * arms.samples.bernoulli}",
        }
        data += [{"type": "scatter", "mode": "lines"} | trace | owned_by(style) for trace in (hill, interval)]
        table.append([style.name, median, low, high])
    x = axis(
        t(f"decide.chart.axis.{arms.fit.rewards}"), ticksuffix="%" * arms.samples.bernoulli, zeroline=False
    )
    y = arms_axis(arms)
    view = figure(t, data, x, y, uirevision=str(arms.samples.means[:8]), meta={"table": table})
    note = " ".join(filter(None, [t("decide.chart.posteriors_note"), arms.shown_text()]))
    return Panel("posteriors", t(f"decide.chart.posteriors.{arms.fit.rewards}"), {"": view}, note)


def _by_date(advice: Advice) -> list[Panel]:
    t, arms, chances = advice.t, advice.arms, advice.chances_by_date
    if len(chances) < 2:
        return []
    dates, percents = [literal(date) for date in chances], 100 * np.array(list(chances.values()))
    data = [
        line(arms.styles[arm], range(len(dates)), percents[:, arm], ".1f")
        | {"x": dates}
        | legend_name(arms, arm)
        for arm in arms.shown
    ]
    x = axis(t("decide.chart.date"), type="category", tickvals=[dates[0], dates[len(dates) // 2], dates[-1]])
    y = axis(t("decide.column.p_best"), range=[-2, 102], ticksuffix="%")
    legend = len(arms.shown) <= MOST_IN_LEGEND
    view = figure(t, data, x, y, hovermode="x unified", showlegend=legend, uirevision=str(dates))
    return [Panel("by_date", t("decide.chart.by_date"), {"": view}, t("decide.chart.by_date_note"))]
