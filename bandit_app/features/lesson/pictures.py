"""Charts that only the lesson needs."""

from dataclasses import replace

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison, StrategyStyle
from bandit_app.charts.figure import Panel, axis, line, packed, tinted
from bandit_app.charts.mechanisms import TracedRun, estimate_plus_bonus
from bandit_app.charts.over_time import time_figure
from bandit_app.charts.pulls import ArmRows
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core.document.bandit import Bandit

ERRATIC_STEPS = 9  # an average of so few rewards would set the scale of the whole chart


def true_means(t: Texts, bandit: Bandit) -> Panel:
    """What the room may know before it predicts, and the strategies may not."""
    means = np.array(bandit.means)
    rows = ArmRows.of(t, names.arm_names(t, bandit), means)
    widths = np.broadcast_to(bandit.noise, len(means)).tolist()
    noise = {"type": "data", "array": widths, "color": tinted(NEUTRAL, 0.7), "thickness": 3}
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(means),
        "marker": {"size": 13, "color": NEUTRAL},
        "error_x": noise | {"visible": not bandit.bernoulli},
        "hoverinfo": "skip",
    }
    view = rows.figure(t, [dots], axis(t("charts.reward_axis")))
    title = t("lesson.arms.title" if bandit.stationary else "lesson.arms.title_at_start")
    return Panel("arms", title, {"": view}, "" if bandit.bernoulli else t("lesson.arms.note"))


def average_so_far(comparison: Comparison) -> Panel:
    t = comparison.t
    lines = [
        line(style, c.steps[ERRATIC_STEPS:], (c.cumulative_reward.mean / c.steps)[ERRATIC_STEPS:], ".4f")
        for style, c in comparison.curves()
    ]
    view = time_figure(t, comparison.experiment, lines, axis(t("charts.reward_per_step")))
    return Panel("average", t("lesson.average.title"), {"": view}, t("lesson.average.note"))


def early_estimates(traced: TracedRun, steps: int) -> Panel:
    """The best arm in the strategy's colour and the rest in grey, so that a projector needs no legend."""
    t, trace, player = traced.comparison.t, traced.trace, traced.comparison.styles[0]
    arm_names, best = names.arm_names(t, traced.comparison.experiment.bandit), int(trace.means[0].argmax())
    lines = []
    for arm in sorted(range(len(arm_names)), key=lambda arm: arm == best):
        style = StrategyStyle(arm_names[arm], player.color if arm == best else NEUTRAL, "solid")
        curve = line(style, trace.steps[:steps] + 1, trace.estimates[:steps, arm], ",.3~r")
        del curve["meta"]
        curve["line"]["width"], curve["showlegend"] = 5 if arm == best else 1.5, arm == best
        lines.append(curve)
    view = traced.timeline(lines, axis(t("mechanism.estimate")), steps)
    return Panel(
        "estimates", t("lesson.estimates.title"), {"": view}, t("lesson.estimates.note", name=player.name)
    )


def bonus_bars(traced: TracedRun) -> Panel:
    """The note stands in for the legend, which on a projector would take a third of the chart."""
    panel = estimate_plus_bonus(traced)
    for view in panel.views.values():
        view["layout"]["showlegend"] = False
    return replace(panel, note=traced.comparison.t("lesson.bonus_note"))
