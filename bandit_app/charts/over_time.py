"""Charts with steps along the x axis."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison, StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, band, figure, line, marker_line, owned_by, tinted
from bandit_app.text.i18n import Texts
from bandit_core import Experiment
from bandit_core.arrays import Floats
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.engine.outcome import Curves
from bandit_core.stats import bounds
from bandit_core.stats.intervals import MIN_RUNS, Estimate, Moments
from bandit_core.strategies.epsilon import EpsilonStrategy
from bandit_core.worlds.segments import single_arm_loss

MOST_CHANGE_MARKS = 40


def marked_changes(experiment: Experiment) -> Sequence[int]:
    """The change points, unless they are too many to draw."""
    changes = experiment.bandit.change_points(experiment.steps)
    return changes if len(changes) <= MOST_CHANGE_MARKS else ()


def time_figure(
    t: Texts, experiment: Experiment, data: list[Json], y: Json, *, logarithmic: bool = False, **layout: Any
) -> Json:
    """Marks the change points and the unscored steps. A zoom lasts until the number of steps changes."""
    shapes = [marker_line(step) for step in marked_changes(experiment)]
    x = axis(t("charts.step_with_changes" if shapes else "charts.step"), hoverformat=",d")
    if logarithmic:
        x |= {"type": "log", "tickvals": [10**power for power in range(len(str(experiment.steps)))]}
    if experiment.score_from:
        box = {
            "x0": int(logarithmic),
            "x1": experiment.score_from,
            "y0": 0,
            "y1": 1,
            "yref": "paper",
            "line": {"width": 0},
        }
        label = {"text": t("charts.unscored"), "textposition": "top center"}
        shapes.append(
            box | {"type": "rect", "layer": "below", "fillcolor": tinted(NEUTRAL, 0.14), "label": label}
        )
    defaults = {
        "shapes": shapes,
        "hovermode": "x unified",
        "uirevision": -experiment.steps if logarithmic else experiment.steps,
    }
    return figure(t, data, x, y, **defaults | layout)


def _banded(
    comparison: Comparison, series: Callable[[Curves], Moments], number_format: str = ",.4~r"
) -> list[Json]:
    bands, lines = [], []
    for style, curves in comparison.curves():
        moments = series(curves)
        bands += band(style, curves.steps, moments.mean, moments.margin)
        lines.append(line(style, curves.steps, moments.mean, number_format))
    return bands + lines


def _band_note(comparison: Comparison) -> str:
    runs = comparison.experiment.runs
    return comparison.t("charts.band" if runs >= MIN_RUNS else "charts.no_band", runs=runs, least=MIN_RUNS)


def cumulative_reward(comparison: Comparison) -> Panel:
    t = comparison.t
    lines = [line(style, c.steps, c.cumulative_reward.mean, ",.5~r") for style, c in comparison.curves()]
    views = {t("charts.total"): time_figure(t, comparison.experiment, lines, axis(t("charts.reward_so_far")))}
    if len(comparison.styles) > 1:
        views[t("charts.difference")] = _reward_difference(comparison)
    return Panel("reward", t("charts.cumulative_reward"), views)


def _reward_difference(comparison: Comparison) -> Json:
    """Each strategy minus the leader, with the paired 95% interval at the last step."""
    t, outcomes, verdict = comparison.t, comparison.result.outcomes, comparison.result.verdict
    leader, played = verdict.ranking[0], list(comparison.curves())
    reference = played[leader][1].cumulative_reward.mean
    data = []
    for position, ((style, curves), outcome) in enumerate(zip(played, outcomes, strict=True)):
        data.append(line(style, curves.steps, curves.cumulative_reward.mean - reference))
        # More regret is less reward, so the pair is taken the other way round.
        missed = (0, 0) if position == leader else verdict.pair(leader, position).missed(verdict.runs)
        final = Estimate.of(outcome.total_reward - outcomes[leader].total_reward, missed=missed)
        if final.margin:
            bar = {"type": "data", "array": [final.margin], "arrayminus": [final.below], "color": style.color}
            point = {"x": [comparison.experiment.steps], "y": [final.mean], "marker": {"color": style.color}}
            data.append(
                {"type": "scatter", "mode": "markers", "error_y": bar, "hoverinfo": "skip"}
                | point
                | owned_by(style)
            )
    y = axis(t("charts.behind_leader"))
    note = t("charts.difference_note", leader=comparison.styles[leader].name)
    return time_figure(t, comparison.experiment, data, y, meta={"note": note})


def exploration(comparison: Comparison) -> Panel:
    t, experiment = comparison.t, comparison.experiment
    schedules, measured = [], []
    for (style, curves), strategy in zip(comparison.curves(), experiment.strategies, strict=True):
        measured.append(line(style, curves.steps, _smoothed(curves.non_greedy.mean), ".1%"))
        if isinstance(strategy, EpsilonStrategy):
            epsilons = [strategy.epsilon_at(step - 1) for step in curves.steps.tolist()]
            schedules.append(line(style, curves.steps, epsilons, ".3~r"))
    views = {}
    if schedules:
        y = axis(t("charts.epsilon_axis"), rangemode="tozero")
        views[t("charts.schedule")] = time_figure(t, experiment, schedules, y)
    y = axis(t("charts.non_greedy_axis"), rangemode="tozero", tickformat="~%")
    note = {"note": t("charts.non_greedy_note")}
    views[t("charts.measured")] = time_figure(t, experiment, measured, y, meta=note)
    return Panel("epsilon", t("charts.exploration" if schedules else "charts.non_greedy"), views)


def _smoothed(shares: Floats, exact: int = 50, reach: int = 2) -> Floats:
    """Later points each sample a single step, so they are averaged with their neighbours."""
    late, window = shares[exact:], np.ones(2 * reach + 1)
    if len(late) < len(window):
        return shares
    averaged = np.convolve(late, window, "same") / np.convolve(np.ones_like(late), window, "same")
    return np.concatenate([shares[:exact], averaged])


def regret(comparison: Comparison) -> Panel:
    t, experiment = comparison.t, comparison.experiment
    data, y = (
        _banded(comparison, lambda curves: curves.regret),
        axis(t("charts.regret_axis"), rangemode="tozero"),
    )
    steps, bandit, notes = next(comparison.curves())[1].steps, experiment.bandit, [_band_note(comparison)]
    if bandit.segments:
        lost = single_arm_loss(bandit) * np.maximum(steps - experiment.score_from, 0)
        single = line(StrategyStyle(t("charts.single_arm_line"), NEUTRAL, "dash"), steps, lost)
        data.append(single | {"legendgroup": "single_arm"})
        notes.append(t("charts.single_arm_note", final=t.amount(float(lost[-1]))))
    if bandit.contextual or bandit.noise_shape != "normal" or isinstance(bandit, OwnBandit):
        notes.append(t("charts.no_theory"))
    views = {
        t("charts.measured"): time_figure(t, experiment, data, y),
        t("charts.log_steps"): time_figure(t, experiment, data, y, logarithmic=True),
    }
    theory = {
        "auer": (bounds.auer_bound(experiment, steps), "solid"),
        "lai_robbins": (bounds.lai_robbins_rate(experiment.bandit, steps), "dash"),
    }
    for name, (values, dash) in theory.items():
        if values is not None and not experiment.score_from:  # both count from the first step
            overlay = line(StrategyStyle(t(f"charts.{name}_line"), NEUTRAL, dash), steps, values) | {
                "legendgroup": name
            }
            note = {"note": t(f"charts.{name}_note", final=t.number(values[-1], 1))}
            views[t(f"charts.{name}")] = time_figure(t, experiment, [*data, overlay], y, meta=note)
    return Panel("regret", t("charts.regret"), views, " ".join(notes))


def reward_per_step(comparison: Comparison) -> Panel:
    t = comparison.t
    data = _banded(comparison, lambda curves: curves.reward_rate, ",.3~r")
    view = time_figure(t, comparison.experiment, data, axis(t("charts.reward_axis")))
    return Panel("reward_rate", t("charts.reward_per_step"), {"": view}, _band_note(comparison))


def optimal_share(comparison: Comparison) -> Panel:
    t = comparison.t
    data = _banded(comparison, lambda curves: curves.optimal_rate, ".1%")
    y = axis(t("charts.optimal_axis"), tickformat="~%", range=[0, 1.02])
    return Panel(
        "optimal",
        t("charts.optimal"),
        {"": time_figure(t, comparison.experiment, data, y)},
        _band_note(comparison),
    )
