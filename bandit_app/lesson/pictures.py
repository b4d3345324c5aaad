"""Charts that only the lesson needs."""

from dataclasses import replace

import numpy as np

from bandit_app import names
from bandit_app.charts.figure import Panel, axis, line, packed, tinted
from bandit_app.charts.mechanisms import Inside, estimate_plus_bonus
from bandit_app.charts.over_time import time_figure
from bandit_app.charts.pulls import ArmRows
from bandit_app.charts.scene import NEUTRAL, Scene
from bandit_app.i18n import Texts
from bandit_core.bandit import Bandit


def true_means(t: Texts, bandit: Bandit) -> Panel:
    """What the room may know before it predicts, and the strategies may not."""
    means = np.array(bandit.means)
    rows = ArmRows.of(t, names.arm_names(t, bandit), means)
    noise = {"type": "constant", "value": bandit.noise, "color": tinted(NEUTRAL, 0.7), "thickness": 3}
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": packed(means),
        "marker": {"size": 13, "color": NEUTRAL},
        "error_x": noise,
        "hoverinfo": "skip",
    }
    view = rows.figure(t, [dots], axis(t("charts.reward_axis")))
    title = t("lesson.arms.title" if bandit.stationary else "lesson.arms.title_at_start")
    return Panel("arms", title, {"": view}, t("lesson.arms.note"))


def average_so_far(scene: Scene) -> Panel:
    t = scene.t
    lines = [line(actor, c.steps, c.cumulative_reward.mean / c.steps, ".4f") for actor, c in scene.curves()]
    view = time_figure(t, scene.experiment, lines, axis(t("charts.reward_per_step")))
    return Panel("average", t("lesson.average.title"), {"": view}, t("lesson.average.note"))


def missing_bonus(inside: Inside) -> Panel:
    return replace(estimate_plus_bonus(inside), note=inside.scene.t("lesson.untried-arms.note"))
