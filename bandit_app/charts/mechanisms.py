"""Pictures of how a strategy works traced, mostly from a single run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.charts.comparison import LINE_STYLES, NEUTRAL, Comparison, StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, line, packed, rows_axis, tinted
from bandit_app.charts.over_time import time_figure
from bandit_app.charts.pulls import ArmRows, bars, place_pulls, place_rows
from bandit_app.text import names
from bandit_core import Experiment, Thompson
from bandit_core.arrays import Floats
from bandit_core.engine.trace import Trace
from bandit_core.strategies.epsilon import EpsilonStrategy

MOST_STEPS = 1000
MOST_CELLS = 50_000


def traced_frames(experiment: Experiment) -> range:
    return range(min(experiment.steps, MOST_STEPS, MOST_CELLS // experiment.bandit.arms))


@dataclass(frozen=True)
class TracedRun:
    """The first strategy of ``comparison``, with the start of its first run."""

    comparison: Comparison
    trace: Trace

    def rows(self, frame: int) -> ArmRows:
        t = self.comparison.t
        return ArmRows.of(t, names.arm_names(t, self.comparison.experiment.bandit), self.trace.means[frame])

    @cached_property
    def arms(self) -> dict[int, StrategyStyle]:
        """The arms that get a line. The best at the start is solid and starred."""
        rows, arm_names = self.rows(0), names.arm_names(self.comparison.t, self.comparison.experiment.bandit)
        return {
            arm: StrategyStyle(f"★ {arm_names[arm]}", color, "solid")
            if row in rows.best_rows
            else StrategyStyle(arm_names[arm], color, "dot")
            for row, (arm, (color, _)) in enumerate(zip(rows.shown.tolist(), LINE_STYLES, strict=False))
        }

    def moments(self) -> dict[str, int]:
        """An early, a middle and the last frame, by their buttons' names."""
        last = len(self.trace.steps) - 1
        frames = sorted(
            {min(frame, last) for frame in (2 * self.comparison.experiment.bandit.arms - 1, 99, last)}
        )
        return {self.comparison.t("mechanism.at_step", step=frame + 1): frame for frame in frames}

    def lines(self, values: Floats, y: Json, frames: int = MOST_STEPS, number_format: str = ",.3~r") -> Json:
        steps = self.trace.steps[:frames] + 1
        data = [line(style, steps, values[:frames, arm], number_format) for arm, style in self.arms.items()]
        for trace in data:
            del trace["meta"]  # too many lines to label directly
        return self.timeline(data, y, len(steps), showlegend=True)

    def timeline(self, data: list[Json], y: Json, steps: int, **layout: Any) -> Json:
        shown = replace(self.comparison.experiment, steps=steps, score_from=0)  # nothing here is a score
        return time_figure(self.comparison.t, shown, data, y, **layout)

    def panel(self, name: str, views: dict[str, Json], **values: object) -> Panel:
        t = self.comparison.t
        note = t(f"mechanism.{name}.note", **values)
        if self.comparison.experiment.bandit.contextual and name != "wasted":  # that one is by rank
            note += " " + t("mechanism.one_visitor")
        return Panel("mechanism", t(f"mechanism.{name}.title"), views, note)


def wasted_pulls(traced: TracedRun) -> Panel:
    """Random pulls fall evenly on all arms, so each gets Σεt / arms of them on average."""
    comparison, t = traced.comparison, traced.comparison.t
    strategy, outcome, rows = (
        comparison.experiment.strategies[0],
        comparison.result.outcomes[0],
        place_rows(comparison),
    )
    assert isinstance(strategy, EpsilonStrategy) and outcome.curves
    points = outcome.curves.steps
    epsilons = np.array([strategy.epsilon_at(step - 1) for step in points.tolist()])
    random_pulls = epsilons[0] + np.trapezoid(epsilons, points) + (epsilons[-1] - epsilons[0]) / 2
    all_pulls = place_pulls(comparison.experiment.bandit, outcome)
    random = np.minimum(random_pulls / comparison.experiment.bandit.arms, all_pulls)
    data = [
        bars(random[rows.shown], comparison.styles[0].color, name=t("mechanism.random_pulls")),
        bars((all_pulls - random)[rows.shown], tinted(NEUTRAL, 0.55), name=t("mechanism.greedy_pulls")),
    ]
    x = axis(t("charts.pulls_axis"))
    options = {"barmode": "stack", "showlegend": True}
    edge = max(4 * random.max(), 1)
    close_up = x | {"range": [0, edge], "fixedrange": True}
    at_edge = {"xref": "paper", "x": 1, "xanchor": "right", "showarrow": False}
    clipped = [
        at_edge | {"y": row, "text": f"<b>{t.amount(pulls, 2)} →</b>"}
        for row, pulls in enumerate(all_pulls[rows.shown].tolist())
        if pulls > edge
    ]
    views = {
        t("mechanism.close_up"): rows.figure(t, data, close_up, "", annotations=clipped, **options),
        t("mechanism.all_pulls"): rows.figure(t, data, x, "", **options),
    }
    return traced.panel("wasted", views, total=t.amount(random_pulls), each=t.amount(random.max(), 2))


def sinking_estimates(traced: TracedRun) -> Panel:
    t, frames = traced.comparison.t, 30 * min(traced.comparison.experiment.bandit.arms, 10)
    return traced.panel(
        "sinking", {"": traced.lines(traced.trace.estimates, axis(t("mechanism.estimate")), frames)}
    )


def estimate_plus_bonus(traced: TracedRun) -> Panel:
    return traced.panel("bonus", _bonus_views(traced))


def prediction_plus_bonus(traced: TracedRun) -> Panel:
    return traced.panel("prediction", _bonus_views(traced))


def _bonus_views(traced: TracedRun) -> dict[str, Json]:
    t, trace, color, views = traced.comparison.t, traced.trace, traced.comparison.styles[0].color, {}
    for name, frame in traced.moments().items():
        rows = traced.rows(frame)
        estimates, bonus = trace.estimates[frame, rows.shown], trace.reasons["bonus"][frame, rows.shown]
        dots = {"type": "scatter", "mode": "markers", "hovertemplate": "%{x:,.3~r}"}
        truth = {"symbol": "diamond-open", "size": 11, "color": NEUTRAL, "line": {"width": 2}}
        finite = np.where(np.isfinite(bonus), bonus, 0)
        data = [
            bars(finite, tinted(color, 0.4), name=t("mechanism.bonus"), base=estimates.tolist())
            | {"customdata": finite.tolist(), "hovertemplate": "%{customdata:,.3~r}"},
            dots
            | {
                "x": packed(estimates),
                "name": t("mechanism.estimate"),
                "marker": {"size": 11, "color": color},
            },
            dots
            | {
                "x": packed(trace.means[frame, rows.shown]),
                "name": t("mechanism.true_mean"),
                "marker": truth,
            },
        ]
        views[name] = rows.figure(t, data, axis(t("mechanism.index_axis")), showlegend=True)
    return views


def posteriors(traced: TracedRun) -> Panel:
    """One ridge per arm, each scaled to the same height."""
    t, trace, color, views = traced.comparison.t, traced.trace, traced.comparison.styles[0].color, {}
    experiment = traced.comparison.experiment
    beta = experiment.bandit.bernoulli and isinstance(experiment.strategies[0], Thompson)
    for name, frame in traced.moments().items():
        rows, data = traced.rows(frame), []
        headings = [*(t(f"board.column.{column}") for column in ("arm", "mean", "sd")), t("mechanism.draw")]
        beliefs = np.stack(
            [trace.reasons[key][frame] for key in ("posterior_mean", "posterior_sd", "draw")], 1
        )
        listed = zip(rows.whole_names, beliefs[rows.shown].tolist(), strict=True)
        meta = {"table": [headings, *([arm_name, *numbers] for arm_name, numbers in listed)]}
        for row, arm in enumerate(rows.shown):
            mean, sd, _ = beliefs[arm]
            z = np.linspace(-3.5, 3.5, 61)
            x, log_density = mean + sd * z, -(z**2) / 2
            if beta:
                count = trace.reasons["weight"][frame, arm]
                x, successes = x.clip(1e-9, 1 - 1e-9), count * trace.estimates[frame, arm]
                log_density = successes * np.log(x) + (count - successes) * np.log1p(-x)
            height = np.concatenate([[0], np.exp(log_density - log_density.max()), [0]])
            outline = {"x": packed([x[0], *x, x[-1]]), "y": packed(row + 0.4 - 0.85 * height)}
            look = {"fill": "toself", "fillcolor": tinted(color, 0.35), "line": {"color": color, "width": 1}}
            legend = {"name": t("mechanism.posterior"), "showlegend": row == 0, "hoverinfo": "skip"}
            data.append({"type": "scatter", "mode": "lines"} | outline | look | legend)
        draws = {
            "x": packed(trace.reasons["draw"][frame, rows.shown]),
            "marker": {"size": 10, "color": color},
        }
        dots = {
            "type": "scatter",
            "mode": "markers",
            "hovertemplate": "%{x:,.3~r}",
            "name": t("mechanism.draw"),
        }
        views[name] = rows.figure(
            t, [*data, dots | draws], axis(t("mechanism.mean_axis")), showlegend=True, meta=meta
        )
    return traced.panel("posteriors", views)


def _chances(traced: TracedRun) -> Json:
    y = axis(traced.comparison.t("mechanism.chance_axis"), tickformat="~%", range=[0, 1.02])
    return traced.lines(traced.trace.reasons["probability"], y, number_format=".1%")


def chances(traced: TracedRun) -> Panel:
    return traced.panel("chances", {"": _chances(traced)})


def preferences(traced: TracedRun) -> Panel:
    t = traced.comparison.t
    view = traced.lines(traced.trace.reasons["preference"], axis(t("mechanism.preference_axis")))
    return traced.panel(
        "preferences", {t("mechanism.preference"): view, t("mechanism.chance"): _chances(traced)}
    )


def _raster(traced: TracedRun, steps: int, extra_shapes: list[Json]) -> Json:
    """A tick for every pull, in its arm's row."""
    rows, pulled = traced.rows(0), traced.trace.arms[:steps]
    frames, at_rows = (pulled[:, None] == rows.shown).nonzero()
    marker = {
        "symbol": "line-ns",
        "size": 12,
        "line": {"color": traced.comparison.styles[0].color, "width": 1.5},
    }
    ticks = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(frames + 1),
        "y": packed(at_rows),
        "marker": marker,
    }
    view = traced.timeline(
        [ticks | {"hoverinfo": "x"}], rows_axis(rows.labels), len(pulled), hovermode="closest"
    )
    view["layout"]["shapes"] += extra_shapes
    return view


def _span(first: float, last: float) -> Json:
    look = {"fillcolor": tinted(NEUTRAL, 0.2), "line": {"width": 0}, "layer": "below"}
    return {"type": "rect", "x0": first, "x1": last, "yref": "paper", "y0": 0, "y1": 1, **look}


def random_pulls(traced: TracedRun) -> Panel:
    return traced.panel("random", {"": _raster(traced, 300, [])})


def commitment(traced: TracedRun) -> Panel:
    testing = int((~traced.trace.reasons["committed"]).sum())
    return traced.panel("commitment", {"": _raster(traced, 3 * testing, [_span(0.5, testing + 0.5)])})


def fading_counts(traced: TracedRun) -> Panel:
    y = axis(traced.comparison.t("mechanism.count_axis"), rangemode="tozero")
    return traced.panel("fading", {"": traced.lines(traced.trace.reasons["weight"], y)})


def window(traced: TracedRun) -> Panel:
    t, steps = traced.comparison.t, len(traced.trace.steps)
    size = traced.comparison.experiment.strategies[0].settings["window"]
    counts = traced.lines(traced.trace.reasons["weight"], axis(t("mechanism.count_axis"), rangemode="tozero"))
    pulls = _raster(traced, steps, [_span(max(steps - size, 0) + 0.5, steps + 0.5)])
    return traced.panel("window", {t("mechanism.pulls"): pulls, t("mechanism.counts"): counts}, window=size)
